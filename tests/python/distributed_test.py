import json
import os
import runpy
import subprocess
import sys

import pytest
from ranks import train_on_two_ranks

import zimo

TABLES = 8


def training_wall_seed(seed):
    """WallSeed(WallsFor::kTraining, seed), of eval/arena.h."""

    def mix(x):
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
        return x ^ x >> 31

    state = 0
    for part in (1, seed):
        state = mix((state + 0x9E3779B97F4A7C15) % 2**64) ^ part
    return mix(state)


def last_checkpoint(run, scratch):
    schemas = ["proto/checkpoint.proto", "proto/training.proto"]
    subprocess.run(["protoc", f"--python_out={scratch}", *schemas], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(scratch)
        schema = runpy.run_path(scratch / "proto" / "checkpoint_pb2.py")
    stored = max((run / "checkpoints").iterdir()).read_bytes()
    return schema["Checkpoint"].FromString(stored.partition(b"\n")[2])


def play_at(table, actions):
    env = zimo.VectorEnv(
        tables=1,
        seed=training_wall_seed(0),
        dealing="sampled",
        first_table=table,
    )
    for action in actions:
        env.step([action])


def test_two_ranks_play_their_own_walls_and_end_with_the_same_bot(tmp_path):
    steps = 2 * TABLES * 24
    result = train_on_two_ranks(
        f"--steps={steps}",
        f"--out={tmp_path / 'run'}",
        f"--set=tables: {TABLES} rollout_steps: 8 final_deals: 4",
    )
    assert result["steps"] == steps
    first, second = result["bot_checksums"]
    assert first == second

    # What a table played is legal on its own wall, and not on the other rank's.
    checkpoint = last_checkpoint(tmp_path / "run", tmp_path)
    assert checkpoint.learner.policy.optimizer_steps == 3
    assert len(checkpoint.tables) == 2 * TABLES
    for table, history in enumerate(checkpoint.tables):
        assert history.hand_number == 0
        play_at(table, history.actions)
        with pytest.raises(ValueError, match="is illegal"):
            play_at((table + TABLES) % (2 * TABLES), history.actions)


def test_ranks_share_a_probe_and_cut_it_short_for_a_slow_network(tmp_path):
    # A thousand walls would take this network far past the group's timeout.
    result = train_on_two_ranks(
        *("--steps=32", "--network=resnet", f"--out={tmp_path}"),
        "--set=network { depth: 10 width: 128 } probe_deals: 1000",
        "--set=tables: 2 rollout_steps: 8 final_deals: 2",
    )
    assert result["steps"] == 32
    first = json.loads((tmp_path / "metrics.jsonl").read_text().splitlines()[0])
    # Each rank plays at least two.
    assert first["steps"] == 0 and 4 <= first["strength"]["deals"] < 1000


@pytest.mark.parametrize(
    ("variables", "message"),
    [({}, "start it with torchrun"), ({"LOCAL_RANK": "0"}, "a CUDA GPU")],
)
def test_a_rank_that_cannot_start_says_why(variables, message):
    rank = subprocess.run(
        [sys.executable, "-m", "zimo.distributed", "--device=cuda"],
        env={**os.environ, **variables, "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
    )
    assert rank.returncode == 2 and message in rank.stderr
