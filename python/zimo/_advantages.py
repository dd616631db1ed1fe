"""Training targets from a rollout of a `VectorEnv`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from zimo import _core


class Targets(NamedTuple):
    """Arrays of shape [steps, tables], with an entry for each decision.

    `valid` is false in the rollout's last few steps, where only quick results
    are known, and wherever else nothing says what followed a decision. The
    advantage there is 0; leave it out of a loss.
    """

    advantages: NDArray[np.float32]
    returns: NDArray[np.float32]
    valid: NDArray[np.bool_]


def _shaped(
    name: str, values: ArrayLike, dtype: DTypeLike, shape: tuple[int, ...]
) -> NDArray[Any]:
    array = np.asarray(values)
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    if dtype is np.int32 and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    return np.ascontiguousarray(array, dtype)


def _check_copied(name: str, steps: ArrayLike) -> None:
    """Refuses a list in which two steps are one array, or views of one place.

    An environment rewrites its arrays, so such a list holds only the last step.
    """
    if not isinstance(steps, Sequence):
        return
    # All are held at once, so that no two can have one address by chance.
    rows = [np.asarray(row) for row in steps]
    first_at: dict[int, int] = {}
    for step, row in enumerate(rows):
        first = first_at.setdefault(row.ctypes.data, step)
        if first != step and row.size > 0:
            raise ValueError(
                f"{name}[{first}] and {name}[{step}] are the same memory. An "
                "environment rewrites its arrays at every step, so keep a "
                ".copy() of each"
            )


def advantages(
    rewards: ArrayLike,
    values: ArrayLike,
    seats: ArrayLike,
    dones: ArrayLike,
    *,
    last_values: ArrayLike | None = None,
    last_seats: ArrayLike | None = None,
    gamma: float = 1.0,
    lam: float = 0.95,
) -> Targets:
    """Estimates advantages (GAE) along each seat's own decisions in a hand.

    A decision earns all that its seat is paid until it next decides. `gamma`
    and `lam` apply once for each of the seat's own decisions.

    Args:
        rewards: [steps, tables, 4], as each step returned them.
        values: [steps, tables], for the seat that decided, before the step.
        seats: [steps, tables], the seat that decided.
        dones: [steps, tables], as each step returned them.
        last_values: [tables], for the decision that follows the last step.
        last_seats: [tables], whose decision that is.
    """
    _check_copied("rewards", rewards)
    # One array of zeros can stand for having no critic.
    if np.any(np.asarray(values)):
        _check_copied("values", values)
    _check_copied("seats", seats)
    _check_copied("dones", dones)
    shape = np.shape(seats)
    if len(shape) != 2:
        raise ValueError(f"seats must have shape (steps, tables), not {shape}")
    if (last_values is None) != (last_seats is None):
        raise ValueError("give both last_values and last_seats, or neither")
    tail = shape[1:]
    if last_values is None or last_seats is None:
        last_values = last_seats = np.empty(0, np.int32)
        tail = (0,)
    advantage, returns, valid = _core.advantages(
        _shaped("seats", seats, np.int32, shape),
        _shaped("values", values, np.float32, shape),
        _shaped("rewards", rewards, np.float32, (*shape, _core.SEATS)),
        _shaped("dones", dones, np.bool_, shape).view(np.uint8),
        _shaped("last_seats", last_seats, np.int32, tail),
        _shaped("last_values", last_values, np.float32, tail),
        gamma,
        lam,
    )
    return Targets(advantage, returns, valid.view(np.bool_))
