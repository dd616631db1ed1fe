"""Measures the points that a bot loses, by kind of decision.

./zimo python tools/measure_losses.py ningdu --save losses.jsonl
"""

import argparse
import collections
import dataclasses
import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import zimo

KINDS = ("wins", "kongs", "calls", "last tiles", "early discards")
LAST_TILES = 16
TABLES = 64

Snapshot = dict[str, Any]


@dataclasses.dataclass
class Decision:
    snapshot: Snapshot
    ranked: list[dict[str, Any]]


def self_play(rules: str, bot: str, seed: int) -> Iterator[list[Decision]]:
    """Yields each hand's decisions that had a choice."""
    agent = zimo.Agent(bot, rules)
    env = zimo.VectorEnv(rules, TABLES, seed=seed)
    numbers = {name: at for at, name in enumerate(zimo.actions(rules))}
    hands: list[list[Decision]] = [[] for _ in range(TABLES)]
    while True:
        actions = []
        for table, hand in enumerate(hands):
            snapshot = env.snapshot(table)
            answer = agent.decide(snapshot)
            actions.append(numbers[answer["action"]])
            if len(answer["ranked"]) > 1:
                hand.append(Decision(snapshot, answer["ranked"]))
        step = env.step(actions)
        for table in np.flatnonzero(step.dones).tolist():
            yield hands[table]
            hands[table] = []


def kind_of(decision: Decision) -> str:
    kinds = {entry["action"].split()[0] for entry in decision.ranked}
    if "win" in kinds:
        return "wins"
    if "kong" in kinds:
        return "kongs"
    if kinds & {"pung", "chow"}:
        return "calls"
    late = decision.snapshot["tiles_left"] <= LAST_TILES
    return "last tiles" if late else "early discards"


def analyze(
    snapshots: list[Snapshot], options: argparse.Namespace, seed: int
) -> list[dict[str, float]]:
    """Gives how far each action is behind the best, which comes first."""
    command = ["zimo", "analyze", "-", "--json", f"--agent={options.agent}"]
    command += [f"--playouts={options.playouts}", f"--seed={seed}"]
    lines = "".join(json.dumps(snapshot) + "\n" for snapshot in snapshots)
    answers = subprocess.check_output(command, input=lines, text=True)
    return [
        {entry["action"]: entry["behind"] for entry in answer["actions"]}
        for answer in map(json.loads, answers.splitlines())
    ]


def print_losses(options: argparse.Namespace) -> None:
    """Bounds the loss from both sides, in points a hand for one seat.

    The best of several noisy estimates looks better than it is, so one analysis
    gives too large a loss. Its choice, judged by a second analysis, gives what
    following it would really gain, which is less than perfect play would.
    """
    by_kind = collections.defaultdict(list)
    played = self_play(options.rules, options.agent, options.seed)
    for _ in range(options.hands):
        for decision in next(played):
            by_kind[kind_of(decision)].append(decision)
    seats = len(by_kind["early discards"][0].snapshot["seats"])
    losing = []
    print("| kind | a hand | at least | at most |\n| --- | --- | --- | --- |")
    for kind in filter(by_kind.get, KINDS):
        rate = len(by_kind[kind]) / options.hands / seats
        count = min(options.positions, len(by_kind[kind]))
        sample = random.Random(options.seed).sample(by_kind[kind], count)
        snapshots = [decision.snapshot for decision in sample]
        first = analyze(snapshots, options, options.seed)
        second = analyze(snapshots, options, options.seed + 1)
        least, most = [], []
        for decision, found, checked in zip(sample, first, second, strict=True):
            own, best = decision.ranked[0]["action"], next(iter(found))
            most.append(rate * found[own])
            least.append(rate * (checked[own] - checked[best]))
            if least[-1] > 0:
                losing.append(decision.snapshot)
        print(
            f"| {kind} | {rate:.2f} | {mean_text(least)} | {mean_text(most)} |"
        )
    if options.save:
        options.save.write_text("".join(f"{json.dumps(s)}\n" for s in losing))


def mean_text(samples: list[float]) -> str:
    ci95 = 1.96 * np.std(samples) / np.sqrt(len(samples))
    return f"{np.mean(samples):.3f} ± {ci95:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules")
    parser.add_argument("--agent", default="pretrained")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--positions", type=int, default=100, help="of a kind")
    parser.add_argument("--playouts", type=int, default=500)
    parser.add_argument("--save", type=Path, help="the positions that lose")
    print_losses(parser.parse_args())


if __name__ == "__main__":
    main()
