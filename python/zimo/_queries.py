"""Questions about one hand. Answers are those of the commands' --json."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from zimo import _core
from zimo._arguments import Rules, short_rules


def ask(
    answer: Callable[[str], str], request: Mapping[str, Any]
) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(answer(json.dumps(dict(request))))
    return result


def _listed(words: str | Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def score(
    hand: str,
    tile: str,
    *,
    rules: Rules = "ningdu",
    melds: str | Sequence[str] = (),
    how: str | Sequence[str] = (),
    indicator: str | None = None,
) -> dict[str, Any]:
    """Values the concealed tiles `hand`, completed by `tile`.

    `how` holds any of self_draw, replacement, sea, heavenly, earthly, last and
    rob. Empty means a win on a discard.
    """
    request = {
        "rules": short_rules(rules),
        "hand": hand,
        "tile": tile,
        "melds": _listed(melds),
        "how": _listed(how),
        "indicator": indicator,
    }
    return ask(_core.score, request)


def hint(
    hand: str | Mapping[str, Any],
    *,
    rules: Rules = "ningdu",
    melds: str | Sequence[str] = (),
    indicator: str | None = None,
) -> dict[str, Any]:
    """Gives the distance, waits and discards of some tiles, or a snapshot."""
    request = {
        "rules": short_rules(rules),
        "melds": _listed(melds),
        "indicator": indicator,
    }
    given = hand if isinstance(hand, Mapping) else {"hand": hand}
    return ask(_core.hint, {**request, **given})


def replay(record: Mapping[str, Any]) -> dict[str, Any]:
    """Referees a scripted or recorded hand."""
    return ask(_core.replay, record)
