"""Lowers the operators that sum up or compare the elements along axes."""

import functools
import math
from collections.abc import Sequence
from typing import TypeAlias

import torch

from zimo.nn._builder import Value
from zimo.nn._lower_elementwise import TINY, power, truth
from zimo.nn._lowering import LOWERINGS, lowers

# None, or no axes, means all of them.
Axes: TypeAlias = Sequence[int] | int | None


def _listed(x: Value, axes: Axes) -> Sequence[int]:
    if isinstance(axes, int):
        return [axes] if x.shape else []
    return axes or range(len(x.shape))


def _reduce(op: str, x: Value, axes: Axes = None, *_: object) -> Value:
    return x.reduce(op, *_listed(x, axes))


def _ranks_of_highest(x: Value, axis: int) -> Value:
    """Gives each highest element its distance from the end, and the rest 0."""
    later_axes = [1] * (len(x.shape) - 1 - axis % len(x.shape))
    from_end = torch.arange(x.shape[axis], 0, -1).view(-1, *later_axes)
    return x.combine("equal", x.reduce("max", axis)) * from_end


@lowers("argmax")
def _argmax(x: Value, axis: int | None, *_: object) -> Value:
    if axis is None:
        x, axis = x.view(-1), 0
    # Of equal elements the first wins, since it is farthest from the end.
    return x.shape[axis] - _ranks_of_highest(x, axis).reduce("max", axis)


def first_highest(x: Value, axis: int) -> Value:
    """A maximum whose gradient goes to the first of equal elements.

    The graph's own `max` shares it among them, as `amax` does.
    """
    if not x.learns:
        return x.reduce("max", axis)
    ranks = _ranks_of_highest(x, axis)
    first = ranks.combine("equal", ranks.reduce("max", axis))
    return first.combine("where", x, 0).reduce("sum", axis)


for _name, _op in {"sum": "sum", "mean": "mean", "amax": "max"}.items():
    LOWERINGS[_name] = functools.partial(_reduce, _op)

LOWERINGS.update(
    {
        "sum.default": lambda x, dtype: _reduce("sum", x),
        "mean.default": lambda x, dtype: _reduce("mean", x),
        "max.default": lambda x: _reduce("max", x),
        "min.default": lambda x: -_reduce("max", -x),
        "amin": lambda x, axes, keep: -_reduce("max", -x, axes),
        "any": lambda x, *axes: _reduce("max", truth(x), *axes),
        "argmin": lambda x, axis, keep: _argmax(-x, axis),
        "max.dim": lambda x, axis, keep: [
            first_highest(x, axis),
            _argmax(x, axis),
        ],
        "min.dim": lambda x, axis, keep: [
            -first_highest(-x, axis),
            _argmax(-x, axis),
        ],
    }
)


@lowers("var.correction")
def _variance(
    x: Value, axes: Axes, correction: float | None, *_: object
) -> Value:
    # A mean of equal elements can round, and their variance must be exactly 0.
    first = x
    for axis in _listed(x, axes):
        first = first.take(axis, [0])
    x = x - first
    mean = _reduce("mean", x, axes)
    count = x.size // mean.size - (1 if correction is None else correction)
    return _reduce("sum", power(x - mean, 2), axes) / count


@lowers("linalg_vector_norm")
def _norm(x: Value, order: float, axes: Axes, *_: object) -> Value:
    sizes = x.apply("abs")
    if order == math.inf:
        return _reduce("max", sizes, axes)
    if order == -math.inf:
        return -_reduce("max", -sizes, axes)
    if order == 0:
        return _reduce("sum", sizes > 0, axes)
    total = _reduce("sum", power(sizes, order), axes)
    return power(total.combine("maximum", TINY), 1 / order)


@lowers("_softmax")
def softmax(x: Value, axis: int, *_: object) -> Value:
    return x.along("softmax", axis, x.shape[axis])


@lowers("_log_softmax")
def _log_softmax(x: Value, axis: int, *_: object) -> Value:
    shifted = x - x.reduce("max", axis)
    return shifted - shifted.apply("exp").reduce("sum", axis).apply("log")
