"""What a user's own trainer asks of the package."""

import collections
import copy
import gc
import json
import pickle
import subprocess
import tracemalloc

import numpy as np
import pytest
from policies import last_legal

import zimo
import zimo.gym


def tables(count=9, **options):
    return zimo.VectorEnv("sichuan", count, random_actions=True, **options)


def play(env, steps):
    step = env.observe()
    for _ in range(steps):
        step = env.step(step.random_actions)
    return step


def are_equal(one, other):
    return all(map(np.array_equal, one, other))


def test_a_step_is_written_straight_into_the_callers_rollout():
    env, plain = tables(more_observations="tensor"), tables()
    rows = np.zeros((4, 9, 448), np.uint8)
    tensors = np.zeros((4, 9, 48 * 34), np.uint8)
    slots = [
        env.buffers(observations=row, more_observations={"tensor": tensor})
        for row, tensor in zip(rows, tensors, strict=True)
    ]
    step, expected = env.observe(out=slots[0]), plain.observe()
    for time in range(1, 4):
        step = env.step(step.random_actions, out=slots[time])
        assert are_equal(step, plain.step(expected.random_actions))
        assert np.array_equal(rows[time], expected.observations)
    snapshots = [env.snapshot(table) for table in range(9)]
    assert np.array_equal(tensors[3], zimo.encode(snapshots, "tensor"))
    assert not np.array_equal(rows[2], rows[3])


@pytest.mark.parametrize(
    "twin_of",
    [copy.copy, copy.deepcopy, lambda step: pickle.loads(pickle.dumps(step))],
)
def test_a_copied_step_keeps_all_that_was_written(twin_of):
    env = tables(more_observations="tensor")
    step = play(env, 1)
    while not step.dones.any():
        step = env.step(step.random_actions)
    twin = twin_of(step)
    assert are_equal(twin, step)
    assert are_equal(twin.endings(), step.endings())
    assert np.array_equal(
        twin.half(1).more_observations["tensor"],
        step.more_observations["tensor"][4:],
    )
    with pytest.raises(TypeError, match="must come from buffers"):
        env.observe(out=twin)


def read_only(array):
    array.flags.writeable = False
    return array


SHARED = np.zeros(9 * 448, np.uint8)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"seats": np.zeros(9, np.int64)}, r"int32 of shape \(9,\), not int64"),
        ({"seats": np.zeros(8, np.int32)}, r"not int32 of shape \(8,\)"),
        ({"seats": np.zeros(18, np.int32)[::2]}, "contiguous and writable"),
        ({"seats": read_only(np.zeros(9, np.int32))}, "and writable"),
        ({"seats": [0] * 9}, "an array or a tensor, not list"),
        ({"critic": np.zeros((9, 217), np.uint8)}, "writes no critic"),
        ({"obs": SHARED}, "there is no buffer 'obs'"),
        (
            {
                "observations": SHARED.reshape(9, -1),
                "dones": SHARED[:9].view(bool),
            },
            "observations and dones overlap",
        ),
    ],
)
def test_memory_that_could_not_be_written_is_refused(arrays, message):
    with pytest.raises((TypeError, ValueError), match=message):
        tables().buffers(**arrays)


def test_out_must_fit_the_environment():
    env = tables()
    with pytest.raises(ValueError, match="observations buffer holds"):
        env.observe(out=tables(4).buffers())
    with pytest.raises(TypeError, match="must come from buffers"):
        env.observe(out=env.buffers().half(0))


def test_halves_play_as_whole_steps_do():
    env, plain = tables(halves=True, threads=2), tables()
    first, expected = env.observe(), plain.observe()
    for half in (0, 1):
        env.send(half, first.half(half).random_actions)
    ended = 0
    for _ in range(200):
        plain.step(expected.random_actions)
        for due in (0, 1):
            half, rows = env.recv()
            assert half == due and are_equal(rows, expected.half(half))
            assert are_equal(rows.endings(), expected.half(half).endings())
            ended += rows.dones.sum()
            env.send(half, rows.random_actions)
    assert ended > 0
    for call in (env.observe, lambda: env.snapshot(0), lambda: copy.copy(env)):
        with pytest.raises(ValueError, match="receive it first"):
            call()


def test_a_sent_half_outlives_its_buffers_and_its_environment():
    env = tables(4000, halves=True, observation="routes")
    actions = env.observe().half(0).random_actions
    rows = np.zeros((4000, 2512), np.uint8)
    env.send(0, actions, out=env.buffers(observations=rows))
    del env
    gc.collect()
    assert rows[:2000].any(axis=1).all() and not rows[2000:].any()


def test_stepping_takes_no_memory():
    env = tables(halves=True, skip_forced=True, more_observations="tensor")
    out = env.observe(out=env.buffers())
    states = env.clone(np.arange(9))

    def work(rounds):
        for _ in range(rounds):
            env.step(out.random_actions, out=out)
            env.send(0, out.half(0).random_actions, out=out)
            env.recv()
            env.restore(np.arange(9), env.clone(np.arange(9), out=states))
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    warm = work(200)
    grown = work(1000) - warm
    tracemalloc.stop()
    assert grown < 1000


def test_forced_moves_can_be_skipped_and_a_copy_goes_on_skipping():
    def least_choice(env):
        return min(play(env, 1).masks.sum(axis=1).min() for _ in range(100))

    assert least_choice(tables()) == 1
    env = tables(skip_forced=True, more_observations=["routes", "planes@2"])
    assert least_choice(env) > 1
    twin = pickle.loads(pickle.dumps(env))
    one, other = play(env, 100), play(twin, 100)
    assert are_equal(one, other)
    assert are_equal(
        one.more_observations.values(), other.more_observations.values()
    )


def test_many_tables_are_cloned_and_restored_at_once():
    env = tables()
    play(env, 30)
    seen = [env.snapshot(table) for table in (7, 2)]
    states = env.clone([7, 2])
    play(env, 5)
    env.restore([0, 1], states)
    env.restore([2, 3, 4], states, which=[1, 1, 0])
    env.restore(np.array([5, 6]), states[-1])
    env.restore([7, 8], pickle.loads(pickle.dumps(states)))
    places = [0, 1, 1, 1, 0, 1, 1, 0, 1]
    assert [env.snapshot(n) for n in range(9)] == [seen[n] for n in places]

    for call, message in [
        (lambda: env.restore([0, 1, 2], states), "got 2 states for 3 tables"),
        (
            lambda: env.restore([0], states, which=[2]),
            "which must be from 0 to 1",
        ),
        (lambda: env.clone([2**32]), "tables must be from 0 to 8"),
        (lambda: env.clone([0], out=states), "got 2 states for 1 tables"),
        (lambda: tables().clone([0, 1], out=states), "this environment's"),
        (lambda: tables().restore([0, 1], states), "another environment"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_redealing_changes_only_what_is_hidden():
    env = tables(critic=True)
    play(env, 30)
    everywhere = np.arange(9)
    env.restore(everywhere, env.clone(0))
    seen = env.observe().observations.copy()

    def hidden_hands(**options):
        env.redeal(everywhere, **options)
        step = env.observe()
        assert np.array_equal(step.observations, seen)
        return [row.tobytes() for row in step.critic]

    seeded = hidden_hands(seed=4)
    assert len({*seeded, *hidden_hands(), *hidden_hands()}) == 27
    assert hidden_hands(seed=4) == seeded
    assert len({*seeded, *hidden_hands(seed=4, evenly=True)}) == 18


def test_an_even_redeal_leaves_the_other_seats_further_from_a_win():
    env = zimo.VectorEnv("ningdu", 64, critic=True)
    greedy = zimo.Agent("greedy", "ningdu")
    for _ in range(35):
        env.step(greedy.act(env))

    def tiles_missing(evenly):
        env.redeal(np.arange(64), seed=1, evenly=evenly)
        rivals = env.observe().critic[:, zimo.layout("critic")["rivals"]]
        return rivals[:, ::10].mean()

    assert tiles_missing(evenly=True) > tiles_missing(evenly=False) + 0.5


def test_relabelled_rows_are_those_of_a_relabelled_wall():
    suits = zimo.SuitSymmetry("xian")
    assert len(suits) == 6 and len(zimo.SuitSymmetry("mcr")) == 1
    env = zimo.VectorEnv("xian", 6, observation="tensor", random_actions=True)
    record = env.record(0)
    for table, order in enumerate(suits.orders):
        labels = str.maketrans("mps", "".join("mps"[suit] for suit in order))
        wall = record["wall"].translate(labels)
        env.reset_table(table, wall, jing_roll=record["jing_roll"])
    step, which = env.observe(), np.arange(6)
    while not step.dones[0]:
        rows, masks = step.observations[[0] * 6], step.masks[[0] * 6]
        relabelled = suits.observations(rows, "tensor", which)
        assert np.array_equal(relabelled, step.observations)
        assert np.array_equal(suits.masks(masks, which), step.masks)
        assert np.array_equal(suits.masks(step.masks, suits.inverses), masks)
        env.step(suits.actions(step.random_actions[[0] * 6], which))
    assert (step.rewards == step.rewards[0]).all()

    with pytest.raises(ValueError, match="which must be from 0 to 0"):
        zimo.SuitSymmetry("mcr").actions([0], 1)
    with pytest.raises(ValueError, match=r"shape \(rows, 448\)"):
        suits.observations(rows, "planes", 1)


class Remembering:
    """Checks by its memory that each row goes on from the seat's last one."""

    observation = "planes"

    def __init__(self):
        self.tiles_left = {}
        self.hands = collections.Counter()

    def __call__(self, observations, masks, turns):
        fields = zimo.layout("planes")
        assert (observations[:, fields["seat"]][:, 0] == turns.seats).all()
        assert len(set(turns.tables)) == len(masks)
        now = observations[:, fields["tiles_left"]][:, 0]
        for table, seat, new_hand, left in zip(*turns, now, strict=True):
            if new_hand:
                assert left > 70
                self.hands[table, seat] += 1
            else:
                assert left <= self.tiles_left[table, seat]
            self.tiles_left[table, seat] = left
        return masks.argmax(axis=1)


def test_a_function_is_told_its_tables_and_when_their_hands_end():
    for options in {"deals": 700, "threads": 2}, {"matches": 3}:
        agent = Remembering()
        hands = zimo.eval(agent, "random", **options)["hands"]
        assert agent.hands.total() == hands

    agent, env = Remembering(), zimo.VectorEnv("ningdu", 5)
    player = zimo.Agent(agent)
    ended = 0
    for _ in range(300):
        ended += env.step(player.act(env)).dones.sum()
        env = copy.copy(env)
    assert 4 * ended <= agent.hands.total() <= 4 * (ended + 5)

    agent = Remembering()
    seated = zimo.gym.VectorEnv(3, against=agent)
    _, info = seated.reset(seed=0)
    for _ in range(100):
        info = seated.step(info["action_mask"].argmax(axis=1))[-1]
    assert len(agent.hands) == 3 * 3 and min(agent.hands.values()) > 2


@pytest.mark.parametrize(
    ("agents", "options", "flags"),
    [
        (["greedy"], {"remove_luck": True}, ["--remove-luck"]),
        (["greedy", "random"], {}, []),
        (
            ["greedy", "pretrained"],
            {"against": "random", "until_decided": True},
            ["--against=random", "--until-decided"],
        ),
    ],
)
def test_eval_answers_as_the_command_does(agents, options, flags, tmp_path):
    path = tmp_path / "walls.jsonl"
    command = ["zimo", "eval", "--json", "--deals=150", f"--per-wall={path}"]
    command += [*flags, *(f"--agent={agent}" for agent in agents)]
    expected = json.loads(subprocess.check_output(command))
    expected["per_wall"] = list(map(json.loads, path.read_text().splitlines()))
    assert zimo.eval(agents, deals=150, per_wall=True, **options) == expected


def test_a_function_can_be_compared_until_it_is_decided():
    result = zimo.eval(
        [last_legal, "greedy"], "random", until_decided=True, remove_luck=True
    )
    assert result["decided"] and result["results"][0]["deals"] < 2000
    assert result["differences"][0]["points_per_hand"] < 0
