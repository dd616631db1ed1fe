"""What commands write: never over an input, and in the form that is named."""

import bz2
import gzip
import lzma
import os
import re
import shutil
import stat
import subprocess
import zipfile

import pytest
from tests.support.program import ZIMO, answers, from_lines, zimo

SIMULATE = ["simulate", "--hands=3", "--seed=1"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    run = tmp_path_factory.mktemp("trained")
    quick = "--set=probe_deals: 0 final_deals: 10"
    zimo("train", "--steps=1000", "--threads=1", quick, "--out", run)
    return run


@pytest.fixture
def folder(tmp_path, trained):
    """Holds one of each kind of input, and two more names for the bot."""
    shutil.copyfile("models/ningdu.zimo", tmp_path / "b.zimo")
    (tmp_path / "link").symlink_to("b.zimo")
    os.link(tmp_path / "b.zimo", tmp_path / "twin.zimo")
    (tmp_path / "room.textproto").write_text("preset: 'ningdu'")
    shutil.copytree(trained, tmp_path / "run")
    zimo(*SIMULATE, "--out=hands.jsonl", cwd=tmp_path)
    return tmp_path


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize(
    "command",
    [
        "eval --agent b.zimo --per-wall b.zimo",
        "eval --agent greedy --against b.zimo@2 --per-wall ./run/../link",
        "eval --agent run --per-wall run/bot.zimo",
        "export --agent b.zimo --out twin.zimo",
        "simulate --agent b.zimo --out b.zimo",
        "simulate --rules room.textproto --out room.textproto",
        "report run --out run/metrics.jsonl",
        "serve --agent b.zimo --error-log b.zimo",
        "serve --agent x=link --decision-log b.zimo",
    ],
)
def test_an_input_is_never_an_output(folder, command):
    before = contents(folder)
    refused = zimo(*command.split(), cwd=folder, input="", status=2)
    assert "as it is an input" in refused.stderr
    assert contents(folder) == before


@pytest.mark.parametrize(
    "command",
    [
        "serve --agent greedy --decision-log hands.jsonl < hands.jsonl",
        "audit hands.jsonl --records >> hands.jsonl",
        "replay - < hands.jsonl >> hands.jsonl",
    ],
)
def test_no_command_feeds_on_itself(folder, command):
    before = contents(folder)
    shell = ["sh", "-c", f'"$0" {command}', ZIMO]
    refused = subprocess.run(shell, cwd=folder, capture_output=True, text=True)
    assert refused.returncode == 2 and "as it is an input" in refused.stderr
    assert contents(folder) == before


def test_a_replaced_file_keeps_its_mode(folder):
    hands = folder / "hands.jsonl"
    hands.chmod(0o600)
    zimo("simulate", "--hands=1", "--out", hands)
    assert len(from_lines(hands.read_text())) == 1
    assert stat.S_IMODE(hands.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("suffix", "unpack"),
    [
        ("gz", lambda path: gzip.decompress(path.read_bytes())),
        ("bz2", lambda path: bz2.decompress(path.read_bytes())),
        ("xz", lambda path: lzma.decompress(path.read_bytes())),
        ("zip", lambda path: zipfile.ZipFile(path).read("hands.jsonl")),
    ],
)
def test_an_output_is_packed_as_its_name_says(folder, suffix, unpack):
    packed = folder / f"hands.jsonl.{suffix}"
    zimo(*SIMULATE, "--out", packed)
    assert unpack(packed) == (folder / "hands.jsonl").read_bytes()
    assert len(answers("replay", packed)) == 3


def test_a_dash_is_standard_output(folder):
    printed = zimo(*SIMULATE, "--out=-", cwd=folder).stdout
    assert printed == (folder / "hands.jsonl").read_text()
    zimo("report", "run", "--out=report.html", cwd=folder)
    printed = zimo("report", "run", "--out=-", cwd=folder).stdout
    assert printed == (folder / "report.html").read_text()
    walls = ["eval", "--agent=greedy", "--deals=5", "--per-wall=-"]
    assert len(from_lines(zimo(*walls, cwd=folder).stdout)) == 5
    assert not (folder / "-").exists()


def test_a_report_reads_quoted_numbers(folder):
    report = ["report", "run", "--out=-"]
    expected = zimo(*report, cwd=folder).stdout
    metrics = folder / "run" / "metrics.jsonl"
    quoted = re.sub(r":(-?\d[^,}]*)", r':"\1"', metrics.read_text())
    metrics.write_text(quoted)
    assert '"steps":"' in quoted
    assert zimo(*report, cwd=folder).stdout == expected


def test_an_export_that_was_killed_can_be_run_again(tmp_path):
    export = ["export", "--agent=pretrained", "--out"]
    zimo(*export, tmp_path / "whole")
    # As a kill leaves it: one file is in place, and the next is a draft.
    again = tmp_path / "again"
    (again / ".4242.partial").mkdir(parents=True)
    (again / ".4242.partial" / "rules.json").write_text("{")
    shutil.copy(tmp_path / "whole" / "bot.zimo", again)
    (again / "notes.txt").write_text("mine")
    assert "already exists" in zimo(*export, again, status=2).stderr
    (again / "notes.txt").unlink()
    zimo(*export, again)
    assert sorted(os.listdir(again)) == sorted(os.listdir(tmp_path / "whole"))
