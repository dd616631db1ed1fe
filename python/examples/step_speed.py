"""Compares stepping from Python with `zimo bench`, taking turns.

It then times the calls that a search makes.
"""

import argparse
import json
import statistics
import subprocess
import time
import timeit

import numpy as np

import zimo

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--tables", type=int, default=1024)
parser.add_argument("--seconds", type=float, default=0.5, help="for each turn")
parser.add_argument("--turns", type=int, default=5)
options = parser.parse_args()


def native_rate(observation: str) -> float:
    command = ["zimo", "bench", "--json", "--threads=1"]
    command += [f"--observation={observation}", f"--tables={options.tables}"]
    command += [f"--seconds={options.seconds}"]
    result = json.loads(subprocess.check_output(command))
    return float(result["steps_per_second"])


def python_rate(env: zimo.VectorEnv) -> float:
    step, steps, start = env.reset(), 0, time.perf_counter()
    while (seconds := time.perf_counter() - start) < options.seconds:
        step = env.step(step.random_actions)
        steps += options.tables
    return steps / seconds


for kind in ("none", "planes", "features"):
    env = zimo.VectorEnv(
        tables=options.tables, observation=kind, random_actions=True
    )
    turns = [
        (native_rate(kind), python_rate(env)) for _ in range(options.turns)
    ]
    native, python = map(statistics.median, zip(*turns, strict=True))
    print(
        f"{kind:9} C++ {native / 1e6:6.2f}M steps/s   "
        f"Python {python / 1e6:6.2f}M   {python / native:.0%}"
    )

env = zimo.VectorEnv(tables=options.tables, random_actions=True)
python_rate(env)
everywhere = np.arange(options.tables)
states = env.clone(everywhere)
for name, call, tables, calls in [
    ("clone of one", lambda: env.clone(0), 1, 100),
    ("clone", lambda: env.clone(everywhere, out=states), options.tables, 100),
    ("restore", lambda: env.restore(everywhere, states), options.tables, 100),
    ("redeal", lambda: env.redeal(everywhere), options.tables, 1),
    ("evenly", lambda: env.redeal(everywhere, evenly=True), options.tables, 10),
]:
    times = timeit.repeat(call, number=calls, repeat=options.turns)
    microseconds = 1e6 * statistics.median(times) / calls / tables
    print(f"{name:12} {microseconds:.2f} µs a table")
