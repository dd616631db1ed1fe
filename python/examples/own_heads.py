"""Trains a network with heads of its own, against a critic of its own.

Beside its logits, the network predicts the hand's points and the other seats'
waits. Zimo's trainer supervises both from what the seat cannot see.
"""

import argparse
import json
from pathlib import Path

import torch
from torch import Tensor, nn

import zimo
import zimo.nn

CHANNELS, KINDS, OTHER_SEATS, HIDDEN_BYTES = 48, 34, 3, 217


class Policy(nn.Module):
    def __init__(self, actions: int, width: int = 16) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            nn.Conv1d(CHANNELS, width, 3, padding=1),
            nn.ReLU(),
            nn.Conv1d(width, width, 3, padding=1),
            nn.ReLU(),
        )
        self.logits = nn.Linear(width * KINDS, actions)
        self.points = nn.Linear(width * KINDS, 1)
        self.waits = nn.Conv1d(width, OTHER_SEATS, 1)
        # A wait is rare, so the head starts by saying so.
        assert self.waits.bias is not None
        nn.init.constant_(self.waits.bias, -4)

    def forward(self, floats: Tensor) -> dict[str, Tensor]:
        by_kind = self.trunk(floats)
        return {
            "logits": self.logits(by_kind.flatten(1)),
            "points": self.points(by_kind.flatten(1)),
            "waits": self.waits(by_kind),
        }


class Critic(nn.Module):
    def __init__(self, actions: int, width: int = 32) -> None:
        super().__init__()
        self.seen = nn.Linear(CHANNELS * KINDS, width)
        self.hidden = nn.Linear(HIDDEN_BYTES, width)
        self.position = nn.Linear(width, 1)
        self.advantages = nn.Linear(width, actions)
        # Every action starts level, so that noise does not steer the policy.
        for weights in self.advantages.parameters():
            nn.init.zeros_(weights)

    def forward(self, floats: Tensor, hidden: Tensor) -> Tensor:
        x = self.seen(floats.flatten(1)) + self.hidden(torch.log1p(hidden))
        values: Tensor = self.position(x.relu()) + self.advantages(x.relu())
        return values


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rules", default="ningdu")
parser.add_argument("--steps", type=int, default=2_000_000)
parser.add_argument("--deals", type=int, default=1000)
parser.add_argument("--out", type=Path, default="runs/heads")
options = parser.parse_args()

torch.manual_seed(0)
actions = len(zimo.actions(options.rules))
options.out.mkdir(parents=True, exist_ok=True)
policy, critic = options.out / "policy.zimo", options.out / "critic.safetensors"
zimo.nn.save(Policy(actions), policy, rules=options.rules)
zimo.nn.save_critic(Critic(actions), critic, rules=options.rules)

result = zimo.train(
    init=policy,
    critic=critic,
    teacher="greedy",
    steps=options.steps,
    out=options.out,
    overrides=f"final_deals={options.deals}",
)
lines = (options.out / "metrics.jsonl").read_text().splitlines()
*_, heads = (row["heads"] for row in map(json.loads, lines) if "heads" in row)
print(
    f"{result['bot']}: the loss of its waits is {heads['waits']:.3f}, "
    f"and {heads['waits_at_base_rate']:.3f} at the base rate"
)
