"""Going on from a bot, or from a run's own end, costs a user nothing."""

import json
import re
import shutil
import signal

import pytest
from tests.support.program import answers, from_lines, zimo
from tests.training.runs import checkpoints, start, train

MODELS = "python/site/zimo/models"
ON_FEATURES = "tests/compatibility/shipped_2/xian.zimo"
# Every probability is thrown away in the first few steps.
RUINOUS = "ppo { earlier_steps: 0 learning_rate: 1 critic_warmup_updates: 0 }"


def trained(out, *flags, settings=""):
    result = train(out, *flags, settings=settings)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def metadata(bot):
    data = bot.read_bytes()
    return json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])[
        "__metadata__"
    ]


def gain(bot, other, rules):
    flags = ["--agent", bot, "--against", other, "--rules", rules]
    [result] = answers("eval", *flags, "--any-rules", "--deals", "20")
    return result["points_per_hand"], result["ci95"]


def updates(out):
    entries = from_lines((out / "metrics.jsonl").read_text())
    return [entry for entry in entries if "stage" in entry]


def test_a_finished_bot_outlives_an_extension_that_is_stopped(tmp_path):
    trained(tmp_path, "--steps=1024")
    finished = (tmp_path / "bot.zimo").read_bytes()
    process = start(
        tmp_path,
        *["--resume", "--minutes=60"],
        settings="checkpoint_seconds: 0",
        past_update=12,
    )
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert int(checkpoints(tmp_path)[0].stem) > 4
    assert (tmp_path / "bot.zimo").read_bytes() == finished
    assert (tmp_path / "last.zimo").read_bytes() != finished


def test_a_finished_bot_is_kept_when_a_better_one_replaces_it(tmp_path):
    trained(tmp_path, "--steps=256")
    finished = (tmp_path / "bot.zimo").read_bytes()
    result = trained(
        tmp_path,
        *["--resume", "--steps=100000"],
        settings="ppo { head_start_updates: 400 } final_deals: 100",
    )
    assert result["kept"] == "last"
    assert result["against_start"]["points_per_hand"] > 0.5
    bot, last = (tmp_path / name for name in ("bot.zimo", "last.zimo"))
    assert bot.read_bytes() == last.read_bytes()
    [kept] = (tmp_path / "bots").iterdir()
    assert kept.read_bytes() == finished


def test_a_larger_budget_goes_on_with_self_play(tmp_path):
    trained(tmp_path, "--teacher=greedy", "--steps=2048")
    resumed = train(tmp_path, "--resume", "--steps=8192")
    assert "Resuming from step 2048, in self-play" in resumed.stderr
    stages = [(entry["steps"], entry["stage"]) for entry in updates(tmp_path)]
    assert stages[0] == (256, "imitation")
    assert {stage for steps, stage in stages if steps > 2048} == {"self-play"}
    late = train(tmp_path, "--resume", "--teacher=planner")
    assert late.returncode == 2 and "self-play has begun" in late.stderr


def test_a_run_that_does_harm_hands_back_its_start(tmp_path):
    flags = ["--init=pretrained", "--steps=8192", "--out", tmp_path]
    small = "tables: 16 probe_deals: 0 final_deals: 100"
    said = zimo("train", *flags, "--set", small, "--set", RUINOUS).stdout
    assert "the bot is still the start" in said and "last.zimo" in said
    assert gain(tmp_path, "pretrained", "ningdu") == (0, 0)
    assert gain(tmp_path / "last.zimo", "pretrained", "ningdu")[0] < 0


def test_a_run_with_another_aim_keeps_its_last_policy(tmp_path):
    result = trained(
        tmp_path,
        *["--init=pretrained", "--steps=8192"],
        settings=RUINOUS + "style { call: -1 } final_deals: 100",
    )
    assert result["against_start"]["points_per_hand"] < 0
    assert result["kept"] == "last"


def test_a_bot_hands_on_its_rules_rooms_values_and_training(tmp_path):
    shipped = shutil.copy(f"{MODELS}/sichuan.zimo", tmp_path / "start.zimo")
    trained(tmp_path / "run", "--init", shipped, "--steps=2048")
    before, after = metadata(shipped), metadata(tmp_path / "run/last.zimo")
    for field in ("any_options", "values_graph"):
        assert after[field] == before[field]
    note = json.loads(after["training"])["config"]
    assert note["rules"] == "sichuan"
    earlier = json.loads(before["training"])["steps"]
    assert note["ppo"]["earlier_steps"] == earlier


def test_a_runs_folder_hands_on_its_critic(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    trained(first, "--steps=25600", settings="network { critic_hidden: 8 }")
    trained(second, "--init", first, "--steps=512")
    assert "critic_hidden: 8" in (second / "config.textproto").read_text()
    assert updates(second)[0]["stage"] == "self-play"
    trained(tmp_path / "third", "--init", first / "bot.zimo", "--steps=2048")
    assert updates(tmp_path / "third")[0]["stage"] == "warm-up"


def test_a_bot_keeps_its_units_in_a_room_of_larger_values(tmp_path):
    [rules] = answers("rules", "xian")
    for name, value in rules["zui"].items():
        if not name.endswith("multiplier"):
            rules["zui"][name] = min(100 * value, 10000)
    room = tmp_path / "room.json"
    room.write_text(json.dumps(rules))
    out = tmp_path / "run"
    trained(out, "--rules", room, "--init", ON_FEATURES, "--steps=256")
    for bot in (out / "bot.zimo", out / "last.zimo"):
        assert gain(bot, ON_FEATURES, room) == (0, 0)
    onnx = ["--format=onnx", "--out", tmp_path / "bot.onnx"]
    refused = zimo("export", "--agent", out, *onnx, status=2)
    assert "divided by 100" in refused.stderr


@pytest.mark.parametrize(
    "role",
    [
        "teacher.agent={}",
        "init: 'pretrained' anchor {{ bot: '{}' }}",
        "opponents {{ share: 0.5 agents: '{}@3' }}",
    ],
)
def test_an_agent_must_cover_the_rules(tmp_path, role):
    settings = role.format(f"{MODELS}/hefei.zimo")
    flags = ["--rules=sichuan", "--steps=256"]
    refused = train(tmp_path / "run", *flags, settings=settings)
    assert refused.returncode == 2 and "trained for hefei" in refused.stderr
    assert not (tmp_path / "run").exists()
    trained(tmp_path / "run", *flags, "--any-rules", settings=settings)


def test_an_opponent_with_endings_is_stored_with_them(tmp_path):
    def weights(ending, name):
        bot = shutil.copy(f"{MODELS}/ningdu.zimo", tmp_path / "x.zimo")
        pool = f"opponents {{ share: 1 agents: '{bot}{ending}' }}"
        trained(tmp_path / name, "--steps=512", settings=pool)
        bot.unlink()
        trained(tmp_path / name, "--resume", "--steps=1024")
        return (tmp_path / name / "last.zimo").read_bytes()[-4096:]

    assert weights("@1@sample", "weak") != weights("", "plain")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["network { depth: 8 }"], "network.depth .* architecture is choices"),
        (["network.hidden=32", "--network=resnet"], "network.hidden"),
        (["network.summary=64", "--init=pretrained"], "that bot's network"),
        (["base_room_share=0.5"], "all_rooms is off"),
        (["teacher.temperature=2"], "no teacher.agent"),
        (["anchor.distance=1"], "no anchor.bot"),
        (["ppo.critic_warmup_updates=1"], "does not start from a bot"),
        (["ppo { entropy: 1 } values { share: 1 }"], "no stage of self-play"),
    ],
)
def test_a_setting_with_no_effect_is_refused(tmp_path, flags, words):
    refused = zimo("train", "--out", tmp_path / "x", "--set", *flags, status=2)
    assert "would have no effect" in refused.stderr
    assert re.search(words, refused.stderr)


def test_a_written_config_has_no_idle_setting_and_takes_other_flags(tmp_path):
    text = zimo("train", "--print-config").stdout
    assert "summary" in text
    assert not re.search("depth|teacher|anchor|warmup|base_room_share", text)
    config = tmp_path / "mine.textproto"
    config.write_text(text)
    flags = ["train", "--print-config", "--config", config]
    assert zimo(*flags).stdout == text
    assert "depth: 4" in zimo(*flags, "--network=resnet").stdout
    config.write_text(text.replace("network {", "network { depth: 8"))
    assert "network.depth would have no effect" in zimo(*flags, status=2).stderr


@pytest.mark.parametrize(
    ("setting", "line"),
    [
        ("ppo.learning_rate=0.001", "learning_rate: 0.001"),
        ("PPO.Entropy = 1e-2", "entropy: 0.01"),
        ("ppo.muon: false", "muon: false"),
        ("steps=2e6", "steps: 2000000"),
        ("rules=ningdu:players=3", 'rules: "ningdu:players=3"'),
        ("rules: 'ningdu:players=3'", 'rules: "ningdu:players=3"'),
        ("teacher.agent=greedy", 'agent: "greedy"'),
        ("teacher.agent='greedy'", 'agent: "greedy"'),
    ],
)
def test_a_setting_may_be_a_name_and_a_value(setting, line):
    printed = zimo("train", "--print-config", "--set", setting).stdout
    assert line in map(str.strip, printed.splitlines())


def test_a_misspelt_name_lists_the_right_ones():
    refused = zimo("train", "--set", "ppo.entopy=1", status=2)
    assert "entopy" in refused.stderr and "entropy" in refused.stderr


def test_a_run_can_be_read_from_its_first_step(tmp_path):
    # A million walls would take minutes, so the probe must keep to its time.
    trained(tmp_path, "--steps=25600", settings="probe_deals: 1000000")
    first = from_lines((tmp_path / "metrics.jsonl").read_text())[0]
    assert first["steps"] == 0 and 2 <= first["strength"]["deals"] < 1000000
    assert first["strength"]["points_per_hand"] < 0
    figures = updates(tmp_path)[0]["update"]
    assert figures["policy_learning_rate"] == 0.003
    assert figures["policy_gradient_norm"] > 0 < figures["critic_gradient_norm"]
    assert figures["explained_variance"] <= 1
    assert 0 <= figures["clip_fraction"] < 1


def test_a_short_run_spends_nothing_on_values_that_it_cannot_keep(tmp_path):
    result = train(tmp_path, "--steps=25600")
    assert "too short for the bot to learn" in result.stderr
    assert "values" not in {entry["stage"] for entry in updates(tmp_path)}
