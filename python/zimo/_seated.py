"""The tables behind the Gymnasium and AEC environments."""

import contextlib
import functools
import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from zimo import _core
from zimo._agents import Agent, Native
from zimo._arguments import MAX_SEED, Dealing, Observation, flag, whole
from zimo._buffers import make_buffers
from zimo._pickling import Stored
from zimo._vector import prepare_tables


class Seated(Stored):
    """Tables where agents hold some seats. A seat with None is the caller's."""

    _DESCRIBED = ("_settings", "arrays", "native", "dealt", "_players")

    dealt: bool

    def __init__(
        self,
        rules: str,
        seats: Sequence[Agent | None],
        tables: int,
        threads: int,
        observation: Observation,
        dealing: Dealing,
    ) -> None:
        # Seats that share an agent share its batches.
        self._opponents = [one for one in dict.fromkeys(seats) if one]
        self._open(
            rules=rules,
            seating=[one and self._opponents.index(one) for one in seats],
            tables=tables,
            threads=threads,
            observation=observation,
            dealing=dealing,
        )
        self.observation_space = spaces.Box(
            0, 255, self.arrays.observations.shape[1:], np.uint8
        )
        for opponent in self._opponents:
            opponent._for(rules)  # Refuses rules that are not its own.

    @property
    def actions(self) -> int:
        """The width of the masks."""
        return int(self.arrays.masks.shape[1])

    def deal_all(self, seed: int | None) -> None:
        """Deals the first hands of a seed, or without one the next hands."""
        too_long = isinstance(seed, int) and seed > MAX_SEED
        if too_long or (seed is None and not self.dealt):
            seed = int(np.random.default_rng(seed).integers(2**63))
        with self.all_or_nothing():
            if seed is not None:
                self.native.seed(whole("seed", seed, 0, MAX_SEED))
            self.deal(np.ones(len(self.arrays.seats), np.bool_))
        self.dealt = True

    def deal(self, chosen: NDArray[np.bool_]) -> None:
        self.native.deal(chosen.view(np.uint8), self._players)

    def step(
        self,
        chosen: NDArray[np.bool_],
        actions: NDArray[np.int64],
        forgive: bool,
    ) -> None:
        self.native.step(chosen.view(np.uint8), actions, forgive, self._players)

    def all_or_nothing(self) -> contextlib.AbstractContextManager[None]:
        """Puts the tables back as they were if an opponent fails."""
        if any(opponent._can_fail for opponent in self._opponents):
            return self._undoing()
        return contextlib.nullcontext()

    def record(self, table: int, ended: bool) -> dict[str, Any]:
        if not self.dealt:
            raise RuntimeError("call reset() first")
        text = self.native.record(table, flag("ended", ended))
        record: dict[str, Any] = json.loads(text)
        return record

    def render(self) -> str:
        """Shows the first table as the seat to act sees it."""
        if self.arrays.dones[0]:
            return "The hand is over."
        seen: dict[str, Any] = json.loads(self.native.snapshot(0))
        lines = [
            f"seat {seat}  {side['discards']}"
            + "".join(f"  [{meld}]" for meld in side["melds"])
            for seat, side in enumerate(seen["seats"])
        ]
        lines.append(f"seat {seen['seat']} holds {seen['hand']}")
        lines.append(f"{seen['tiles_left']} tiles left")
        return "\n".join(lines)

    @functools.cached_property
    def _players(self) -> tuple[Native, ...]:
        rules = self._settings["rules"]
        return tuple(opponent._for(rules) for opponent in self._opponents)

    @contextlib.contextmanager
    def _undoing(self) -> Iterator[None]:
        self.native.mark()
        try:
            yield
        except BaseException:
            self.native.undo()
            raise

    def _open(self, **settings: Any) -> None:
        self._settings = dict(settings)
        rules, seating = settings.pop("rules"), settings.pop("seating")
        options, forms = prepare_tables([rules], **settings)
        self.arrays = make_buffers(forms, {})
        self.native = _core.Seated(options, self.arrays._native, seating)
        self.dealt = False

    def _describe(self) -> tuple[dict[str, Any], bytes]:
        tables = self.native.save() if self.dealt else None
        return {"settings": self._settings, "tables": tables}, b""

    def _rebuild(self, fields: dict[str, Any], data: bytes) -> None:
        self._open(**fields["settings"])
        if fields["tables"] is not None:
            self.native.load(fields["tables"])
            self.dealt = True
