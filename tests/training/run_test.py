"""Whole training runs, through the command."""

import json
import random
import resource
import signal
import subprocess
import time

import pytest
from tensorboard.backend.event_processing.event_accumulator import (
    EventAccumulator,
)
from tensorboard.backend.event_processing.plugin_event_accumulator import (
    EventAccumulator as ServersAccumulator,
)
from tests.support.program import answers, zimo
from tests.training.runs import SMALL, checkpoints, start, train


@pytest.fixture
def finished(tmp_path):
    out = tmp_path / "训练 run"
    result = train(out, "--steps", "1024", settings="checkpoint_seconds: 0")
    assert result.returncode == 0, result.stderr
    return out, json.loads(result.stdout)


def test_a_run_leaves_a_bot_logs_and_a_report(finished, tmp_path):
    out, result = finished
    assert {"steps_per_second", "points_per_hand", "ci95"} <= result.keys()
    assert result["steps"] == 1024
    assert len(checkpoints(out)) == 3
    [even] = answers(
        "eval", "--agent", result["bot"], "--against", out, "--deals", "5"
    )
    assert (even["points_per_hand"], even["ci95"]) == (0, 0)

    board = EventAccumulator(str(out)).Reload()
    assert {
        "loss/policy",
        "loss/value",
        "loss/entropy",
        "loss/kl",
        "speed/steps_per_second",
    } <= set(board.Tags()["scalars"])
    last = board.Scalars("strength/points_per_hand")[-1]
    assert (last.step, last.value) == (
        1024,
        pytest.approx(result["points_per_hand"]),
    )

    odd = out.rename(tmp_path / "<script>")
    zimo("report", odd, odd, cwd=tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert f"{result['points_per_hand']:+.2f} ±" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page and "http" not in page and "nan" not in page


def test_kept_bots_and_checkpoints_serve_as_agents(tmp_path):
    out = tmp_path / "run"
    assert train(out, "--steps", "1024", "--keep-bots", "2").returncode == 0
    halfway, last = sorted((out / "bots").iterdir())
    assert (halfway.name, last.name) == (
        "000000000512.zimo",
        "000000001024.zimo",
    )
    assert last.read_bytes() == (out / "bot.zimo").read_bytes()
    for checkpoint, bot in zip(
        checkpoints(out)[-2:], [halfway, last], strict=True
    ):
        zimo("export", "--agent", checkpoint, "--out", tmp_path / "copy.zimo")
        assert (tmp_path / "copy.zimo").read_bytes() == bot.read_bytes()

    checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
    refused = zimo("eval", "--agent", checkpoint, status=2)
    assert "checksum" in refused.stderr


def test_a_report_shows_differences_and_pools_seeds(tmp_path):
    changes = {"a": "seed: 1", "b": "seed: 2", "c": "ppo { entropy: 0.5 }"}
    points = {}
    for name, change in changes.items():
        result = train(tmp_path / name, "--steps", "512", settings=change)
        points[name] = json.loads(result.stdout)["points_per_hand"]
    zimo("report", "a", "b", "c", "a", cwd=tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "<tr><td>ppo.entropy<td>0.03<td>0.03<td>0.5<td>0.03" in page
    assert "ppo.clip" not in page
    assert f"a<td>2<td>{(points['a'] + points['b']) / 2:+.2f} ±" in page
    assert "millions of decisions" in page and "Value loss" in page


def test_the_suggested_commands_can_be_pasted(tmp_path):
    out = tmp_path / "it's my $run"
    said = zimo("train", "--set", SMALL, "--steps", "256", "--out", out).stdout
    [report] = [line for line in said.splitlines() if "zimo report" in line]
    subprocess.run(report, shell=True, cwd=tmp_path, check=True)
    assert "it's my $run" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_comment_in_set_ends_at_any_line_end(end):
    printed = zimo("train", "--print-config", "--set", f"# 种子{end}seed: 7")
    assert "seed: 7" in printed.stdout.splitlines()


def report_of(out):
    zimo("report", out, cwd=out)
    return (out / "report.html").read_text()


def test_metrics_saved_another_way_are_read_and_kept(finished):
    out, _ = finished
    metrics = out / "metrics.jsonl"
    clean, page = metrics.read_text(), report_of(out)
    entries = [json.loads(line) for line in clean.splitlines()]
    for saved in (
        clean.replace("\n", "\r").encode(),
        json.dumps(entries, indent=2).encode(),
        (clean + '{"steps": 10').encode("utf-16"),
    ):
        metrics.write_bytes(saved)
        assert report_of(out) == page
    assert train(out, "--resume").returncode == 0
    assert metrics.read_text().startswith(clean)

    metrics.write_text("{oops}\n" + clean)
    refused = train(out, "--resume")
    assert refused.returncode == 2 and "metrics.jsonl, line 1" in refused.stderr
    assert metrics.read_text() == "{oops}\n" + clean


def test_resuming_keeps_an_edited_config(finished):
    out, _ = finished
    config = out / "config.textproto"
    assert train(out, "--resume", "--steps", "1280").returncode == 0
    assert not list(out.glob("*.orig*"))
    edits = [f"# 第 {number} 次\n{config.read_text()}" for number in (1, 2)]
    for edited in edits:
        config.write_text(edited)
        assert "Moved your" in train(out, "--resume").stderr
    assert [path.read_text() for path in sorted(out.glob("*.orig*"))] == edits


def test_a_run_is_never_overwritten(finished, tmp_path):
    out, _ = finished
    bot = (out / "bot.zimo").read_bytes()
    again = train(out, "--steps", "256")
    assert again.returncode == 2 and "--resume" in again.stderr
    assert (out / "bot.zimo").read_bytes() == bot
    unnamed = [train(None, "--steps", "256", cwd=tmp_path) for _ in range(2)]
    assert [json.loads(run.stdout)["out"] for run in unnamed] == [
        "runs/ningdu-1",
        "runs/ningdu-2",
    ]


def test_a_killed_run_ends_with_the_same_weights(tmp_path):
    flags = ["--steps", str(256 * 150), "--seed", "5", "--resume"]
    settings = "checkpoint_seconds: 0.02"
    unbroken = train(tmp_path / "a", *flags, settings=settings)
    assert "No checkpoint yet" in unbroken.stderr
    for update in (random.randrange(1, 30), random.randrange(40, 70)):
        process = start(
            tmp_path / "b", *flags, settings=settings, past_update=update
        )
        time.sleep(random.uniform(0, 0.02))
        process.kill()
        process.communicate()
    assert "Resuming" in train(tmp_path / "b", *flags, settings=settings).stderr
    assert (tmp_path / "b/bot.zimo").read_bytes() == (
        tmp_path / "a/bot.zimo"
    ).read_bytes()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_checkpoints_and_a_second_trainer_is_refused(tmp_path, stop):
    process = start(
        tmp_path, "--minutes", "60", settings="checkpoint_seconds: 9999"
    )
    second = train(tmp_path, "--resume")
    process.send_signal(stop)
    _, errors = process.communicate()
    assert second.returncode == 2 and "another trainer" in second.stderr
    assert process.returncode == 1 and "--resume" in errors
    assert int(checkpoints(tmp_path)[-1].stem) > 0


def test_resume_falls_back_past_a_damaged_checkpoint(finished):
    out, _ = finished
    bot = (out / "bot.zimo").read_bytes()
    newest = checkpoints(out)[-1]
    newest.write_bytes(newest.read_bytes()[:-9])
    resumed = train(out, "--resume")
    assert f"{newest.name} is damaged" in resumed.stderr
    assert "Resuming from step 768" in resumed.stderr
    assert (out / "bot.zimo").read_bytes() == bot


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--rules", "ningdu:players=3"], "other rules"),
        (["--set", "network { joined: 96 }"], "another network"),
    ],
)
def test_resume_refuses_a_different_run(finished, flags, words):
    refused = train(finished[0], "--resume", *flags)
    assert refused.returncode == 2 and words in refused.stderr


def no_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ({"preexec_fn": no_room}, "cannot write"),
        (
            {"settings": "checkpoint_seconds: 99 ppo { learning_rate: 1e30 }"},
            "not finite",
        ),
    ],
)
def test_trouble_stops_the_run_and_spares_the_checkpoint(
    finished, trouble, words
):
    out, _ = finished
    bot = (out / "bot.zimo").read_bytes()
    stopped = train(out, "--resume", "--steps", "4096", **trouble)
    assert stopped.returncode == 1 and words in stopped.stderr
    assert not list(out.rglob("*.partial"))
    resumed = train(out, "--resume", "--steps", "1024")
    assert "Resuming from step 1024" in resumed.stderr
    assert "damaged" not in resumed.stderr
    assert (out / "bot.zimo").read_bytes()[-4096:] == bot[-4096:]


@pytest.mark.parametrize("reader", [EventAccumulator, ServersAccumulator])
def test_tensorboard_forgets_the_steps_that_a_resume_abandons(tmp_path, reader):
    out = tmp_path / "run"
    every = "checkpoint_seconds: 0"
    assert train(out, "--steps", "2048", settings=every).returncode == 0
    checkpoints(out)[-1].unlink()
    # TensorBoard reads files in the order of their names, which hold a time.
    (first,) = out.glob("events.*")
    first.rename(out / "events.out.tfevents.0.zimo")
    assert train(out, "--resume", settings=every).returncode == 0
    board = reader(str(out)).Reload()
    read = board.Scalars if reader is EventAccumulator else board.Tensors
    steps = [event.step for event in read("strength/points_per_hand")]
    assert steps == [2048]


@pytest.mark.parametrize("number", ["2e6", "2.0E+6", "2000000"])
def test_a_count_may_have_an_exponent(number):
    printed = zimo("train", "--print-config", "--steps", number).stdout
    assert "steps: 2000000" in printed.splitlines()


@pytest.mark.parametrize("number", ["2.5e0", "1e99", "0x1e", "2e"])
def test_a_count_must_still_be_whole(number):
    refused = zimo("train", "--print-config", "--steps", number, status=2)
    assert "must be a whole number" in refused.stderr


def test_a_run_on_random_rooms_makes_a_general_bot_and_resumes(tmp_path):
    settings = "random_rooms: 12"
    whole = train(tmp_path / "a", "--steps", "8192", settings=settings)
    assert whole.returncode == 0, whole.stderr
    refused = zimo(
        "eval", "--rules", "nanchang", "--agent", tmp_path / "a", status=2
    )
    assert "the general bot does not cover" in refused.stderr
    assert "has not learnt" in refused.stderr

    longer = train(tmp_path / "a", "--resume", "--steps", "9000")
    assert longer.returncode == 0, longer.stderr
    other = train(tmp_path / "a", "--resume", settings="random_rooms: 13")
    assert "cannot resume with other random_rooms" in other.stderr


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("network { observation: 'planes' }", "reads routes or features"),
        (
            "random_rooms: 3 network { observation: 'features' }",
            "needs a policy that reads routes",
        ),
        ("random_rooms: 3 all_rooms: true", "goes with no all_rooms"),
    ],
)
def test_an_observation_that_will_not_do_is_refused(
    tmp_path, settings, message
):
    result = train(tmp_path / "run", "--steps", "256", settings=settings)
    assert result.returncode == 2
    assert message in result.stderr


def test_the_verdict_leads_with_drawn_hands_when_nobody_wins(tmp_path):
    def verdict(name, rules):
        flags = ["--rules", rules, "--out", tmp_path / name, "--set", SMALL]
        return zimo("train", "--steps", "256", *flags).stdout

    hard = verdict("hard", "shaanxi:min_value=4")
    assert hard.startswith("With the bot in every seat, 100% of hands are")
    easy = zimo(
        "train",
        *["--init", "pretrained", "--rules", "shaanxi", "--steps", "256"],
        *["--out", tmp_path / "easy", "--set", SMALL],
    )
    assert easy.stdout.startswith("Trained on")
