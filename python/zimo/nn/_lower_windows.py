"""Lowers the operators that slide a window: convolutions and poolings."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from zimo.nn._builder import UnsupportedError, Value
from zimo.nn._lower_movement import pad_with_number
from zimo.nn._lower_reductions import first_highest
from zimo.nn._lowering import LOWERINGS, lowers

# For each place along an axis, the indices that the window covers there.
Windows = list[list[int]]


def _each_axis(numbers: Sequence[int], axes: int) -> list[int]:
    return list(numbers) * (axes // len(numbers))


@lowers("convolution")
def _convolution(
    x: Value,
    weight: Value,
    bias: Value | None,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    transposed: bool,
    output_padding: list[int],
    groups: int,
) -> Value:
    builder, axes = x.builder, len(weight.shape) - 2
    if transposed or axes > 2:
        raise UnsupportedError("transposed" if transposed else "in 3D")
    window: dict[str, Any] = {
        "stride": _each_axis(stride, axes),
        "padding": _each_axis(padding, axes),
        "dilation": _each_axis(dilation, axes),
        "groups": groups,
    }
    batch, *image = x.shape
    shape = torch.ops.aten.convolution(
        torch.empty(1, *image, device="meta"),
        torch.empty(weight.shape, device="meta"),
        None,
        transposed=False,
        output_padding=output_padding,
        **window,
    ).shape
    weights = [tensor for tensor in (weight, bias) if tensor]
    if not all(map(builder.is_stored, weights)):
        result = _convolve_by_product(x, weight, shape[2:], **window)
        return result + bias.view(-1, 1) if bias else result
    weights = [*map(builder.weight, weights)]
    # There are several rows where a module folds an axis, such as the suits,
    # into the batch.
    rows = [x.take(0, [row]).view(*image) for row in range(batch)]
    results = [
        builder.node("conv", [row, *weights], tuple(shape[1:]), **window)
        for row in rows
    ]
    return builder.concat(results, 0)


def _convolve_by_product(
    x: Value,
    weight: Value,
    places: Sequence[int],
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    groups: int,
) -> Value:
    """Gives [batch, outputs, places], for weights that the graph computes.

    Each window's contents become a column of a matrix.
    """
    batch, channels = x.shape[:2]
    outputs, _, *kernel = weight.shape
    x = pad_with_number(
        x, [side for side in padding[::-1] for _ in range(2)], 0
    )
    for axis, taps in enumerate(kernel):
        covered = (
            place * stride[axis] + tap * dilation[axis]
            for tap in range(taps)
            for place in range(places[axis])
        )
        x = x.take(2 + axis, covered)
    if len(kernel) == 2:
        x = x.view(batch * channels, kernel[0], places[0], kernel[1], places[1])
        x = x.transpose(2, 3)
    columns = x.view(batch, groups, -1, math.prod(places))
    product = weight.view(groups, outputs // groups, -1) @ columns
    return product.view(batch, outputs, -1)


def _pool_axis(op: str, x: Value, axis: int, windows: Windows) -> Value:
    """Takes the `max` or the `sum` of each window along a negative axis."""
    if op == "sum":
        covers = torch.zeros(len(windows), x.shape[axis])
        for place, window in enumerate(windows):
            covers[place, window] = 1
        lines = x.transpose(axis, -1)
        sums = lines.view(-1, x.shape[axis]) @ x.builder.value(covers.T)
        return sums.view(*lines.shape[:-1], -1).transpose(axis, -1)
    # A short window repeats its first element, which cannot change its maximum.
    widest = max(map(len, windows))
    filled = [
        window + window[:1] * (widest - len(window)) for window in windows
    ]
    axis %= len(x.shape)
    before, after = x.shape[:axis], x.shape[axis + 1 :]
    covered = x.take(axis, [index for window in filled for index in window])
    highest = first_highest(covered.view(*before, -1, widest, *after), axis + 1)
    return highest.view(*before, -1, *after)


def _pool(op: str, x: Value, down: Windows, across: Windows) -> Value:
    # In this order, a maximum picks the first of equal elements row by row.
    for axis, windows in ((-1, across), (-2, down)):
        if windows != [[index] for index in range(x.shape[axis])]:
            x = _pool_axis(op, x, axis, windows)
    return x


def _average(
    x: Value, down: Windows, across: Windows, of_ones: torch.Tensor | float = 1
) -> Value:
    """`of_ones` is what the pooling must make of an input that is all ones."""
    heights, widths = (torch.tensor([*map(len, w)]) for w in (down, across))
    return _pool("sum", x, down, across) * (of_ones / heights.outer(widths))


def _pool_sliding(
    op: str,
    x: Value,
    of_ones: torch.Tensor,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    dilation: list[int],
) -> Value:
    kernel, stride, padding, dilation = (
        _each_axis(numbers, 2)
        for numbers in (kernel, stride or kernel, padding, dilation)
    )
    lengths, places = x.shape[-2:], tuple(of_ones.shape)
    windows = []
    # Whether the graph's own pooling has the same windows.
    plain = dilation == [1, 1]
    for axis, length in enumerate(lengths):
        starts = [
            place * stride[axis] - padding[axis]
            for place in range(places[axis])
        ]
        taps = range(0, kernel[axis] * dilation[axis], dilation[axis])
        windows.append(
            [
                [start + tap for tap in taps if 0 <= start + tap < length]
                for start in starts
            ]
        )
        plain &= starts[-1] + kernel[axis] <= length + padding[axis]
    if op == "average_pool" and plain:
        ones = torch.ones(1, *lengths)
        counted = torch.nn.functional.avg_pool2d(ones, kernel, stride, padding)
        plain = torch.allclose(counted[0], of_ones)
    if not plain:
        down, across = windows
        if op == "max_pool":
            return _pool("max", x, down, across)
        return _average(x, down, across, of_ones)
    images = x.view(-1, *lengths)
    window = {"kernel": kernel, "stride": stride, "padding": padding}
    return x.builder.node(op, [images], (images.shape[0], *places), **window)


def _of_ones(pool: Callable[..., Any], x: Value, *window: Any) -> torch.Tensor:
    pooled: torch.Tensor = pool(torch.ones(1, *x.shape[-2:]), *window)[0]
    return pooled


@lowers("max_pool2d_with_indices")
def _max_pool(x: Value, *window: Any) -> Value:
    of_ones = _of_ones(torch.ops.aten.max_pool2d, x, *window)
    return _pool_sliding("max_pool", x, of_ones, *window[:4])


@lowers("avg_pool2d")
def _average_pool(x: Value, *window: Any) -> Value:
    of_ones = _of_ones(torch.ops.aten.avg_pool2d, x, *window)
    kernel, stride, padding = window[:3]
    return _pool_sliding(
        "average_pool", x, of_ones, kernel, stride, padding, [1]
    )


def _pool_adaptively(
    pool: Callable[[Value, Windows, Windows], Value], x: Value, shape: list[int]
) -> Value:
    down, across = (
        [
            list(range(at * length // count, -(-(at + 1) * length // count)))
            for at in range(count)
        ]
        for length, count in zip(x.shape[-2:], shape, strict=True)
    )
    return pool(x, down, across)


LOWERINGS["_adaptive_avg_pool2d"] = functools.partial(
    _pool_adaptively, _average
)
LOWERINGS["adaptive_max_pool2d"] = functools.partial(
    _pool_adaptively, functools.partial(_pool, "max")
)
