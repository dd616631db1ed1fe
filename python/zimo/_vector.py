"""Many tables stepped together, with the caller in every seat."""

import json
import math
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from zimo import _core
from zimo._arguments import (
    MAX_SEED,
    Dealing,
    Observation,
    Rules,
    action_array,
    flag,
    rules_text,
    to_json,
    whole,
)
from zimo._pickling import Stored

# The text of each action that all rooms have, by number.
ACTIONS: tuple[str, ...] = tuple(_core.ACTIONS[: _core.COMMON_ACTIONS])

# What JAX asks of memory that it is to share, and a cache line.
_ALIGNMENT = 64

# The struct in env/vector/ending.h.
_ENDING = np.dtype(
    [
        ("winners", np.bool_, _core.SEATS),
        ("self_draw", np.bool_, _core.SEATS),
        ("payer", np.int8, _core.SEATS),
        ("drawn", np.bool_),
    ]
)
_NO_ENDING = np.array((False, False, -1, False), _ENDING)
_NEWEST_CRITIC = 3
# Pickles of format 1 may hold rows of the critic's first version.
_FIRST_CRITIC_BYTES = 304


def actions(rules: Rules) -> tuple[str, ...]:
    """Gives the text of each column of those rules' masks.

    It is `ACTIONS`, and then the later ones if the room has any of them.
    """
    return tuple(_core.ACTIONS[: _core.action_count(rules_text(rules))])


def layout(name: str, version: int | None = None) -> dict[str, slice]:
    """Gives the bytes that each field takes in a row.

    Args:
        name: An observation, `critic`, or a part of one. Those of
            `features` are `context`, `choice` and `hand`; those of `routes`
            are `routes_context`, `routes_choice`, `hand` and `room`.
        version: By default 1, but for `critic` that of `critic=True`.
    """
    if version is None:
        version = _NEWEST_CRITIC if name == "critic" else 1
    fields = _core.layout(name, whole("version", version, 1, 2**31 - 1))
    return {
        field: slice(offset, offset + size) for field, offset, size in fields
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


class Endings(NamedTuple):
    """What ended the hands that the last step finished, a row for each table.

    The first three are [tables, 4], by seat. `payer` is the seat whose tile a
    winner took, or -1. A table whose hand goes on has nothing set.
    """

    winners: NDArray[np.bool_]
    self_draw: NDArray[np.bool_]
    payer: NDArray[np.int8]
    drawn: NDArray[np.bool_]


class TableState(Stored):
    """One table's whole state, from `VectorEnv.clone`.

    It fits its environment, and copies of that. A state that has itself been
    pickled or copied fits any environment with its rules.
    """

    _DESCRIBED = ("_state", "_env")

    def __init__(self, state: _core.TableState, env: "VectorEnv") -> None:
        self._state: _core.TableState | str = state
        self._env: VectorEnv | None = env

    @property
    def hand_number(self) -> int:
        if isinstance(self._state, str):
            return int(json.loads(self._state)["hand"])
        return self._state.hand_number

    def _saved(self) -> str:
        state = self._state
        return state if isinstance(state, str) else state.save()

    def _describe(self) -> tuple[dict[str, Any], bytes]:
        return {"table": self._saved()}, b""

    def _rebuild(self, fields: dict[str, Any], data: bytes) -> None:
        self._state, self._env = fields["table"], None


def _aligned_zeros(dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % _ALIGNMENT
    return memory[start : start + size].view(dtype).reshape(shape)


def prepare_tables(
    rooms: Sequence[str],
    tables: int,
    threads: int,
    observation: Observation,
    dealing: Dealing,
    seed: int = 0,
    first_table: int = 0,
    critic: int = 0,
    random_actions: bool = False,
    history: bool = False,
) -> tuple[_core.Options, Step, list[NDArray[Any]]]:
    """Gives checked options, new arrays, and those as `_core` takes them."""
    if critic is None or isinstance(critic, bool | np.bool_):
        critic = _NEWEST_CRITIC if critic else 0
    critic = whole("critic", critic, 0, _NEWEST_CRITIC)
    random_actions = flag("random_actions", random_actions)
    options = _core.Options(
        rooms,
        whole("tables", tables, 1, _core.MAX_TABLES),
        whole("threads", threads, 1, _core.MAX_THREADS),
        whole("seed", seed, 0, MAX_SEED),
        observation,
        dealing,
        whole("first_table", first_table, 0, MAX_SEED),
        critic or _NEWEST_CRITIC,
        flag("history", history),
    )
    step = Step(
        _aligned_zeros(np.uint8, tables, _core.observation_bytes(observation)),
        _aligned_zeros(np.bool_, tables, options.actions),
        _aligned_zeros(np.int32, tables),
        _aligned_zeros(np.float32, tables, _core.SEATS),
        _aligned_zeros(np.bool_, tables),
        _aligned_zeros(np.uint8, tables, options.critic_bytes if critic else 0),
        _aligned_zeros(np.int32, tables if random_actions else 0),
    )
    shared = [a.view(np.uint8) if a.dtype == np.bool_ else a for a in step]
    return options, step, shared


class VectorEnv(Stored):
    """Tables for self-play. One that finishes deals its next hand at once.

    Every method that returns a `Step` returns the same arrays, rewritten in
    place. They stay valid after the environment is gone.

    Args:
        rules: The rules, or a list that the tables take in turn.
        dealing: "matches" follows the dealer rule, "sampled" picks the dealer
            and streak at random, and "fixed" has seat 0 deal at streak 1.
        critic: Also write the hidden inputs for a critic, in this version of
            their encoding. Zimo's trainer reads version 2; True is version 3,
            which adds the other seats' tiles.
        random_actions: Also write a random legal action for each table.
        first_table: The number of table 0, so that several environments can
            each be a part of a larger one.
        history: Keep each table's deal and actions, for `record`, pickles and
            copies. It takes about 2 KB a table.
    """

    _DESCRIBED = (
        "_rooms",
        "_settings",
        "_step",
        "_endings",
        "_native",
        "_tables",
        "_lineage",
    )

    # How many snapshots have had their hidden tiles dealt from the
    # environment's own seed.
    _snapshots_dealt = 0

    def __init__(
        self,
        rules: Rules | list[Rules] = "ningdu",
        tables: int = 256,
        *,
        observation: Observation = "planes",
        seed: int = 0,
        threads: int = 1,
        dealing: Dealing = "matches",
        critic: bool | int = False,
        random_actions: bool = False,
        first_table: int = 0,
        history: bool = True,
    ) -> None:
        rooms = rules if isinstance(rules, list) else [rules]
        self._open(
            [rules_text(room) for room in rooms],
            tables=tables,
            threads=threads,
            observation=observation,
            dealing=dealing,
            seed=seed,
            first_table=first_table,
            critic=critic,
            random_actions=random_actions,
            history=history,
        )
        # Its copies keep this, and so accept its clones.
        self._lineage = secrets.token_hex(8)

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

    def endings(self) -> Endings:
        """Says what ended the hands where the last step's `dones` is true."""
        endings = self._endings.copy()
        endings[~self._step.dones] = _NO_ENDING
        return Endings(*(endings[name].copy() for name in Endings._fields))

    def record(self, table: int, *, ended: bool = False) -> dict[str, Any]:
        """Gives a table's hand so far, or the last that ended, for `replay`."""
        text = self._native.record(table, flag("ended", ended))
        record: dict[str, Any] = json.loads(text)
        return record

    def reset(self, seed: int | None = None) -> Step:
        """Starts every table afresh, from this seed or the last one given."""
        if seed is not None:
            self._settings["seed"] = whole("seed", seed, 0, MAX_SEED)
            self._snapshots_dealt = 0
        self._native.reset(self._settings["seed"])
        return self.observe()

    def reset_table(
        self,
        table: int,
        wall: str,
        *,
        dealer: int = 0,
        streak: int = 1,
        jing_roll: int = 0,
        exchange_to: int = 1,
        round_wind: str = "E",
    ) -> None:
        """Deals a table's hand from `wall`. Call `observe` afterwards."""
        self._native.reset_table(
            table, wall, dealer, streak, jing_roll, exchange_to, round_wind
        )

    def reset_from_snapshot(
        self,
        table: int,
        snapshot: Mapping[str, Any],
        *,
        seed: int | None = None,
    ) -> None:
        """Sets a table to a snapshot's decision. Call `observe` afterwards.

        `seed` deals the tiles that the snapshot does not show. Without one,
        each call deals them afresh, from a stream of the environment's seed.
        """
        from_stream = seed is None
        if seed is None:
            place = int(self._settings["first_table"]), self._snapshots_dealt
            stream = np.random.SeedSequence(
                int(self._settings["seed"]), spawn_key=place
            )
            seed = int(stream.generate_state(1, np.uint64)[0])
        self._native.reset_from_snapshot(
            table, to_json(snapshot), whole("seed", seed, 0, MAX_SEED)
        )
        self._snapshots_dealt += from_stream

    def clone(self, table: int) -> TableState:
        """Saves a table, hidden tiles and later deals included."""
        return TableState(self._native.clone(table), self)

    def restore(self, table: int, state: TableState) -> None:
        """Puts a clone at any of these tables. Call `observe` afterwards."""
        if not isinstance(state, TableState):
            raise TypeError(f"state must come from clone(), not {state!r}")
        if state._env is self and not isinstance(state._state, str):
            self._native.restore(table, state._state)
        elif state._env is None or state._env._lineage == self._lineage:
            self._native.load(table, state._saved())
        else:
            raise ValueError(
                "that state was cloned from another environment; "
                "copy.copy(state) fits any with its rules"
            )

    def snapshot(self, table: int) -> dict[str, Any]:
        """Gives what the seat to act can see, as `zimo serve` takes it."""
        snapshot: dict[str, Any] = json.loads(self._native.snapshot(table))
        return snapshot

    def _open(self, rooms: list[str], **settings: Any) -> None:
        self._rooms, self._settings = rooms, settings
        options, self._step, shared = prepare_tables(rooms, **settings)
        self._tables = len(self._step.seats)
        self._endings = np.zeros(self._tables, _ENDING)
        self._native = _core.Vector(
            options, shared, self._endings.view(np.uint8)
        )

    def _describe(self) -> tuple[dict[str, Any], bytes]:
        fields = {
            "rooms": self._rooms,
            "settings": self._settings,
            "lineage": self._lineage,
            "tables": self._native.save(),
        }
        # Observing again would lose the rewards, and draw new random actions.
        arrays = (*self._step, self._endings)
        return fields, b"".join(array.tobytes() for array in arrays)

    def _migrate(
        self, fields: dict[str, Any], data: bytes
    ) -> tuple[dict[str, Any], bytes]:
        """Writes a critic's rows of version 1 anew, from the stored tables."""
        settings = fields["settings"]
        if settings["critic"] != 1:  # True equals 1.
            return fields, data
        settings["critic"] = True
        self._open_tables(fields)
        step = self.observe()
        before = step[: Step._fields.index("critic")]
        start = sum(array.nbytes for array in before)
        end = start + self._tables * _FIRST_CRITIC_BYTES
        return fields, data[:start] + step.critic.tobytes() + data[end:]

    def _open_tables(self, fields: dict[str, Any]) -> None:
        self._open(fields["rooms"], **fields["settings"])
        if len(fields["tables"]) != self._tables:
            raise ValueError(f"it does not hold {self._tables} whole tables")
        for table, saved in enumerate(fields["tables"]):
            self._native.load(table, saved)

    def _rebuild(self, fields: dict[str, Any], data: bytes) -> None:
        self._open_tables(fields)
        self._lineage = fields["lineage"]
        arrays = (*self._step, self._endings)
        if len(data) != sum(array.nbytes for array in arrays):
            raise ValueError(f"it does not hold {self._tables} whole tables")
        start = 0
        for array in arrays:
            stored = np.frombuffer(data, array.dtype, array.size, start)
            array[...] = stored.reshape(array.shape)
            start += array.nbytes
