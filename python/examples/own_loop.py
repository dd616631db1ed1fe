"""Trains a bot with a PyTorch loop of one's own, and saves it as a bot file.

The network learns to imitate `greedy`, on positions from its own play.
"""

import argparse

import torch

import zimo
from zimo.nn import PolicyNetwork

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rules", default="ningdu")
parser.add_argument("--updates", type=int, default=300)
parser.add_argument("--deals", type=int, default=500)
parser.add_argument("--out", default="imitator.zimo")
options = parser.parse_args()

torch.manual_seed(0)
env = zimo.VectorEnv(options.rules, tables=256, observation="features")
teacher = zimo.Agent("greedy", options.rules)
network = PolicyNetwork(options.rules)
optimizer = torch.optim.Adam(network.parameters(), lr=3e-3)

# The tensor shares the environment's memory, so every step refreshes it.
observations = torch.from_numpy(env.observe().observations)
for _ in range(100):  # Spreads the tables over every stage of a hand.
    env.step(teacher.act(env))
network.standardize(observations)

for _ in range(options.updates):
    logits = network(observations)
    wanted = torch.from_numpy(teacher.act(env)).long()
    optimizer.zero_grad()
    torch.autograd.backward(torch.nn.functional.cross_entropy(logits, wanted))
    optimizer.step()
    env.step(logits.argmax(dim=1))

network.save(options.out, {"method": "imitation of greedy"})
result = zimo.eval(options.out, rules=options.rules, deals=options.deals)
print(
    f"{options.out} against greedy: {result['points_per_hand']:+.2f} "
    f"± {result['ci95']:.2f} points a hand"
)
