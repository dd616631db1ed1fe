"""Networks as a user would write them, with no thought of bot files."""

from pathlib import Path
from typing import NamedTuple

import torch
from tests.networks.positions import RULES, positions
from tests.support.program import run
from torch import nn

import zimo.nn

CHANNELS, KINDS = positions().floats.shape[1:]
ACTIONS = positions().masks.shape[1]


class Block(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.body = nn.Sequential(
            nn.Conv1d(width, width, 3, padding=1, bias=False),
            nn.BatchNorm1d(width),
            nn.ReLU(inplace=True),
            nn.Conv1d(width, width, 3, padding="same"),
            nn.BatchNorm1d(width),
        )
        self.gate = nn.Sequential(
            nn.AdaptiveAvgPool1d(1),
            nn.Flatten(),
            nn.Linear(width, 4),
            nn.SiLU(),
            nn.Linear(4, width),
            nn.Sigmoid(),
        )

    def forward(self, x):
        out = self.body(x)
        out = out * self.gate(out).unsqueeze(-1)
        out += x
        return out.relu()


def residual_net(width=16):
    return nn.Sequential(
        nn.Conv1d(CHANNELS, width, 3, padding=1),
        Block(width),
        Block(width),
        nn.Flatten(),
        nn.Dropout(0.1),
        nn.Linear(width * KINDS, ACTIONS),
    )


class Transformer(nn.Module):
    """A token for each kind scores its discard, kong and pung."""

    def __init__(self, width=16):
        super().__init__()
        self.embed = nn.Linear(CHANNELS, width)
        self.kind = nn.Embedding(KINDS, width)
        self.summary = nn.Parameter(torch.randn(1, 1, width))
        layer = nn.TransformerEncoderLayer(
            width, 2, 2 * width, activation="gelu", batch_first=True
        )
        self.encoder = nn.TransformerEncoder(layer, 2)
        self.by_kind = nn.Linear(width, 3)
        self.others = nn.Linear(width, ACTIONS - 3 * KINDS)

    def forward(self, x):
        kinds = torch.arange(KINDS, device=x.device)
        tokens = self.embed(x.transpose(1, 2)) + self.kind(kinds)
        summary = self.summary.expand(x.size(0), -1, -1)
        tokens = self.encoder(torch.cat([summary, tokens], dim=1))
        by_kind = self.by_kind(tokens[:, 1:]).transpose(1, 2).flatten(1)
        return torch.cat([by_kind, self.others(tokens[:, 0])], dim=1)


MODELS = {"residual": residual_net, "transformer": Transformer}


def as_if_trained(module):
    """Moves each weight and running statistic off its first value, where a
    lowering could leave it out unnoticed."""
    module.train()(positions().floats.clone())
    with torch.no_grad():
        for parameter in module.parameters():
            parameter += 0.1 * torch.randn_like(parameter)
    return module.eval()


class Bot(NamedTuple):
    path: Path
    module: nn.Module


def trained_briefly(bot):
    """Gives the bot file after a few updates of PPO."""
    out = bot.parent / "run"
    config = """tables: 16 rollout_steps: 32 probe_deals: 2 final_deals: 2
                ppo { critic_warmup_updates: 1 minibatch: 128 }"""
    run(
        *("zimo", "train", "--rules", RULES, "--init", bot, "--set", config),
        *("--steps", "2048", "--threads", "1", "--out", out),
    )
    return out / "last.zimo"


def saved_and_trained(name, folder):
    """One of MODELS as `save` writes it, and after training."""
    torch.manual_seed(0)
    module = as_if_trained(MODELS[name]())
    saved = folder / "saved.zimo"
    zimo.nn.save(module, saved, rules=RULES, observation="tensor")
    trained = trained_briefly(saved)
    return {
        "saved": Bot(saved, module),
        "trained": Bot(trained, zimo.nn.load(trained)),
    }


class Around(nn.Module):
    """Logits from `body(x, *parts)`, for x of [rows, 8, 12] from -8 to 8.

    `parts` are modules, parameters, or tensors that become buffers.
    """

    def __init__(self, body, *parts):
        super().__init__()
        self.body = body
        self.count = len(parts)
        for number, part in enumerate(parts):
            if type(part) is torch.Tensor:
                self.register_buffer(f"part{number}", part)
            else:
                setattr(self, f"part{number}", part)
        self.stem = nn.Linear(CHANNELS * KINDS, 8 * 12)
        self.head = nn.LazyLinear(ACTIONS)

    def forward(self, floats):
        x = 8 * (self.stem(floats.flatten(1)) / 4).tanh().view(-1, 8, 12)
        parts = [getattr(self, f"part{number}") for number in range(self.count)]
        result = self.body(x, *parts).reshape(len(floats), -1).float()
        return self.head(result / result.shape[1] ** 0.5)
