"""The arena that measures players."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from zimo import _core
from zimo._agents import Agent, AnyAgent, as_opponent, rules_for
from zimo._arguments import MAX_SEED, Observation, Rules, flag, whole

_MAX_DEALS = 10**9


def _deals_and_matches(deals: int, matches: bool | int) -> tuple[int, bool]:
    if matches is None or isinstance(matches, bool | np.bool_) or matches == 0:
        return whole("deals", deals, 1, _MAX_DEALS), bool(matches)
    return whole("matches", matches, 1, _MAX_DEALS), True


def eval(
    agent: AnyAgent | Sequence[AnyAgent],
    against: AnyAgent | None = None,
    *,
    rules: Rules | None = None,
    deals: int | None = None,
    matches: bool | int = False,
    seed: int = 0,
    threads: int | None = None,
    observation: Observation | None = None,
    any_rules: bool = False,
    remove_luck: bool = False,
    until_decided: bool = False,
    per_wall: bool = False,
    timeout: float = 10,
) -> dict[str, Any]:
    """Plays `agent` in each seat in turn on each wall, as `zimo eval` does.

    Args:
        agent: An `Agent`, or anything that makes one. A function gets batches
            of up to 1,024 rows. The agents of a list are compared on the same
            walls, or with no `against` play a round robin.
        against: The agent in the other seats; by default `greedy`.
        rules: By default the agent's own, then the opponent's, then those of
            a bot file on either side, as for `Agent`.
        deals: By default 2,000, or with `until_decided` at most 200,000.
        matches: Plays this many whole matches, by the real dealer rule, in
            place of single deals. True plays as many as `deals`.
        threads: By default all cores, or one with a function, which is
            otherwise called from several threads at once.
        observation: What a function is given, if it names none of its own. By
            default `features`.
        remove_luck: Takes the luck of the draw out of the points.
        until_decided: Stops once the agents differ.
        per_wall: Adds a list of each agent's points on each wall.
        timeout: The seconds that a program may take over one answer.
    """
    until_decided = flag("until_decided", until_decided)
    if deals is None:
        deals = _core.DEALS_TO_DECIDE if until_decided else _core.USUAL_DEALS
    count, whole_matches = _deals_and_matches(deals, matches)
    if observation is not None:
        _core.observation_bytes(observation)  # Refuses an unknown one.
    entrants: list[Any] = (
        list(agent) if isinstance(agent, list | tuple) else [agent]
    )
    round_robin = against is None and len(entrants) > 1
    opponents = (
        [] if round_robin else ["greedy" if against is None else against]
    )
    text = rules_for(rules, entrants + opponents)
    options: dict[str, Any] = {"any_rules": any_rules, "timeout": timeout}
    players = [
        one
        if isinstance(one, Agent)
        else Agent(one, text, observation=observation, **options)
        for one in entrants
    ]
    players += [
        as_opponent(one, text, observation, **options) for one in opponents
    ]
    if threads is None:
        in_python = any(player._function for player in players)
        threads = 1 if in_python else _core.available_cores()
    comparison = _core.Comparison(
        count,
        whole_matches,
        whole("seed", seed, 0, MAX_SEED),
        whole("threads", threads, 1, _core.MAX_THREADS),
        flag("remove_luck", remove_luck),
        until_decided,
    )
    answer = _core.evaluate(
        text,
        tuple(player._for(text) for player in players),
        [player.name for player in players],
        round_robin,
        comparison,
        flag("per_wall", per_wall),
    )
    result: dict[str, Any] = json.loads(answer)
    return result
