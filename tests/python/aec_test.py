import numpy as np
import pytest

import zimo
import zimo.aec


@pytest.mark.parametrize("observation", ["planes", "features"])
@pytest.mark.parametrize("rules", ["ningdu:players=3", "xian", "hefei"])
def test_plays_the_hand_that_the_vector_env_plays(rules, observation):
    greedy, paid = zimo.Agent("greedy", rules), False
    env = zimo.aec.Env(rules, observation=observation)
    for seed in range(5):
        env.reset(seed=seed)
        table = zimo.VectorEnv(
            rules, 1, observation=observation, seed=seed, dealing="sampled"
        )
        step, expected = table.observe(), np.zeros(4)
        totals, retired = dict.fromkeys(env.agents, 0), []
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, _ = env.last()
            totals[agent] += reward
            assert seen in env.observation_space(agent)
            assert terminated == step.dones[0] and not truncated
            if terminated:
                assert not seen["action_mask"].any()
                retired.append(agent)
                env.step(None)
                continue
            assert agent == f"seat_{step.seats[0]}"
            assert (seen["observation"] == step.observations[0]).all()
            assert (seen["action_mask"] == step.masks[0]).all()
            action = greedy.act(table)
            env.step(action[0])
            expected += table.step(action).rewards[0]
        assert retired == env.possible_agents and env.num_agents == 0
        assert list(totals.values()) == list(expected[: len(totals)])
        paid |= expected.any()
    assert paid


def test_a_waiting_seat_sees_its_own_hand_and_no_actions():
    env = zimo.aec.Env(dealing="fixed", observation="features")
    env.reset(seed=0)
    critic = zimo.VectorEnv(tables=1, dealing="fixed", critic=True).observe()
    hands = critic.critic[0, zimo.layout("critic")["hands"]].reshape(3, 34)
    for agent, hand in zip(env.agents[1:], hands, strict=True):
        seen = env.observe(agent)
        assert (
            seen["observation"][zimo.layout("planes")["hand"]] == hand
        ).all()
        assert not seen["action_mask"].any()


def test_misuse_raises_and_loses_nothing():
    env = zimo.aec.Env()
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(seed=0)
    before = env.last()[0]
    with pytest.raises(ValueError, match="is illegal"):
        env.step(before["action_mask"].argmin())
    with pytest.raises(ValueError, match="must act"):
        env.step(None)
    assert (env.last()[0]["observation"] == before["observation"]).all()


def test_renders_as_text_or_for_a_person(capsys):
    shown = {}
    for mode in zimo.aec.Env.metadata["render_modes"]:
        env = zimo.aec.Env(render_mode=mode)
        env.reset(seed=1)
        shown[mode] = env.render()
    assert shown["human"] is None
    assert capsys.readouterr().out == shown["ansi"] + "\n"
