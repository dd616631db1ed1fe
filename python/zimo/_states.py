"""Clones of tables."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from zimo import _core
from zimo._pickling import Stored

if TYPE_CHECKING:
    from zimo._vector import VectorEnv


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


class TableStates(Sequence[TableState]):
    """The states of several tables, in one block. A pickle of it is a list."""

    def __init__(self, env: "VectorEnv") -> None:
        self._states = _core.States([])
        self._env = env

    def __len__(self) -> int:
        return len(self._states)

    @overload
    def __getitem__(self, index: int) -> TableState: ...
    @overload
    def __getitem__(self, index: slice) -> list[TableState]: ...
    def __getitem__(self, index: int | slice) -> TableState | list[TableState]:
        places = range(len(self))
        if isinstance(index, slice):
            return [self[place] for place in places[index]]
        return TableState(self._states.at(places[index]), self._env)

    def __reduce__(self) -> tuple[type[list[Any]], tuple[list[TableState]]]:
        return list, (self[:],)
