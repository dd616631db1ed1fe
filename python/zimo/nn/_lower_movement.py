"""Lowers the operators that only move, repeat or pick elements."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from zimo.nn._builder import UnsupportedError, Value
from zimo.nn._lowering import LOWERINGS, lowers


@lowers("view", "_unsafe_view", "squeeze", "unsqueeze")
@lowers("alias", "clone", "detach", "lift_fresh_copy")
def _same_elements(x: Value, *_: object) -> Value:
    return x


@lowers("permute")
def _permute(x: Value, order: list[int]) -> Value:
    return x.permute(*order)


@lowers("expand")
def _expand(x: Value, shape: list[int], *_: object) -> Value:
    return x.expand(*torch.empty(x.shape, device="meta").expand(shape).shape)


@lowers("cat")
def _cat(parts: list[Value], axis: int) -> Value:
    return parts[0].builder.concat(parts, axis)


@lowers("select")
def _select(x: Value, axis: int, index: int) -> Value:
    return x.take(axis, [index % x.shape[axis]])


@lowers("slice")
def _slice(x: Value, axis: int, *bounds: int | None) -> Value:
    return x.take(axis, range(x.shape[axis])[slice(*bounds)])


@lowers("split_with_sizes")
def _split(x: Value, lengths: list[int], axis: int) -> list[Value]:
    parts = torch.arange(x.shape[axis]).split_with_sizes(lengths)
    return [x.take(axis, part.tolist()) if len(part) else x for part in parts]


@lowers("constant_pad_nd")
def pad_with_number(x: Value, widths: list[int], number: float) -> Value:
    # Two widths for each axis, from the last. A negative one cuts.
    for pair in range(len(widths) // 2):
        axis, (before, after) = -1 - pair, widths[2 * pair : 2 * pair + 2]
        x = x.take(axis, range(max(-before, 0), x.shape[axis] + min(after, 0)))
        borders = []
        for width in (before, after):
            shape = list(x.shape)
            shape[axis] = max(width, 0)
            borders.append(torch.full(shape, float(number)))
        x = x.builder.concat([borders[0], x, borders[1]], axis)
    return x


@lowers("pad")
def _pad(x: Value, widths: list[int], mode: str, number: float | None) -> Value:
    if mode == "constant":
        return pad_with_number(x, widths, number or 0)
    return _rearrange(lambda at: torch.nn.functional.pad(at, widths, mode), x)


def _rearrange(move: Callable[..., Tensor], *parts: Value) -> Value:
    """Does to `parts` what `move` does to their elements' numbers."""
    x = parts[0]
    if len(parts) > 1:
        x = x.builder.concat([part.view(-1) for part in parts], 0)
    numbers = torch.arange(x.size, dtype=torch.float64)
    each = numbers.split_with_sizes([part.size for part in parts])
    moved = move(*(a.view(b.shape) for a, b in zip(each, parts, strict=True)))
    # One short `take` will do if only a few neighbouring axes are concerned.
    # The last to be tried is all of them, which always fits.
    axes = len(x.shape)
    for count in range(1, axes + 1):
        for first in range(axes - count + 1):
            outer = math.prod(x.shape[:first])
            inner = math.prod(x.shape[first + count :])
            if moved.numel() % (outer * inner) != 0:
                continue
            wanted = moved.reshape(outer, -1, inner)
            indices = wanted[0, :, 0].long() // inner
            lines = numbers.view(outer, -1, inner)
            in_range = indices.max() < lines.shape[1]
            if in_range and torch.equal(lines[:, indices], wanted):
                taken = x.view(*lines.shape).take(1, indices.tolist())
                return taken.view(*moved.shape)
    return x.expand(*moved.shape)  # A single number, with no axes.


def _known(argument: Any) -> Any:
    if isinstance(argument, list):
        return [_known(item) for item in argument]
    if not isinstance(argument, Value):
        return argument
    if argument.known is None:
        raise UnsupportedError("with indices that are not constant")
    return argument.known


def _pick(operator: str, x: Value, *arguments: Any) -> Value:
    move = getattr(torch.ops.aten, operator)
    return _rearrange(lambda at: move(at, *map(_known, arguments)), x)


def _put(operator: str, x: Value, new: Value, *arguments: Any) -> Value:
    move = getattr(torch.ops.aten, operator)
    return _rearrange(lambda old, new: move(old, new, *arguments), x, new)


for _name in ("flip", "repeat", "diagonal", "unfold"):
    LOWERINGS[_name] = functools.partial(_pick, _name)
for _name in ("slice_scatter", "select_scatter"):
    LOWERINGS[_name] = functools.partial(_put, _name)


@lowers("im2col")
def _patches(
    x: Value,
    kernel: list[int],
    dilation: list[int],
    padding: list[int],
    stride: list[int],
) -> Value:
    # The padding's zeros are not elements of x, so they cannot be picked.
    rows, columns = padding
    padded = pad_with_number(x, [columns, columns, rows, rows], 0)
    return _pick("im2col", padded, kernel, dilation, [0, 0], stride)


@lowers("index_put")
def _index_put(
    x: Value, indices: list[Value | None], new: Value, accumulate: bool
) -> Value:
    if accumulate:
        raise UnsupportedError("that accumulates")
    mask = indices[-1]
    lone = all(index is None for index in indices[:-1])
    if lone and mask and mask.dtype == torch.bool and new.size == 1:
        later_axes = len(x.shape) - (len(indices) - 1) - len(mask.shape)
        mask = mask.view(*mask.shape, *[1] * later_axes)
        return mask.combine("where", new.view(), x)
    places = _known(indices)
    put = torch.ops.aten.index_put
    return _rearrange(lambda old, new: put(old, places, new), x, new)


def _one_hot(indices: Value, count: int) -> Value:
    return indices.view(*indices.shape, 1).combine("equal", torch.arange(count))


@lowers("embedding")
def _embedding(table: Value, indices: Value, padding: int, *_: object) -> Value:
    rows = _look_up(table, indices)
    if padding < 0 or not rows.learns:
        return rows
    # The padding's row is read like any other, but is never trained.
    padded = indices.view(-1, 1).combine("equal", padding)
    return padded.combine("where", rows.detach(), rows)


def _look_up(table: Value, indices: Value) -> Value:
    """Gives a row of `table` for each index, one after another."""
    if indices.known is not None:
        return table.take(0, indices.known.flatten().tolist())
    builder, indices = table.builder, indices.view(-1)
    if not builder.is_stored(table):
        return _one_hot(indices, table.shape[0]) @ table
    shape = (indices.size, table.shape[1])
    return builder.node("embedding", [indices, builder.weight(table)], shape)


@lowers("index_select")
def _index_select(x: Value, axis: int, indices: Value) -> Value:
    return _index(x, [*[None] * (axis % len(x.shape)), indices])


@lowers("index")
def _index(x: Value, indices: Sequence[Value | None]) -> Value:
    given = {axis: index for axis, index in enumerate(indices) if index}
    if all(index.known is not None for index in given.values()):
        return _pick("index", x, list(indices))
    # The indexed axes become the rows of one table.
    row = x.builder.value(0)
    for axis, index in given.items():
        length = x.shape[axis]
        row = row * length + index + (index < 0) * length
    others = [axis for axis in range(len(x.shape)) if axis not in given]
    rows = math.prod(x.shape[axis] for axis in given)
    found = _look_up(x.permute(*given, *others).view(rows, -1), row)
    # As in NumPy, the indices' axes stay in place only if they are neighbours.
    first = min(given) if max(given) - min(given) < len(given) else 0
    return found.view(row.size, math.prod(x.shape[:first]), -1).transpose(0, 1)


@lowers("gather")
def _gather(x: Value, axis: int, indices: Value, *_: object) -> Value:
    if indices.known is not None:
        return _pick("gather", x, axis, indices)
    for other, length in enumerate(indices.shape):
        if other != axis % len(x.shape):
            x = x.take(other, range(length))
    x, indices = x.transpose(axis, -1), indices.transpose(axis, -1)
    found = _one_hot(indices, x.shape[-1]) @ x.view(*x.shape, 1)
    return found.view(*indices.shape).transpose(axis, -1)
