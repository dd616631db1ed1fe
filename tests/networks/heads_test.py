"""A user's own heads and critic, and the default network inside a module."""

import json
import runpy
import sys

import numpy as np
import pytest
import torch
from tests.networks.positions import (
    RULES,
    assert_agree,
    in_onnx,
    in_runtime,
    onnx_session,
    positions,
)
from torch import nn

import zimo
import zimo.nn

ACTIONS = len(zimo.actions(RULES))
SHORT = "tables: 16 rollout_steps: 32 probe_deals: 0 final_deals: 2"


class Heads(nn.Module):
    def __init__(self, **shapes):
        super().__init__()
        self.shapes = {"logits": (ACTIONS,), **shapes}
        self.trunk = nn.Linear(48 * 34, 8)
        self.layers = nn.ModuleDict(
            {
                name: nn.Linear(8, int(np.prod(shape)))
                for name, shape in self.shapes.items()
            }
        )

    def forward(self, floats):
        x = self.trunk(floats.flatten(1)).tanh()
        return {
            name: layer(x).view(len(x), *self.shapes[name])
            for name, layer in self.layers.items()
        }


class Critic(nn.Module):
    def __init__(self, outputs=1):
        super().__init__()
        self.layer = nn.Linear(48 * 34 + 217, outputs)

    def forward(self, floats, hidden):
        return self.layer(torch.cat([floats.flatten(1), hidden / 64], 1))


def run_example(name, out, monkeypatch, *flags):
    monkeypatch.setattr(
        sys, "argv", [name, f"--out={out}", "--deals=4", *flags]
    )
    runpy.run_path(f"python/examples/{name}")


@pytest.mark.parametrize("points", [(), (ACTIONS,)])
def test_heads_are_the_same_in_every_reader_and_change_no_move(points, path):
    module = Heads(tiles=(3, 34), points=points, waits=(3, 34))
    zimo.nn.save(module, path, rules=RULES)
    _, rows, masks, floats = positions()
    wanted = {name: x.detach() for name, x in module(floats).items()}
    logits = wanted.pop("logits").masked_fill(torch.from_numpy(~masks), -1e9)
    assert_agree(in_runtime(path), logits.softmax(1).numpy())
    assert_agree(in_onnx(path), logits.softmax(1).numpy())

    zimo.nn.save(zimo.nn.load(path), path)
    torch.testing.assert_close(zimo.nn.load(path).heads(floats), wanted)
    feed = {"observation": rows.reshape(len(rows), -1)}
    for name, head in wanted.items():
        [got] = onnx_session(path).run([f"{name}_head"], feed)
        assert_agree(got, head.reshape(len(rows), -1).numpy())


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ({"value": ()}, "'value', where it must give 'logits', and may add"),
        ({"waits": (4, 34)}, r"waits of shape \[\d+, 4, 34\], where"),
        ({"points": (2,)}, r"points of shape \[\d+, 2\], where"),
    ],
)
def test_a_head_that_the_trainer_cannot_supervise_is_refused(
    shapes, message, path
):
    with pytest.raises(ValueError, match=message):
        zimo.nn.save(Heads(**shapes), path, rules=RULES)


def test_the_examples_waits_beat_the_base_rate_on_fresh_hands(
    tmp_path, monkeypatch
):
    run_example(
        "own_heads.py", tmp_path, monkeypatch, "--rules=hefei", "--steps=600000"
    )
    network = zimo.nn.load(tmp_path / "last.zimo")
    assert (
        zimo.eval(tmp_path, "random", rules="hefei", deals=50)[
            "points_per_hand"
        ]
        > 0
    )

    # The truth comes by another road than the trainer's: the hidden inputs say
    # which discards would deal in.
    env = zimo.VectorEnv(
        "hefei", 256, observation="tensor", critic=True, seed=9
    )
    bot = zimo.Agent(f"{tmp_path}/last.zimo@sample", "hefei")
    winners = zimo.layout("critic")["claims"].start
    said, dealt_in = [], []
    for _ in range(150):
        step = env.step(bot.act(env))
        waits = network.heads(zimo.nn.to_float(step.observations))["waits"]
        chances = 1 - (-waits.detach()).sigmoid().prod(1).numpy()
        table, kind = step.masks[:, :34].nonzero()
        slot = step.masks.cumsum(1)[table, kind] - 1
        said.append(chances[table, kind])
        dealt_in.append(step.critic[table, winners + 5 * slot] > 0)
    said, dealt_in = np.concatenate(said), np.concatenate(dealt_in)

    def loss(chance):
        return -np.log(np.where(dealt_in, chance, 1 - chance)).mean()

    assert loss(said) < loss(dealt_in.mean())


def test_the_default_networks_example_learns_the_size_of_a_hand(
    tmp_path, monkeypatch, capsys
):
    run_example("extend_default.py", tmp_path, monkeypatch)
    start, last = (
        zimo.nn.load(tmp_path / f"{x}.zimo") for x in ("start", "last")
    )
    assert start.graph == last.graph
    assert not torch.equal(start.tiles.weight, last.tiles.weight)
    # It starts from 0, and a seat is dealt 13.
    assert 10 < float(capsys.readouterr().out.split()[-2]) < 16


class Wrapper(nn.Module):
    def __init__(self, change):
        super().__init__()
        self.inner = zimo.nn.PolicyNetwork(RULES)
        self.inner.standardize(positions("features").floats)
        self.change = change

    def forward(self, floats):
        return self.change(self.inner, floats)


def test_a_default_network_that_is_left_alone_keeps_its_own_graph(path):
    module = Wrapper(lambda inner, floats: {"logits": inner(floats)})
    zimo.nn.save(module, path, rules=RULES, observation="features")
    saved = zimo.nn.load(path).graph
    assert saved["nodes"] == module.inner.graph["nodes"]
    assert {*saved["frozen"]} == {*module.inner.graph["frozen"]}


@pytest.mark.parametrize(
    "change",
    [
        lambda inner, floats: 2 * inner(floats),
        lambda inner, floats: inner(floats).mul_(2),
    ],
)
def test_one_whose_logits_are_changed_is_saved_with_the_change(change, path):
    module = Wrapper(change)
    zimo.nn.save(module, path, rules=RULES, observation="features")
    floats = positions("features").floats
    torch.testing.assert_close(zimo.nn.load(path)(floats), module(floats))


def test_a_critic_trains_resumes_and_is_handed_on_without_its_file(tmp_path):
    critic, out = tmp_path / "critic.safetensors", tmp_path / "run"
    zimo.nn.save_critic(Critic(), critic, rules=RULES)
    zimo.train(RULES, critic=critic, steps=1024, out=out, overrides=SHORT)
    config = (out / "config.textproto").read_text()
    assert str(critic) in config and "critic_hidden" not in config
    critic.unlink()
    zimo.train(steps=2048, out=out, resume=True)
    zimo.train(init=out, steps=1024, out=tmp_path / "next", overrides=SHORT)
    newest = max((tmp_path / "next/checkpoints").iterdir())
    assert b"critic.layer.weight" in newest.read_bytes()
    assert b"critic.layer.weight" not in (out / "bot.zimo").read_bytes()


def test_a_critic_is_no_bot_and_a_bot_is_no_critic(tmp_path, path):
    critic = tmp_path / "critic.safetensors"
    zimo.nn.save_critic(Critic(ACTIONS), critic, rules=RULES)
    zimo.nn.save(Heads(), path, rules=RULES)
    with pytest.raises(ValueError, match="not a Zimo bot"):
        zimo.Agent(critic, RULES)
    for options, message in [
        ({"critic": path}, "not a critic file"),
        (
            {"critic": critic, "rules": "sichuan"},
            "these rules have 155 actions",
        ),
        (
            {"critic": critic, "overrides": "network.critic_hidden=8"},
            "no effect",
        ),
        ({"init": path, "overrides": "heads.waits=2"}, "has no such head"),
        ({"overrides": "heads.waits=2"}, "only a network from `init`"),
    ]:
        with pytest.raises(ValueError, match=message):
            zimo.train(**options, steps=1, out=tmp_path / "run")
    with pytest.raises(
        ValueError, match="a critic must give a tensor of shape"
    ):
        zimo.nn.save_critic(Critic(2), critic, rules=RULES)


def test_each_heads_loss_is_logged_and_falls(tmp_path, path):
    zimo.nn.save(
        Heads(points=(ACTIONS,), waits=(3, 34), tiles=(3, 34)),
        path,
        rules=RULES,
    )
    out = tmp_path / "run"
    zimo.train(
        init=path,
        teacher="greedy",
        steps=51200,
        out=out,
        overrides=[SHORT, "ppo.minibatch=64"],
    )
    lines = map(json.loads, (out / "metrics.jsonl").read_text().splitlines())
    first, *_, last = (line["heads"] for line in lines if "heads" in line)
    assert last["waits"] < first["waits"] / 2 and last["tiles"] < first["tiles"]
    assert last["points"] > 0 and last["waits_at_base_rate"] > 0
