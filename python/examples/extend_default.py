"""Wraps a shipped bot's network, gives it a head, and trains it further."""

import argparse
from pathlib import Path

import torch
from torch import Tensor, nn

import zimo
import zimo.nn

OTHER_SEATS, KINDS = 3, 34
# A trained bot goes on at a very small learning rate. Scaling the new head's
# output makes its steps that many times as long.
HEAD_GAIN = 300


class WithTiles(nn.Module):
    """Plays as `policy` does, and also guesses the other seats' tiles."""

    def __init__(self, policy: zimo.nn.PolicyNetwork) -> None:
        super().__init__()
        self.policy = policy
        width = len(policy.tensors()["context.bias"])
        self.tiles = nn.Linear(width, OTHER_SEATS * KINDS)
        nn.init.zeros_(self.tiles.weight)
        nn.init.zeros_(self.tiles.bias)

    def forward(self, floats: Tensor) -> dict[str, Tensor]:
        summary = self.policy.layers(floats)["summary"]
        # Detached, so that the new head cannot unsettle the trained layers.
        tiles = HEAD_GAIN * self.tiles(summary.detach())
        return {"logits": self.policy(floats), "tiles": tiles}


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rules", default="ningdu")
parser.add_argument("--steps", type=int, default=1_000_000)
parser.add_argument("--deals", type=int, default=1000)
parser.add_argument("--out", type=Path, default="runs/extended")
options = parser.parse_args()

torch.manual_seed(0)
options.out.mkdir(parents=True, exist_ok=True)
start = options.out / "start.zimo"
module = WithTiles(zimo.nn.load("pretrained", options.rules))
zimo.nn.save(
    module, start, rules=options.rules, observation=module.policy.observation
)
zimo.train(
    init=start,
    steps=options.steps,
    out=options.out,
    overrides=["ppo.earlier_steps=100000000", f"final_deals={options.deals}"],
)

trained = zimo.nn.load(options.out / "last.zimo")
env = zimo.VectorEnv(options.rules, observation=trained.observation)
rows = env.observe().observations
tiles = trained.heads(torch.from_numpy(rows))["tiles"]
print(
    "At the deal it expects another seat to hold "
    f"{tiles.sum(2).mean():.1f} tiles"
)
