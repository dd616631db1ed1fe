"""Many tables stepped together, with the caller in every seat."""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zimo import _core
from zimo._arguments import (
    MAX_SEED,
    Dealing,
    Observation,
    Rules,
    action_array,
    flag,
    index_array,
    rules_text,
    to_json,
    whole,
)
from zimo._buffers import Buffers, Endings, Forms, Step, make_buffers
from zimo._pickling import Stored
from zimo._states import TableState, TableStates

# The text of each action that all rooms have, by number.
ACTIONS: tuple[str, ...] = tuple(_core.ACTIONS[: _core.COMMON_ACTIONS])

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
    more_observations: Sequence[Observation] = (),
    skip_forced: bool = False,
    halves: bool = False,
) -> tuple[_core.Options, Forms]:
    """Gives checked options, and the forms of the arrays that are written."""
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
        more_observations,
        flag("skip_forced", skip_forced),
        flag("halves", halves),
    )
    forms: Forms = {
        "observations": (
            np.uint8,
            (tables, _core.observation_bytes(observation)),
        ),
        "masks": (np.bool_, (tables, options.actions)),
        "seats": (np.int32, (tables,)),
        "rewards": (np.float32, (tables, _core.SEATS)),
        "dones": (np.bool_, (tables,)),
        "critic": (np.uint8, (tables, options.critic_bytes if critic else 0)),
        "random_actions": (np.int32, (tables if random_actions else 0,)),
        **{
            name: (np.uint8, (tables, _core.observation_bytes(name)))
            for name in more_observations
        },
    }
    return options, forms


class VectorEnv(Stored):
    """Tables for self-play. One that finishes deals its next hand at once.

    Every method that returns a `Step` returns the same arrays, rewritten in
    place, unless it is given others as `out`. They stay valid after the
    environment is gone.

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
        more_observations: Up to three others that each step writes too, in a
            `Step`'s dict of that name.
        skip_forced: A step plays on through decisions that have one legal
            action, and its rewards include what they paid.
        halves: Allows `send` and `recv`.
    """

    _DESCRIBED = (
        "_rooms",
        "_settings",
        "_forms",
        "_own",
        "_step",
        "_sent",
        "_native",
        "_tables",
        "_lineage",
    )

    _native: _core.Vector
    _tables: int
    _own: Buffers
    _step: Buffers  # Those that were written last.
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
        more_observations: Observation | Sequence[Observation] = (),
        skip_forced: bool = False,
        halves: bool = False,
    ) -> None:
        if isinstance(more_observations, str):
            more_observations = [more_observations]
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
            more_observations=list(dict.fromkeys(more_observations)),
            skip_forced=skip_forced,
            halves=halves,
        )
        # Its copies keep this, and so accept its clones.
        self._lineage = secrets.token_hex(8)

    def __len__(self) -> int:
        return self._tables

    def buffers(
        self,
        *,
        more_observations: Mapping[str, Any] | None = None,
        **arrays: Any,
    ) -> Buffers:
        """Gives another `Step`, for `out`, over the caller's own memory.

        Args:
            arrays: By their names in a `Step`: arrays, or tensors on the CPU,
                pinned or not. Any that is left out is made.
        """
        return make_buffers(
            self._forms, {**arrays, **(more_observations or {})}
        )

    def step(self, actions: ArrayLike, out: Buffers | None = None) -> Buffers:
        """Plays an action at each table. If one is illegal, none is played."""
        out = self._own if out is None else self._writable(out)
        self._native.step(action_array(actions, self._tables), out._native)
        self._step = out
        return out

    def observe(self, out: Buffers | None = None) -> Buffers:
        """Describes the tables as they stand, with no rewards."""
        out = self._own if out is None else self._writable(out)
        self._native.observe(out._native)
        self._step = out
        return out

    def send(
        self, half: int, actions: ArrayLike, out: Buffers | None = None
    ) -> None:
        """Starts a step of half 0 or 1 of the tables, and returns at once.

        Only that half's rows are written. Leave them alone until `recv`.
        """
        out = self._own if out is None else self._writable(out)
        rows = len(out.half(half).seats)
        self._native.send(half, action_array(actions, rows), out._native)
        self._sent[half] = out

    def recv(self) -> tuple[int, Buffers]:
        """Waits for the half that was sent first. Gives it, and its rows."""
        half = self._native.receive()
        self._step = self._sent.pop(half)
        return half, self._step.half(half)

    def endings(self) -> Endings:
        """Says what ended the hands where the last step's `dones` is true."""
        return self._step.endings()

    def record(self, table: int, *, ended: bool = False) -> dict[str, Any]:
        """Gives a table's hand so far, or the last that ended, for `replay`."""
        text = self._native.record(table, flag("ended", ended))
        record: dict[str, Any] = json.loads(text)
        return record

    def reset(self, seed: int | None = None) -> Buffers:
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
        text = to_json(snapshot)
        self._native.reset_from_snapshot(table, text, self._dealing_seed(seed))
        self._snapshots_dealt += seed is None

    def redeal(
        self,
        tables: ArrayLike,
        *,
        seed: int | None = None,
        evenly: bool = False,
    ) -> None:
        """Deals anew what the seat to act cannot see. Call `observe` next.

        Each table gets tiles of its own. `seed` is as in `reset_from_snapshot`.
        `evenly` is far quicker, but leaves the other seats unlikely hands.
        """
        places = index_array("tables", tables, self._tables)
        self._native.redeal(places, self._dealing_seed(seed), bool(evenly))
        self._snapshots_dealt += seed is None

    @overload
    def clone(self, table: int) -> TableState: ...
    @overload
    def clone(
        self,
        table: Sequence[int] | NDArray[Any],
        out: TableStates | None = None,
    ) -> TableStates: ...
    def clone(
        self, table: ArrayLike, out: TableStates | None = None
    ) -> TableState | TableStates:
        """Saves a table, hidden tiles and later deals included.

        Args:
            table: A table's number, or a list of them.
            out: An earlier result of the same length, to write over.
        """
        if out is None and (isinstance(table, int) or np.ndim(table) == 0):
            return TableState(self._native.clone(cast(int, table)), self)
        if out is None:
            out = TableStates(self)
        elif not isinstance(out, TableStates) or out._env is not self:
            raise ValueError("out must come from this environment's clone()")
        places = index_array("tables", table, self._tables)
        self._native.clone_into(places, out._states)
        return out

    def restore(
        self,
        table: ArrayLike,
        state: TableState | Sequence[TableState],
        which: ArrayLike | None = None,
    ) -> None:
        """Puts clones at any of these tables. Call `observe` afterwards.

        Args:
            table: A table's number, or a list of them.
            state: One for all those tables, or one for each.
            which: For each table, the place of its own among the states.
        """
        if isinstance(state, TableState) and np.ndim(table) == 0:
            self._native.restore(cast(int, table), self._adopt(state))
            return
        if isinstance(state, TableStates) and state._env is self:
            states = state._states
        else:
            given = state if isinstance(state, Sequence) else [state]
            states = _core.States([self._adopt(one) for one in given])
        places = index_array("tables", table, self._tables)
        if which is None:
            is_one = isinstance(state, TableState)
            which = np.zeros_like(places) if is_one else np.arange(len(states))
        self._native.restore_from(
            places, states, index_array("which", which, len(states))
        )

    def snapshot(self, table: int) -> dict[str, Any]:
        """Gives what the seat to act can see, as `zimo serve` takes it."""
        snapshot: dict[str, Any] = json.loads(self._native.snapshot(table))
        return snapshot

    def _writable(self, out: Buffers) -> Buffers:
        if not hasattr(out, "_native"):
            raise TypeError("out must come from buffers(), and be whole")
        return out

    def _dealing_seed(self, seed: int | None) -> int:
        if seed is not None:
            return whole("seed", seed, 0, MAX_SEED)
        place = int(self._settings["first_table"]), self._snapshots_dealt
        stream = np.random.SeedSequence(
            int(self._settings["seed"]), spawn_key=place
        )
        return int(stream.generate_state(1, np.uint64)[0])

    def _adopt(self, state: TableState) -> _core.TableState:
        if not isinstance(state, TableState):
            raise TypeError(f"state must come from clone(), not {state!r}")
        if state._env is self and not isinstance(state._state, str):
            return state._state
        if state._env is None or state._env._lineage == self._lineage:
            return self._native.load(state._saved())
        raise ValueError(
            "that state was cloned from another environment; "
            "copy.copy(state) fits any with its rules"
        )

    def _open(self, rooms: list[str], **settings: Any) -> None:
        self._rooms, self._settings = rooms, settings
        options, self._forms = prepare_tables(rooms, **settings)
        self._own = self._step = self.buffers()
        self._sent: dict[int, Buffers] = {}
        self._tables = len(self._step.seats)
        self._native = _core.Vector(options)

    def _describe(self) -> tuple[dict[str, Any], bytes]:
        fields = {
            "rooms": self._rooms,
            "settings": self._settings,
            "lineage": self._lineage,
            "tables": self._native.save(),
        }
        # Observing again would lose the rewards, and draw new random actions.
        arrays = self._step._arrays()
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
            self._native.restore(table, self._native.load(saved))

    def _rebuild(self, fields: dict[str, Any], data: bytes) -> None:
        self._open_tables(fields)
        self._lineage = fields["lineage"]
        arrays = self._step._arrays()
        if len(data) != sum(array.nbytes for array in arrays):
            raise ValueError(f"it does not hold {self._tables} whole tables")
        start = 0
        for array in arrays:
            stored = np.frombuffer(data, array.dtype, array.size, start)
            array[...] = stored.reshape(array.shape)
            start += array.nbytes
