"""Any bot's network as a PyTorch module."""

import enum
import json
import math
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from zimo import _core
from zimo._arguments import Rules, StrPath, rules_text, short_rules
from zimo._vector import layout
from zimo.nn._inputs import (
    ILLEGAL_LOGIT,
    EncoderInput,
    encoder_inputs,
    to_float,
)
from zimo.nn._operations import LAYERS, run_node
from zimo.nn._outputs import BY_SEAT_AND_KIND
from zimo.nn._stored_bot import StoredBot, not_saving

# Keeps a byte that is almost always the same from being blown up.
_LEAST_SPREAD = 0.5


class _Scope(enum.IntEnum):
    """What a batch holds one copy of a value for."""

    CONSTANT = 0
    DECISION = 1
    CHOICE = 2


class _Layer(torch.nn.Module):
    """Holds the tensors whose names start alike, such as `hidden.weight`."""


# Stored pickles of whole modules name their layers' class so.
_StandardizedLinear = _Layer


class PolicyNetwork(torch.nn.Module):
    """A bot's network, from a batch of observations to logits [rows, actions].

    It takes an environment's bytes, or `to_float`'s tensor. A network that
    scores each choice gives illegal actions -1e9, and any other leaves the
    masking to the caller. Its tensors have their names in the bot file: trained
    ones are parameters, and frozen ones are buffers.

    Calling the class makes an untrained `choices` network; `load` reads any.

    Args:
        rules: The rules that the saved bot covers.
        any_options: The rules' options that it covers at every value.
        summary, joined, hidden: The layers' widths.

    Attributes:
        observation: The name of the observation that it reads.
        graph: Its operations, as in the bot file.
    """

    def __init__(
        self,
        rules: Rules = "ningdu",
        *,
        any_options: Sequence[str] = (),
        summary: int = 64,
        joined: int = 64,
        hidden: int = 32,
    ) -> None:
        super().__init__()
        tensors = _untrained_choices(summary, joined, hidden)
        self._hold(_choices_bot(short_rules(rules), any_options, tensors))

    @classmethod
    def load(cls, bot: StrPath, rules: Rules = "ningdu") -> Self:
        """Reads a bot file, or for `pretrained` the shipped bot of `rules`."""
        return cls._from_stored(StoredBot.read(bot, rules))

    def save(
        self, path: StrPath, training: Mapping[str, Any] | None = None
    ) -> None:
        """Writes a bot file. `training` says how it was made, for people."""
        stored = StoredBot(
            self.rules,
            self.any_options,
            self.observation,
            self.graph,
            self.tensors(),
            json.dumps(dict(training or {})),
        )
        with not_saving(path):
            contents = stored.serialize()
        _core.write_file(os.fspath(path), contents)

    def tensors(self) -> dict[str, Tensor]:
        """Gives its parameters and buffers, by their names in the bot file."""
        return {
            name: operator.attrgetter(attribute)(self)
            for name, attribute in self._attributes.items()
        }

    @torch.no_grad()
    def standardize(self, observations: Tensor) -> None:
        """Fits the inputs' means and scales. Call it once, before training."""
        tensors = self.tensors()
        floats = self._as_floats(observations)
        values = self._run(floats, self._filled_slots(floats))
        for node in self.graph["nodes"]:
            if node["op"] != "standardized_linear":
                continue
            source, mean, scale, *_ = node["inputs"]
            rows = values[source].float().flatten(0, -2)
            spread, middle = torch.std_mean(rows, dim=0, correction=0)
            tensors[mean].copy_(middle)
            tensors[scale].copy_(1 / spread.clamp(min=_LEAST_SPREAD))

    def forward(self, observations: Tensor) -> Tensor:
        floats = self._as_floats(observations)
        name = self.graph["outputs"]["logits"]
        if self._scopes[name] != _Scope.CHOICE:
            return self._run(floats, None)[name].expand(floats.shape[0], -1)
        actions = floats[:, self._slots]
        if type(floats) is not Tensor:
            # It is being traced, and a trace's shapes cannot depend on values.
            by_slot = self._run(floats, None)[name].reshape_as(actions)
            ids = torch.arange(self._actions, device=floats.device)
            in_slot = actions[:, :, None] == ids
            logits = torch.where(in_slot, by_slot[:, :, None], 0).sum(1)
            return logits.float().masked_fill(~in_slot.any(1), ILLEGAL_LOGIT)
        filled = self._filled_slots(floats)
        assert filled is not None
        legal = self._run(floats, filled)[name].flatten().float()
        logits = legal.new_full((len(floats), self._actions), ILLEGAL_LOGIT)
        return logits.index_put((filled[0], actions[filled].long()), legal)

    def layers(self, observations: Tensor) -> dict[str, Tensor]:
        """Gives the result of each node that all of a row's choices share.

        In a `choices` network, `summary` is the one to build a head on.
        """
        floats = self._as_floats(observations)
        values = self._run(floats, None, _Scope.DECISION)
        return {
            name: values[name].expand(len(floats), *values[name].shape[1:])
            for name in (node["name"] for node in self.graph["nodes"])
            if name in values
        }

    def heads(self, observations: Tensor) -> dict[str, Tensor]:
        """Gives those that it has of `points`, `waits` and `tiles`."""
        layers = self.layers(observations)
        return {
            name: layers[node].squeeze(1)
            if name == "points"
            else torch.unflatten(layers[node], 1, BY_SEAT_AND_KIND)
            for name, node in self.graph["outputs"].items()
            if name != "logits"
        }

    def act(
        self,
        observations: ArrayLike | Tensor,
        masks: ArrayLike | Tensor | None = None,
    ) -> NDArray[np.int64]:
        """Gives each row's likeliest legal action, as `zimo.eval` asks.

        Only a network that scores each choice can do without `masks`.
        """
        floats = to_float(observations, self.observation)
        weight = next(iter(self.tensors().values()), floats)
        with torch.no_grad():
            logits: Tensor = self(floats.to(weight)).float().cpu()
        if masks is None:
            if self._scopes[self.graph["outputs"]["logits"]] != _Scope.CHOICE:
                raise ValueError("this network needs the masks, to act legally")
            masks = logits != ILLEGAL_LOGIT
        if isinstance(masks, Tensor):
            masks = masks.cpu().numpy()
        lowest = float(np.finfo(np.float32).min)
        finite = logits.nan_to_num(lowest).numpy()
        chosen: NDArray[np.int64] = np.where(masks, finite, -np.inf).argmax(1)
        return chosen

    @classmethod
    def _from_stored(cls, bot: StoredBot) -> Self:
        network = cls.__new__(cls)
        torch.nn.Module.__init__(network)
        network._hold(bot)
        return network

    def _hold(self, bot: StoredBot) -> None:
        self._describe(bot)
        # In the graph's order, so that a saved optimizer fits however the
        # network was made.
        used = (name for node in self.graph["nodes"] for name in node["inputs"])
        for name in dict.fromkeys([*used, *bot.tensors]):
            if name in bot.tensors:
                self._attributes[name] = self._register(name, bot.tensors[name])

    def _describe(self, bot: StoredBot) -> None:
        self.rules = bot.rules
        self.any_options = bot.any_options
        self.observation = bot.observation
        self.graph = bot.graph
        self._actions = _core.action_count(rules_text(bot.rules))
        self._inputs = encoder_inputs(bot.observation)
        # The bytes that say which action is in each of the choices' slots.
        self._slots = None
        if any(part.per_choice for part in self._inputs):
            self._slots = layout(bot.observation)["actions"]
        self._attributes: dict[str, str] = {}
        self._scopes = dict.fromkeys(bot.tensors, _Scope.CONSTANT)
        for part in self._inputs:
            scope = _Scope.CHOICE if part.per_choice else _Scope.DECISION
            self._scopes[part.name] = scope
        for node in self.graph["nodes"]:
            scopes = (self._scopes[name] for name in node["inputs"])
            self._scopes[node["name"]] = max(scopes)

    def _register(self, name: str, tensor: Tensor) -> str:
        """Gives its dotted attribute: its name, unless a part is taken."""
        owner: torch.nn.Module = self
        *layers, last = name.split(".")
        for place, layer in enumerate(layers):
            layers[place] = _free_name(owner, layer, for_layer=True)
            if not hasattr(owner, layers[place]):
                owner.add_module(layers[place], _Layer())
            owner = owner.get_submodule(layers[place])
        last = _free_name(owner, last, for_layer=False)
        if name in self.graph["frozen"]:
            owner.register_buffer(last, tensor)
        else:
            owner.register_parameter(last, torch.nn.Parameter(tensor))
        return ".".join([*layers, last])

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)  # type: ignore[no-untyped-call]
        # A stored pickle with no graph holds the `choices` network's layers.
        if "graph" not in state:
            tensors = self.state_dict()
            self._describe(_choices_bot(self.rules, self.any_options, tensors))
            self._attributes = {name: name for name in tensors}

    def _load_from_state_dict(
        self, state_dict: dict[str, Any], prefix: str, *others: Any
    ) -> None:
        # A stored state may have underscores in place of the names' dots.
        for name, attribute in self._attributes.items():
            flat = prefix + name.replace(".", "_")
            if prefix + attribute not in state_dict and flat in state_dict:
                state_dict[prefix + attribute] = state_dict.pop(flat)
        super()._load_from_state_dict(state_dict, prefix, *others)

    def _as_floats(self, observations: Tensor) -> Tensor:
        shape = self._inputs[0].shape
        row = list(observations.shape[1:])
        if not observations.is_floating_point() and row == [math.prod(shape)]:
            return to_float(observations, self.observation)
        if observations.is_floating_point() and row == shape:
            return observations
        raise ValueError(
            f"the input must be the bytes of observation={self.observation!r}, "
            f"or zimo.nn.to_float's floats of shape {['rows', *shape]}, "
            f"not {observations.dtype} of shape {list(observations.shape)}"
        )

    def _filled_slots(self, floats: Tensor) -> tuple[Tensor, ...] | None:
        """Gives each legal choice's row and its slot, if rows have slots."""
        if self._slots is None:
            return None
        return (floats[:, self._slots] != _core.NO_ACTION).nonzero(
            as_tuple=True
        )

    def _choices(
        self,
        part: EncoderInput,
        floats: Tensor,
        filled: tuple[Tensor, ...] | None,
    ) -> Tensor:
        actions = floats[:, self._slots]
        choices = _read(part, floats, actions.shape[1])
        if filled is not None:
            return choices[filled]
        # An empty slot repeats the first. Its zeros could give NaN, which would
        # reach the gradients though the logit is unused.
        used = actions != _core.NO_ACTION
        used = used.view(*actions.shape, *[1] * len(part.shape))
        return torch.where(used, choices, choices[:, :1]).flatten(0, 1)

    def _run(
        self,
        floats: Tensor,
        filled: tuple[Tensor, ...] | None,
        widest: _Scope = _Scope.CHOICE,
    ) -> dict[str, Tensor]:
        """Gives the values, for the `filled` slots or else for all of them."""
        tensors = self.tensors()
        values = {name: tensor[None] for name, tensor in tensors.items()}
        copies = {_Scope.DECISION: floats.shape[0]}
        nodes = [
            node
            for node in self.graph["nodes"]
            if self._scopes[node["name"]] <= widest
        ]
        read = {name for node in nodes for name in node["inputs"]}
        for part in self._inputs:
            if not part.per_choice:
                values[part.name] = _read(part, floats, 1)[:, 0]
            elif part.name in read:
                values[part.name] = self._choices(part, floats, filled)
                copies[_Scope.CHOICE] = values[part.name].shape[0]

        def widened(name: str, scope: _Scope) -> Tensor:
            value = values[name]
            if self._scopes[name] == scope:
                return value
            if self._scopes[name] == _Scope.CONSTANT:
                return value.expand(copies[scope], *value.shape[1:])
            if filled is not None:
                return value.index_select(0, filled[0])
            slots = copies[_Scope.CHOICE] // copies[_Scope.DECISION]
            return value.repeat_interleave(slots, dim=0)

        for node in nodes:
            first, *rest = node["inputs"]
            scope = self._scopes[node["name"]]
            if node["op"] in LAYERS:
                inputs = [values[first], *(tensors[name] for name in rest)]
            else:
                inputs = [widened(name, scope) for name in node["inputs"]]
            values[node["name"]] = run_node(node, inputs)
        return values


def _read(part: EncoderInput, floats: Tensor, copies: int) -> Tensor:
    end = part.offset + copies * math.prod(part.shape)
    columns = floats.flatten(1)[:, part.offset : end]
    return torch.unflatten(columns, 1, (copies, *part.shape))


def _free_name(owner: torch.nn.Module, name: str, *, for_layer: bool) -> str:
    while not name or hasattr(owner, name):
        if for_layer and name and isinstance(getattr(owner, name), _Layer):
            break
        name += "_"
    return name


def _choices_bot(
    rules: Rules, any_options: Sequence[str], tensors: dict[str, Tensor]
) -> StoredBot:
    graph = json.loads(_core.CHOICES_GRAPH)
    return StoredBot(rules, list(any_options), "features", graph, tensors, "{}")


def _untrained_choices(
    summary: int, joined: int, hidden: int
) -> dict[str, Tensor]:
    """Each layer starts as a `torch.nn.Linear` does."""
    widths = {part.name: part.shape[0] for part in encoder_inputs("features")}
    layers = {
        "context": torch.nn.Linear(widths["context"], summary),
        "choice": torch.nn.Linear(widths["choice"], joined, bias=False),
        "mix": torch.nn.Linear(summary, joined),
        "hidden": torch.nn.Linear(joined, hidden),
        "logit": torch.nn.Linear(hidden, 1, bias=False),
    }
    tensors: dict[str, Tensor] = dict(torch.nn.ModuleDict(layers).state_dict())
    for name in ("context", "choice"):
        tensors[f"{name}.mean"] = torch.zeros(widths[name])
        tensors[f"{name}.scale"] = torch.ones(widths[name])
    return tensors


def load(path: StrPath, rules: Rules = "ningdu") -> PolicyNetwork:
    """Reads a bot file, or for `pretrained` the shipped bot of `rules`."""
    return PolicyNetwork.load(path, rules)
