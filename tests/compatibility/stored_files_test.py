"""Files of every format version still open, and still decide as they did."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

VERSIONS = sorted(Path(__file__).parent.glob("version_*"))


@pytest.fixture(params=VERSIONS, ids=lambda path: path.name)
def stored(request):
    return request.param


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result


def zimo(*arguments, **options):
    lines = run("zimo", *arguments, "--json", **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def chances(answer):
    return {entry["action"]: entry["probability"] for entry in answer["ranked"]}


def check_decisions(stored, bot):
    answers = zimo(
        *["serve", "--agent", bot, "--rules", stored / "room.textproto"],
        input=(stored / "snapshots.jsonl").read_text(),
    )
    before = lines_of(stored / "decisions.jsonl")
    for answer, expected in zip(answers, before, strict=True):
        assert answer["action"] == expected["action"]
        assert chances(answer) == pytest.approx(chances(expected), abs=1e-4)


def test_the_first_version_is_kept():
    assert VERSIONS[0].name == "version_1"


def test_a_bot_decides_the_same(stored):
    check_decisions(stored, stored / "bot.zimo")


def test_a_checkpoint_gives_the_same_bot_and_trains_on(stored, tmp_path):
    shutil.copytree(stored / "checkpoints", tmp_path / "checkpoints")
    [finished] = zimo("train", "--resume", "--out", tmp_path)
    check_decisions(stored, tmp_path / "bot.zimo")

    more = str(finished["steps"] + 1)
    [later] = zimo("train", "--resume", "--out", tmp_path, "--steps", more)
    assert later["steps"] > finished["steps"]


def test_records_replay_the_same(stored):
    replays = zimo("replay", stored / "hands.jsonl")
    records = lines_of(stored / "hands.jsonl")
    for replay, record in zip(replays, records, strict=True):
        for field in ("scores", "wins", "payments", "next_dealer"):
            assert replay[field] == record[field]


@pytest.mark.parametrize("name", ["room.textproto", "room.json"])
def test_a_rules_file_keeps_every_rule(stored, name):
    expected = json.loads((stored / "room.json").read_text())
    del expected["format_version"]
    [rules] = zimo("rules", stored / name)
    assert {field: rules[field] for field in expected} == expected


def test_a_config_keeps_every_setting(stored):
    config = stored / "config.textproto"
    printed = run("zimo", "train", "--config", config, "--print-config").stdout
    assert set(config.read_text().splitlines()) <= set(printed.splitlines())
