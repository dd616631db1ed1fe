"""A user's critic, in the shape of a policy, so that it is saved as one is."""

import math

from torch import Tensor, nn

from zimo import _core
from zimo._arguments import rules_text
from zimo.nn._inputs import WITH_HIDDEN, encoder_inputs
from zimo.nn._stored_bot import StoredBot


class CriticOfRows(nn.Module):
    """Reads one flat row, and gives a value for every action."""

    def __init__(
        self, critic: nn.Module, observation: str, actions: int
    ) -> None:
        super().__init__()
        self.critic = critic
        self.seen_shape = encoder_inputs(observation)[0].shape
        self.actions = actions

    def forward(self, floats: Tensor) -> Tensor:
        rows, seen = len(floats), math.prod(self.seen_shape)
        values = self.critic(
            floats[:, :seen].reshape(rows, *self.seen_shape), floats[:, seen:]
        )
        if not isinstance(values, Tensor) or values.numel() not in (
            rows,
            rows * self.actions,
        ):
            given = list(values.shape) if isinstance(values, Tensor) else values
            raise ValueError(
                f"a critic must give a tensor of shape {[rows]} or "
                f"{[rows, self.actions]}, not {given}"
            )
        return values.reshape(rows, -1).expand(rows, self.actions)


class StoredCritic(StoredBot):
    def serialize(self) -> bytes:
        return _core.serialize_critic(
            _core.action_count(rules_text(self.rules)),
            self.observation.removesuffix(WITH_HIDDEN),
            *self.network(),
        )
