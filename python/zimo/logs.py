"""A game server's logs, or Zimo's records, as decisions to learn from."""

import json
import os
import re
import subprocess
import tempfile
import warnings
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zimo import _core
from zimo._arguments import Observation, Rules, StrPath, rules_text, to_json
from zimo_launcher import PROGRAM

# In place of a pass that may really have been an outbid claim.
UNKNOWN = -1

_MOST_NAMES_SHOWN = 8

# The two kinds of complaint from `zimo audit` that leave its other hands sound.
_DAMAGED_FILE = re.compile(r"(before that were read|and holds no hand)$")
_SKIPPED_LINES = re.compile(r"\d+ (of \d+ hands disagree|line\(s\) cannot be)")


class Decisions(NamedTuple):
    """One hand's decisions, a row for each."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.uint8]
    actions: NDArray[np.int64]  # Or UNKNOWN.
    seats: NDArray[np.int32]
    # From each decision to the hand's end. NaN if the log does not tell.
    returns: NDArray[np.float32]


def _some(names: Collection[str], conjunction: str) -> str:
    shown = [*map(repr, sorted(names)[:_MOST_NAMES_SHOWN])]
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown)} more")
    *first, last = shown
    return f"{', '.join(first)} {conjunction} {last}" if first else last


class Hands:
    """Streams each sound hand's `Decisions`, in the files' order.

    Args:
        files: JSON Lines of logs or records, perhaps compressed, or folders of
            them. Of a damaged file the whole hands are used, with a warning.
        rules: Referees every hand by these, whatever it names.
        players: Only these players' decisions, by the names in the logs. A pass
            that meets none of them raises ValueError, and one that misses only
            some warns of those.
        tile_codes: The server's own number for each of the 34 kinds.
        encoding: Of files that have no byte-order mark, such as "GBK".

    Attributes:
        skipped: How many lines the last pass skipped. It warns of them too.
    """

    def __init__(
        self,
        files: StrPath | Sequence[StrPath],
        observation: Observation = "features",
        *,
        rules: Rules | None = None,
        players: Collection[str] = (),
        tile_codes: Sequence[int] = (),
        encoding: str = "UTF-8",
    ) -> None:
        _core.observation_bytes(observation)  # Refuses an unknown one.
        paths = [files] if isinstance(files, str | os.PathLike) else files
        self._observation = observation
        names = [players] if isinstance(players, str) else players
        self._players = {str(name) for name in names}
        self._arguments = [os.path.abspath(path) for path in paths]
        self._arguments.append(f"--tile-codes={to_json(list(tile_codes))}")
        self._arguments.append(f"--encoding={encoding}")
        if rules is not None:
            self._arguments.append(f"--rules={rules_text(rules)}")
        self.skipped = 0

    def __iter__(self) -> Iterator[Decisions]:
        return self.shard(0, 1)

    def shard(self, index: int, count: int) -> Iterator[Decisions]:
        """Streams only every `count`th line, from line `index`."""
        self.skipped = 0
        first = ""
        met: set[str] = set()
        for hand in self._audit(index, count):
            if not hand["ok"]:
                self.skipped += 1
                first = first or "{file}, line {line}: {why}".format(**hand)
                continue
            if self._players:
                met.update(hand["players"])
            if seats := self._seats(hand["players"]):
                yield Decisions(
                    *_core.examples(
                        json.dumps(hand["record"]),
                        hand["unknown"],
                        hand["scores_known"],
                        seats,
                        self._observation,
                    )
                )
        if self.skipped:
            message = f"skipped {self.skipped} line(s); the first is {first}"
            warnings.warn(message, stacklevel=2)
        if not self._players <= met:
            self._check_players(self._players_in_files() if count > 1 else met)

    def _players_in_files(self) -> set[str]:
        """One shard may lack a player that another has, so this reads all."""
        met: set[str] = set()
        for hand in self._audit():
            met.update(hand.get("players", ()))
            if self._players <= met:
                break
        return met

    def _check_players(self, met: set[str]) -> None:
        missing = self._players - met
        if not missing:
            return
        message = f"no sound hand has a player named {_some(missing, 'or')}; "
        if met:
            message += f"the logs name {_some(met, 'and')}"
        else:
            message += "none has a `players` field, and records never do"
        if missing == self._players:
            raise ValueError(message)
        warnings.warn(message, stacklevel=3)

    def _seats(self, players: list[str]) -> int:
        if not self._players:
            return (1 << _core.SEATS) - 1
        chosen = (name in self._players for name in players)
        return sum(bit << seat for seat, bit in enumerate(chosen))

    def _audit(
        self, index: int = 0, count: int = 1
    ) -> Iterator[dict[str, Any]]:
        command = [str(PROGRAM), "audit", "--records", "--threads=1"]
        command += [f"--shard={index}", f"--shards={count}"]
        with (
            tempfile.TemporaryFile("w+", encoding="utf-8") as errors,
            subprocess.Popen(
                [*command, *self._arguments],
                stdout=subprocess.PIPE,
                stderr=errors,
            ) as audit,
        ):
            lines = 0
            for line in audit.stdout or ():
                lines += 1
                yield json.loads(line)
            status = audit.wait()
            errors.seek(0)
            why = errors.read().strip().removeprefix("zimo: ")
        if status == 0:
            return
        if status != 2:
            raise RuntimeError(why)
        # The caller has seen the skipped lines, and warns of them itself.
        faults = [
            fault
            for fault in why.split("\n")
            if not _SKIPPED_LINES.match(fault)
        ]
        # If the first shard has no line, no shard has.
        nothing_read = lines == 0 and index == 0
        if nothing_read or not all(map(_DAMAGED_FILE.search, faults)):
            raise ValueError(why)
        for fault in faults:
            warnings.warn(fault, stacklevel=3)
