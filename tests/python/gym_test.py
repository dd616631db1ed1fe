import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import zimo
import zimo.gym

pytestmark = pytest.mark.filterwarnings("error")

MODES = [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP]


def last_legal(mask):
    return 124 - mask[..., ::-1].argmax(axis=-1)


@pytest.mark.parametrize("observation", ["planes", "features"])
@pytest.mark.parametrize("rules", ["ningdu:players=3", "xian", "hefei"])
def test_passes_gymnasiums_checker(rules, observation):
    env = gymnasium.make("Zimo-v0", rules=rules, observation=observation)
    check_env(env.unwrapped)


@pytest.mark.parametrize("mode", MODES)
def test_the_vector_env_behaves_as_gymnasiums_own(mode):
    """Gymnasium has no checker for vectors, so SyncVectorEnv is the model."""
    ours = gymnasium.make_vec(
        "Zimo-v0", 3, rules="xian", threads=2, autoreset_mode=mode
    )
    model = gymnasium.vector.SyncVectorEnv(
        [lambda: zimo.gym.Env("xian")], autoreset_mode=mode
    )
    assert isinstance(ours, zimo.gym.VectorEnv)
    assert ours.metadata["autoreset_mode"] == mode
    _, info = ours.reset(seed=5)
    model.reset(seed=5)
    hands = 0
    for _ in range(200):
        actions = last_legal(info["action_mask"])
        *arrays, info = ours.step(actions)
        *expected, expected_info = model.step(actions[:1])
        assert arrays[0] in ours.observation_space
        for array, one in zip(arrays, expected, strict=True):
            np.testing.assert_array_equal(array[0], one[0])
        for key in expected_info.keys() - {"final_info"}:
            np.testing.assert_array_equal(info[key][0], expected_info[key][0])
        hands += arrays[2][0]
    assert hands >= 3


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.FlattenObservation,
        wrappers.NormalizeObservation,
        wrappers.NormalizeReward,
        lambda envs: wrappers.DtypeObservation(envs, np.float32),
        lambda envs: wrappers.ReshapeObservation(envs, (14, 32)),
        lambda envs: wrappers.TransformObservation(envs, lambda x: x // 2),
    ],
)
def test_gymnasiums_vector_wrappers_take_the_default(wrap):
    envs = wrap(gymnasium.make_vec("Zimo-v0", 4))
    _, info = envs.reset(seed=0)
    hands = 0
    for _ in range(60):
        seen, _, ended, _, info = envs.step(last_legal(info["action_mask"]))
        assert seen.shape == envs.observation_space.shape
        # Even a finished table leaves a policy something to choose.
        assert info["action_mask"].any(axis=1).all()
        assert not info["illegal"].any()
        hands += ended.sum()
    assert hands >= 4


def test_gymnasiums_episode_statistics_count_every_step():
    envs = gymnasium.make_vec("Zimo-v0", 1, rules="xian")
    envs = wrappers.RecordEpisodeStatistics(envs)
    _, info = envs.reset(seed=0)
    alone = zimo.gym.Env("xian")
    for hand in range(10):
        _, seen = alone.reset(seed=None if hand else 0)
        rewards, over = [], False
        while not over:
            _, reward, over, _, seen = alone.step(
                last_legal(seen["action_mask"])
            )
            rewards.append(reward)
        while len(envs.return_queue) <= hand:
            *_, info = envs.step(last_legal(info["action_mask"]))
        assert envs.return_queue[hand] == sum(rewards)
        assert envs.length_queue[hand] == len(rewards)


def test_stable_baselines_can_ask_for_pictures_and_then_do_without():
    """It asks for "rgb_array", and tries again only after a TypeError."""
    with pytest.warns(UserWarning), pytest.raises(TypeError, match="'ansi'"):
        gymnasium.make("Zimo-v0", render_mode="rgb_array")


def test_everything_in_info_has_the_dtype_that_torchrl_reads():
    env = gymnasium.make("Zimo-v0")
    _, first = env.reset(seed=0)
    *_, second = env.step(last_legal(first["action_mask"]))
    for info in first, second:
        dtypes = {key: value.dtype for key, value in info.items()}
        assert dtypes == {"action_mask": np.int8, "illegal": np.bool_}


@pytest.mark.parametrize("make", [zimo.gym.Env, lambda: zimo.gym.VectorEnv(2)])
def test_walls_follow_np_random_and_any_seed(make):
    def first_hand(env, generator_seed=None, seed=None):
        if generator_seed is not None:
            env.np_random = np.random.default_rng(generator_seed)
        return env.reset(seed=seed)[0].tobytes()

    used = make()
    used.reset(seed=9)
    assert first_hand(make(), 1) == first_hand(used, 1) != first_hand(used, 2)
    long = first_hand(make(), seed=2**127)
    assert long == first_hand(used, seed=2**127)
    assert long != first_hand(used, seed=2**126)


@pytest.mark.parametrize("rules", ["ningdu", "xian"])
def test_an_episode_pays_what_the_same_hand_pays_in_self_play(rules):
    greedy, paid = zimo.Agent("greedy", rules), []
    for seed in range(20):
        env = zimo.gym.Env(rules, greedy, on_illegal="raise")
        seen, _ = env.reset(seed=seed)
        table = zimo.VectorEnv(rules, 1, seed=seed, dealing="sampled")
        step, total, expected = table.observe(), 0, 0
        while not step.dones[0]:
            action = greedy.act(table)
            if step.seats[0] == 0:
                np.testing.assert_array_equal(seen, step.observations[0])
                seen, reward, terminated, _, _ = env.step(action[0])
                total += reward
            expected += table.step(action).rewards[0, 0]
        assert terminated and total == expected
        paid.append(total)
    assert min(paid) < 0 < max(paid)


def test_each_opponent_takes_its_own_seat():
    def points(against):
        envs = zimo.gym.VectorEnv(32, against=against)
        envs.reset(seed=1)
        return [
            envs.step(last_legal(envs.action_masks()))[1].tolist()
            for _ in range(40)
        ]

    assert points("greedy") == points(["greedy"] * 3)
    assert points(["random", "greedy", "greedy"]) != points(
        ["greedy", "greedy", "random"]
    )
    with pytest.raises(ValueError, match="need 2 opponents, not 3"):
        zimo.gym.Env("ningdu:players=3", ["greedy"] * 3)


def test_an_illegal_action_ends_the_episode_and_plays_nothing():
    env = zimo.gym.Env(illegal_reward=-7)
    seen, info = env.reset(seed=0)
    record = env.record()
    after, reward, *ended, info = env.step(info["action_mask"].argmin())
    assert (reward, ended, info["illegal"]) == (-7, [True, False], True)
    assert (after == seen).all() and env.record() == record
    with pytest.raises(ResetNeeded):
        env.step(0)
    _, info = env.reset()
    assert not env.step(last_legal(info["action_mask"]))[4]["illegal"]


@pytest.mark.parametrize("rules", ["ningdu", "xian:base_points=100", "sichuan"])
def test_an_illegal_action_pays_less_than_playing_badly(rules):
    envs = zimo.gym.VectorEnv(32, rules)
    _, info = envs.reset(seed=0)
    forfeits = envs.step(info["action_mask"].argmin(axis=1))[1]
    envs = wrappers.RecordEpisodeStatistics(envs)
    _, info = envs.reset(seed=0)
    for _ in range(60):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
    assert forfeits.max() < np.quantile(envs.return_queue, 0.1) < 0


@pytest.mark.parametrize("mode", MODES)
def test_an_illegal_action_ends_only_its_own_table(mode):
    envs, twin = (
        zimo.gym.VectorEnv(2, illegal_reward=-7, autoreset_mode=mode)
        for _ in range(2)
    )
    _, info = envs.reset(seed=0)
    twin.reset(seed=0)
    wall = envs.record(0)["wall"]
    actions = last_legal(info["action_mask"])
    wanted = twin.step(actions)[0]
    actions[0] = info["action_mask"][0].argmin()
    seen, rewards, ended, _, info = envs.step(actions)
    assert ended.tolist() == info["illegal"].tolist() == [True, False]
    assert rewards[0] == -7 and (seen[1] == wanted[1]).all()

    envs = copy.deepcopy(envs)
    _, rewards, ended, _, info = envs.step(last_legal(info["action_mask"]))
    assert not (ended[0] or rewards[0] or info["illegal"][0])
    assert envs.record(0)["wall"] != wall


def test_an_illegal_action_can_raise_or_be_replaced():
    lenient = zimo.gym.Env(on_illegal="random")
    strict = zimo.gym.Env(on_illegal="raise")
    lenient.reset(seed=0)
    _, info = strict.reset(seed=0)
    illegal = info["action_mask"].argmin()
    _, _, ended, _, replaced = lenient.step(illegal)
    assert replaced["illegal"] and not ended
    with pytest.raises(ValueError, match="is illegal; legal: "):
        strict.step(illegal)
    assert not strict.step(info["action_mask"].argmax())[4]["illegal"]
    with pytest.raises(ValueError, match="needs on_illegal='terminate'"):
        zimo.gym.Env(on_illegal="raise", illegal_reward=-1)


@pytest.mark.parametrize("number", [-1, 125])
def test_a_number_that_is_no_action_raises(number):
    env, envs = zimo.gym.Env(), zimo.gym.VectorEnv(1)
    env.reset(seed=0)
    envs.reset(seed=0)
    with pytest.raises(ValueError, match="from 0 to 124"):
        env.step(number)
    with pytest.raises(ValueError, match="out of range"):
        envs.step([number])


@pytest.mark.parametrize("forgive", [False, True])
def test_a_pickle_from_before_forfeits_keeps_its_meaning(forgive):
    env = zimo.gym.Env()
    _, info = env.reset(seed=0)
    state = env._tables.__getstate__()
    for name in ("_on_illegal", "_illegal_reward", "_forfeited"):
        del state["attributes"][name]
    state["attributes"]["_forgive"] = forgive
    env._tables = object.__new__(type(env._tables))
    env._tables.__setstate__(state)
    if forgive:
        assert not env.step(info["action_mask"].argmin())[2]
    else:
        with pytest.raises(ValueError, match="is illegal"):
            env.step(info["action_mask"].argmin())


def test_needs_a_reset_before_and_after_a_hand():
    env = zimo.gym.Env(render_mode="ansi")
    with pytest.raises(ResetNeeded):
        env.step(0)
    first, _ = env.reset(seed=0)
    assert "seat 0 holds" in env.render()
    while not env.step(last_legal(env.action_masks()))[2]:
        pass
    with pytest.raises(ResetNeeded):
        env.step(0)
    assert (env.reset()[0] != first).any()
