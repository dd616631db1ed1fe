"""The arrays that an environment writes, which may be the caller's own."""

import functools
import itertools
import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from zimo import _core
from zimo._arguments import whole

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

# By name: an array's type and shape.
Forms: TypeAlias = Mapping[str, tuple[DTypeLike, tuple[int, ...]]]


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


class Buffers(Step):
    """A `Step` that an environment can write, from `VectorEnv.buffers`.

    A copy or a pickle keeps all that was written, but cannot be given as `out`.
    """

    more_observations: dict[str, NDArray[np.uint8]]
    _endings: NDArray[Any]
    _native: _core.Buffers

    def __getstate__(self) -> dict[str, Any]:
        return {
            "more_observations": self.more_observations,
            "_endings": self._endings,
        }

    def endings(self) -> Endings:
        """Says what ended the hands where `dones` is true."""
        endings = self._endings.copy()
        endings[~self.dones] = _NO_ENDING
        return Endings(*(endings[name].copy() for name in Endings._fields))

    def half(self, half: int) -> "Buffers":
        """Gives the rows of half 0 or 1 of the tables, in the same memory."""
        return self._halves[whole("half", half, 0, 1)]

    @functools.cached_property
    def _halves(self) -> tuple["Buffers", "Buffers"]:
        middle = len(self.seats) // 2
        return self._rows(slice(middle)), self._rows(slice(middle, None))

    def _arrays(self) -> tuple[NDArray[Any], ...]:
        return (*self, self._endings, *self.more_observations.values())

    def _rows(self, rows: slice) -> "Buffers":
        part = Buffers._make(array[rows] for array in self)
        part._endings = self._endings[rows]
        part.more_observations = {
            name: array[rows] for name, array in self.more_observations.items()
        }
        return part


def _aligned_zeros(dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % _ALIGNMENT
    return memory[start : start + size].view(dtype).reshape(shape)


def _shared(
    name: str, given: Any, dtype: DTypeLike, shape: tuple[int, ...]
) -> NDArray[Any]:
    """Gives an array over the caller's memory, and never a copy."""
    if not hasattr(given, "__array__"):
        raise TypeError(
            f"{name} must be an array or a tensor, not {type(given).__name__}"
        )
    array = np.asarray(given)
    if math.prod(shape) == 0:
        raise ValueError(f"this environment writes no {name}")
    if array.dtype != dtype or array.shape != shape:
        raise ValueError(
            f"{name} must be {np.dtype(dtype)} of shape {shape}, "
            f"not {array.dtype} of shape {array.shape}"
        )
    if not array.flags.carray:
        raise ValueError(f"{name} must be contiguous and writable")
    return array


def make_buffers(forms: Forms, given: Mapping[str, Any]) -> Buffers:
    """`forms` has a `Step`'s arrays, and then any more observations."""
    for name in given.keys() - forms.keys():
        raise ValueError(
            f"there is no buffer {name!r}; choose from {', '.join(forms)}"
        )
    arrays = {
        name: _shared(name, given[name], dtype, shape)
        if name in given
        else _aligned_zeros(dtype, *shape)
        for name, (dtype, shape) in forms.items()
    }
    for one, other in itertools.combinations(given, 2):
        if np.may_share_memory(arrays[one], arrays[other]):
            raise ValueError(f"{one} and {other} overlap")

    buffers = Buffers._make(arrays.pop(name) for name in Step._fields)
    tables = len(buffers.seats)
    buffers.more_observations = arrays
    buffers._endings = np.zeros(tables, _ENDING)
    buffers._native = _core.Buffers(
        tuple(a.view(np.uint8) if a.dtype == np.bool_ else a for a in buffers),
        buffers._endings.view(np.uint8),
        list(arrays.values()),
    )
    return buffers
