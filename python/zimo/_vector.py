"""Many tables stepped together, with the caller in every seat."""

import json
import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from zimo import _core
from zimo._arguments import (
    MAX_SEED,
    Dealing,
    Observation,
    Rules,
    action_array,
    rules_text,
    whole,
)

# The text of each action, by number.
ACTIONS: tuple[str, ...] = tuple(_core.ACTIONS)

# What JAX asks of memory that it is to share, and a cache line.
_ALIGNMENT = 64


def layout(
    name: Literal["planes", "features", "context", "choice", "hand", "critic"],
) -> dict[str, slice]:
    """Gives the bytes that each field takes in an observation, or in a part."""
    return {
        field: slice(offset, offset + size)
        for field, offset, size in _core.layout(name)
    }


class Step(NamedTuple):
    """An environment's arrays, a row for each table. Each step rewrites them.

    Where `dones` is true, `rewards` closes the finished hand and the other
    arrays describe the next one. An array that was not asked for is empty.
    """

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    seats: NDArray[np.int32]
    rewards: NDArray[np.float32]
    dones: NDArray[np.bool_]
    critic: NDArray[np.uint8]
    random_actions: NDArray[np.int32]


def _aligned_zeros(dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % _ALIGNMENT
    return memory[start : start + size].view(dtype).reshape(shape)


def prepare_tables(
    rooms: Sequence[str],
    tables: int,
    threads: int,
    seed: int,
    observation: Observation,
    dealing: Dealing,
    first_table: int = 0,
    critic: bool = False,
    random_actions: bool = False,
) -> tuple[_core.Options, Step, list[NDArray[Any]]]:
    """Gives checked options, new arrays, and those as `_core` takes them."""
    options = _core.Options(
        rooms,
        whole("tables", tables, 1, _core.MAX_TABLES),
        whole("threads", threads, 1, _core.MAX_THREADS),
        whole("seed", seed, 0, MAX_SEED),
        observation,
        dealing,
        whole("first_table", first_table, 0, MAX_SEED),
    )
    step = Step(
        _aligned_zeros(np.uint8, tables, options.observation_bytes),
        _aligned_zeros(np.bool_, tables, len(ACTIONS)),
        _aligned_zeros(np.int32, tables),
        _aligned_zeros(np.float32, tables, _core.SEATS),
        _aligned_zeros(np.bool_, tables),
        _aligned_zeros(np.uint8, tables, _core.CRITIC_BYTES if critic else 0),
        _aligned_zeros(np.int32, tables if random_actions else 0),
    )
    shared = [a.view(np.uint8) if a.dtype == np.bool_ else a for a in step]
    return options, step, shared


class VectorEnv:
    """Tables for self-play. One that finishes deals its next hand at once.

    Every method that returns a `Step` returns the same arrays, rewritten in
    place. They stay valid after the environment is gone.

    Args:
        rules: The rules, or a list that the tables take in turn.
        dealing: "matches" follows the dealer rule, "sampled" picks the dealer
            and streak at random, and "fixed" has seat 0 deal at streak 1.
        critic: Also write the hidden inputs for a critic.
        random_actions: Also write a random legal action for each table.
        first_table: The number of table 0, so that several environments can
            each be a part of a larger one.
    """

    def __init__(
        self,
        rules: Rules | list[Rules] = "ningdu",
        tables: int = 256,
        *,
        observation: Observation = "planes",
        seed: int = 0,
        threads: int = 1,
        dealing: Dealing = "matches",
        critic: bool = False,
        random_actions: bool = False,
        first_table: int = 0,
    ) -> None:
        rooms = rules if isinstance(rules, list) else [rules]
        self._rooms = [rules_text(room) for room in rooms]
        options, self._step, shared = prepare_tables(
            self._rooms,
            tables,
            threads,
            seed,
            observation,
            dealing,
            first_table,
            critic,
            random_actions,
        )
        self._native = _core.Vector(options, shared)
        self._tables = len(self._step.seats)
        self._seed = seed

    def __len__(self) -> int:
        return self._tables

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action at each table. If one is illegal, none is played."""
        self._native.step(action_array(actions, self._tables))
        return self._step

    def observe(self) -> Step:
        """Describes the tables as they stand, with no rewards."""
        self._native.observe()
        return self._step

    def reset(self, seed: int | None = None) -> Step:
        """Starts every table afresh, from this seed or the last one given."""
        if seed is not None:
            self._seed = whole("seed", seed, 0, MAX_SEED)
        self._native.reset(self._seed)
        return self.observe()

    def reset_table(
        self,
        table: int,
        wall: str,
        *,
        dealer: int = 0,
        streak: int = 1,
        jing_roll: int = 0,
    ) -> None:
        """Deals a table's hand from `wall`. Call `observe` afterwards."""
        self._native.reset_table(table, wall, dealer, streak, jing_roll)

    def clone(self, table: int) -> _core.TableState:
        """Saves a table, hidden tiles and later deals included."""
        return self._native.clone(table)

    def restore(self, table: int, state: _core.TableState) -> None:
        """Puts a clone at any of these tables. Call `observe` afterwards."""
        self._native.restore(table, state)

    def snapshot(self, table: int) -> dict[str, Any]:
        """Gives what the seat to act can see, as `zimo serve` takes it."""
        snapshot: dict[str, Any] = json.loads(self._native.snapshot(table))
        return snapshot
