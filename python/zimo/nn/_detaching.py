"""Keeps a module's `detach` and `no_grad` through `torch.export`.

Breaking a program down to core operators drops both, since they change no
value. So each first becomes an operator of our own, which PyTorch leaves alone.
"""

import functools
from typing import Any

import torch
from torch import Tensor, fx


@functools.cache
def _operator() -> Any:
    name = "zimo::stop_gradient"
    torch.library.define(name, "(Tensor x) -> Tensor")
    torch.library.impl(name, "default", lambda x: x.clone())
    return torch.ops.zimo.stop_gradient.default


def mark_detached(program: Any) -> None:
    """Changes an ExportedProgram that has not yet been broken down."""
    detaches = (torch.ops.aten.detach.default, torch.ops.aten.detach_.default)
    # Each `with` block is a graph of its own, inside the one that runs it.
    parts: list[fx.GraphModule] = [
        part
        for part in program.graph_module.modules()
        if isinstance(part, fx.GraphModule)
    ]
    for part in parts:
        for node in part.graph.nodes:
            if node.target in detaches and _holds_floats(node):
                node.target = _operator()
            elif _is_no_grad_block(node):
                _mark_results(getattr(part, node.args[1].target).graph)
    for part in parts:
        part.recompile()


def _holds_floats(node: fx.Node) -> bool:
    example = node.meta.get("val")
    return isinstance(example, Tensor) and example.is_floating_point()


def _is_no_grad_block(node: fx.Node) -> bool:
    name = getattr(node.target, "__name__", "")
    return name == "wrap_with_set_grad_enabled" and not node.args[0]


def _mark_results(block: fx.Graph) -> None:
    (output,) = block.find_nodes(op="output")
    for result in filter(_holds_floats, output.all_input_nodes):
        with block.inserting_before(output):
            marked = block.call_function(_operator(), (result,))
        marked.meta.update(result.meta)
        output.replace_input_with(result, marked)
