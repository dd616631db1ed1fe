"""Files of every format version still open, and still decide as they did."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from tests.support.program import answers, from_lines, probabilities, zimo

VERSIONS = sorted(Path(__file__).parent.glob("version_*"))


@pytest.fixture(params=VERSIONS, ids=lambda path: path.name)
def stored(request):
    return request.param


def lines_of(path):
    return from_lines(path.read_text())


def check_decisions(stored, bot):
    decisions = answers(
        *["serve", "--agent", bot, "--rules", stored / "room.textproto"],
        input=(stored / "snapshots.jsonl").read_text(),
    )
    before = lines_of(stored / "decisions.jsonl")
    for answer, expected in zip(decisions, before, strict=True):
        assert answer["action"] == expected["action"]
        assert probabilities(answer) == pytest.approx(
            probabilities(expected), abs=1e-4
        )


def test_the_first_version_is_kept():
    assert VERSIONS[0].name == "version_1"


def test_a_bot_decides_the_same(stored):
    check_decisions(stored, stored / "bot.zimo")


def test_a_checkpoint_serves_as_that_bot(stored):
    check_decisions(stored, next((stored / "checkpoints").iterdir()))


def test_a_checkpoint_gives_the_same_bot_and_trains_on(stored, tmp_path):
    shutil.copytree(stored / "checkpoints", tmp_path / "checkpoints")
    [finished] = answers("train", "--resume", "--out", tmp_path)
    check_decisions(stored, tmp_path / "bot.zimo")

    more = str(finished["steps"] + 1)
    [later] = answers("train", "--resume", "--out", tmp_path, "--steps", more)
    assert later["steps"] > finished["steps"]


def test_a_run_on_logs_goes_on_though_its_hands_are_split_anew(tmp_path):
    shutil.copytree(VERSIONS[1].with_name("imitation_2"), tmp_path / "run")
    shutil.copy(VERSIONS[1] / "log.jsonl", tmp_path)
    resume = ["imitate", "--resume", "--out=run"]
    [finished] = answers(*resume, cwd=tmp_path)
    [later] = answers(*resume, "--steps=4000", cwd=tmp_path)
    assert (finished["steps"], later["hands"]) == (2240, 3)
    assert later["steps"] >= 4000


@pytest.mark.parametrize("name", ["positions_2", "positions_3"])
def test_hands_that_began_at_a_position_play_on(name, tmp_path):
    shutil.copytree(Path(__file__).with_name(name), tmp_path / "run")
    [later] = answers(
        "train", "--resume", "--out", tmp_path / "run", "--steps=256"
    )
    assert later["steps"] == 256


def test_a_bot_that_plays_for_its_points_answers_the_same():
    stored = Path(__file__).with_name("for_points_3")
    now = answers(
        *["serve", "--agent", stored / "bot.zimo"],
        input=(stored / "snapshots.jsonl").read_text(),
    )
    before = lines_of(stored / "decisions.jsonl")
    for answer, expected in zip(now, before, strict=True):
        assert answer["action"] == expected["action"]
        points = [
            {e["action"]: e["points"] for e in a["ranked"]}
            for a in (answer, expected)
        ]
        assert points[0] == pytest.approx(points[1], abs=1e-3)


def test_records_replay_the_same(stored):
    replays = answers("replay", stored / "hands.jsonl")
    records = lines_of(stored / "hands.jsonl")
    for replay, record in zip(replays, records, strict=True):
        for payment, kept in zip(
            replay["payments"], record["payments"], strict=True
        ):
            if "working" not in kept:
                del payment["working"]
        for field in ("scores", "wins", "payments", "next_dealer"):
            assert replay[field] == record[field]


@pytest.mark.parametrize("name", ["room.textproto", "room.json"])
def test_a_rules_file_keeps_every_rule(stored, name):
    expected = json.loads((stored / "room.json").read_text())
    del expected["format_version"]
    [rules] = answers("rules", stored / name)
    assert {field: rules[field] for field in expected} == expected


def settings_and_rules(config):
    """Rules that are written out in JSON gain fields, as a rules file does."""
    lines = set(config.splitlines())
    for line in lines:
        if line.startswith('rules: "{'):
            text = json.loads(line.removeprefix("rules: "))
            return lines - {line}, json.loads(text)
    return lines, {}


def test_a_config_keeps_every_setting(stored):
    config = stored / "config.textproto"
    settings, rules = settings_and_rules(config.read_text())
    printed_settings, printed_rules = settings_and_rules(
        zimo("train", "--config", config, "--print-config").stdout
    )
    # Those that had no effect on the run are no longer written.
    left_out = {
        line.strip().split(" ")[0] for line in settings - printed_settings
    }
    idle = {"format_version:", "base_room_share:", "critic_warmup_updates:"}
    if '  architecture: "resnet"' in settings:
        idle |= {"summary:", "joined:", "hidden:", "head_start_updates:"}
    assert left_out <= idle
    assert {field: printed_rules[field] for field in rules} == rules


def test_a_bots_values_stay_the_same():
    stored = VERSIONS[1]
    before = lines_of(stored / "points.jsonl")
    snapshots = (stored / "snapshots.jsonl").read_text()
    bot = stored / "bot_with_values.zimo"
    now = answers(
        *["serve", "--agent", bot, "--rules", stored / "room.textproto"],
        input=snapshots,
    )
    for answer, expected in zip(now[: len(before)], before, strict=True):
        assert answer["bot"] == expected["bot"]
        assert answer["ranked"][0]["points"] == pytest.approx(
            expected["ranked"][0]["points"], abs=1e-3
        )


def test_a_servers_log_passes_its_audit():
    verdicts = answers("audit", VERSIONS[1] / "log.jsonl")
    assert [verdict["scores_checked"] for verdict in verdicts] == [True] * 3


def test_a_pickle_with_the_first_critic_plays_on_with_todays():
    stored = Path(__file__).with_name("pickles_1")
    env = pickle.loads((stored / "vector_env.pickle").read_bytes())
    held = env._step.critic.copy()
    assert held.shape == (len(env), 217)
    steps = [env._step.random_actions.tolist()]
    for _ in range(50):
        step = env.step(steps[-1])
        steps.append(step.random_actions.tolist())
    assert steps == json.loads((stored / "random_actions.json").read_text())

    again = pickle.loads((stored / "vector_env.pickle").read_bytes())
    assert (again.observe().critic == held).all()


def test_a_bot_with_heads_and_a_critic_file_still_train(tmp_path):
    stored = VERSIONS[2]
    bot = stored / "bot_with_heads.zimo"
    now = answers(
        *["serve", "--agent", bot, "--rules", stored / "room.textproto"],
        input=(stored / "snapshots.jsonl").read_text(),
    )
    assert [answer["action"] for answer in now] == json.loads(
        (stored / "actions_with_heads.json").read_text()
    )
    answers(
        *["train", "--init", bot, "--critic", stored / "critic.safetensors"],
        *["--steps=3000", "--out", tmp_path],
        "--set=tables: 8 probe_deals: 0 final_deals: 2",
    )
    metrics = lines_of(tmp_path / "metrics.jsonl")
    assert any("waits" in row.get("heads", {}) for row in metrics)


def test_a_pickle_of_format_2_plays_on():
    stored = Path(__file__).with_name("pickles_2")
    env = pickle.loads((stored / "vector_env.pickle").read_bytes())
    step = env._step
    for expected in json.loads((stored / "random_actions.json").read_text()):
        assert step.random_actions.tolist() == expected
        step = env.step(expected)


def test_files_of_a_room_that_nobody_can_win_still_open(tmp_path):
    stored = Path(__file__).with_name("unwinnable_2")
    shutil.copytree(stored, tmp_path / "run")
    [finished] = answers("train", "--resume", "--out", tmp_path / "run")
    more = str(finished["steps"] + 1)
    answers("train", "--resume", "--out", tmp_path / "run", "--steps", more)
    answers(
        *["simulate", "--agent", tmp_path / "run/bot.zimo", "--hands", "1"],
        *["--out", tmp_path / "hands.jsonl"],
    )
    [hand] = answers("replay", stored / "record.jsonl")
    assert hand["wins"] == []
    zimo("audit", stored / "record.jsonl")
