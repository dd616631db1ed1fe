import json
import shutil
from pathlib import Path

import pytest
from tests.support.program import zimo

XIAN = Path("models/xian.zimo").absolute()
SICHUAN = Path("models/sichuan.zimo").absolute()


def test_a_run_or_the_shipped_bot_becomes_a_bot_file(tmp_path):
    (tmp_path / "run").mkdir()
    shutil.copy(SICHUAN, tmp_path / "run/bot.zimo")
    zimo("export", "--agent", "run", "--out", "a.zimo", cwd=tmp_path)
    flags = ["--rules", "sichuan", "--format", "bot", "--out", "b", "--json"]
    report = json.loads(zimo("export", *flags, cwd=tmp_path).stdout)
    assert (report["format"], report["out"]) == ("bot", "b")
    assert (tmp_path / "a.zimo").read_bytes() == SICHUAN.read_bytes()
    assert (tmp_path / "b").read_bytes() == SICHUAN.read_bytes()


def test_a_bot_of_format_1_plays_the_same_once_exported(tmp_path):
    zimo("export", "--agent", XIAN, "--out", tmp_path / "a.zimo")
    simulate = ["simulate", "--rules", "xian", "--out", "-", "--agent"]
    before, after = (
        zimo(*simulate, bot).stdout for bot in (XIAN, tmp_path / "a.zimo")
    )
    assert len(before.splitlines()) == 16
    assert before == after


def test_the_sdk_folder_is_whole_and_overwrites_nothing(tmp_path):
    zimo("export", "--agent", SICHUAN, "--out", ".", cwd=tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        *("CMakeLists.txt", "README.md", "bot.zimo", "example.c"),
        "THIRD_PARTY_NOTICES.txt",
        *("include", "lib", "rules.json", "src"),
    }
    assert (
        json.loads((tmp_path / "rules.json").read_text())["preset"] == "sichuan"
    )
    refused = zimo("export", "--out", tmp_path, status=2)
    assert "already exists" in refused.stderr
    assert (tmp_path / "bot.zimo").read_bytes() == SICHUAN.read_bytes()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--agent", "greedy"], "no network"),
        (["--agent", "pretrained@3"], "every level"),
        (["--agent", "."], "bot.zimo"),
        (["--agent", "cut.zimo"], "truncated"),
        (["--agent", XIAN, "--rules", "ningdu"], "does not cover"),
        (["--format", "tflite"], "bot, onnx, sdk"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, flags, words):
    (tmp_path / "cut.zimo").write_bytes(XIAN.read_bytes()[:-1])
    result = zimo("export", *flags, "--out", "out", cwd=tmp_path, status=2)
    assert words in result.stderr
    assert not (tmp_path / "out").exists()
