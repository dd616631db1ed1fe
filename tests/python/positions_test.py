"""Snapshots, records and endings, in and out of the environments."""

import copy

import numpy as np
import pytest

import zimo
import zimo.aec
import zimo.gym

OBSERVATIONS = ["planes", "features", "tensor"]


def numpy_numbers(value):
    if isinstance(value, dict):
        return {key: numpy_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return np.array([numpy_numbers(item) for item in value], object)
    if isinstance(value, bool):
        return np.bool_(value)
    return np.int32(value) if isinstance(value, int) else value


@pytest.mark.parametrize("observation", OBSERVATIONS)
def test_snapshots_encode_and_reset_to_the_rows_they_came_from(observation):
    rooms = ["ningdu:players=3", "xian", "hefei"]
    env, other = (
        zimo.VectorEnv(rooms, 6, observation=observation, seed=seed)
        for seed in (1, 2)
    )
    greedy, step, offers = zimo.Agent("greedy"), env.observe(), 0
    for _ in range(80):
        snapshots = [env.snapshot(table) for table in range(6)]
        offers += sum("offer" in snapshot for snapshot in snapshots)
        np.testing.assert_array_equal(
            zimo.encode(snapshots, observation), step.observations
        )
        for table, snapshot in enumerate(snapshots):
            other.reset_from_snapshot(table, snapshot)
        np.testing.assert_equal(other.observe()[:3], step[:3])
        actions = greedy.act(env)
        other.step(actions)
        env.step(actions)
    assert offers > 0


@pytest.mark.parametrize("observation", OBSERVATIONS)
def test_every_environment_gives_every_observation(observation):
    rows = (
        zimo.VectorEnv(tables=1, observation=observation, dealing="fixed")
        .observe()
        .observations
    )
    options = {"observation": observation, "dealing": "fixed"}
    seen, _ = zimo.gym.Env(**options).reset(seed=0)
    np.testing.assert_array_equal(seen, rows[0])
    turns = zimo.aec.Env(**options)
    turns.reset(seed=0)
    np.testing.assert_array_equal(turns.last()[0]["observation"], rows[0])
    assert turns.observe("seat_2")["observation"].any()
    fields = zimo.layout(observation).values()
    assert max(field.stop for field in fields) == rows.shape[1]


def test_a_bad_snapshot_or_name_is_refused_with_its_place():
    env = zimo.VectorEnv("xian", 1)
    snapshot = env.snapshot(0)
    assert zimo.encode([]).shape == (0, 448)
    with pytest.raises(ValueError, match="snapshot 1: hand: has 2 tiles"):
        zimo.encode([snapshot, {**snapshot, "hand": "11m"}])
    with pytest.raises(TypeError, match="list of dicts"):
        zimo.encode(snapshot)
    with pytest.raises(ValueError, match="choose from .*tensor"):
        zimo.layout("pixels")
    with pytest.raises(ValueError, match="version 9"):
        zimo.layout("planes", 9)
    with pytest.raises(ValueError, match="other rules than table 0"):
        env.reset_from_snapshot(0, zimo.VectorEnv("ningdu").snapshot(0))
    assert env.snapshot(0) == snapshot


def test_the_seed_deals_a_snapshots_hidden_tiles():
    env = zimo.VectorEnv(tables=3, critic=True)
    snapshot = env.snapshot(0)
    for table, seed in enumerate([1, 1, 2]):
        env.reset_from_snapshot(table, snapshot, seed=seed)
    first, again, other = env.observe().critic
    assert (first == again).all() and (first != other).any()


def test_without_a_seed_the_hidden_tiles_are_fresh_each_time():
    snapshot = zimo.VectorEnv(tables=1).snapshot(0)

    def deals(env):
        hidden = []
        for table in (0, 0, 1):
            env.reset_from_snapshot(table, snapshot)
            hidden.append(env.observe().critic[table].tobytes())
        return hidden

    def tables(**options):
        return zimo.VectorEnv(tables=2, critic=True, **options)

    env = tables()
    first, twin = deals(env), copy.deepcopy(env)
    later = deals(env)
    others = deals(tables(seed=1)) + deals(tables(first_table=2))
    assert len({*first, *later, *others}) == 12
    # The environment's own seed still makes a run repeatable.
    assert deals(twin) == later
    env.reset(seed=0)
    assert deals(env) == deals(tables()) == first


def test_endings_and_records_agree_with_the_referee(cli):
    env = zimo.VectorEnv(["xian", "ningdu"], 16, observation="none")
    greedy, kinds = zimo.Agent("greedy"), set()
    for _ in range(400):
        step, endings = env.step(greedy.act(env)), env.endings()
        for table, done in enumerate(step.dones):
            wins = []
            if done:
                record = env.record(table, ended=True)
                wins = zimo.replay(record)["wins"]
                kinds.add(wins[0]["from"] == wins[0]["seat"] if wins else None)
            payers = [-1] * 4
            for win in wins:
                own = win["from"] == win["seat"]
                assert endings.self_draw[table, win["seat"]] == own
                payers[win["seat"]] = -1 if own else win["from"]
            assert endings.winners[table].sum() == len(wins)
            assert endings.payer[table].tolist() == payers
            assert endings.drawn[table] == (done and not wins)
    assert kinds == {True, False, None}
    printed = cli("replay", "-", stdin=zimo._arguments.to_json(record))
    assert printed["scores"] == record["scores"]


def test_the_record_of_a_hand_in_progress_replays_to_its_decision():
    env = zimo.VectorEnv("xian:lower_jing=true", 1, random_actions=True)
    step, points = env.observe(), np.zeros(4)
    for _ in range(30):
        points += env.step(step.random_actions).rewards[0]
    record = env.record(0)
    replayed = zimo.replay(record)
    assert len(replayed["steps"]) == 30 and not replayed["complete"]
    assert replayed["scores"] == points.tolist()
    assert replayed["next"] == {
        "seat": step.seats[0],
        "legal": [zimo.ACTIONS[a] for a in np.flatnonzero(step.masks[0])],
    }
    with pytest.raises(ValueError, match="action 1: .* is illegal"):
        zimo.replay({**record, "actions": ["pass"]})


def test_numpy_numbers_are_numbers():
    env = zimo.VectorEnv("xian", np.int64(2), seed=np.uint8(1), critic=np.True_)
    bot = zimo.Agent("greedy")
    while not env.step(bot.act(env)).dones[0]:
        snapshot = env.snapshot(np.int64(0))
        twin = numpy_numbers(snapshot)
        assert bot.decide(twin) == bot.decide(snapshot)
        assert (zimo.encode([twin]) == zimo.encode([snapshot])).all()
    assert zimo.hint(twin) == zimo.hint(snapshot)
    env.reset_from_snapshot(np.int64(1), twin, seed=np.int64(3))
    record = env.record(np.int64(0), ended=np.True_)
    assert zimo.replay(numpy_numbers(record)) == zimo.replay(record)
    deal = {key: np.int64(record[key]) for key in ("dealer", "jing_roll")}
    env.reset_table(np.int64(0), record["wall"], **deal)
    rules = {"preset": "ningdu", "players": np.int64(3)}
    assert zimo.eval(bot, rules=rules, deals=np.int32(2))["hands"] == 6
    gym = zimo.gym.Env()
    assert (gym.reset(seed=np.int64(1))[0] == gym.reset(seed=1)[0]).all()
