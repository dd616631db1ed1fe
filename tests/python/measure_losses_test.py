"""The strength page's measurements, cut short."""

import runpy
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
    assert all(float(row[1].split()[0]) >= 0 for row in by_kind.values())


def test_the_real_tiles_show_what_passing_up_a_win_costs():
    tool = runpy.run_path("tools/measure_losses.py")
    play = tool["SelfPlay"]("ningdu", "greedy", seed=0)
    wins = [d for d in play.decisions(hands=60) if d.action == "win"]
    assert {play.real_gain(win, "win") for win in wins} == {0}
    gains = [play.real_gain(win, win.ranked[-1]["action"]) for win in wins]
    assert sum(gains) / len(gains) < -2
