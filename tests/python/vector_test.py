import gc
import os
import signal
import struct
import sys
import threading

import numpy as np
import pytest

import zimo

RULES = ["ningdu", "ningdu:players=3", "xian", "hefei", "sichuan:exchange=true"]


def copy_of(step):
    return [array.copy() for array in step]


def assert_same(first, second):
    for a, b in zip(first, second, strict=True):
        np.testing.assert_array_equal(a, b)


def play(env, steps):
    """Plays the last legal action at each table, and gives every step."""
    seen = [copy_of(env.observe())]
    for _ in range(steps):
        masks = seen[-1][1]
        actions = masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)
        seen.append(copy_of(env.step(actions)))
    return seen


def checksum(state, array):
    """base/checksum.h, which `zimo bench` applies to every buffer."""
    data = array.tobytes()
    padded = data + bytes(-len(data) % 8)
    for word in (*struct.unpack(f"<{len(padded) // 8}Q", padded), len(data)):
        x = ((state ^ word) + 0x9E3779B97F4A7C15) % 2**64
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
        state = x ^ x >> 31
    return state


@pytest.mark.parametrize("observation", ["none", "planes", "features"])
@pytest.mark.parametrize("rules", RULES)
def test_gives_the_same_bytes_as_cpp(cli, rules, observation):
    env = zimo.VectorEnv(
        rules,
        3,
        observation=observation,
        seed=7,
        threads=2,
        random_actions=True,
    )
    step, state, hands = env.observe(), 0, 0
    for _ in range(200):
        state = checksum(state, step.random_actions)
        env.step(step.random_actions)
        for name in ("masks", "observations", "seats", "rewards", "dones"):
            state = checksum(state, getattr(step, name))
        hands += step.dones.sum()
    native = cli(
        *f"bench --rules {rules} --observation {observation}".split(),
        *["--tables=3", "--steps=600", "--seed=7", "--threads=1"],
    )
    assert f"{state:016x}" == native["checksum"]
    assert hands == native["hands"] > 0


def test_arrays_are_rewritten_in_place_and_outlive_the_environment():
    env = zimo.VectorEnv(tables=64, critic=True, random_actions=True)
    step = env.observe()
    view, before = step.observations[5], step.observations[5].copy()
    assert env.step(step.random_actions).observations is step.observations
    assert (view != before).any()
    assert all(array.ctypes.data % 64 == 0 for array in step)
    kept = copy_of(step)
    del env
    gc.collect()
    play(zimo.VectorEnv(tables=64, seed=1, critic=True), 3)
    assert_same(step, kept)


def test_other_threads_run_during_a_step():
    env = zimo.VectorEnv(tables=1024, random_actions=True)
    step, script = env.observe(), []
    for _ in range(1000):
        script.append(step.random_actions.copy())
        env.step(script[-1])
    env.reset()
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    other.start()
    interval = sys.getswitchinterval()
    # Python itself now never hands over the GIL, so only a step can.
    sys.setswitchinterval(1000)
    try:
        go.set()
        for actions in script:
            env.step(actions)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.parametrize(
    "convert",
    [
        list,
        np.uint8,
        np.int32,
        np.uint64,
        lambda a: a.astype(">i4"),
        lambda a: np.repeat(a, 2)[::2],
        lambda a: np.frombuffer(a.tobytes(), a.dtype),
    ],
)
def test_takes_any_integer_array(convert):
    env, twin = zimo.VectorEnv(tables=4), zimo.VectorEnv(tables=4)
    actions = env.observe().masks.argmax(axis=1)
    assert_same(env.step(convert(actions)), twin.step(actions))


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda a: a[:3], ValueError, r"shape \(4,\), not \(3,\)"),
        (lambda a: a[:, None], ValueError, r"not \(4, 1\)"),
        (lambda a: a.astype(np.float32), TypeError, "integers, not float32"),
        (lambda a: a > 0, TypeError, "integers, not bool"),
        (lambda a: None, TypeError, "integers"),
        (lambda a: [*a[:3], 124], ValueError, r"table 3: .*pass.* is illegal"),
        (lambda a: [*a[:3], -1], ValueError, "table 3: action -1 is out of"),
        (lambda a: a + 2**32, ValueError, "table 0: action 4294.* is out of"),
    ],
)
def test_bad_actions_raise_and_change_nothing(spoil, error, message):
    env = zimo.VectorEnv(tables=4)
    before = copy_of(env.observe())
    with pytest.raises(error, match=message):
        env.step(spoil(before[1].argmax(axis=1)))
    assert_same(env.observe(), before)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rules": "riichi"}, ValueError, "riichi"),
        ({"rules": "missing.textproto"}, ValueError, "missing.textproto"),
        ({"rules": []}, ValueError, "no rules"),
        ({"rules": 3}, TypeError, "rules must be"),
        ({"tables": 0}, ValueError, "tables must be from 1"),
        ({"tables": 2.5}, TypeError, "tables must be an integer"),
        ({"seed": -1}, ValueError, "seed must be from 0"),
        ({"observation": "pixels"}, ValueError, "pixels"),
        ({"dealing": "fair"}, ValueError, "choose from matches"),
    ],
)
def test_bad_options_name_their_cause(arguments, error, message):
    with pytest.raises(error, match=message):
        zimo.VectorEnv(**arguments)


def test_rules_come_as_files_and_dicts(cli, tmp_path):
    path = tmp_path / "room.textproto"
    path.write_text('preset: "ningdu"\nplayers: 3\n')
    expected = zimo.VectorEnv("ningdu:players=3", 2).observe()
    for rules in (path, str(path), cli("rules", path)):
        assert_same(zimo.VectorEnv(rules, 2).observe(), expected)


def test_tables_take_a_list_of_rules_in_turn():
    env = zimo.VectorEnv(["xian", "hefei"], 3, first_table=1)
    rules = [env.snapshot(table)["rules"] for table in range(3)]
    assert rules == ["hefei", "xian", "hefei"]


def test_reset_repeats_a_seed():
    env = zimo.VectorEnv(tables=4, seed=3)
    first = play(env, 5)[0]
    assert_same(env.reset(), first)
    assert_same(env.reset(4), zimo.VectorEnv(tables=4, seed=4).observe())
    assert (env.observe().observations != first[0]).any()


@pytest.mark.parametrize("rules", RULES)
def test_a_wall_replays_a_recorded_hand(record, rules):
    hand = record(rules)
    env = zimo.VectorEnv(rules, 1)
    fields = ("dealer", "streak", "jing_roll", "exchange_to")
    deal = {field: hand[field] for field in fields if field in hand}
    env.reset_table(0, hand["wall"], **deal)
    points = np.zeros(4)
    for action in hand["actions"]:
        step = env.step([zimo.actions(rules).index(action)])
        points += step.rewards[0]
    assert step.dones[0]
    assert list(points[: len(hand["scores"])]) == hand["scores"]
    with pytest.raises(ValueError, match="wall: has 2 tiles"):
        env.reset_table(0, "1m 2m")
    with pytest.raises(ValueError, match="dealer must be"):
        env.reset_table(0, hand["wall"], dealer=256)


def test_a_clone_repeats_its_future_at_any_table():
    env = zimo.VectorEnv("xian", 2)
    play(env, 10)
    state = env.clone(0)
    future = play(env, 300)
    assert any(step[4][0] for step in future)
    env.restore(1, state)
    for first, again in zip(future, play(env, 300), strict=True):
        assert_same([a[0] for a in first[:5]], [a[1] for a in again[:5]])
    with pytest.raises(ValueError, match="no table 2"):
        env.clone(2)
    del env
    with pytest.raises(ValueError, match="another environment"):
        zimo.VectorEnv("xian", 2).restore(0, state)


def test_the_critic_sees_the_other_hands():
    step = zimo.VectorEnv(tables=8, critic=True).observe()
    hands = step.critic[:, zimo.layout("critic")["hands"]].reshape(8, 3, 34)
    assert (hands.sum(axis=2) == 13).all()
    own = step.observations[:, zimo.layout("planes")["hand"]]
    assert (own.sum(axis=1) == 14).all()
    assert zimo.VectorEnv(tables=8).observe().critic.size == 0


def test_threads_lost_to_fork_raise_and_do_not_hang():
    env = zimo.VectorEnv(tables=4, threads=2)
    child = os.fork()
    if child == 0:
        signal.alarm(30)
        try:
            env.observe()
        except RuntimeError:
            del env
            gc.collect()
            os._exit(0)
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0


def test_opening_choices_widen_the_masks_of_their_rooms_alone():
    rules = "sichuan:exchange=true"
    names = zimo.actions(rules)
    assert names[:125] == zimo.actions("shaanxi") == tuple(zimo.ACTIONS)
    masks = zimo.VectorEnv(rules, 2).observe().masks
    assert masks.shape == (2, 155)
    assert {names[at].split()[0] for at in masks.nonzero()[1]} == {"give"}


def test_the_critic_is_the_trainers_bytes_and_then_the_tiles():
    envs = [
        zimo.VectorEnv("xian", 4, critic=critic, random_actions=True)
        for critic in (2, True, 3)
    ]
    second, default, third = (play(env, 60) and env.observe() for env in envs)
    assert second.critic.any()
    assert (default.critic[:, :115] == second.critic).all()
    assert (default.critic == third.critic).all()
    assert zimo.layout("critic") == zimo.layout("critic", 2) | {
        "hands": slice(115, 217)
    }
    with pytest.raises(ValueError, match="no version 1; choose 2, or 3"):
        zimo.VectorEnv("xian", 4, critic=1)
