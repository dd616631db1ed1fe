import json

import pytest

import zimo


def test_score_answers_as_the_command_does(cli):
    request = {
        "rules": "xian",
        "indicator": "3s",
        "hand": "12345678m3s5p",
        "tile": "5p",
        "melds": ["pung E"],
        "how": ["self_draw"],
    }
    answer = zimo.score(**request)
    assert answer["wins"]
    assert answer == cli("score", "-", stdin=json.dumps(request))


def test_hint_takes_tiles_or_a_snapshot(cli):
    answer = zimo.hint("123m456p789s东东南南")
    assert [wait["tile"] for wait in answer["waits"]] == ["E", "S"]
    snapshot = zimo.VectorEnv("xian", 1).snapshot(0)
    assert zimo.hint(snapshot) == cli("hint", "-", stdin=json.dumps(snapshot))


def test_a_void_suit_is_never_waited_on():
    hand = "123456789m 123p 5p"
    assert zimo.score(hand, "5p", rules="sichuan", void="s")["wins"]
    assert not zimo.score(hand, "5p", rules="sichuan", void="p")["wins"]
    assert zimo.hint(hand, rules="sichuan", void="s")["shanten"] == 0
    assert zimo.hint(hand, rules="sichuan", void="p")["shanten"] > 0


def test_replay_referees_a_record(record):
    hand = record("hefei")
    assert zimo.replay(hand)["scores"] == hand["scores"]
    with pytest.raises(ValueError, match="too many"):
        zimo.replay({**hand, "actions": [*hand["actions"], "pass"]})


def test_bad_hands_name_their_cause():
    with pytest.raises(ValueError, match="1m"):
        zimo.hint("11111m23456789p")
    with pytest.raises(ValueError, match="unknown word"):
        zimo.score("1122m3344p5566sE", "E", how="luck")


def test_a_snapshot_is_read_as_the_service_reads_it():
    won = {
        "rules": "hongzhong",
        "tilesLeft": "40",
        "passedWin": 0,
        "legal": [],
        "hand": "123m 456m 55s 678s",
        "seats": [{"melds": ["pung 9p"]}, {}, {}, {}],
    }
    numbered = won | {"drawn": 26, "tile_codes": list(range(1, 35))}
    assert zimo.Agent("greedy").decide(numbered)["action"] == "win"
    tables = zimo.VectorEnv("hongzhong", 1)
    for read in (
        zimo.Agent("greedy").decide,
        lambda snapshot: zimo.encode([snapshot]),
        lambda snapshot: tables.reset_from_snapshot(0, snapshot),
    ):
        read(numbered)
        with pytest.raises(ValueError, match="drawn: is needed"):
            read(won)
        with pytest.raises(ValueError, match="did you mean drawn"):
            read(won | {"drawnTile": "8s"})
