"""Builds a graph from arithmetic on `Value`s, which behave as tensors do.

    builder = Builder(reserved=["observation"])
    x = builder.input("observation", (1, 48, 34))
    logits = (2 * x).apply("relu").reduce("sum", 1)
    graph, tensors = builder.finish({"logits": logits})

A value has the shape that PyTorch gives it for a batch of one. The graph has no
batch axis and allows few axes, so each operation drops those of length 1. A
change of shape makes no node until an operation needs that shape.
"""

from __future__ import annotations

import dataclasses
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import torch
from torch import Tensor

from zimo.nn._stored_bot import Graph, Node

Shape: TypeAlias = tuple[int, ...]

# Stands for infinity, which a bot file cannot hold. Sums of a few stay finite.
HUGE = 1e30
# A float this large has no bits left for a fraction, so a sum with it is whole.
ROUNDER = 1.5 * 2**23
_MOST_PARTS_IN_CONCAT = 256


class UnsupportedError(Exception):
    """A graph lacks an operation. The message, if any, says in which form."""


def _squeezed(shape: Iterable[int]) -> Shape:
    return tuple(length for length in shape if length != 1)


@dataclasses.dataclass(frozen=True, eq=False)
class Value:
    builder: Builder
    source: str  # The input, tensor or node that has these elements.
    shape: Shape
    # Its elements, if neither the observation nor training can change them.
    known: Tensor | None = None
    # What it is to PyTorch. In the graph everything is a float.
    dtype: torch.dtype = torch.float32

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def learns(self) -> bool:
        """Whether it is computed from a trained tensor."""
        return self.builder.learns(self.source)

    def view(self, *shape: int) -> Value:
        shape = tuple(torch.empty(self.size, device="meta").view(shape).shape)
        known = None if self.known is None else self.known.reshape(shape)
        return dataclasses.replace(self, shape=shape, known=known)

    def apply(self, op: str, **attributes: float) -> Value:
        """Runs an operation of one input, element by element."""
        x = self.view(*self.builder.shape_of(self.source))
        result = self.builder.node(op, [x], x.shape, **attributes)
        return result.view(*self.shape)

    def combine(self, op: str, *others: Operand) -> Value:
        return self.builder.broadcast(op, self, *others)

    def along(
        self, op: str, axis: int, length: int, **attributes: Any
    ) -> Value:
        """Runs an operation that leaves `axis` with that length."""
        return self.builder.along(op, [self], axis, length, **attributes)

    def reduce(self, op: str, *axes: int) -> Value:
        """Takes the `sum`, `mean` or `max`. The axes stay, with length 1."""
        result = self
        chosen = {axis % len(self.shape) for axis in axes}
        while chosen:
            # Neighbouring axes are reduced as one.
            first = end = min(chosen)
            while end in chosen:
                chosen.remove(end)
                end += 1
            before, after = result.shape[:first], result.shape[end:]
            result = result.view(*before, -1, *after)
            if result.shape[first] > 1:
                result = result.along(op, first, 1)
            result = result.view(*before, *[1] * (end - first), *after)
        return result

    def take(self, axis: int, indices: Iterable[int]) -> Value:
        indices = list(indices)
        start, count = indices[0], len(indices)
        if indices != list(range(start, start + count)):
            return self.along("take", axis, count, indices=indices)
        if count == self.shape[axis]:
            return self
        return self.along("slice", axis, count, start=start, end=start + count)

    def permute(self, *order: int) -> Value:
        order = tuple(axis % len(self.shape) for axis in order)
        shape = [self.shape[axis] for axis in order]
        moved = [axis for axis in order if self.shape[axis] != 1]
        if moved == sorted(moved):
            return self.view(*shape)
        return self.builder.node(
            "transpose",
            [self.view(*_squeezed(self.shape))],
            _squeezed(shape),
            order=[sorted(moved).index(axis) for axis in moved],
        ).view(*shape)

    def transpose(self, first: int = -2, second: int = -1) -> Value:
        order = list(range(len(self.shape)))
        order[first], order[second] = order[second], order[first]
        return self.permute(*order)

    def expand(self, *shape: int) -> Value:
        if math.prod(shape) == self.size:
            return self.view(*shape)
        own = (1,) * (len(shape) - len(self.shape)) + self.shape
        return self + torch.zeros(
            [new // old for new, old in zip(shape, own, strict=True)]
        )

    def detach(self) -> Value:
        """Gives the same elements, through which no gradient passes.

        A graph has no operation for this, so it takes away something that has
        a slope of 1 and yet always comes to 0: the value, scaled down until
        adding ROUNDER rounds it away, and scaled up again. Scaling by a power
        of two is exact, so the two gradients cancel exactly. They meet in a
        node of their own, before any other gradient is added to them.
        """
        if not self.learns:
            return self
        x = self + 0
        return x - ((x * 2.0**-60 + ROUNDER) - ROUNDER) * 2.0**60

    def __matmul__(self, other: Value) -> Value:
        leading = torch.broadcast_shapes(self.shape[:-2], other.shape[:-2])
        stack = _squeezed([math.prod(leading)])
        inputs = [
            x.expand(*leading, *x.shape[-2:]).view(*stack, *x.shape[-2:])
            for x in (self, other)
        ]
        matrix = (self.shape[-2], other.shape[-1])
        product = self.builder.node("matmul", inputs, (*stack, *matrix))
        return product.view(*leading, *matrix)

    def __add__(self, other: Operand) -> Value:
        return self.builder.broadcast("add", self, other)

    def __sub__(self, other: Operand) -> Value:
        return self.builder.broadcast("sub", self, other)

    def __rsub__(self, other: float) -> Value:
        return self.builder.broadcast("sub", other, self)

    def __mul__(self, other: Operand) -> Value:
        if isinstance(other, int | float) and other == 1:
            return self
        return self.builder.broadcast("mul", self, other)

    def __truediv__(self, other: Operand) -> Value:
        return self.builder.broadcast("div", self, other)

    def __rtruediv__(self, other: float) -> Value:
        return self.builder.broadcast("div", other, self)

    def __neg__(self) -> Value:
        return self * -1

    def __gt__(self, other: Operand) -> Value:
        return self.builder.broadcast("greater", self, other)

    def __lt__(self, other: Operand) -> Value:
        return self.builder.broadcast("greater", other, self)

    __radd__ = __add__
    __rmul__ = __mul__


Operand: TypeAlias = Value | Tensor | float


class Builder:
    def __init__(self, reserved: Iterable[str]) -> None:
        """No tensor or node will have a name in `reserved`."""
        self._names = set(reserved)
        self._shapes: dict[str, Shape] = {}
        self._nodes: dict[str, Node] = {}  # By all that they hold but a name.
        self._tensors: dict[str, Tensor] = {}
        self._frozen: set[str] = set()
        self._learning: set[str] = set()
        self._outputs: dict[str, str] = {}
        self._numbers: dict[float, Value] = {}
        self._copies: dict[tuple[str, Shape], Value] = {}

    def adopt(self, graph: Graph) -> None:
        """Starts with a graph's nodes and logits. Add its tensors next."""
        self._nodes = {node["name"]: node for node in graph["nodes"]}
        self._names.update(self._nodes)
        self._outputs["logits"] = graph["outputs"]["logits"]

    def shape_of(self, source: str) -> Shape:
        return self._shapes[source]

    def learns(self, source: str) -> bool:
        return source in self._learning

    def is_frozen(self, value: Value) -> bool:
        return value.source in self._frozen

    def is_stored(self, value: Value) -> bool:
        """Whether a layer can take it as a weight.

        A stored copy of anything else would be trained apart from what it was
        computed from.
        """
        tensor = self._tensors.get(value.source)
        whole = tensor is not None and tensor.shape == value.shape
        return whole or self.is_frozen(value)

    def input(self, name: str, shape: Shape) -> Value:
        """`shape` begins with the batch's 1."""
        self._shapes[name] = shape[1:]
        return Value(self, name, shape)

    def tensor(self, name: str, tensor: Tensor, *, trained: bool) -> Value:
        name = self._new_name(name)
        self._shapes[name] = tuple(tensor.shape)
        self._tensors[name] = tensor
        (self._learning if trained else self._frozen).add(name)
        known = None if trained else tensor
        return Value(self, name, tuple(tensor.shape), known, tensor.dtype)

    def value(self, operand: Operand) -> Value:
        if isinstance(operand, Value):
            return operand
        if isinstance(operand, Tensor):
            return self.tensor("constant", operand, trained=False)
        if operand not in self._numbers:
            self._numbers[operand] = self.value(torch.tensor(float(operand)))
        return self._numbers[operand]

    def weight(self, value: Value) -> Value:
        """Gives a value that `is_stored` as a tensor of its own shape."""
        if self._tensors[value.source].shape == value.shape:
            return value
        assert value.known is not None
        key = (value.source, value.shape)
        if key not in self._copies:
            name = value.source.partition("#")[0]
            self._copies[key] = self.tensor(name, value.known, trained=False)
        return self._copies[key]

    def node(
        self, op: str, inputs: Sequence[Value], shape: Shape, **attributes: Any
    ) -> Value:
        """Adds a node that takes each input in the shape that it has here."""
        return self._add(op, [*map(self._shaped, inputs)], shape, attributes)

    def broadcast(self, op: str, *operands: Operand) -> Value:
        values = [self.value(operand) for operand in operands]
        shape = torch.broadcast_shapes(*(value.shape for value in values))
        kept = [axis for axis in range(-len(shape), 0) if shape[axis] != 1]
        inputs = []
        for value in values:
            own = [value.shape[at] for at in kept if -at <= len(value.shape)]
            inputs.append(value.view(*(own if value.size > 1 else [1])))
        return self.node(op, inputs, _squeezed(shape) or (1,)).view(*shape)

    def along(
        self,
        op: str,
        values: Sequence[Value],
        axis: int,
        length: int,
        **attributes: Any,
    ) -> Value:
        shape = values[0].shape
        axis %= len(shape)
        before, after = _squeezed(shape[:axis]), _squeezed(shape[axis + 1 :])
        return self.node(
            op,
            [value.view(*before, -1, *after) for value in values],
            (*before, length, *after),
            axis=len(before),
            **attributes,
        ).view(*shape[:axis], length, *shape[axis + 1 :])

    def concat(self, operands: Sequence[Operand], axis: int) -> Value:
        parts = [part for part in map(self.value, operands) if part.size > 0]
        while len(parts) > 1:
            some = parts[:_MOST_PARTS_IN_CONCAT]
            length = sum(part.shape[axis] for part in some)
            parts[: len(some)] = [self.along("concat", some, axis, length)]
        return parts[0]

    def finish(
        self, outputs: Mapping[str, Value]
    ) -> tuple[Graph, dict[str, Tensor]]:
        """Gives the graph and its tensors, less what no output needs."""
        for name, value in outputs.items():
            output = self._shaped(value.view(-1))
            # Always a node, even where it is a stored tensor.
            if output in self._tensors:
                output = self._reshape(output, (value.size,))
            self._outputs[name] = output
        needed = {*self._outputs.values()}
        nodes = []
        for node in reversed(self._nodes.values()):
            if node["name"] in needed:
                needed.update(node["inputs"])
                nodes.append(node)
        tensors = {
            name: tensor.float().nan_to_num(math.nan, HUGE, -HUGE)
            if name in self._frozen
            else tensor
            for name, tensor in self._tensors.items()
            if name in needed
        }
        graph = {
            "nodes": nodes[::-1],
            "outputs": self._outputs,
            "frozen": sorted(self._frozen & needed),
        }
        return graph, tensors

    def _new_name(self, name: str) -> str:
        while name in self._names:
            name = f"{name}#{len(self._names)}"
        self._names.add(name)
        return name

    def _shaped(self, value: Value) -> str:
        """Gives the name of something with the value's elements and shape."""
        if self._shapes[value.source] == value.shape:
            return value.source
        if self.is_frozen(value):
            return self.weight(value).source
        return self._reshape(value.source, value.shape)

    def _reshape(self, source: str, shape: Shape) -> str:
        return self._add("reshape", [source], shape, {"shape": shape}).source

    def _add(
        self, op: str, inputs: list[str], shape: Shape, attributes: Node
    ) -> Value:
        node = {"op": op, "inputs": inputs, **attributes}
        key = json.dumps(node)
        if key not in self._nodes:
            name = self._new_name(op)
            self._nodes[key] = {"name": name, **node}
            self._shapes[name] = shape
            if self._learning.intersection(inputs):
                self._learning.add(name)
        return Value(self, self._nodes[key]["name"], shape)
