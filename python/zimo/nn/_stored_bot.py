"""What a bot file holds. docs/bot-file.md is the reference."""

import contextlib
import dataclasses
import json
import os
from collections.abc import Iterator
from typing import Any, Self, TypeAlias

import torch

from zimo import _core
from zimo._arguments import Rules, StrPath, rules_text

# As in the file's JSON.
Graph: TypeAlias = dict[str, Any]
Node: TypeAlias = dict[str, Any]


@dataclasses.dataclass
class StoredBot:
    rules: Rules
    any_options: list[str]
    observation: str
    graph: Graph
    tensors: dict[str, torch.Tensor]
    training: str  # JSON, for people.

    @classmethod
    def read(cls, bot: StrPath, rules: Rules) -> Self:
        """Reads a bot file, or for `pretrained` the shipped bot of `rules`."""
        covered, options, observation, graph, arrays, training = _core.read_bot(
            os.fspath(bot), rules_text(rules)
        )
        return cls(
            json.loads(covered),
            options,
            observation,
            json.loads(graph),
            {name: torch.from_numpy(array) for name, array in arrays.items()},
            training,
        )

    def serialize(self) -> bytes:
        """Raises ValueError for a bot that would not load."""
        return _core.serialize_bot(
            rules_text(self.rules),
            self.any_options,
            self.observation,
            *self.network(),
            self.training,
        )

    def network(self) -> tuple[str, dict[str, Any]]:
        """Gives the graph as JSON, and the tensors as NumPy's arrays."""
        return json.dumps(self.graph, separators=(",", ":")), {
            name: tensor.detach().float().cpu().contiguous().numpy()
            for name, tensor in self.tensors.items()
        }


@contextlib.contextmanager
def not_saving(path: StrPath) -> Iterator[None]:
    """Adds to a ValueError that `path` was left as it was."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"not saving {os.fspath(path)}: {error}") from error
