import copy
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from policies import last_legal

import zimo
import zimo.gym

MODELS = Path(zimo.__file__).parent / "models"


@pytest.mark.parametrize("unit", ["deals", "matches"])
def test_eval_answers_as_the_command_does(cli, unit):
    result = zimo.eval(
        "greedy",
        zimo.Agent("random", "xian"),
        rules="xian",
        deals=3,
        matches=unit == "matches",
        seed=9,
    )
    command = "eval --rules xian --agent greedy --against random --seed 9"
    assert result == cli(*command.split(), f"--{unit}=3")


def test_a_number_of_matches_is_played_as_the_flag_plays_it(cli):
    wanted = cli(
        *["eval", "--agent", "greedy", "--against", "random", "--matches", "3"]
    )
    assert zimo.eval("greedy", "random", deals=10, matches=3) == wanted
    assert zimo.eval("greedy", "random", matches=np.int64(3)) == wanted
    assert zimo.eval("greedy", "random", deals=3, matches=np.True_) == wanted


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"matches": "3"}, TypeError),
        ({"matches": -3}, ValueError),
        ({"any_rules": "no"}, TypeError),
    ],
)
def test_what_is_true_only_by_accident_is_refused(arguments, error):
    with pytest.raises(error, match=f"{next(iter(arguments))} must be"):
        zimo.eval("greedy", deals=1, **arguments)


def test_a_function_gets_batches_and_any_threads_agree():
    batches = []

    def policy(observations, masks):
        batches.append((observations, masks))
        return last_legal(observations, masks)

    alone = zimo.eval(policy, "random", deals=300, observation="planes")
    assert alone["hands"] == 1200 and alone["agent"] == "policy"
    observations, masks = batches[0]
    assert observations.shape == (len(masks), 448) and len(masks) > 1000
    assert masks.dtype == bool and masks.any(axis=1).all()
    assert alone == zimo.eval(
        policy, "random", deals=300, observation="planes", threads=2
    )


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("policy", "error", "message"),
    [
        (lambda o, m: 1 / 0, ZeroDivisionError, "division"),
        (lambda o, m: m.argmin(axis=1), ValueError, "is illegal; legal: "),
        (lambda o, m: m.argmax(axis=1) + 256, ValueError, "out of range"),
        (lambda o, m: m.argmax(axis=1)[1:], ValueError, "must have shape"),
        (lambda o, m: np.zeros(len(m)), TypeError, "must be integers"),
    ],
)
def test_a_faulty_function_raises(policy, error, message, threads):
    with pytest.raises(error, match=message):
        zimo.eval(policy, "random", deals=600, threads=threads)


def test_a_signal_stops_a_long_eval():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            zimo.eval("greedy", deals=10**9)
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_an_agent_decides_alike_from_tables_and_snapshots():
    env = zimo.VectorEnv(["xian", "ningdu"], 4)
    greedy = zimo.Agent("greedy")
    for _ in range(30):
        actions = greedy.act(env)
        for table, action in enumerate(actions):
            answer = greedy.decide(env.snapshot(table))
            assert answer["action"] == zimo.ACTIONS[action]
        env.step(actions)
    request = {**env.snapshot(0), "id": "r1", "level": 2, "seed": 3}
    assert greedy.decide(request)["id"] == "r1"
    with pytest.raises(ValueError, match="level"):
        greedy.decide({**request, "level": 6})


def test_a_random_agent_varies_unless_seeded():
    env, agent = zimo.VectorEnv(tables=64), zimo.Agent("random")
    assert (agent.act(env) != agent.act(env)).any()
    assert (agent.act(env, seed=1) == agent.act(env, seed=1)).all()


def test_a_bad_agent_names_its_cause(tmp_path):
    with pytest.raises(ValueError, match="no agent or file named nobody"):
        zimo.Agent("nobody")
    (tmp_path / "bot.zimo").write_text("not a bot")
    with pytest.raises(ValueError, match="cannot load the bot"):
        zimo.Agent(tmp_path / "bot.zimo")


@pytest.mark.parametrize("name", ["{}/bot.zimo", "{}", "{}@3"])
def test_with_no_rules_a_bot_file_plays_its_own(name, tmp_path):
    shutil.copy(MODELS / "sichuan.zimo", tmp_path / "bot.zimo")
    name = name.format(tmp_path)
    snapshot = zimo.VectorEnv("sichuan", 1).snapshot(0)
    wanted = zimo.Agent(name, "sichuan").decide({**snapshot, "seed": 1})
    del snapshot["rules"]
    agent = zimo.Agent(name)
    for one in agent, copy.deepcopy(agent):
        assert one.decide({**snapshot, "seed": 1}) == wanted
    for sides in (name, "random"), ("random", name), (agent, "random"):
        assert zimo.eval(*sides, deals=1)["rules"] == "sichuan"
    assert zimo.gym.Env(against=name).action_space.n == 155
    with pytest.raises(ValueError, match="does not cover"):
        zimo.Agent(name, "ningdu")


@pytest.mark.parametrize("unset", [None, "", {}])
def test_empty_rules_in_a_snapshot_are_the_callers(unset):
    snapshot = zimo.VectorEnv("sichuan", 1).snapshot(0)
    empty, agent = {**snapshot, "rules": unset}, zimo.Agent("greedy", "sichuan")
    assert agent.decide(empty) == agent.decide(snapshot)
    assert zimo.hint(empty, rules="sichuan") == zimo.hint(snapshot)
    rows = zimo.encode([empty, snapshot], rules="sichuan")
    assert (rows[0] == rows[1]).all()
