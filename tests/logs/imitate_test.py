"""`zimo imitate`, and the anchor and styles that build on it."""

import gzip
import json
import zlib

import pytest
from tests.support.program import answers, from_lines, to_lines, zimo

QUICK = ["--threads=2", "--set=probe_deals: 0 final_deals: 300"]


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "logs.jsonl"
    zimo(
        "simulate",
        "--rules=xian",
        "--format=log",
        "--hands=1500",
        "--out",
        path,
    )
    return path


def test_a_clone_plays_as_the_logs_do(logs, tmp_path):
    hands = from_lines(logs.read_text())
    hands[7].update(events=hands[7]["events"][:9], scores=None)
    hands[8]["scores"][0] += 1
    spoilt = tmp_path / "logs.jsonl"
    spoilt.write_text(to_lines(hands) + "{cut")
    out = tmp_path / "run"
    [run] = answers(
        "imitate", "--logs", spoilt, "--out", out, "--steps=600000", *QUICK
    )
    assert (run["hands"], run["skipped"], run["held_out"]) == (1499, 2, 75)
    assert run["agreement"] > 0.7
    assert run["agreement_by_kind"]["win"] == 1
    assert run["rates"]["bot"] == pytest.approx(run["rates"]["logs"], abs=0.08)

    match = ["eval", "--rules=xian", "--deals=30", "--against", run["bot"]]
    [steady] = answers(*match, "--agent", run["bot"])
    [varied] = answers(*match, "--agent", f"{run['bot']}@sample")
    assert steady["ci95"] == 0 < varied["ci95"]


def test_it_resumes_only_on_the_same_logs(logs, tmp_path):
    copy = tmp_path / "logs.jsonl"
    copy.write_text(logs.read_text())
    start = ["imitate", "--out", tmp_path / "run", *QUICK]
    answers(*start, "--logs", copy, "--steps=20000")
    [later] = answers(*start, "--resume", "--steps=40000")
    assert later["steps"] >= 40000
    copy.write_text(to_lines(from_lines(logs.read_text())[1:]))
    refused = zimo(*start, "--resume", "--steps=60000", status=2)
    assert "not those that the run began with" in refused.stderr


def test_logs_with_nothing_to_learn_are_refused(logs, tmp_path):
    start = ["imitate", "--logs", logs, "--out", tmp_path / "run"]
    assert "--player" in zimo(*start, "--player=nobody", status=2).stderr
    assert "line 1" in zimo(*start, "--rules=hefei", status=2).stderr


def test_a_mistyped_run_is_not_begun_by_self_play(tmp_path):
    typo = tmp_path / "typo"
    refused = zimo("imitate", "--resume", "--out", typo, status=2)
    assert "check --out" in refused.stderr and not any(typo.glob("*.zimo"))


def test_every_file_is_read_up_to_any_cut(logs, tmp_path):
    lines = logs.read_bytes().splitlines(keepends=True)
    whole, cut = tmp_path / "a.jsonl", tmp_path / "b.jsonl.gz"
    whole.write_bytes(b"".join(lines[:30]))
    cut.write_bytes(gzip.compress(b"".join(lines[30:130]))[:-5000])
    saved = zlib.decompressobj(31).decompress(cut.read_bytes()).count(b"\n")
    [run] = answers(
        *["imitate", "--logs", whole, cut, "--out", tmp_path / "run"],
        *["--steps=2000", *QUICK],
    )
    assert run["hands"] == 30 + saved > 60
    assert "b.jsonl.gz: it is cut short" in run["damage"]


def test_a_hands_copies_are_on_one_side_of_the_split(tmp_path):
    logs = tmp_path / "logs.jsonl"
    flags = ["--agent=random", "--format=log", "--hands=25", "--out", logs]
    zimo("simulate", *flags)
    hands = from_lines(logs.read_text()) * 4
    logs.write_text(to_lines({**h, "id": i} for i, h in enumerate(hands)))
    [run] = answers(
        *["imitate", "--logs", logs, "--out", tmp_path / "run"],
        *["--steps=400000", *QUICK],
    )
    # Random play cannot be predicted, only remembered.
    assert run["held_out"] % 4 == 0 and run["agreement"] < 0.4


def train(out, settings, *flags):
    [run] = answers(
        *["train", "--rules=xian", "--out", out, "--steps=700000", *QUICK],
        *["--set", f"ppo {{ critic_warmup_updates: 8 }} {settings}", *flags],
    )
    return run


def test_a_style_moves_a_bot_and_an_anchor_holds_it(tmp_path):
    shy = "style { call: -1 }"
    free = train(tmp_path / "free", shy, "--init=pretrained")
    held = train(
        tmp_path / "held",
        shy + "anchor { distance: 0.03 }",
        "--anchor=pretrained",
    )
    assert free["call_rate"] < 0.15 and held["call_rate"] > 0.3
    metrics = (tmp_path / "held" / "metrics.jsonl").read_text().splitlines()
    distances = [e["anchor"] for e in map(json.loads, metrics) if "anchor" in e]
    assert distances[-1]["distance"] < 0.06
