"""What the commands say of a room, and that they all play the rarer ones."""

import json
import statistics

import pytest
from tests.support.program import answers, from_lines, zimo

RARE_ROOMS = ["xueliu", "guizhou", "shanxi", "nanchang", "mcr"]


@pytest.mark.parametrize("rules", ["xian", "guizhou"])
def test_an_economy_is_that_of_the_simulated_hands(rules):
    flags = ["--rules", rules, "--agent", "greedy", "--hands", "160"]
    [economy] = answers("economy", *flags)
    records = from_lines(zimo("simulate", *flags, "--out", "-").stdout)
    scores = [score for record in records for score in record["scores"]]
    wins = [win for record in records for win in record["wins"]]

    assert economy["drawn"] == pytest.approx(
        statistics.mean(not record["wins"] for record in records)
    )
    assert economy["dealer_edge"] == pytest.approx(
        statistics.mean(r["scores"][r["dealer"]] for r in records)
    )
    assert economy["spread"] == pytest.approx(statistics.stdev(scores))
    assert economy["worst_loss"] == -min(scores)
    names = [item["name"] for win in wins for item in win["items"]]
    for row in economy["patterns"]:
        assert row["times"] == names.count(row["name"])


@pytest.mark.parametrize("rules", RARE_ROOMS)
def test_a_rare_room_is_recorded_replayed_and_audited(tmp_path, rules):
    out = tmp_path / "hands.jsonl"
    answers(
        *["simulate", "--rules", rules, "--agent", "planner"],
        *["--hands", "4", "--out", out],
    )
    records = from_lines(out.read_text())
    assert [hand["scores"] for hand in answers("replay", out)] == [
        record["scores"] for record in records
    ]
    zimo("audit", out)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"preset": "xian", "min_value": 10000}, "nobody can win"),
        (
            {
                "preset": "sichuan",
                "patterns": [{"name": "x", "value": 1, "when": "suits = 3"}],
            },
            "'x' could never apply",
        ),
    ],
)
@pytest.mark.parametrize("command", ["rules", "train"])
def test_a_room_that_cannot_work_is_refused(tmp_path, command, rules, cause):
    (tmp_path / "room.json").write_text(json.dumps(rules))
    result = zimo(command, "--rules", "room.json", cwd=tmp_path, status=2)
    assert cause in result.stderr


def test_a_hosts_longest_list_of_actions_is_ranked_within_bounds():
    tiles = ["1m", "9m", "1p", "9p", "1s", "9s", *"ESWNCFP", "5m"]
    legal = [f"discard {tile}" for tile in tiles] + ["win", "pass", "ready"]
    snapshot = {"rules": "shanxi", "tiles_left": 69, "seats": [{}] * 4}
    snapshot |= {"hand": tiles, "drawn": "5m", "legal": legal}
    [answer] = answers("serve", "--agent=planner", input=json.dumps(snapshot))
    ranked = [entry["action"] for entry in answer["ranked"]]
    assert len(ranked) == 16 and set(ranked) < set(legal)


def test_a_win_says_which_condition_it_fails():
    hand = ["--rules", "shanxi", "--how", "self_draw", "123456789m11p789s"]
    assert answers("score", *hand)[0]["unmet"] == "declared"
    assert answers("score", "--declared", "in_play", *hand)[0]["value"] == 29
    refused = zimo("score", "--declared", "in_play", hand[-1], status=2)
    assert "do not read declared" in refused.stderr


def test_a_win_below_the_minimum_says_what_it_counts():
    hand = ["--rules", "mcr", "--meld", "chow 1m", "456p678s11s234s"]
    [answer] = answers("score", *hand)
    assert (answer["wins"], answer["counts"], answer["needs"]) == (False, 2, 8)
    assert "it counts 2, and needs 8" in zimo("score", *hand).stdout
