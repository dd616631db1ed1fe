"""Where stored pickles of a loaded network look for its classes."""

from zimo.nn._policy_network import PolicyNetwork as GraphNetwork
from zimo.nn._policy_network import _Scope

__all__ = ["GraphNetwork", "_Scope"]
