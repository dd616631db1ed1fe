"""What `zimo.nn.save` refuses, and what it leaves as it was."""

import copy
import json

import numpy as np
import pytest
import safetensors
import torch
from tests.networks.models import (
    ACTIONS,
    CHANNELS,
    KINDS,
    Around,
    as_if_trained,
    residual_net,
    trained_briefly,
)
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
from zimo.nn._lowering import LOWERINGS


def small_net(actions=ACTIONS):
    return nn.Sequential(nn.Flatten(), nn.Linear(CHANNELS * KINDS, actions))


def assert_refused(module, path, message, **options):
    path.write_bytes(b"the last good bot")
    with pytest.raises(ValueError, match=message):
        zimo.nn.save(module, path, rules=RULES, **options)
    assert path.read_bytes() == b"the last good bot"
    assert [*path.parent.iterdir()] == [path]


def test_to_float_scales_tensor_and_keeps_the_other_observations():
    rows = positions().rows.reshape(-1, CHANNELS * KINDS)
    floats = zimo.nn.to_float(rows, "tensor")
    assert floats.dtype == torch.float32
    assert floats.shape == (len(rows), CHANNELS, KINDS)
    assert 1 <= floats.max() <= 4 < rows.max()
    assert ((floats.flatten(1) > 0) == torch.from_numpy(rows > 0)).all()
    frozen = np.frombuffer(rows.tobytes(), np.uint8).reshape(rows.shape)
    for same in (frozen, torch.from_numpy(rows), rows.reshape(floats.shape)):
        assert torch.equal(zimo.nn.to_float(same, "tensor"), floats)
    assert torch.equal(zimo.nn.to_float(rows[::-1], "tensor"), floats.flip(0))
    assert (
        positions("planes").floats.numpy() == positions("planes").rows
    ).all()


def test_to_float_refuses_other_rows():
    with pytest.raises(ValueError, match="1632 bytes each.*448"):
        zimo.nn.to_float(positions("planes").rows, "tensor")
    with pytest.raises(TypeError, match="not torch.float32"):
        zimo.nn.to_float(positions().floats, "tensor")
    with pytest.raises(ValueError, match="unknown observation"):
        zimo.nn.to_float(positions().rows, "pixels")


def test_the_module_is_saved_as_in_eval_mode_and_left_as_it_was(path):
    module = as_if_trained(residual_net()).train()
    module[1].eval()
    modes = [part.training for part in module.modules()]
    state = copy.deepcopy(module.state_dict())
    random_state = torch.get_rng_state()
    zimo.nn.save(module, path, rules=RULES, observation="tensor")
    assert [part.training for part in module.modules()] == modes
    torch.testing.assert_close(module.state_dict(), state, rtol=0, atol=0)
    assert torch.equal(torch.get_rng_state(), random_state)
    assert all(weight.grad is None for weight in module.parameters())
    assert torch.backends.mha.get_fastpath_enabled()
    assert_agree(in_runtime(path), in_pytorch(module.eval()))


@pytest.mark.parametrize("dtype", [torch.float64, torch.bfloat16])
def test_other_floats_are_saved_as_float32(dtype, path):
    module = small_net().to(dtype)
    zimo.nn.save(module, path, rules=RULES)
    assert module[1].weight.dtype == dtype
    assert_agree(in_runtime(path), in_pytorch(module.float()))


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_it_saves_with_gradients_off(mode, path):
    module = as_if_trained(residual_net())
    with mode():
        zimo.nn.save(module, path, rules=RULES)
        assert not torch.is_grad_enabled()
    assert_agree(in_runtime(path), in_pytorch(module))
    with mode():
        zimo.nn.save(small_net(), path, rules=RULES)
    assert zimo.nn.load(path).graph["frozen"] == []


@pytest.mark.parametrize("wrap", [torch.compile, nn.DataParallel])
def test_it_looks_inside_wrappers(wrap, path):
    zimo.nn.save(wrap(small_net()), path, rules=RULES)
    assert set(zimo.nn.load(path).tensors()) == {"1.weight", "1.bias"}


def test_the_file_holds_the_rooms_and_the_note(path):
    zimo.nn.save(
        small_net(), path, any_options=["players"], training={"by": "PPO"}
    )
    zimo.Agent(path, "ningdu:players=3")
    with pytest.raises(ValueError, match="does not cover"):
        zimo.Agent(path, "xian")
    with safetensors.safe_open(path, "numpy") as file:
        assert json.loads(file.metadata()["training"]) == {"by": "PPO"}


def test_a_frozen_parameter_stays_frozen_unless_all_are(path):
    module = small_net()
    module[1].bias.requires_grad = False
    zimo.nn.save(module, path)
    assert zimo.nn.load(path).graph["frozen"] == ["1.bias"]
    zimo.nn.save(module.requires_grad_(False), path)
    assert zimo.nn.load(path).graph["frozen"] == []
    assert not any(weight.requires_grad for weight in module.parameters())


def test_a_layer_that_gets_no_gradient_is_frozen(path):
    def body(x, target):
        with torch.no_grad():
            fixed = target(x)
        return x + fixed

    zimo.nn.save(as_if_trained(Around(body, nn.Linear(12, 12))), path, RULES)
    assert {"part0.weight", "part0.bias"} < {
        *zimo.nn.load(path).graph["frozen"]
    }


class Reversed(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        return x.clone()

    @staticmethod
    def backward(context, gradient):
        return -gradient


def hooked(x):
    if x.requires_grad:
        x.register_hook(lambda gradient: gradient / 2)
    return x


def clipped_in_place(x):
    x = x * 1
    with torch.no_grad():
        x.clamp_(-1, 1)
    return x


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ([Reversed.apply], "gradients differ for stem.bias and 1 more"),
        ([hooked], "gradients differ for stem"),
        ([clipped_in_place], "gradients differ for stem"),
        (
            [
                lambda x, table: table(x.relu().long()),
                nn.Embedding(9, 2, scale_grad_by_freq=True),
            ],
            "gradients differ for part0.weight",
        ),
        (
            [lambda x, angle: x * angle.sin(), nn.Parameter(torch.ones(12))],
            "no operation for sin",
        ),
        ([lambda x: x.sigmoid().mul_(2)], "backward pass fails"),
        (
            [lambda x: x + (x * (x > 0)).log().exp().detach()],
            "gradient for stem.* is not finite",
        ),
    ],
)
def test_other_gradients_are_refused_unless_it_only_plays(case, message, path):
    module = as_if_trained(Around(*case))
    assert_refused(module, path, f"(?s){message}.*trainable=False")
    zimo.nn.save(module, path, rules=RULES, trainable=False)
    assert_agree(in_runtime(path), in_pytorch(module))
    assert not [*zimo.nn.load(path).parameters()]


def test_a_spread_of_zero_trains_in_the_trainer_too(path):
    class Spread(nn.Module):
        def __init__(self):
            super().__init__()
            self.mix = nn.Conv1d(4, 8, 1, bias=False)
            self.out = nn.Linear(KINDS, ACTIONS)

        def forward(self, x):
            return self.out(self.mix(x[:, :4]).std(1))

    module = Spread()
    zimo.nn.save(module, path, rules=RULES)
    after = zimo.nn.load(trained_briefly(path)).tensors()["mix.weight"]
    assert after.isfinite().all() and (after != module.mix.weight).any()


def test_what_the_logits_do_not_need_is_left_out(path):
    class WithValue(nn.Module):
        def __init__(self):
            super().__init__()
            self.observation_scale = nn.Parameter(torch.tensor(2.0))
            self.policy, self.value = small_net(), small_net(1)

        def forward(self, x):
            x *= self.observation_scale
            self.value(x.sort().values)
            return self.policy(x).squeeze()

    module = WithValue()
    zimo.nn.save(module, path, rules=RULES)
    assert not any("value" in name for name in zimo.nn.load(path).tensors())
    assert_agree(in_runtime(path), in_pytorch(module))


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ([lambda x: x.sort(2).values], r"no operation for sort \(aten.sort"),
        ([lambda x: x.cumsum(2)], "no operation for cumsum"),
        ([torch.sin], "no operation for sin"),
        ([lambda x: x.long() & 1], "bitwise_and.* on integers"),
        (
            [lambda x, up: up(x), nn.ConvTranspose1d(8, 2, 3)],
            "conv_transpose1d .*in part0, a ConvTranspose1d.* transposed",
        ),
        (
            [lambda x: nn.functional.max_pool1d(x, 2, return_indices=True)[1]],
            "max_pool.* beyond its first 1 result",
        ),
        ([lambda x: x if x.abs().sum() > 0 else -x], "cannot trace the module"),
        ([nn.functional.dropout], "other logits at each call"),
        ([lambda x: x - x.mean(0)], "mixes rows of the batch at mean"),
        ([lambda x: x.softmax(0)], "mixes rows of the batch at softmax"),
        ([lambda x: x.roll(1, 0)], "mixes rows of the batch"),
        ([lambda x: x / len(x)], "mixes rows of the batch"),
        (
            [lambda x, n: n(x), nn.BatchNorm1d(8, track_running_stats=False)],
            "mixes rows of the batch at batch_norm .*in part0",
        ),
        (
            # Without batch_first, the rows are taken for a sequence.
            [
                lambda x, attend: attend(x, x, x)[0],
                nn.MultiheadAttention(12, 2),
            ],
            "mixes rows of the batch .*a MultiheadAttention",
        ),
        ([torch.log], "NaN for a legal action"),
    ],
)
def test_what_a_bot_cannot_do_is_refused_by_name(case, message, path):
    module = as_if_trained(Around(*case)).train()
    assert_refused(module, path, message)
    assert module.training


def test_wrong_logits_are_refused(path):
    assert_refused(small_net(34), path, rf"34\], where .*, {ACTIONS}\]")
    assert_refused(small_net(), path, "fails on floats", observation="planes")
    module = small_net()
    module.register_forward_hook(lambda _, x, logits: (logits, logits[:, 0]))
    assert_refused(module, path, "a tuple, whose parts have no names")


def test_a_bot_that_would_not_load_is_refused(path):
    module = small_net()
    module[1].bias.data[0] = 1e5
    assert_refused(module, path, "1.bias.* holds a huge")


def test_a_wrong_lowering_is_caught_by_the_runtime(path, monkeypatch):
    monkeypatch.setitem(LOWERINGS, "gelu", lambda x, _: x.apply("silu"))
    module = as_if_trained(Around(nn.functional.gelu))
    assert_refused(module, path, "logits differ from the module's")
