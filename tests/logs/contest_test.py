"""The text form of the Botzone contest's data set."""

import gzip
import json

import pytest
from tests.support.program import answers, from_lines, zimo

from zimo.logs import Hands

DEAL = """Match made-up
Wind 1
Player 0 Deal T5 W1 W1 W2 B1 B2 B9 B9 T1 T9 F2 F3 J3
Player 1 Deal T3 T4 W2 W3 W9 B1 B3 B7 T1 T8 F2 F4 J1
Player 2 Deal W4 W5 W6 B4 B5 B6 T4 T6 W7 W8 W9 F1 F1
Player 3 Deal T5 T5 W3 W7 B2 B3 B8 T2 T7 F3 F4 J1 J2
Player 0 Draw J2
Player 0 Play T5
"""
END = """Fan 12 三色三同顺*1+门前清*1+连六*1+嵌张*1
Score -20 -8 36 -8

"""
HAND = DEAL + "Player 2 Hu T5 Ignore Player 1 Chi T4\n" + END
AGREES = {"ok": True, "complete": True, "scores_checked": True}


def verdicts(path, status=0):
    return from_lines(zimo("audit", path, "--json", status=status).stdout)


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.upper().replace(" ", " \t").encode(),
        lambda text: gzip.compress(text.rstrip().encode()),
    ],
)
def test_each_hand_is_audited_however_the_file_was_saved(tmp_path, saved):
    path = tmp_path / "data.txt"
    path.write_bytes(saved(HAND * 3))
    assert [verdict | AGREES == verdict for verdict in verdicts(path)] == [
        True
    ] * 3


def test_a_claim_that_lost_is_taught_and_so_is_a_pass(tmp_path):
    path = tmp_path / "data.txt"
    path.write_text(HAND)
    [verdict] = answers("audit", path, "--records")
    assert verdict["record"]["actions"] == [
        "discard 5s",
        "chow 3s",
        "win",
        "pass",
    ]
    assert verdict["record"]["round_wind"] == "S"
    [hand] = Hands(path, "planes")
    assert len(hand.actions) == 4 and min(hand.actions) >= 0


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (HAND.replace("-20 -8 36", "-21 -8 37"), "scores"),
        (HAND.replace("Draw J2", "Draw H1"), "'h1' is no tile"),
        (HAND.replace("Chi T4", "Chi T1"), "is the middle of no chow"),
        (HAND.replace("Wind 1\n", ""), "Wind is missing"),
        (HAND.replace("Play T5", "Throw T5"), "'throw' is none of"),
        (HAND.replace("Wind 1\n", "Wind 1\n" * 20000), "longer than any hand"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_hand_is_named_and_spoils_no_other(tmp_path, wrong, cause):
    path = tmp_path / "data.txt"
    path.write_text(HAND + wrong + HAND)
    first, bad, last = verdicts(path, status=2)
    assert first["ok"] and last["ok"]
    assert cause in bad["why"] and bad["line"] == HAND.count("\n") + 1


def test_it_may_share_a_file_with_json_logs(tmp_path):
    flags = ["--rules", "shaanxi", "--agent", "greedy", "--format", "log"]
    log = zimo("simulate", *flags, "--hands", "1", "--out", "-").stdout
    path = tmp_path / "mixed.txt"
    path.write_text(HAND + json.dumps(json.loads(log)) + "\n" + HAND)
    assert [verdict["ok"] for verdict in verdicts(path)] == [True] * 3


def test_imitate_learns_mcr_from_it(tmp_path):
    path = tmp_path / "data.txt"
    path.write_text(HAND * 20)
    flags = [
        "--steps=4000",
        "--threads=1",
        "--set=probe_deals: 0 final_deals: 2",
    ]
    [run] = answers(
        "imitate", "--logs", path, "--out", tmp_path / "run", *flags
    )
    assert (run["hands"], run["skipped"]) == (20, 0)
    [result] = answers("eval", "--agent", run["bot"], "--deals=1")
    assert result["rules"] == "mcr"
