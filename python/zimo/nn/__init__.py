"""PyTorch modules to and from bot files.

`save` needs PyTorch 2.6 or later; the rest works with any PyTorch 2.
"""

from zimo.nn._inputs import to_float
from zimo.nn._log_dataset import LogDataset
from zimo.nn._policy_network import PolicyNetwork, load

# A PolicyNetwork that was pickled whole may look for its layers here.
from zimo.nn._policy_network import _StandardizedLinear as _StandardizedLinear
from zimo.nn._save import save, save_critic

__all__ = [
    "LogDataset",
    "PolicyNetwork",
    "load",
    "save",
    "save_critic",
    "to_float",
]
