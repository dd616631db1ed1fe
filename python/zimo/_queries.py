"""Questions that need no environment. Dicts are as in the commands' JSON."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zimo import _core
from zimo._arguments import (
    DEFAULT_RULES,
    Observation,
    Rules,
    short_rules,
    to_json,
)


def ask(
    answer: Callable[[str], str], request: Mapping[str, Any]
) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(answer(to_json(dict(request))))
    return result


def with_rules(request: Mapping[str, Any], rules: Any) -> dict[str, Any]:
    """Fills in only the rules, if they are absent, null or empty."""
    return {**request, "rules": request.get("rules") or rules}


def _listed(words: str | Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def score(
    hand: str,
    tile: str,
    *,
    rules: Rules = DEFAULT_RULES,
    melds: str | Sequence[str] = (),
    how: str | Sequence[str] = (),
    indicator: str | None = None,
    void: str | None = None,
    with_dealer: bool = False,
    streak: int = 1,
    hits: int = 0,
) -> dict[str, Any]:
    """Values the concealed tiles `hand`, completed by `tile`.

    `how` holds any of self_draw, replacement, sea, heavenly, earthly, last,
    rob, after_kong and last_discard. Empty means a win on a discard. `void` is
    the hand's void suit, and the last three only affect the payment's working.
    """
    request = {
        "rules": short_rules(rules),
        "hand": hand,
        "tile": tile,
        "melds": _listed(melds),
        "how": _listed(how),
        "indicator": indicator,
        "void": void,
        "with_dealer": with_dealer,
        "streak": streak,
        "hits": hits,
    }
    return ask(_core.score, request)


def hint(
    hand: str | Mapping[str, Any],
    *,
    rules: Rules = DEFAULT_RULES,
    melds: str | Sequence[str] = (),
    indicator: str | None = None,
    void: str | None = None,
) -> dict[str, Any]:
    """Gives the distance, waits and discards of some tiles, or a snapshot."""
    options = {
        "melds": _listed(melds) or None,
        "indicator": indicator,
        "void": void,
    }
    request = {key: one for key, one in options.items() if one is not None}
    request.update(hand if isinstance(hand, Mapping) else {"hand": hand})
    return ask(_core.hint, with_rules(request, short_rules(rules)))


def encode(
    snapshots: Iterable[Mapping[str, Any]],
    observation: Observation = "planes",
    *,
    rules: Rules = DEFAULT_RULES,
) -> NDArray[np.uint8]:
    """Gives the rows that a `VectorEnv` would, one for each snapshot.

    `rules` is for the snapshots that name none.
    """
    fallback = short_rules(rules)
    requests = []
    for snapshot in snapshots:
        if not isinstance(snapshot, Mapping):
            raise TypeError(
                f"snapshots must be a list of dicts, but it holds {snapshot!r}"
            )
        requests.append(to_json(with_rules(snapshot, fallback)))
    return _core.encode(requests, observation)


def replay(record: Mapping[str, Any]) -> dict[str, Any]:
    """Referees a scripted or recorded hand.

    One with `"complete": False` may stop before the hand's end.
    """
    if dict(record).get("complete") is False:
        return ask(_core.replay_unfinished, record)
    return ask(_core.replay, record)
