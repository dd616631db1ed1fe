"""The strength page's measurements, cut short."""

import subprocess
import sys


def measure(*arguments):
    command = [sys.executable, "tools/measure_losses.py", *arguments]
    return subprocess.check_output(command, text=True)


def test_losses_are_given_by_kind_of_decision():
    flags = "--hands=30", "--positions=3", "--playouts=4"
    rows = measure("ningdu", *flags).splitlines()[2:]
    by_kind = {row.split(" | ")[0]: row.split(" | ")[1:] for row in rows}
    assert float(by_kind["| early discards"][0]) > 5
    assert all(float(most.split()[0]) >= 0 for *_, most in by_kind.values())
