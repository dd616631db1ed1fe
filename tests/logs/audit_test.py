"""`zimo audit`, and the data set that is read through it."""

import gzip
import json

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
    hands[3]["events"] = hands[3]["events"][:7]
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


def test_a_gzip_that_is_cut_short_or_damaged_is_named(logs, tmp_path):
    whole = gzip.compress(logs.read_bytes())
    path = tmp_path / "monday.gz"
    for saved, reason in [
        (whole[: len(whole) // 2], "unexpected end of file"),
        # Every line is there; only the checksum and the length are missing.
        (whole[:-8], "unexpected end of file"),
        (whole[:-8] + bytes(8), "incorrect data check"),
    ]:
        path.write_bytes(saved)
        assert (
            f"monday.gz: {reason}" in run_zimo("audit", path, status=2).stderr
        )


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
    assert "--tile-codes" in run_zimo("audit", logs, status=2).stdout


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
