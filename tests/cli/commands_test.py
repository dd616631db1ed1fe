"""The commands as other programs call them: JSON, exit statuses and files."""

import json
import resource
import subprocess

import pytest
from tests.support.program import ZIMO, answers, from_lines, zimo

HANDS = [
    {"rules": "ningdu", "hand": "123m456p789s东东南南"},
    {
        "rules": "xian",
        "hand": "12345678m3s55p77s",
        "indicator": "3s",
        "melds": None,
    },
]
LINES = [json.dumps(hand, ensure_ascii=False) for hand in HANDS]
CLEAN = "\n".join(LINES) + "\n"


@pytest.mark.parametrize(
    "rules", ["ningdu:players=3,bonus_tiles=2", "xian", "hefei"]
)
def test_simulated_hands_replay_and_chain(tmp_path, rules):
    out = tmp_path / "牌谱 1.jsonl"
    answers("simulate", "--rules", rules, "--hands", "16", "--out", out)
    records = from_lines(out.read_text())
    replayed = answers("replay", out)
    assert [hand["scores"] for hand in replayed] == [
        r["scores"] for r in records
    ]
    assert [(h["next_dealer"], h["next_streak"]) for h in replayed[:-1]] == [
        (record["dealer"], record["streak"]) for record in records[1:]
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.strip().encode(),
        ("# 手牌\n" + CLEAN).encode(),
        ("# 手牌\n" + CLEAN).replace("\n", "\r").encode(),
        CLEAN.replace('"hand"', '"Hand"').replace("ningdu", "Ningdu").encode(),
        json.dumps(HANDS).encode(),
        json.dumps(HANDS, indent=2).encode(),
        "\n".join(json.dumps(hand, indent=2) for hand in HANDS).encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    (tmp_path / "hands").write_bytes(saved)
    assert answers("hint", "hands", cwd=tmp_path) == answers(
        "hint", "-", input=CLEAN
    )


@pytest.mark.parametrize("encoding", ["UTF-16LE", "UTF-16BE", "GBK"])
def test_an_encoding_with_no_mark_is_named_and_never_guessed(
    tmp_path, encoding
):
    path = tmp_path / "hands"
    path.write_bytes(CLEAN.encode(encoding))
    assert "--encoding" in zimo("hint", path, status=2).stderr
    clean = answers("hint", "-", input=CLEAN)
    assert answers("hint", path, "--encoding", encoding) == clean


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"not json", "not valid JSON"),
        (b'{"rules": "ningdu",', "not valid JSON"),
        (b'{"rules": "ning', "not valid JSON"),
        (b"[1, 2]", "expected a JSON object"),
        (LINES[0].encode("gbk"), "GBK"),
        (b"[" * 100_000 + b"]" * 100_000, "nested deeper"),
        (b'{"hand": "' + b"1m" * 600_000 + b'"}', "longer than"),
        (b'{"rules": "hefei", "hand": "123m456p789s2233p"}', "tile set"),
        (
            b'{"rules": "ningdu", "hand": "11111m456p789s22p"}',
            "five or more of 1m",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_spoils_only_itself(tmp_path, line, words):
    path = tmp_path / "hands.jsonl"
    path.write_bytes(b"\n".join([LINES[0].encode(), line, LINES[1].encode()]))
    first, bad, last = answers("hint", path, status=2)
    assert bad["line"] == 2 and words in bad["error"]
    assert [first, last] == answers("hint", "-", input=CLEAN)


@pytest.mark.parametrize("command", ["replay", "hint", "score", "analyze"])
def test_an_empty_file_is_named_but_an_empty_pipe_is_no_fault(
    tmp_path, command
):
    (tmp_path / "hands").touch()
    refused = zimo(command, "hands", cwd=tmp_path, status=2)
    assert "hands: it is empty" in refused.stderr
    assert zimo(command, "-", input="").stdout == ""


def test_score_and_hint_speak_to_a_person():
    flags = ["--rules=xian", "--indicator=3s", "--how=self_draw"]
    scored = zimo("score", *flags, "12345689m3s55p777s")
    assert "stand for: 7m" in scored.stdout and "支" in scored.stdout
    assert "七对" in zimo("score", "1122m3344p5566sEE").stdout
    assert "Ready (听牌)" in zimo("hint", "123m456p789s1122z").stdout
    melds = ["--meld=pung 1m", "--meld=pung 1p", "--meld=pung 1s"]
    hopeless = zimo("hint", "--rules=xian", *melds, "--meld=pung E", "5m")
    assert hopeless.stdout == "The melds leave no way to win.\n"


def test_an_edited_rules_file_changes_the_score(tmp_path):
    text = zimo("rules", "ningdu").stdout.replace(
        "seven_pairs: 10", "seven_pairs: 77"
    )
    (tmp_path / "房间.textproto").write_text(text, encoding="utf-16")
    [rules] = answers("rules", "房间.textproto", cwd=tmp_path)
    win = {
        "rules": rules,
        "hand": "1122m3344p5566sE",
        "tile": "E",
        "how": ["self_draw"],
    }
    assert answers("score", "-", input=json.dumps(win))[0]["value"] == 77


def test_eval_plays_duplicates_and_round_robins():
    [even] = answers(
        "eval", "--agent", "greedy", "--against", "greedy", "--deals", "9"
    )
    assert (even["hands"], even["points_per_hand"], even["ci95"]) == (36, 0, 0)
    [table] = answers(
        "eval", "--agent", "greedy", "--agent", "random", "--deals", "50"
    )
    assert [
        (r["agent"], r["points_per_hand"] > 0) for r in table["results"]
    ] == [
        ("greedy", True),
        ("random", False),
    ]


def test_a_bot_plays_its_own_rules_unless_others_are_named(tmp_path):
    bot = tmp_path / "bot.zimo"
    zimo("export", "--agent=pretrained", "--rules=sichuan", "--out", bot)
    for command in (
        ["eval", "--deals=2"],
        ["simulate", "--hands=1", "--out=-"],
    ):
        own = zimo(*command, "--agent", bot, "--seed=1").stdout
        named = zimo(*command, "--agent", bot, "--seed=1", "--rules=sichuan")
        assert own == named.stdout
        zimo(*command, "--agent", bot, "--rules=ningdu", status=2)


def test_a_bot_refuses_other_rules_unless_the_caller_insists():
    room = json.dumps({"preset": "ningdu", "chow": True})
    bot = "models/ningdu.zimo"
    asked = ["eval", "--rules", room, "--agent", bot, "--deals", "2"]
    assert "chow is true, not false" in zimo(*asked, status=2).stderr
    assert answers(*asked, "--any-rules")[0]["hands"] == 8


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["trian"], "unknown command 'trian'"),
        (["bench", "--rules", "xian:players=3"], "no option 'players'"),
        (["bench", "--rules", "ningdu:bonus_tiles=9"], "0-8"),
        (["bench", "--tables", "0"], "--tables must be"),
        (["bench", "--seconds", "nan"], "--seconds must be"),
        (["bench", "--observation", "pixels"], "none, planes, features"),
        (["eval", "--agent", "gredy"], "random, greedy, planner"),
        (["replay", "absent.jsonl"], "cannot read absent.jsonl"),
        (["score", "123m"], "has 3 tiles"),
        (["report", "."], "metrics.jsonl"),
    ],
)
def test_bad_usage_is_named(arguments, words):
    result = zimo(*arguments, "--json", status=2)
    assert result.stdout == ""
    assert words in result.stderr


def test_help_shows_only_the_defaults_that_apply():
    assert "--deals N [2000]" in zimo("eval", "--help").stdout
    assert "--matches N [" not in zimo("eval", "--help").stdout
    assert "--seed N [" not in zimo("play", "--help").stdout


def test_a_failed_write_leaves_the_old_file(tmp_path):
    out = tmp_path / "hands.jsonl"
    out.write_text("precious")
    result = zimo(
        *["simulate", "--hands", "100", "--out", out],
        status=1,
        preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (9000, 9000)
        ),
    )
    assert "cannot write" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_closed_pipe_ends_the_command_plainly():
    process = subprocess.Popen(
        [ZIMO, "simulate", "--hands", "1000000", "--out", "-"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    process.stdout.close()
    assert b"cannot write to standard output" in process.stderr.read()
    assert process.wait() == 1


def test_running_out_of_memory_is_a_plain_message():
    result = zimo(
        *["bench", "--tables", "1000000", "--observation", "features"],
        status=1,
        preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_AS, (1 << 29, 1 << 29)
        ),
    )
    assert "out of memory" in result.stderr


def test_brackets_in_arguments_are_melds():
    melds = "111m", "222m", "333m"
    score = "score", "--rules", "xian", "456p", "77p"
    for spelt in (
        [f"[{meld}]" for meld in melds],
        [f"--meld=[{meld}]" for meld in melds],
        [f"--meld=pung {meld}" for meld in melds],
    ):
        assert answers(*score, *spelt)[0]["value"] == 18


def test_slashes_between_tiles_are_no_path():
    assert answers("hint", "123m/456p/789s/1122z")[0]["accepts"] == "E S"
    for path in ("logs/hands", "hands.jsonl"):
        assert "No such file" in zimo("hint", path, status=2).stderr
