"""Trains a convolutional net by self-play PPO, and ships it as a bot file.

A new network almost never wins, so there would be nothing to learn from. It
first imitates `greedy` for a while, on decisions whose suits are relabelled.
"""

import argparse
import time

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.distributions import Categorical

import zimo
from zimo.nn import save, to_float

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rules", default="ningdu")
parser.add_argument("--warmup", type=int, default=2000, help="imitation steps")
parser.add_argument("--updates", type=int, default=100, help="of PPO")
parser.add_argument("--deals", type=int, default=1000)
parser.add_argument("--device", default="cpu")
parser.add_argument("--tables", type=int, default=256)
parser.add_argument("--out", default="convnet.zimo")
options = parser.parse_args()

WIDTH, KINDS = 32, 34
TABLES, ROLLOUT_STEPS, MINIBATCH = options.tables, 64, 4 * options.tables
CLIP, ENTROPY = 0.2, 0.003
REWARD_SCALE = 0.1  # Brings a hand's points to about 1.


class Network(nn.Module):
    def __init__(self, channels: int, actions: int) -> None:
        super().__init__()
        self.stem = nn.Conv1d(channels, WIDTH, 5, padding=2)
        self.blocks = nn.ModuleList(
            nn.Conv1d(WIDTH, WIDTH, 3, padding=1) for _ in range(3)
        )
        # The first actions are a discard, a kong and a pung of each kind.
        self.by_kind = nn.Conv1d(WIDTH, 3, 1)
        self.others = nn.Linear(WIDTH, actions - 3 * KINDS)
        self.value = nn.Linear(WIDTH, 1)

    def logits_and_value(self, floats: Tensor) -> tuple[Tensor, Tensor]:
        x = self.stem(floats).relu()
        for block in self.blocks:
            x = x + block(x).relu()
        pooled = x.mean(dim=2)
        logits = [self.by_kind(x).flatten(1), self.others(pooled)]
        return torch.cat(logits, dim=1), self.value(pooled)[:, 0]

    def forward(self, floats: Tensor) -> Tensor:
        """This is what the bot file will do."""
        return self.logits_and_value(floats)[0]


torch.manual_seed(0)
env = zimo.VectorEnv(
    options.rules, TABLES, observation="tensor", skip_forced=True, halves=True
)
first = env.observe()
network = Network(
    to_float(first.observations, "tensor").shape[1], first.masks.shape[1]
).to(options.device)


def rollout_of(array: ArrayLike) -> Tensor:
    """Room for each step's rows. A GPU reads pinned memory without waiting."""
    rows = torch.as_tensor(array)
    shape = ROLLOUT_STEPS + 1, *rows.shape
    pinned = options.device != "cpu"
    return torch.empty(shape, dtype=rows.dtype, pin_memory=pinned)


# The environment writes each step straight into its place in these.
rows, masks, seats, rewards, dones = map(rollout_of, first[:5])
slots = [
    env.buffers(
        observations=rows[t],
        masks=masks[t],
        seats=seats[t],
        rewards=rewards[t],
        dones=dones[t],
    )
    for t in range(ROLLOUT_STEPS + 1)
]


def sent(array: ArrayLike) -> Tensor:
    return torch.as_tensor(array).to(options.device, non_blocking=True)


def judge(rows: ArrayLike, masks: ArrayLike) -> tuple[Categorical, Tensor]:
    logits, value = network.logits_and_value(to_float(sent(rows), "tensor"))
    legal = logits.masked_fill(~sent(masks), -1e9)
    return Categorical(logits=legal, validate_args=False), value


def descend(loss: Tensor) -> None:
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimizer.step()


@torch.no_grad()
def play() -> list[Tensor]:
    """Plays every seat. One half steps while the other is in the network."""
    env.observe(out=slots[0])
    judged = []
    for t in range(ROLLOUT_STEPS):
        for half in (0, 1):
            step = env.recv()[1] if t > 0 else slots[0].half(half)
            policy, value = judge(step.observations, step.masks)
            action = policy.sample()
            env.send(half, action.cpu(), out=slots[t + 1])
            judged.append((action, policy.log_prob(action), value))
    env.recv()
    env.recv()
    actions, log_probs, values = (
        torch.cat(part).view(ROLLOUT_STEPS, TABLES)
        for part in zip(*judged, strict=True)
    )
    targets = zimo.advantages(
        rewards[1:] * REWARD_SCALE,
        values.cpu(),
        seats[:-1],
        dones[1:],
        last_values=judge(rows[-1], masks[-1])[1].cpu(),
        last_seats=seats[-1],
    )
    advantages, returns, valid = map(sent, targets)
    parts = rows[:-1], masks[:-1], actions, log_probs, advantages, returns
    return [sent(part)[valid] for part in parts]


def report(stage: str) -> None:
    save(network.cpu(), options.out, rules=options.rules, observation="tensor")
    network.to(options.device)
    result = zimo.eval(options.out, rules=options.rules, deals=options.deals)
    print(
        f"{options.out} after {stage}: {result['points_per_hand']:+.2f} "
        f"± {result['ci95']:.2f} points a hand against greedy"
    )


optimizer = torch.optim.Adam(network.parameters(), lr=3e-3)
teacher = zimo.Agent("greedy", options.rules)
suits, random = zimo.SuitSymmetry(options.rules), np.random.default_rng(0)
for _ in range(options.warmup):
    taught = teacher.act(env)
    which = random.integers(len(suits), size=TABLES)
    policy, value = judge(
        suits.observations(first.observations, "tensor", which),
        suits.masks(first.masks, which),
    )
    descend(-policy.log_prob(sent(suits.actions(taught, which))).mean())
    env.step(taught)
report("imitation")

optimizer = torch.optim.Adam(network.parameters(), lr=3e-4)
start = time.perf_counter()
for _ in range(options.updates):
    rollout = play()
    for batch in sent(torch.randperm(len(rollout[0]))).split(MINIBATCH):
        seen, legal, action, old_log_prob, advantage, target = (
            part[batch] for part in rollout
        )
        policy, value = judge(seen, legal)
        ratio = (policy.log_prob(action) - old_log_prob).exp()
        clipped = ratio.clamp(1 - CLIP, 1 + CLIP)
        gain = torch.minimum(ratio * advantage, clipped * advantage)
        value_loss = (value - target).square() / 2
        descend((value_loss - gain - ENTROPY * policy.entropy()).mean())
decisions = options.updates * ROLLOUT_STEPS * TABLES
print(f"{decisions / (time.perf_counter() - start):.0f} decisions a second")
report("self-play")
