"""`zimo audit`, and the data set that is read through it."""

import bz2
import gzip
import io
import json
import lzma
import zipfile
import zlib

import numpy as np
import pytest
from tests.support.program import answers, from_lines, to_lines
from tests.support.program import zimo as run_zimo
from torch.utils.data import DataLoader

import zimo
from zimo.logs import UNKNOWN, Hands
from zimo.nn import LogDataset

TILES = [action.split()[1] for action in zimo.ACTIONS[:34]]


def simulate(path, *flags, rules="xian", hands=40):
    run_zimo(
        "simulate", "--rules", rules, f"--hands={hands}", "--out", path, *flags
    )
    return path


@pytest.fixture
def logs(tmp_path):
    return simulate(tmp_path / "logs.jsonl", "--format=log")


def test_a_bad_line_is_named_and_spoils_nothing_else(logs):
    hands = from_lines(logs.read_text())
    hands[1]["scores"][0] += 1
    hands[2]["events"][5] = {"seat": 9, "draw": "1m"}
    hands[3].update(events=hands[3]["events"][:7], scores=None)
    logs.write_text("{cut\n" + to_lines(hands))
    first, sound, scores, event, short, *rest = answers("audit", logs, status=2)
    assert not first["ok"] and "not valid JSON" in first["why"]
    assert sound == {"ok": True, "complete": True, "scores_checked": True}
    assert (scores["ok"], scores["event"]) == (False, len(hands[1]["events"]))
    assert (event["event"], event["line"]) == (5, 4) and "seat" in event["why"]
    assert (short["ok"], short["complete"]) == (True, False)
    assert [hand["ok"] for hand in rest] == [True] * 36
    with pytest.warns(UserWarning, match="skipped 3 line"):
        assert len(list(Hands(logs))) == 38


def test_the_summary_points_to_the_wrong_value(logs, tmp_path):
    room = tmp_path / "room.textproto"
    room.write_text("preset: 'xian' jing_points { main: 3 }")
    said = run_zimo("audit", logs, "--rules", room, status=2).stdout
    assert "Suspect jing_points.main: it is 3 in custom xian. With 2," in said


def test_logs_saved_another_way_read_the_same(logs, tmp_path):
    clean = logs.read_text()
    expected = answers("audit", logs, "--records")
    hands = from_lines(clean)
    for hand in hands:
        for event in hand["events"]:
            event.update(time={"ms": [1, 2]}, tile=None)
    for name, saved in {
        "a.jsonl": clean.replace("\n", "\r\n").encode("utf-16"),
        "b.json": json.dumps(hands, indent=2).encode(),
        "c.jsonl": clean.replace('"seat"', '"Seat"')
        .replace("discard", "Discard")
        .encode(),
        "日志 d.jsonl.gz": gzip.compress(clean.encode("utf-8-sig")),
        "unzipped by a browser.gz": clean.encode(),
    }.items():
        (tmp_path / name).write_bytes(saved)
        assert answers("audit", tmp_path / name, "--records") == expected


def test_compression_is_known_by_content(logs, tmp_path):
    expected = answers("audit", logs, "--records")
    clean = logs.read_bytes()
    half = clean.index(b"\n", len(clean) // 2) + 1
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as members:
        members.writestr("a.jsonl", clean[:half])
        members.writestr("b.jsonl.gz", gzip.compress(clean[half:]))
    path = tmp_path / "monday.log"
    for saved in [
        gzip.compress(clean),
        gzip.compress(clean[:half]) + gzip.compress(clean[half:]),
        bz2.compress(clean),
        lzma.compress(clean),
        archive.getvalue(),
    ]:
        path.write_bytes(saved)
        assert answers("audit", path, "--records") == expected
        with path.open() as piped:
            assert answers("audit", "-", "--records", stdin=piped) == expected


def test_a_folder_is_read_in_order_without_its_hidden_files(logs, tmp_path):
    lines = logs.read_bytes().splitlines(keepends=True)
    folder = tmp_path / "week"
    (folder / "2").mkdir(parents=True)
    (folder / "1.jsonl").write_bytes(b"".join(lines[:9]))
    (folder / "2" / "a.gz").write_bytes(gzip.compress(b"".join(lines[9:])))
    (folder / ".DS_Store").write_bytes(bytes(8))
    expected = answers("audit", logs, "--records")
    assert answers("audit", folder, "--records") == expected


def test_damage_is_named_and_the_hands_before_it_are_used(logs, tmp_path):
    clean = logs.read_bytes()
    whole = gzip.compress(clean)
    cut = whole[: len(whole) // 2]
    before_cut = zlib.decompressobj(31).decompress(cut).count(b"\n")
    path = tmp_path / "monday.gz"
    for saved, hands, reason in [
        (cut, before_cut, "it is cut short"),
        # Every line is there; only the checksum and the length are missing.
        (whole[:-8], 40, "it is cut short"),
        (whole[:-8] + bytes(8), 40, "it is damaged: incorrect data check"),
        (whole + b"??" + whole[2:], 40, "it is damaged"),
    ]:
        path.write_bytes(saved)
        result = run_zimo("audit", path, status=2)
        assert f"monday.gz: {reason}" in result.stderr
        assert f"{hands} of {hands} hands agree" in result.stdout
        assert "Not everything could be read" in result.stdout
        with pytest.warns(UserWarning, match=reason):
            assert len(list(Hands(path))) == hands


@pytest.mark.parametrize("saved", [b"", b"\n# nothing\n", gzip.compress(b"")])
def test_an_empty_file_is_named(logs, tmp_path, saved):
    empty = tmp_path / "empty.jsonl"
    empty.write_bytes(saved)
    alone = run_zimo("audit", empty, status=2)
    assert "empty.jsonl: it is empty" in alone.stderr and not alone.stdout
    assert "40 of 40" in run_zimo("audit", empty, logs, status=2).stdout
    with pytest.raises(ValueError, match="it is empty"):
        list(Hands(empty))


def test_a_file_past_the_ratio_is_refused(tmp_path):
    bomb = tmp_path / "bomb.gz"
    bomb.write_bytes(gzip.compress(b"\n" * (1 << 24)) * 600)
    assert "250 times its size" in run_zimo("audit", bomb, status=2).stderr
    with pytest.raises(ValueError, match="250 times"):
        list(Hands(bomb))


def test_scores_that_no_move_explains_disagree(logs, tmp_path):
    won = [h for h in from_lines(logs.read_text()) if any(h["scores"])]
    records = from_lines(simulate(tmp_path / "records.jsonl").read_text())
    false = {"scores": [9999, 0, 0, 0]}
    wrong = [{**hand, "events": hand["events"][:-1]} for hand in won]
    wrong += [{**won[0], **false}, {**records[0], **false}]
    wrong.append({**won[0], "events": won[0]["events"][:1], **false})
    logs.write_text(to_lines(wrong))
    verdicts = answers("audit", logs, status=2)
    assert [verdict["ok"] for verdict in verdicts] == [False] * len(wrong)


def test_a_servers_spellings_read_the_same(tmp_path):
    logs = simulate(tmp_path / "logs.jsonl", "--format=log", rules="sichuan")
    expected = answers("audit", logs, "--records")
    hands = from_lines(logs.read_text())
    for hand in hands:
        hand["scores"] = [str(points) for points in hand["scores"]]
        newest = None
        for event in hand["events"]:
            event["seat"] = str(event["seat"])
            word, _, tile = event.get("action", "").partition(" ")
            if word == "void":
                event.update(action=word, tile=tile)
            elif word == "win":
                event["action"] = f"win {newest}"
            newest = event.get("draw") or tile or newest
    logs.write_text(to_lines(hands))
    assert answers("audit", logs, "--records") == expected


def seats_from_1(hands):
    for hand in hands:
        hand["dealer"] += 1
        for event in hand["events"]:
            event["seat"] += 1
    return to_lines(hands).encode()


def time_first(hands):
    lines = enumerate(map(json.dumps, hands), start=10)
    return "".join(f"2026-01-02 03:04:{s} {x}\n" for s, x in lines).encode()


def in_gbk(hands):
    named = [{**hand, "players": list("甲乙丙丁")} for hand in hands]
    lines = (json.dumps(hand, ensure_ascii=False) + "\n" for hand in named)
    return "".join(lines).encode("gbk")


@pytest.mark.parametrize(
    ("spoil", "remedy"),
    [(seats_from_1, "from 0"), (time_first, "sed"), (in_gbk, "--encoding GBK")],
)
def test_a_cause_that_spoils_every_line_is_said_once(logs, spoil, remedy):
    logs.write_bytes(spoil(from_lines(logs.read_text())))
    result = run_zimo("audit", logs, status=2)
    said = result.stdout + result.stderr
    assert said.count(remedy) == 1 and "disagree" not in said


def test_an_encoding_can_be_named(logs):
    logs.write_bytes(in_gbk(from_lines(logs.read_text())))
    hands = answers("audit", logs, "--records", "--encoding=GBK")
    assert [hand["players"] for hand in hands] == [list("甲乙丙丁")] * 40
    assert len(list(Hands(logs, players="乙", encoding="GBK"))) == 40


def test_the_record_of_an_unfinished_hand_replays(logs):
    hand = from_lines(logs.read_text())[0]
    hand.update(events=hand["events"][:9], scores=None)
    lines = run_zimo("audit", "-", "--records", input=to_lines([hand])).stdout
    [record] = [line["record"] for line in from_lines(lines)]
    for given in (lines, to_lines([record])):
        [replayed] = answers("replay", "-", input=given)
        assert len(replayed["steps"]) == len(record["actions"]) > 3
        assert replayed["complete"] is False


def test_a_servers_own_tile_numbers_read_the_same(logs):
    expected = answers("audit", logs, "--records")
    codes = {tile: 16 * (i // 9) + i % 9 + 1 for i, tile in enumerate(TILES)}
    hands = from_lines(logs.read_text())
    for hand in hands:
        hand["hands"] = [[codes[t] for t in h.split()] for h in hand["hands"]]
        hand["indicator"] = codes[hand["indicator"]]
        for number, event in enumerate(hand["events"]):
            word, _, tile = event.get("action", "").partition(" ")
            if "draw" in event:
                event["draw"] = codes[event["draw"]]
            elif tile and number % 3:
                event.update(action=word, tile=codes[tile])
            elif tile:
                event["action"] = f"{word} {codes[tile]}"
    logs.write_text(to_lines(hands))
    table = ",".join(map(str, codes.values()))
    assert (
        answers("audit", logs, "--records", "--tile-codes", table) == expected
    )
    assert "--tile-codes" in run_zimo("audit", logs, status=2).stderr


def test_logs_give_the_decisions_of_their_records(logs, tmp_path):
    records = simulate(tmp_path / "records.jsonl")
    scores = [hand["scores"] for hand in from_lines(records.read_text())]
    pairs = zip(Hands(logs), Hands(records), scores, strict=True)
    for logged, true, final in pairs:
        known = logged.actions != UNKNOWN
        assert (logged.actions[known] == true.actions[known]).all()
        assert (logged.observations == true.observations).all()
        assert (logged.masks == true.masks).all()
        assert (logged.returns == true.returns).all()
        assert logged.returns[0] == final[logged.seats[0]]


def test_a_data_loader_gets_each_decision_of_a_player_once(tmp_path):
    seats = [f"--agent={name}" for name in ("greedy", "random") * 2]
    logs = simulate(tmp_path / "logs.jsonl", "--format=log", *seats)
    hands = Hands(logs, "tensor", players=["random"])
    taught = sum(
        np.sum((hand.actions != UNKNOWN) & (hand.masks.sum(axis=1) > 1))
        for hand in hands
    )
    batches = list(DataLoader(LogDataset(hands), batch_size=64, num_workers=2))
    assert sum(len(batch[0]) for batch in batches) == taught > 500
    for _, masks, actions, seat, _ in batches:
        assert masks.gather(1, actions[:, None]).all()
        assert set(seat.tolist()) <= {1, 3}
    with pytest.raises(ValueError, match="no such file"):
        list(Hands(tmp_path / "missing.jsonl"))
