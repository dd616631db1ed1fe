"""Ready-made players, and the arena that measures any player."""

import itertools
import json
import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zimo import _core
from zimo._arguments import (
    MAX_SEED,
    Observation,
    Rules,
    StrPath,
    action_array,
    rules_text,
    short_rules,
    whole,
)
from zimo._queries import ask
from zimo._vector import VectorEnv

# From a batch of observations and their masks to an action for each.
Policy: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]

_MAX_DEALS = 10**9


class Agent:
    """`random`, `greedy`, `planner`, `pretrained`, or a bot file's path.

    A bot refuses rules that it was not trained on, unless `any_rules` is set.
    """

    def __init__(
        self, name: StrPath, rules: Rules = "ningdu", *, any_rules: bool = False
    ) -> None:
        self.name = os.fspath(name)
        self._any_rules = any_rules
        self._calls = itertools.count()
        self._rules = rules_text(rules)
        self._by_rules: dict[str, _core.Agent] = {}
        self._for(self._rules)

    def __repr__(self) -> str:
        return f"Agent({self.name!r}, {short_rules(self._rules)!r})"

    def decide(self, snapshot: Mapping[str, Any]) -> dict[str, Any]:
        """Answers a snapshot as `zimo serve` does."""
        request = {"rules": short_rules(self._rules), **snapshot}
        rules = request["rules"]
        if not isinstance(rules, str):
            rules = json.dumps(rules)
        return ask(self._for(rules).decide, request)

    def act(
        self, env: VectorEnv, *, seed: int | None = None
    ) -> NDArray[np.int32]:
        """Gives its action at each table. By default the seed counts calls."""
        if seed is None:
            seed = next(self._calls)
        agents = [self._for(rules) for rules in env._rooms]
        return env._native.decide(agents, whole("seed", seed, 0, MAX_SEED))

    def _for(self, rules: str) -> _core.Agent:
        key = _core.short_rules(rules)
        if key not in self._by_rules:
            self._by_rules[key] = _core.Agent(self.name, rules, self._any_rules)
        return self._by_rules[key]


def as_agent(
    agent: Agent | StrPath, rules: str, any_rules: bool = False
) -> Agent:
    if isinstance(agent, Agent):
        return agent
    return Agent(agent, rules, any_rules=any_rules)


def _checked(
    policy: Policy,
) -> Callable[[NDArray[np.uint8], NDArray[np.uint8]], NDArray[np.int64]]:
    def choose(
        observations: NDArray[np.uint8], masks: NDArray[np.uint8]
    ) -> NDArray[np.int64]:
        actions = policy(observations, masks.view(np.bool_))
        return action_array(actions, len(masks)).astype(np.int64)

    return choose


def eval(
    agent: Agent | StrPath | Policy,
    against: Agent | StrPath = "greedy",
    *,
    rules: Rules = "ningdu",
    deals: int = 2000,
    matches: bool = False,
    seed: int = 0,
    threads: int | None = None,
    observation: Observation = "features",
    any_rules: bool = False,
) -> dict[str, Any]:
    """Plays `agent` in each seat in turn on each wall, as `zimo eval` does.

    Args:
        agent: An agent, or a function `(observations, masks) -> actions` over
            batches of up to 1,024 rows.
        matches: Each deal is a whole match, by the real dealer rule.
        threads: By default all cores for an agent, and one for a function,
            which is otherwise called from several threads at once.
        observation: What a function is given.
    """
    text = rules_text(rules)
    opponent = as_agent(against, text, any_rules)
    player: Any
    if callable(agent):
        name = getattr(agent, "__name__", type(agent).__name__)
        player, default_threads = _checked(agent), 1
    else:
        entrant = as_agent(agent, text, any_rules)
        name, player = entrant.name, entrant._for(text)
        default_threads = _core.available_cores()
    if threads is None:
        threads = default_threads
    result = _core.evaluate(
        text,
        player,
        opponent._for(text),
        whole("deals", deals, 1, _MAX_DEALS),
        bool(matches),
        whole("seed", seed, 0, MAX_SEED),
        whole("threads", threads, 1, _core.MAX_THREADS),
        observation,
    )
    entry = {
        "rules": short_rules(text),
        "agent": name,
        "against": opponent.name,
    }
    return {**entry, **json.loads(result)}
