"""Turns a module into a graph, by way of `torch.export`.

The module is traced on a batch of one row. Its batch axis is then an axis of
length 1 like any other, wherever the module moves it or whatever it merges it
with, so nothing here needs to follow it.
"""

import dataclasses
import operator
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor, fx

# Importing them fills LOWERINGS.
from zimo.nn import _lower_layers, _lower_movement, _lower_windows  # noqa: F401
from zimo.nn._builder import Builder, UnsupportedError, Value
from zimo.nn._detaching import mark_detached
from zimo.nn._inputs import encoder_inputs
from zimo.nn._lowering import LOWERINGS
from zimo.nn._outputs import named_outputs
from zimo.nn._policy_network import PolicyNetwork
from zimo.nn._stored_bot import Graph

# PyTorch breaks all other operators down to its core set. These are kept, since
# a graph does each in fewer steps.
_KEPT_WHOLE = (
    *("linear", "scaled_dot_product_attention", "rms_norm"),
    *("silu", "mish", "softplus", "elu", "log_sigmoid"),
    *("pad", "unfold", "im2col", "linalg_vector_norm"),
)
# These read nothing of their input but its shape.
_SHAPED_LIKE = frozenset({"full_like", "empty_like"})
_NAMESPACES = ("aten", "zimo")


def trace(module: torch.nn.Module, floats: Tensor) -> Any:
    """Gives an ExportedProgram with no operator that changes its input."""
    table = torch.export.default_decompositions()
    for name in _KEPT_WHOLE:
        table.pop(getattr(torch.ops.aten, name).default, None)
    try:
        with warnings.catch_warnings():
            # They are about PyTorch's own insides, which a caller cannot mend.
            warnings.simplefilter("ignore", FutureWarning)
            program = torch.export.export(module, (floats,), strict=False)
            mark_detached(program)
            return program.run_decompositions(table)
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise ValueError(
            "torch.export cannot trace the module, whose steps and shapes must "
            f"not depend on the observation's values: {cause}"
        ) from error


def bound_tensors(program: Any) -> dict[fx.Node, tuple[str, Tensor]]:
    """Gives the name and tensor of each placeholder but the module's input."""
    held = {**program.state_dict, **program.constants}
    placeholders = program.graph.find_nodes(op="placeholder")
    specs = program.graph_signature.input_specs
    return {
        node: (spec.target, held[spec.target])
        for node, spec in zip(placeholders, specs, strict=True)
        if spec.target is not None
    }


def output_nodes(program: Any) -> dict[str, fx.Node]:
    """Gives the node of the logits, and of each head."""
    by_name = {node.name: node for node in program.graph.nodes}
    nodes = [by_name[name] for name in program.graph_signature.user_outputs]
    return named_outputs(program.call_spec.out_spec.unflatten(nodes))


def steps_to(outputs: Iterable[fx.Node], program: Any) -> list[fx.Node]:
    """Gives those nodes and all that they depend on, in order."""
    needed = {*outputs}
    for node in reversed(program.graph.nodes):
        if node in needed:
            needed.update(node.all_input_nodes)
    return [node for node in program.graph.nodes if node in needed]


def call(node: fx.Node, results: Mapping[fx.Node, Any]) -> Any:
    """Runs a node in PyTorch, on earlier nodes' results."""
    assert callable(node.target)
    arguments = fx.map_arg(node.args, results.__getitem__)
    return node.target(
        *arguments, **fx.map_arg(node.kwargs, results.__getitem__)
    )


def describe(node: fx.Node) -> str:
    """As in "sort (aten.sort.default, in blocks.0, a Ranker)"."""
    details = [str(node.target)]
    modules = list(node.meta.get("nn_module_stack", {}).values())
    if modules and modules[-1][0]:
        path, kind = modules[-1]
        details.append(f"in {path}, a {kind.rpartition('.')[2]}")
    # The name that the module's author wrote, before it was broken down.
    _, written = node.meta.get("torch_fn") or ("", _operator_name(node))
    return f"{written.rpartition('.')[2]} ({', '.join(details)})"


def _operator_name(node: fx.Node) -> str:
    return str(getattr(node.target, "__name__", node.target)).partition(".")[0]


def to_graph(
    module: torch.nn.Module,
    row: Tensor,
    observation: str,
    trained: set[str],
    kept: PolicyNetwork | None,
) -> tuple[Graph, dict[str, Tensor], dict[str, str]]:
    """Gives a graph, its tensors, and its name for each parameter in `trained`.

    `row` is a batch of one. `kept` is a part of the module that gives its
    logits, and whose graph is then taken as it is. Raises ValueError for what a
    graph lacks.
    """
    program = trace(module, row)
    outputs = output_nodes(program)
    inputs = encoder_inputs(observation)
    builder = Builder(reserved=[part.name for part in inputs])
    learning = {id(module.get_parameter(name)) for name in trained}
    named: list[tuple[str, Tensor]] = []
    if kept is not None:
        del outputs["logits"]
        builder.adopt(kept.graph)
        named += kept.tensors().items()
    named += [x for x in module.named_parameters() if id(x[1]) in learning]
    # A shared weight has several names, and is stored under the first.
    stored: dict[int, Value] = {}
    for name, tensor in named:
        if id(tensor) not in stored:
            stored[id(tensor)] = builder.tensor(
                name, tensor.detach(), trained=id(tensor) in learning
            )
    stored_as = {
        name: stored[id(module.get_parameter(name))].source for name in trained
    }
    values: dict[fx.Node, Any] = {}
    for node, (name, tensor) in bound_tensors(program).items():
        if id(tensor) not in stored:
            frozen = builder.tensor(name, tensor.detach(), trained=False)
            stored[id(tensor)] = frozen
        values[node] = stored[id(tensor)]
    observed: set[fx.Node] = set()  # What depends on the observation.
    for node in steps_to(outputs.values(), program):
        if node in values:
            continue
        if node.op == "placeholder" or observed & {*node.all_input_nodes}:
            observed.add(node)
        if node.op == "placeholder":
            values[node] = builder.input(inputs[0].name, tuple(row.shape))
            continue
        try:
            values[node] = _lower_step(builder, node, values)
        except UnsupportedError as error:
            form = f" {error}" if str(error) else ""
            culprit = node.args[0] if node.target is operator.getitem else node
            assert isinstance(culprit, fx.Node)
            if culprit not in observed:
                form += (
                    ". Its input is computed from trained weights alone, so "
                    "freeze them, or pass trainable=False"
                )
            raise ValueError(
                f"a bot file has no operation for {describe(culprit)}{form}"
            ) from None
    results = {name: values[node] for name, node in outputs.items()}
    return *builder.finish(results), stored_as


def _lower_step(
    builder: Builder, node: fx.Node, values: Mapping[fx.Node, Any]
) -> Value | list[Value]:
    example: Any = node.meta.get("val")
    if node.target is operator.getitem:
        source, index = node.args
        assert isinstance(source, fx.Node) and isinstance(index, int)
        results: list[Value] = values[source]
        if index >= len(results):
            raise UnsupportedError(f"beyond its first {len(results)} result(s)")
        return results[index]
    examples = example if isinstance(example, list | tuple) else [example]
    if not all(map(_has_fixed_shape, examples)):
        raise UnsupportedError("whose result has no fixed shape")
    lowered = _lower_results(builder, node, values, examples)
    return lowered if examples is example else lowered[0]


def _has_fixed_shape(example: object) -> bool:
    return isinstance(example, Tensor) and all(
        isinstance(length, int) for length in example.shape
    )


def _lower_results(
    builder: Builder,
    node: fx.Node,
    values: Mapping[fx.Node, Any],
    examples: list[Tensor] | tuple[Tensor, ...],
) -> list[Value]:
    operands = {source: values[source] for source in node.all_input_nodes}
    if _operator_name(node) in _SHAPED_LIKE or examples[0].numel() == 0:
        operands = {
            source: builder.value(torch.zeros(x.shape, dtype=x.dtype))
            for source, x in operands.items()
        }
    # What depends on no trained weight is worked out once, here.
    if all(map(builder.is_frozen, operands.values())):
        computed = call(node, {key: x.known for key, x in operands.items()})
        known = [computed] if isinstance(computed, Tensor) else list(computed)
        if _operator_name(node).startswith("empty"):
            known[0].zero_()
        return [builder.value(tensor) for tensor in known]
    results = _apply_lowering(node, operands)
    return list(map(_as_in_pytorch, results, examples))


def _as_in_pytorch(result: Value, example: Tensor) -> Value:
    if example.numel() == 0:
        return result.builder.value(torch.zeros(example.shape))
    return dataclasses.replace(result.view(*example.shape), dtype=example.dtype)


def _apply_lowering(
    node: fx.Node, operands: Mapping[fx.Node, Value]
) -> list[Value]:
    target: Any = node.target
    lowering = LOWERINGS.get(target.__name__) or LOWERINGS.get(
        _operator_name(node)
    )
    if lowering is None or getattr(target, "namespace", "") not in _NAMESPACES:
        raise UnsupportedError
    arguments = list(node.args)
    for argument in target._schema.arguments[len(arguments) :]:
        arguments.append(node.kwargs.get(argument.name, argument.default_value))
    results = lowering(*_with_values(arguments, operands))
    return results if isinstance(results, list) else [results]


def _with_values(argument: Any, operands: Mapping[fx.Node, Value]) -> Any:
    if isinstance(argument, list | tuple):
        return [_with_values(item, operands) for item in argument]
    return operands[argument] if isinstance(argument, fx.Node) else argument
