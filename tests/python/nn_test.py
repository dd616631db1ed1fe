import runpy
import sys

import numpy as np
import pytest
import torch

import zimo
from zimo.nn import PolicyNetwork


def tables(rules="xian"):
    env = zimo.VectorEnv(rules, 64, observation="features")
    greedy = zimo.Agent("greedy", rules)
    for _ in range(40):
        env.step(greedy.act(env))
    return env, torch.from_numpy(env.observe().observations)


def test_torch_shares_the_arrays_and_gives_actions():
    env = zimo.VectorEnv(tables=8)
    step = env.observe()
    masks = torch.from_dlpack(step.masks)
    assert masks.data_ptr() == step.masks.ctypes.data
    before = masks.clone()
    env.step(masks.int().argmax(dim=1))
    assert not torch.equal(masks, before)


def test_a_saved_network_plays_as_the_module_does(tmp_path):
    torch.manual_seed(0)
    env, observations = tables()
    network = PolicyNetwork("xian", summary=24, joined=40, hidden=17)
    network.standardize(observations)
    network.save(tmp_path / "bot.zimo")
    bot = zimo.Agent(tmp_path / "bot.zimo", "xian")
    probabilities = network(observations).softmax(dim=1).detach().numpy()
    assert ((probabilities > 0) == env.observe().masks).all()
    for table in range(len(env)):
        for ranked in bot.decide(env.snapshot(table))["ranked"]:
            ours = probabilities[table, zimo.ACTIONS.index(ranked["action"])]
            assert ours == pytest.approx(ranked["probability"], abs=1e-4)


def test_loading_and_saving_keeps_everything(tmp_path):
    network = PolicyNetwork("ningdu:raised=true", any_options=["players"])
    network.standardize(tables("ningdu")[1])
    network.save(tmp_path / "first.zimo")
    PolicyNetwork.load(tmp_path / "first.zimo").save(tmp_path / "second.zimo")
    first, second = (path.read_bytes() for path in tmp_path.iterdir())
    assert first == second
    zimo.Agent(tmp_path / "second.zimo", "ningdu:raised=true,players=3")
    with pytest.raises(ValueError, match="does not cover"):
        zimo.Agent(tmp_path / "second.zimo", "ningdu")


def test_a_bot_that_covers_ningdu_plays_that_by_default(tmp_path):
    path = tmp_path / "bot.zimo"
    PolicyNetwork("ningdu:players=3", any_options=["players"]).save(path)
    assert zimo.eval(zimo.Agent(path), deals=1)["rules"] == "ningdu"
    PolicyNetwork("ningdu:players=3").save(path)
    assert zimo.eval(path, deals=1)["rules"] == "ningdu:players=3"


def test_stored_modules_and_their_weights_still_load():
    stored = torch.load("tests/compatibility/modules_1.pt", weights_only=False)
    networks = [stored["new"], stored["loaded"]]
    for weights in stored["weights"]:
        networks.append(PolicyNetwork(summary=2, joined=3, hidden=4))
        networks[-1].load_state_dict(weights)
    for network in networks:
        assert type(network) is PolicyNetwork
        assert torch.allclose(
            network(stored["rows"]), stored["logits"], atol=1e-5
        )


def test_a_broken_network_does_not_replace_a_good_file(tmp_path):
    network, path = PolicyNetwork(), tmp_path / "bot.zimo"
    network.save(path)
    good = path.read_bytes()
    network.mix.bias.data[0] = np.nan
    with pytest.raises(
        ValueError, match="'mix.bias' holds a huge or non-finite"
    ):
        network.save(path)
    assert path.read_bytes() == good


def test_entropy_has_finite_gradients_and_planes_are_refused():
    network = PolicyNetwork("xian")
    logs = network(tables()[1]).log_softmax(dim=1)
    (logs.exp() * logs).sum().backward()
    for parameter in network.parameters():
        assert parameter.grad.isfinite().all() and parameter.grad.any()
    with pytest.raises(ValueError, match="observation='features'"):
        network(torch.zeros(4, 448))


def test_the_example_trains_a_bot_that_the_arena_takes_both_ways(
    tmp_path, monkeypatch
):
    torch.set_num_threads(1)
    path = tmp_path / "bot.zimo"
    arguments = ["--updates=100", "--deals=5", f"--out={path}"]
    monkeypatch.setattr(sys, "argv", ["own_loop.py", *arguments])
    runpy.run_path("python/examples/own_loop.py")
    as_file = zimo.eval(path, "random", deals=100)
    assert as_file["points_per_hand"] > 3 * as_file["ci95"]
    as_function = zimo.eval(PolicyNetwork.load(path).act, "random", deals=100)
    # Rounding may settle a near-tie differently.
    assert as_function["points_per_hand"] == pytest.approx(
        as_file["points_per_hand"], abs=as_file["ci95"] / 2
    )
