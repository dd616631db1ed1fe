"""A PyTorch module as a bot file, or as a critic's."""

import contextlib
import copy
import itertools
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from zimo import _core
from zimo._arguments import Rules, StrPath, flag, rules_text, short_rules
from zimo.nn._checks import (
    check_graph_agrees,
    check_rows_stand_alone,
    check_runtime_agrees,
    outputs_of,
    sample_positions,
)
from zimo.nn._critic import CriticOfRows, StoredCritic
from zimo.nn._export import to_graph
from zimo.nn._gradients import ModuleGradients
from zimo.nn._inputs import WITH_HIDDEN, encoder_inputs, to_float
from zimo.nn._outputs import named_outputs
from zimo.nn._policy_network import PolicyNetwork
from zimo.nn._stored_bot import Graph, StoredBot, not_saving


def save(
    module: nn.Module,
    path: StrPath,
    rules: Rules | None = None,
    observation: str | None = None,
    *,
    any_options: Sequence[str] | None = None,
    training: Mapping[str, Any] | None = None,
    trainable: bool = True,
) -> None:
    """Writes a bot that decides and trains as the module does in eval mode.

    The file is run against the module on real positions first. If their logits
    or gradients differ, or the module does what a bot cannot, this raises
    ValueError and leaves `path` alone. The module is left as it was.

    Args:
        module: Maps `to_float(rows, observation)` to logits [rows, actions].
            It need not mask them. It may instead return a dict of `logits` and
            any of the heads `points`, `waits` and `tiles`.
        rules: The rules that the bot covers. By default the module's `rules`
            attribute, or "ningdu".
        observation: By default the module's `observation`, or "tensor".
        any_options: The rules' options that the bot covers at every value. By
            default the module's `any_options`, if the rules are its own.
        training: How it was made, for people.
        trainable: False freezes every tensor, so that a module whose gradients
            a bot file cannot follow can still play.
    """
    if not isinstance(module, nn.Module):
        raise TypeError(f"module must be a torch.nn.Module, not {module!r}")
    trainable = flag("trainable", trainable)
    module = _unwrapped(module)
    own_rules = getattr(module, "rules", "ningdu")
    covered = short_rules(own_rules if rules is None else rules)
    if any_options is None:
        any_options = getattr(module, "any_options", ())
        if any_options and covered != short_rules(own_rules):
            any_options = ()
    if observation is None:
        observation = getattr(module, "observation", "tensor")
    encoder_inputs(observation)  # Refuses a name that no network can read.
    note = json.dumps(dict(training or {}))
    bot = StoredBot(covered, list(any_options), observation, {}, {}, note)
    _write(module, path, bot, trainable=trainable)


def save_critic(
    module: nn.Module,
    path: StrPath,
    rules: Rules = "ningdu",
    observation: str = "tensor",
) -> None:
    """Writes a critic for `zimo train --critic`, with the checks of `save`.

    Args:
        module: Maps `to_float(rows, observation)`, and as floats the hidden
            inputs of `critic=True`, to each action's value [rows, actions] or
            the position's [rows]. 1 is a hand's usual gain or loss.
        rules: Any with as many actions as those that it will train on.
    """
    if not isinstance(module, nn.Module):
        raise TypeError(f"module must be a torch.nn.Module, not {module!r}")
    critic = StoredCritic(
        short_rules(rules), [], observation + WITH_HIDDEN, {}, {}, "{}"
    )
    actions = _core.action_count(rules_text(rules))
    on_one_row = CriticOfRows(_unwrapped(module), observation, actions)
    _write(on_one_row, path, critic, trainable=True)


def _write(
    module: nn.Module, path: StrPath, stored: StoredBot, *, trainable: bool
) -> None:
    """Fills in `stored` with the module's network, and checks and writes it."""
    observation = stored.observation
    rows, masks = sample_positions(stored.rules, observation)
    with not_saving(path), _for_tracing(module) as ready:
        floats, legal = to_float(rows, observation), torch.from_numpy(masks)
        outputs = outputs_of(ready, floats, actions=masks.shape[1])
        check_rows_stand_alone(ready, floats, legal, outputs)
        gradients = None
        if type(ready) is PolicyNetwork:
            stored.graph, stored.tensors = _own_network(ready, trainable)
        else:
            if trainable:
                gradients = ModuleGradients(ready, floats, legal, outputs)
            stored.graph, stored.tensors, stored_as = to_graph(
                ready,
                floats[:1].clone(),
                observation,
                gradients.trained if gradients else set(),
                _network_left_alone(ready, floats, observation),
            )
        contents = stored.serialize()
        if not isinstance(stored, StoredCritic):
            logits = outputs[:, : masks.shape[1]]
            check_runtime_agrees(contents, rows, legal, logits)
        network = PolicyNetwork._from_stored(stored)
        check_graph_agrees(network, floats, legal, outputs)
        if gradients:
            gradients.check(network, stored_as)
    _core.write_file(os.fspath(path), contents)


def _network_left_alone(
    module: nn.Module, floats: Tensor, observation: str
) -> PolicyNetwork | None:
    """Finds a part that is given the very input, and gives the very logits.

    Its own graph scores only the legal choices, where a trace of it would have
    to score every slot.
    """
    calls: list[tuple[nn.Module, Tensor, int]] = []

    def note(part: nn.Module, inputs: tuple[Any, ...], logits: Tensor) -> None:
        if inputs and inputs[0] is given and given._version == 0:
            calls.append((part, logits, logits._version))

    given = floats.clone()
    with contextlib.ExitStack() as hooks, torch.no_grad():
        for part in module.modules():
            is_plain = type(part).forward is PolicyNetwork.forward
            if is_plain and part.observation == observation:
                hooks.enter_context(
                    part.register_forward_hook(note, prepend=True)
                )
        returned = named_outputs(module(given))["logits"]
    for part, logits, version in calls:
        if logits is returned and logits._version == version:
            assert isinstance(part, PolicyNetwork)
            return part
    return None


def _unwrapped(module: nn.Module) -> nn.Module:
    """Looks inside what torch.compile and data parallelism put around it."""
    parallel = (nn.DataParallel, nn.parallel.DistributedDataParallel)
    if isinstance(module, parallel):
        return _unwrapped(module.module)
    inner = getattr(module, "_orig_mod", None)
    return _unwrapped(inner) if isinstance(inner, nn.Module) else module


def _own_network(
    module: PolicyNetwork, trainable: bool
) -> tuple[Graph, dict[str, Tensor]]:
    """It has its graph, which may score only the legal choices."""
    graph, tensors = module.graph, module.tensors()
    stopped = {
        name
        for name, tensor in tensors.items()
        if not (trainable and tensor.requires_grad)
    }
    frozen = [*graph["frozen"], *sorted(stopped - set(graph["frozen"]))]
    return {**graph, "frozen": frozen}, tensors


@contextlib.contextmanager
def _for_tracing(module: nn.Module) -> Iterator[nn.Module]:
    """Gives the module, or a copy, in eval mode with float32 on the CPU.

    Gradients are on, whatever the caller has set.
    """
    with contextlib.ExitStack() as undo:
        undo.enter_context(torch.inference_mode(False))
        undo.enter_context(torch.enable_grad())
        if any(
            tensor.device.type != "cpu"
            or tensor.is_inference()
            or (tensor.is_floating_point() and tensor.dtype != torch.float32)
            for tensor in itertools.chain(module.parameters(), module.buffers())
        ):
            module = copy.deepcopy(module).to("cpu", torch.float32)
        weights = [x for x in module.parameters() if x.is_floating_point()]
        # A module that is frozen whole was only being readied for inference.
        if not any(weight.requires_grad for weight in weights):
            for weight in weights:
                undo.callback(weight.requires_grad_, False)
                weight.requires_grad_(True)
        for part in module.modules():
            undo.callback(setattr, part, "training", part.training)
            if isinstance(part, nn.TransformerEncoder | nn.TransformerDecoder):
                undo.enter_context(
                    part.register_forward_pre_hook(
                        _say_not_causal, with_kwargs=True
                    )
                )
        # The fused path has no parts to lower, and unlike the path that was
        # trained it gives zeros at padded places.
        fused = torch.backends.mha.get_fastpath_enabled()
        undo.callback(torch.backends.mha.set_fastpath_enabled, fused)
        torch.backends.mha.set_fastpath_enabled(False)
        undo.enter_context(torch.autocast("cpu", enabled=False))
        yield module.eval()


def _say_not_causal(
    module: nn.Module, arguments: tuple[Any, ...], options: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Without this hint a transformer looks at its mask's values, to pick a
    kernel, and that cannot be traced. The mask applies either way."""
    encoder = isinstance(module, nn.TransformerEncoder)
    hint, place = ("is_causal", 3) if encoder else ("tgt_is_causal", 6)
    if len(arguments) <= place and options.get(hint) is None:
        options = {**options, hint: False}
    return arguments, options
