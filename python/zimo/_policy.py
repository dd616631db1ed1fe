"""A Python function in a seat."""

import functools
import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zimo import _core
from zimo._arguments import Observation, action_array, rules_text, short_rules

# From a batch of observations and their masks, and `turns` if it has such a
# parameter, to an action for each.
Policy: TypeAlias = Callable[..., ArrayLike]


class Turns(NamedTuple):
    """Where each row of a batch comes from, for a function that keeps memory.

    Memory belongs to a table and a seat. Where `new_hand` is true, the seat's
    last hand at that table has ended, and this is its first decision since.
    """

    tables: NDArray[np.int32]
    seats: NDArray[np.int32]
    new_hand: NDArray[np.bool_]


def _takes_turns(policy: Policy) -> bool:
    try:
        # A PyTorch module's own signature says nothing.
        signature = inspect.signature(getattr(policy, "forward", policy))
    except (TypeError, ValueError):
        return False
    return "turns" in signature.parameters


def _owners(policy: object) -> Iterator[object]:
    """Gives a policy, and then what it is a partial call or a method of."""
    yield policy
    if isinstance(policy, functools.partial):
        yield from _owners(policy.func)
    elif hasattr(policy, "__self__"):
        yield policy.__self__


def _are_rules(value: object) -> bool:
    if isinstance(value, Mapping):
        return "preset" in value
    return isinstance(value, str | os.PathLike)


def _declared(policy: Policy, name: str, fits: Callable[[Any], bool]) -> Any:
    """Gives an attribute, unless the name is being used for something else."""
    values = (getattr(owner, name, None) for owner in _owners(policy))
    return next(filter(fits, values), None)


def declared_observation(policy: Policy) -> Observation | None:
    found: Observation | None = _declared(
        policy, "observation", lambda value: isinstance(value, str)
    )
    return found


class Function:
    """A policy, with what it says that it reads and plays."""

    _takes_turns = False

    def __init__(self, policy: Policy, observation: Observation | None) -> None:
        self.policy = policy
        self._takes_turns = _takes_turns(policy)
        self.name: str = getattr(policy, "__name__", type(policy).__name__)
        own = declared_observation(policy)
        if own and observation and own.lower() != observation.lower():
            raise ValueError(
                f"{self.name} reads the observation {own!r}, "
                f"not {observation!r}"
            )
        self.observation = own or observation or "features"
        _core.observation_bytes(self.observation)  # Refuses an unknown one.
        rules = _declared(policy, "rules", _are_rules)
        self.rules = None if rules is None else rules_text(rules)
        options = _declared(
            policy, "any_options", lambda value: isinstance(value, list | tuple)
        )
        self._any_options = list(options or ())

    def check_plays(self, rules: str) -> None:
        if self.rules is None:
            return
        try:
            _core.check_covers(self.rules, self._any_options, rules)
        except ValueError as error:
            raise ValueError(
                f"{self.name} is a policy for {short_rules(self.rules)}: "
                f"{error}; insist with any_rules=True"
            ) from None

    def __call__(
        self,
        observations: NDArray[np.uint8],
        masks: NDArray[np.uint8],
        turns: NDArray[np.int32],
    ) -> NDArray[np.int64]:
        more = {}
        if self._takes_turns:
            tables, seats, new_hand = turns.T.copy()
            more["turns"] = Turns(tables, seats, new_hand != 0)
        actions = self.policy(observations, masks.view(np.bool_), **more)
        try:
            return action_array(actions, len(masks)).astype(np.int64)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{self.name}: {error}") from None
