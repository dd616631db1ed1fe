"""`zimo.nn.load`, which makes a module of any bot file."""

import collections
import copy
import pickle

import pytest
import torch
from tests.networks.models import MODELS, as_if_trained, residual_net
from tests.networks.positions import (
    RULES,
    assert_agree,
    in_pytorch,
    in_runtime,
    positions,
)
from torch import nn

import zimo
import zimo.nn


@pytest.fixture(params=[*MODELS, "choices"])
def network(request, path):
    if request.param == "choices":
        return zimo.nn.load("pretrained", RULES)
    module = as_if_trained(MODELS[request.param]())
    zimo.nn.save(module, path, rules=RULES)
    return zimo.nn.load(path)


def test_the_shipped_bot_decides_as_the_runtime_does():
    network = zimo.nn.load(f"models/{RULES}.zimo")
    assert network.rules == RULES
    wanted = in_runtime("pretrained")
    assert_agree(in_pytorch(network, network.observation), wanted)


def test_it_can_be_trained_copied_and_saved_again(network, tmp_path):
    _, _, masks, floats = positions(network.observation)
    before = copy.deepcopy(network)
    logits = network(floats).masked_fill(torch.from_numpy(~masks), -1e9)
    nn.functional.cross_entropy(
        logits, torch.tensor(masks.argmax(1))
    ).backward()
    torch.optim.Adam(network.parameters(), 1e-2).step()
    wanted = in_pytorch(network, network.observation)
    assert abs(wanted - in_pytorch(before, network.observation)).max() > 0.01

    first, second = tmp_path / "first.zimo", tmp_path / "second.zimo"
    zimo.nn.save(pickle.loads(pickle.dumps(network)), first)
    assert_agree(in_runtime(first), wanted)
    again = zimo.nn.load(first)
    assert (again.graph, again.any_options) == (
        before.graph,
        before.any_options,
    )
    zimo.nn.save(again, second, rules=RULES, observation=again.observation)
    assert first.read_bytes() == second.read_bytes()


def test_it_can_be_part_of_a_larger_module(network, tmp_path):
    larger, path = nn.Sequential(network, nn.LeakyReLU()), tmp_path / "l.zimo"
    zimo.nn.save(larger, path, rules=RULES, observation=network.observation)
    assert_agree(in_runtime(path), in_pytorch(larger, network.observation))


def test_eval_takes_its_rules_and_observation(path):
    zimo.nn.save(as_if_trained(residual_net()), path, rules=RULES)
    as_file = zimo.eval(path, "random", rules=RULES, deals=10)
    as_function = zimo.eval(zimo.nn.load(path).act, "random", deals=10)
    assert as_function["rules"] == RULES
    assert as_function["points_per_hand"] == as_file["points_per_hand"] != 0


def test_bytes_and_floats_give_the_same_logits(network):
    _, rows, _, floats = positions(network.observation)
    assert torch.equal(network(torch.from_numpy(rows)), network(floats))
    with pytest.raises(ValueError, match="zimo.nn.to_float"):
        network(floats[:, 1:])


def test_tensors_keep_their_names_unless_the_module_has_one(path):
    zimo.nn.save(zimo.nn.PolicyNetwork(RULES, hidden=7), path)
    assert len(zimo.nn.PolicyNetwork.load(path).hidden.bias) == 7
    layers = {"graph": nn.Flatten(), "save": nn.Linear(48 * 34, 125)}
    zimo.nn.save(nn.Sequential(collections.OrderedDict(layers)), path)
    loaded = zimo.nn.PolicyNetwork.load(path)
    assert set(loaded.state_dict()) == {"save_.weight", "save_.bias"}
    with pytest.raises(ValueError, match="needs the masks"):
        loaded.act(positions("tensor").rows)
