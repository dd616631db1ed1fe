"""The decision service's answers, on a pipe."""

import json
import shutil
import signal

import pytest
from tests.cli.service import READY, ask, serving
from tests.support.program import (
    PRESETS,
    from_lines,
    native_answers,
    snapshots,
    to_lines,
    zimo,
)


def test_lines_are_answered_one_by_one_and_bad_ones_end_nothing():
    with serving("--agent", "greedy") as process:
        assert ask(process, json.dumps(READY))["action"] == "discard E"
        assert ask(process, '{"rules": "ningdu", "seat":')["line"] == 2
        assert "error" in ask(process, "[" * 5000)
        assert "error" in ask(process, '"' + "x" * 2_000_000 + '"')
        refusal = ask(process, json.dumps(READY | {"hand": "1m"}))
        assert (refusal["id"], refusal["line"]) == ("r1", 5)
        assert refusal["error"].startswith("hand: ")
        assert ask(process, json.dumps(READY))["id"] == "r1"
        process.stdin.close()
        assert process.wait() == 0


def test_one_service_plays_every_preset_and_repeats_itself():
    requests = [
        snapshot | {"level": 1 + index % 5}
        for preset in PRESETS
        for index, snapshot in enumerate(snapshots(preset, 50))
    ]
    answers = native_answers(requests)
    assert all("action" in answer for answer in answers)
    assert native_answers(requests[::-1]) == answers[::-1]


def test_a_bot_file_is_read_once_and_keeps_to_its_rules(tmp_path):
    bot = shutil.copy("models/ningdu.zimo", tmp_path)
    with serving("--agent", bot) as process:
        other = json.dumps(snapshots("hefei", 1)[0])
        assert "--any-rules" in ask(process, other)["error"]
        shutil.rmtree(tmp_path)
        assert "action" in ask(process, json.dumps(READY))


def test_rules_from_a_file_are_the_default(tmp_path):
    room = tmp_path / "room.json"
    room.write_text('{"preset": "ningdu", "chow": true}')
    line = json.dumps(READY | {"rules": None})
    own = ["--rules", room, "--agent", "models/ningdu.zimo"]
    assert "chow is true" in zimo("serve", *own, input=line, status=2).stderr
    insisted = zimo("serve", "--rules", room, "--any-rules", input=line).stdout
    assert insisted == zimo("serve", *own, "--any-rules", input=line).stdout
    general = zimo("serve", "--rules", room, input=line).stdout
    assert general != insisted and "action" in from_lines(general)[0]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--agent", "absent.zimo"], "absent.zimo"),
        (["--agent", "greedy@6"], "from 1 to 5"),
        (["--http", "127.0.0.1"], "HOST:PORT"),
        (["--http", "127.0.0.1:70000"], "65535"),
    ],
)
def test_bad_flags_are_refused_at_the_start(flags, words):
    assert words in zimo("serve", *flags, input="", status=2).stderr


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_line_service(stop):
    with serving("--agent", "greedy") as process:
        ask(process, json.dumps(READY))
        process.send_signal(stop)
        assert process.wait(timeout=30) == 0


def test_several_bots_are_picked_by_rules_or_by_name():
    flags = ["--agent", "models/hefei.zimo", "--agent", "n=models/ningdu.zimo"]
    requests = [READY, snapshots("hefei", 1)[0], READY | {"agent": "plain"}]
    requests += [READY | {"agent": "nobody"}, READY | {"agent": "n", "x": 1}]
    first, second, named, unknown, odd = native_answers(
        requests, "serve", *flags, "--agent", "plain=greedy"
    )
    assert (first["agent"], second["agent"]) == ("n", "models/hefei.zimo")
    assert first["bot"] == native_answers([READY])[0]["bot"] != second["bot"]
    assert named["agent"] == "plain"
    assert {"bot", "ignored_fields"}.isdisjoint(named)
    assert "choose from models/hefei.zimo, n, plain" in unknown["error"]
    assert odd["ignored_fields"] == ["x"]
    (refused,) = native_answers(snapshots("xian", 1), "serve", *flags)
    assert "n: the bot was trained for ningdu" in refused["error"]


def test_take_wins_overrules_a_bot_that_would_play_on():
    requests = [
        each | {"level": 1 + index % 2 * 4}
        for index, each in enumerate(snapshots("xian", 4000))
    ]
    answers = native_answers(requests)
    declined = [
        request
        for request, answer in zip(requests, answers, strict=True)
        if "win" in [entry["action"] for entry in answer["ranked"][1:]]
    ]
    assert declined and all(each["level"] == 5 for each in declined)

    def actions(fields, *flags):
        asked = [each | fields for each in declined]
        return {a["action"] for a in native_answers(asked, "serve", *flags)}

    assert actions({"take_wins": True}) == {"win"}
    assert actions({}, "--take-wins") == {"win"}
    assert actions({}, "--agent", "pretrained@take_wins") == {"win"}
    assert "win" not in actions({"take_wins": False}, "--take-wins")


@pytest.mark.parametrize("command", ["serve", "hint -", "score -", "analyze -"])
def test_unknown_fields_are_named_and_strictly_refused(command):
    unknown = READY | {"tableId": 7, "seats": [{}, {"name": "N"}, {}, {}]}
    command = [*command.split(), "--json"]
    clean, named = native_answers([READY | {"Seed": 1}, unknown], *command)
    assert "ignored_fields" not in clean
    assert named == clean | {"ignored_fields": ["tableId", "seats[1].name"]}
    strict = zimo(
        *command,
        "--strict",
        input=to_lines([unknown]),
        status=0 if "serve" in command else 2,
    )
    assert "unknown fields 'tableId'" in from_lines(strict.stdout)[0]["error"]


@pytest.mark.parametrize("rules", [*PRESETS, "sichuan:exchange=true"])
def test_nothing_that_zimo_writes_has_an_unknown_field(rules):
    answers = native_answers(snapshots(rules, 500), "serve", "--strict")
    assert all("action" in answer for answer in answers)
    records = zimo("simulate", "--rules", rules, "--out", "-").stdout
    zimo("replay", "-", "--strict", input=records)
