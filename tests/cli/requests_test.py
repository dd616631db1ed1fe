"""Requests as game servers write them, through the commands that read them."""

import json
from pathlib import Path

import pytest
from tests.cli.service import http_service
from tests.support.program import (
    answers,
    from_lines,
    native_answers,
    snapshots,
    to_lines,
    zimo,
)

STORED = Path("tests/compatibility/snapshots_1")
CODES = [16 * suit + rank for suit in range(3) for rank in range(1, 10)]
CODES += range(0x31, 0x38)
TILE_CODES = "--tile-codes", ",".join(map(hex, CODES))

WON = {
    "rules": "hongzhong",
    "seat": 0,
    "tiles_left": 40,
    "take_wins": True,
    "hand": "123m 456m 55s 678s",
    "seats": [{"melds": ["pung 9p"], "discards": "1s"}, {}, {}, {}],
}
NUMBERED = WON | {
    "hand": [1, 2, 3, 4, 5, 6, 0x25, 0x25, 0x26, 0x27, 0x28],
    "drawn": 0x28,
    "seats": [{"melds": ["pung 25"], "discards": [0x21]}, {}, {}, {}],
}
OFFERED = {
    "rules": "sichuan",
    "seat": 1,
    "tiles_left": 2,
    "take_wins": True,
    "passed_win": 0,
    "hand": "234m 55m 123456p 78p",
    "seats": [{"discards": "9p", "void": "s"}, *({"void": s} for s in "smp")],
    "offer": {"seat": 0, "tile": "9p"},
}
CAMEL_CASE = {
    "rules": "shaanxi",
    "tilesLeft": "40",
    "takeWins": True,
    "hand": "123m456m789p55s678s",
    "drawn": "8s",
    "seats": [{}, {}, {}, {}],
}


def outcome(answer):
    return answer.get("action") or answer["error"]


def test_no_win_is_lost():
    requests = [WON, OFFERED, CAMEL_CASE, WON | {"drawnTile": "8s"}]
    requests += [OFFERED | {"barred": True}, WON | {"after_call": True}]
    asked, unset, camel, misspelt, barred, called = map(
        outcome, native_answers(requests)
    )
    assert asked.startswith("drawn: is needed")
    assert (unset, camel, barred) == ("win", "win", "pass")
    assert misspelt == "unknown field 'drawnTile'; did you mean drawn?"
    assert called.startswith("discard")


def test_unset_fields_take_the_services_defaults_and_are_logged(tmp_path):
    log = tmp_path / "decisions.jsonl"
    unset = {"rules": "", "Level": 0, "takeWins": None, "agent": "", "seed": ""}
    plain = [each | {"rules": None} for each in snapshots("xian", 100)]
    flags = "serve", "--agent", "greedy@1", "--rules", "xian"
    expected = native_answers(plain, *flags)
    requests = [each | unset for each in plain]
    assert native_answers(requests, *flags, "--decision-log", log) == expected
    logged = from_lines(log.read_text())
    again = native_answers(logged, "serve", "--agent", "greedy", "--strict")
    assert again == expected


@pytest.mark.parametrize(
    "command",
    ["serve", "hint -", "score -", "analyze - --playouts 4 --agent greedy"],
)
def test_tile_numbers_are_read_with_the_hosts_codes(command):
    command = [*command.split(), "--json"]
    expected = native_answers([WON | {"drawn": "8s"}], *command)
    assert "error" not in expected[0]
    assert native_answers([NUMBERED], *command, *TILE_CODES) == expected
    own_codes = NUMBERED | {"tile_codes": CODES}
    assert native_answers([own_codes], *command) == expected
    status = 0 if "serve" in command else 2
    refused = zimo(*command, input=to_lines([NUMBERED]), status=status)
    assert "--tile-codes" in refused.stdout
    short = zimo(*command, "--tile-codes", "1,2", input="", status=2)
    assert "not 34" in short.stderr


def test_tile_numbers_are_read_over_http_and_as_arguments():
    with http_service(*TILE_CODES) as service:
        body = json.dumps(NUMBERED)
        assert service.request("POST", "/v1/decide", body)[1]["action"] == "win"
        assert service.request("POST", "/v1/hint", body)[1]["shanten"] == -1
    hand = ",".join(map(str, NUMBERED["hand"]))
    assert answers("hint", hand, "--meld", "pung 25", *TILE_CODES) == answers(
        "hint", WON["hand"], "--meld", "pung 9p"
    )


def test_a_new_decision_log_keeps_its_meaning(tmp_path):
    log = tmp_path / "decisions.jsonl"
    requests = [OFFERED, OFFERED | {"barred": True}, CAMEL_CASE, NUMBERED]
    made = native_answers(requests, "serve", "--decision-log", log, *TILE_CODES)
    assert list(map(outcome, made)) == ["win", "pass", "win", "win"]
    assert native_answers(from_lines(log.read_text())) == made


def test_a_decision_log_of_format_1_keeps_its_meaning(tmp_path):
    logged = from_lines((STORED / "decision_log.jsonl").read_text())
    expected = [line["answered"]["action"] for line in logged]
    log = tmp_path / "again.jsonl"
    flags = "serve", "--agent", "greedy"
    first = native_answers(logged, *flags, "--decision-log", log, *TILE_CODES)
    second = native_answers(from_lines(log.read_text()), *flags)
    assert list(map(outcome, first)) == list(map(outcome, second)) == expected


def test_every_snapshot_that_was_documented_gets_an_answer():
    documented = from_lines((STORED / "documented.jsonl").read_text())
    decisions = native_answers(documented, "serve", "--strict")
    assert len(decisions) == 7 and all("action" in each for each in decisions)
    for command in ("hint", "score"):
        zimo(command, "-", "--strict", input=to_lines(documented))


def test_the_opening_of_the_longest_wall_can_be_analyzed():
    rules = {
        "preset": "sichuan",
        "tiles": "123456789m 123456789p 123456789s C",
        "wild_tiles": "C",
        "blood_flow": True,
    }
    opening = {
        "rules": rules,
        "seat": 0,
        "tiles_left": 59,
        "hand": "225689m 457p 24578s",
        "drawn": "5m",
        "seats": [{}, {}, {}, {}],
        "opening": "void",
    }
    (analysis,) = answers(
        *["analyze", "-", "--agent", "greedy", "--playouts", "8"],
        input=to_lines([opening]),
    )
    actions = sorted(each["action"] for each in analysis["actions"])
    assert actions == ["void m", "void p", "void s"]
