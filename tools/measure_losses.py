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

Snapshot = dict[str, Any]


@dataclasses.dataclass
class Decision:
    snapshot: Snapshot
    ranked: list[dict[str, Any]]
    table: zimo.TableState

    @property
    def action(self) -> str:
        return str(self.ranked[0]["action"])


class SelfPlay:
    """Two tables with the bot in every seat."""

    def __init__(self, rules: str, bot: str, seed: int) -> None:
        self.agent = zimo.Agent(bot, rules)
        self.env = zimo.VectorEnv(rules, 2, seed=seed, history=False)
        self.numbers = {name: at for at, name in enumerate(zimo.actions(rules))}

    def decisions(self, hands: int) -> Iterator[Decision]:
        """Yields those that had a choice, in that many whole hands."""
        in_play: list[list[Decision]] = [[], []]
        while hands > 0:
            actions = []
            for table, hand in enumerate(in_play):
                snapshot = self.env.snapshot(table)
                answer = self.agent.decide(snapshot)
                actions.append(self.numbers[answer["action"]])
                if len(answer["ranked"]) > 1:
                    state = self.env.clone(table)
                    hand.append(Decision(snapshot, answer["ranked"], state))
            dones = self.env.step(actions).dones
            for table in np.flatnonzero(dones)[:hands].tolist():
                yield from in_play[table]
                in_play[table] = []
                hands -= 1

    def real_gain(self, decision: Decision, other: str) -> float:
        """Gives what another action would have gained on the real tiles."""
        self.env.restore([0, 1], decision.table)
        seat = self.env.observe().seats[0]
        actions = np.array([self.numbers[other], self.numbers[decision.action]])
        paid, in_play = np.zeros(2), np.ones(2, dtype=bool)
        while in_play.any():
            step = self.env.step(actions)
            paid += in_play * step.rewards[:, seat]
            in_play &= ~step.dones
            actions = self.agent.act(self.env)
        return float(paid[0] - paid[1])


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
    snapshots: list[Snapshot], options: argparse.Namespace
) -> list[dict[str, float]]:
    """Gives how far each action is behind the best, which comes first."""
    command = ["zimo", "analyze", "-", "--json", f"--agent={options.agent}"]
    command += [f"--playouts={options.playouts}", f"--seed={options.seed}"]
    lines = "".join(json.dumps(snapshot) + "\n" for snapshot in snapshots)
    answers = subprocess.check_output(command, input=lines, text=True)
    return [
        {entry["action"]: entry["behind"] for entry in answer["actions"]}
        for answer in map(json.loads, answers.splitlines())
    ]


def print_losses(options: argparse.Namespace) -> None:
    """Prints the losses in points a hand for one seat.

    The best of several noisy estimates looks better than it is, so an analysis
    gives too large a loss. Its choice is then played on the real tiles, which
    shares neither its noise nor its model of the hidden hands.
    """
    play = SelfPlay(options.rules, options.agent, options.seed)
    by_kind = collections.defaultdict(list)
    for decision in play.decisions(options.hands):
        by_kind[kind_of(decision)].append(decision)
    losing = []
    print("| kind | a hand | by analysis | on the real tiles |")
    print("| --- | --- | --- | --- |")
    for kind in filter(by_kind.get, options.kind or KINDS):
        seats = len(by_kind[kind][0].snapshot["seats"])
        rate = len(by_kind[kind]) / options.hands / seats
        count = min(options.positions, len(by_kind[kind]))
        sample = random.Random(options.seed).sample(by_kind[kind], count)
        analyses = analyze([decision.snapshot for decision in sample], options)
        analyzed, real = [], []
        for decision, behind in zip(sample, analyses, strict=True):
            analyzed.append(rate * behind[decision.action])
            real.append(rate * play.real_gain(decision, next(iter(behind))))
            if analyzed[-1] > 0:
                losing.append(decision.snapshot)
        row = kind, f"{rate:.2f}", mean_text(analyzed), mean_text(real)
        print(f"| {' | '.join(row)} |")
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
    parser.add_argument("--kind", action="append", choices=KINDS)
    parser.add_argument("--positions", type=int, default=100, help="of a kind")
    parser.add_argument("--playouts", type=int, default=500)
    parser.add_argument("--save", type=Path, help="the positions that lose")
    print_losses(parser.parse_args())


if __name__ == "__main__":
    main()
