import concurrent.futures
import copy
import json
import multiprocessing
import pickle
import shutil
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from policies import by_observation

import zimo
import zimo.aec
import zimo.gym

MODELS = Path(zimo.__file__).parent / "models"


def play_vector(env, steps=150):
    step, seen = env._step, []
    for _ in range(steps):
        seen.append([a.tobytes() for a in (*step, *env.endings())])
        env.step(step.random_actions)
    return seen, env.record(0), env.reset().observations.tobytes()


def play_gym(env, steps=80):
    seen = []
    for _ in range(steps):
        # Action 0 is mostly illegal, so the table's own randomness shows too.
        observation, reward, ended, _, _ = env.step(0)
        seen.append((observation.tobytes(), reward, env.unwrapped.record()))
        if ended:
            env.reset()
    return seen


def play_gym_vector(envs, steps=60):
    actions = np.zeros(envs.num_envs, int)
    return [[a.tobytes() for a in envs.step(actions)[:3]] for _ in range(steps)]


def play_aec(env, steps=200):
    seen = []
    for _ in range(steps):
        if not env.agents:
            env.reset()
        view, reward, ended, _, _ = env.last()
        seen.append(
            (env.agent_selection, view["observation"].tobytes(), reward)
        )
        env.step(None if ended else view["action_mask"].argmax())
    return seen


def play_agent(agent):
    env = zimo.VectorEnv("xian", 8, random_actions=True)
    seen = []
    for _ in range(10):
        seen.append((agent.act(env).tolist(), agent.decide(env.snapshot(0))))
        env.step(seen[-1][0])
    return repr(agent), seen


def play_clone(state):
    env = zimo.VectorEnv("xian", 1, seed=99, random_actions=True)
    env.restore(0, state)
    env.observe()
    return state.hand_number, play_vector(env)


def vector():
    rooms = ["xian:lower_jing=true", "ningdu:players=3", "hefei"]
    env = zimo.VectorEnv(
        rooms,
        12,
        observation="tensor",
        seed=2**63,
        threads=2,
        first_table=6,
        critic=True,
        random_actions=True,
    )
    step = env.observe()
    env.reset_table(4, "123456789m123456789p123456789sESWNCFP" * 4, dealer=2)
    for _ in range(20):
        env.step(env.observe().random_actions)
    env.reset_from_snapshot(3, env.snapshot(9), seed=5)
    env.observe()
    while not step.dones.any():
        env.step(step.random_actions)
    return env


def gym():
    against = ["random", by_observation, "pretrained@2"]
    env = gymnasium.make("Zimo-v0", rules="xian", against=against)
    env.reset(seed=1)
    play_gym(env, 30)
    return env


def gym_vector():
    envs = gymnasium.make_vec(
        "Zimo-v0", 5, against="random", autoreset_mode="NextStep"
    )
    envs.reset(seed=1)
    while not envs.step(np.zeros(5, int))[2].any():
        pass
    return envs


def aec():
    env = zimo.aec.Env("xian", dealing="matches")
    env.reset(seed=1)
    play_aec(env, 130)
    return env


def used_agent(name):
    agent = zimo.Agent(name, "xian")
    play_agent(agent)
    return agent


def clone():
    env = zimo.VectorEnv("xian", 2, random_actions=True)
    for _ in range(150):
        env.step(env.observe().random_actions)
    return copy.copy(env.clone(1))


CASES = {
    "vector": (vector, play_vector),
    "gym": (gym, play_gym),
    "gym vector": (gym_vector, play_gym_vector),
    "aec": (aec, play_aec),
    "random": (lambda: used_agent("random"), play_agent),
    "bot": (lambda: used_agent(f"{MODELS}/xian.zimo@3"), play_agent),
    "function": (lambda: used_agent(by_observation), play_agent),
    "program": (lambda: used_agent("exec:zimo serve"), play_agent),
    "clone": (clone, play_clone),
}


@pytest.fixture(scope="module")
def another_process():
    context = multiprocessing.get_context("spawn")
    with concurrent.futures.ProcessPoolExecutor(1, context) as pool:
        yield pool


@pytest.mark.parametrize("case", CASES)
def test_copies_play_on_as_the_original_does(case, another_process):
    make, play = CASES[case]
    original = make()
    copies = [copy.deepcopy(original), pickle.loads(pickle.dumps(original))]
    elsewhere = another_process.submit(play, original).result()
    wanted = play(original)
    assert elsewhere == wanted
    for one in copies:
        assert play(one) == wanted


def test_a_clone_fits_copies_of_its_environment():
    env = vector()
    state, twin = env.clone(0), copy.deepcopy(env)
    env.restore(1, state)
    twin.restore(1, state)
    for one in env, twin:
        one.restore(2, pickle.loads(pickle.dumps(state)))
        one.observe()
    assert play_vector(twin) == play_vector(env)
    with pytest.raises(ValueError, match="does not play its rules"):
        zimo.VectorEnv("hefei", 1).restore(0, copy.deepcopy(state))


def test_an_environment_copies_before_its_first_reset():
    for env in zimo.gym.Env(), zimo.aec.Env():
        twin = copy.deepcopy(env)
        env.reset(seed=3)
        twin.reset(seed=3)
        assert twin.record() == env.record()


def test_a_pickled_bot_outlives_its_file(tmp_path):
    shutil.copy(MODELS / "xian.zimo", tmp_path / "bot.zimo")
    agent = zimo.Agent(tmp_path, "xian")
    stored = pickle.dumps(agent)
    (tmp_path / "bot.zimo").unlink()
    assert play_agent(pickle.loads(stored)) == play_agent(agent)


class Counted(zimo.VectorEnv):
    episodes = 0


def test_a_subclass_keeps_its_attributes():
    env = Counted(tables=1)
    env.episodes = 7
    assert copy.deepcopy(env).episodes == 7


@pytest.mark.parametrize("make", [vector, clone, lambda: zimo.Agent("greedy")])
def test_a_damaged_or_newer_pickle_is_refused(make):
    original = make()
    state, stored = original.__getstate__(), pickle.dumps(original)
    middle = stored.index(state["sealed"]) + len(state["sealed"]) // 2
    damaged = bytearray(stored)
    damaged[middle] ^= 1
    with pytest.raises(ValueError, match="cannot load the pickled .* damaged"):
        pickle.loads(damaged)
    blank = object.__new__(type(original))
    with pytest.raises(ValueError, match="version 3, which needs a newer"):
        blank.__setstate__({**state, "format_version": 3})


def test_a_pickle_that_lost_a_table_is_refused():
    state = zimo.VectorEnv(tables=2).__getstate__()
    text, _, arrays = zlib.decompress(state["sealed"]).partition(b"\n")
    fields = json.loads(text)
    fields["tables"].pop()
    state["sealed"] = zlib.compress(
        json.dumps(fields).encode() + b"\n" + arrays
    )
    with pytest.raises(ValueError, match="does not hold 2 whole tables"):
        object.__new__(zimo.VectorEnv).__setstate__(state)


def test_without_history_there_is_no_copy():
    env = zimo.VectorEnv(tables=1, history=False)
    env.restore(0, env.clone(0))
    with pytest.raises(ValueError, match="keeps no history"):
        copy.deepcopy(env)
