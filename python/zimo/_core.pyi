"""The compiled part of the package, from python/native. Rules, requests and
answers cross as JSON text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

ACTIONS: list[str]
CHOICES_GRAPH: str
COMMON_ACTIONS: int
DEALS_TO_DECIDE: int
MAX_TABLES: int
MAX_THREADS: int
NO_ACTION: int
OPERATIONS: list[str]
SEATS: int
USUAL_DEALS: int
VERSION: str

class Agent:
    def __init__(
        self, name: str, rules: str, any_rules: bool, timeout: float, /
    ) -> None: ...

_Function: TypeAlias = Callable[
    [NDArray[np.uint8], NDArray[np.uint8], NDArray[np.int32]], NDArray[np.int64]
]
# A function comes with the names of its observation and of itself.
_Player: TypeAlias = Agent | tuple[_Function, str, str]

class Options:
    def __init__(
        self,
        rooms: Sequence[str],
        tables: int,
        threads: int,
        seed: int,
        observation: str,
        dealing: str,
        first_table: int,
        critic_version: int,
        keep_history: bool,
        more_observations: Sequence[str],
        skip_forced: bool,
        halves: bool,
        /,
    ) -> None: ...
    @property
    def actions(self) -> int: ...
    @property
    def critic_bytes(self) -> int: ...

class TableState:
    @property
    def hand_number(self) -> int: ...
    def save(self) -> str: ...

class States:
    def __init__(self, states: Sequence[TableState], /) -> None: ...
    def __len__(self) -> int: ...
    def at(self, place: int, /) -> TableState: ...

class Buffers:
    def __init__(
        self,
        arrays: Sequence[NDArray[Any]],
        endings: NDArray[np.uint8],
        more_observations: Sequence[NDArray[np.uint8]],
        /,
    ) -> None: ...

class Comparison:
    def __init__(
        self,
        deals: int,
        matches: bool,
        seed: int,
        threads: int,
        remove_luck: bool,
        until_decided: bool,
        /,
    ) -> None: ...

_Actions: TypeAlias = NDArray[np.int32 | np.int64]
_Places: TypeAlias = NDArray[np.int32]

class Vector:
    def __init__(self, options: Options, /) -> None: ...
    def step(self, actions: _Actions, out: Buffers, /) -> None: ...
    def send(self, half: int, actions: _Actions, out: Buffers, /) -> None: ...
    def receive(self) -> int: ...
    def observe(self, out: Buffers, /) -> None: ...
    def reset(self, seed: int, /) -> None: ...
    def reset_table(
        self,
        table: int,
        wall: str,
        dealer: int,
        streak: int,
        jing_roll: int,
        exchange_to: int,
        round_wind: str,
        /,
    ) -> None: ...
    def reset_from_snapshot(
        self, table: int, snapshot: str, seed: int, /
    ) -> None: ...
    def save(self) -> list[str]: ...
    def load(self, saved: str, /) -> TableState: ...
    def record(self, table: int, ended: bool, /) -> str: ...
    def clone(self, table: int, /) -> TableState: ...
    def restore(self, table: int, state: TableState, /) -> None: ...
    def clone_into(self, tables: _Places, states: States, /) -> None: ...
    def restore_from(
        self, tables: _Places, states: States, which: _Places, /
    ) -> None: ...
    def redeal(self, tables: _Places, seed: int, evenly: bool, /) -> None: ...
    def snapshot(self, table: int, /) -> str: ...
    def decide(
        self, players: tuple[_Player, ...], seed: int, /
    ) -> NDArray[np.int32]: ...

class Seated:
    def __init__(
        self,
        options: Options,
        buffers: Buffers,
        seating: Sequence[int | None],
        /,
    ) -> None: ...
    def seed(self, seed: int, /) -> None: ...
    def deal(
        self, chosen: NDArray[np.uint8], opponents: tuple[_Player, ...], /
    ) -> None: ...
    def step(
        self,
        chosen: NDArray[np.uint8],
        actions: NDArray[np.int64],
        forgive: bool,
        opponents: tuple[_Player, ...],
        /,
    ) -> None: ...
    def mark(self) -> None: ...
    def undo(self) -> None: ...
    def save(self) -> list[str]: ...
    def load(self, saved: Sequence[str], /) -> None: ...
    def record(self, table: int, ended: bool, /) -> str: ...
    def observe(self, table: int, seat: int, /) -> NDArray[np.uint8]: ...
    def snapshot(self, table: int, /) -> str: ...

def action_count(rules: str, /) -> int: ...
def advantages(
    seats: NDArray[np.int32],
    values: NDArray[np.float32],
    rewards: NDArray[np.float32],
    dones: NDArray[np.uint8],
    last_seats: NDArray[np.int32],
    last_values: NDArray[np.float32],
    gamma: float,
    lam: float,
    /,
) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.uint8]]: ...
def available_cores() -> int: ...
def bot_path(name: str, /) -> tuple[str | None, str]: ...
def check_covers(
    own_rules: str, any_options: Sequence[str], rules: str, /
) -> None: ...
def decide(player: _Player, request: str, /) -> str: ...
def encode(
    snapshots: Sequence[str], observation: str, /
) -> NDArray[np.uint8]: ...
def encoder_inputs(
    observation: str, of_critic: bool, /
) -> list[tuple[str, int, list[int], bool, list[float]]]: ...
def evaluate(
    rules: str,
    players: tuple[_Player, ...],
    names: Sequence[str],
    round_robin: bool,
    comparison: Comparison,
    per_wall: bool,
    /,
) -> str: ...
def hint(request: str, /) -> str: ...
def is_program(name: str, /) -> bool: ...
def layout(name: str, version: int, /) -> list[tuple[str, int, int]]: ...
def legal_logits(
    file: bytes, rows: NDArray[np.uint8], masks: NDArray[np.uint8], /
) -> NDArray[np.float32]: ...
def observation_bytes(observation: str, /) -> int: ...
def permute_rows(
    observation: str, rows: NDArray[np.uint8], orders: NDArray[np.int32], /
) -> NDArray[np.uint8]: ...
def players(rules: str, /) -> int: ...
def read_bot(
    name: str, rules: str, /
) -> tuple[str, list[str], str, str, dict[str, NDArray[np.float32]], str]: ...
def replay(request: str, /) -> str: ...
def replay_unfinished(record: str, /) -> str: ...
def score(request: str, /) -> str: ...
def serialize_bot(
    rules: str,
    options: Sequence[str],
    observation: str,
    graph: str,
    tensors: Mapping[str, NDArray[np.float32]],
    training: str,
    /,
) -> bytes: ...
def serialize_critic(
    actions: int,
    observation: str,
    graph: str,
    tensors: Mapping[str, NDArray[np.float32]],
    /,
) -> bytes: ...
def short_rules(rules: str, /) -> str: ...
def suit_symmetries(rules: str, /) -> list[tuple[list[int], list[int]]]: ...
def write_file(path: str, data: bytes, /) -> None: ...
def examples(
    record: str,
    unknown: Sequence[int],
    scores_known: bool,
    seats: int,
    observation: str,
    /,
) -> tuple[
    NDArray[np.uint8],
    NDArray[np.uint8],
    NDArray[np.int64],
    NDArray[np.int32],
    NDArray[np.float32],
]: ...
