"""The tables behind the Gymnasium and AEC environments."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from zimo import _core
from zimo._arguments import MAX_SEED, Dealing, Observation, whole
from zimo._vector import prepare_tables


class Seated:
    """Tables where agents hold some seats. A seat with None is the caller's."""

    def __init__(
        self,
        rules: str,
        seats: Sequence[_core.Agent | None],
        tables: int,
        threads: int,
        observation: Observation,
        dealing: Dealing,
    ) -> None:
        options, self.arrays, shared = prepare_tables(
            [rules], tables, threads, 0, observation, dealing
        )
        self.native = _core.Seated(options, shared, seats)
        self.observation_space = spaces.Box(
            0, 255, (options.observation_bytes,), np.uint8
        )
        self.dealt = False

    def deal_all(self, seed: int | None) -> None:
        """Deals the first hands of a seed, or without one the next hands."""
        if seed is None and not self.dealt:
            seed = int(np.random.default_rng().integers(2**63))
        if seed is not None:
            self.native.seed(whole("seed", seed, 0, MAX_SEED))
        self.native.deal(np.ones(len(self.arrays.seats), np.uint8))
        self.dealt = True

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
