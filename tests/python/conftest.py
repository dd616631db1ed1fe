import json
import subprocess

import pytest


@pytest.fixture
def cli():
    """Runs the zimo command, and gives its JSON."""

    def run(*arguments, stdin=None):
        command = ["zimo", *map(str, arguments), "--json"]
        return json.loads(
            subprocess.check_output(command, input=stdin, text=True)
        )

    return run


@pytest.fixture
def record(tmp_path):
    """Gives a hand that `zimo simulate` recorded."""

    def simulate(rules, seed=0):
        path = tmp_path / "hands.jsonl"
        subprocess.run(
            ["zimo", "simulate", f"--rules={rules}", "--agent=greedy"]
            + ["--hands=1", f"--seed={seed}", f"--out={path}"],
            check=True,
        )
        return json.loads(path.read_text())

    return simulate
