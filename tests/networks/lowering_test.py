"""Each thing that `save` accepts, in a module that does little else."""

import copy

import pytest
import torch
from tests.networks.models import Around, as_if_trained
from tests.networks.positions import (
    RULES,
    assert_agree,
    in_onnx,
    in_pytorch,
    in_runtime,
    positions,
)
from torch import nn
from torch.nn import functional as F  # noqa: N812
from torch.nn.utils.parametrizations import spectral_norm, weight_norm

import zimo.nn

torch.manual_seed(0)


def weights(*shape):
    return nn.Parameter(torch.randn(shape))


def joined(*results):
    return torch.cat([y.reshape(len(y), -1).float() for y in results], dim=1)


def each(*modules, on=lambda x: x):
    """A case that runs several modules side by side."""
    return lambda x, *parts: joined(*(part(on(x)) for part in parts)), *modules


def image(x):
    return x.view(-1, 2, 4, 12)


def assigned(x):
    y = x.new_zeros(len(x), 10, 12)
    y[:, 1:9] = x
    y[:, 0] += x[:, 3]
    y[:, :, ::5] *= 2
    y[:, [2, 4]] = x[:, :2]
    y[y > 5] = -1
    return y


def attention_by_hand(x, qkv):
    q, k, v = qkv(x).view(-1, 8, 3, 2, 6).permute(2, 0, 3, 1, 4).unbind(0)
    scores = torch.einsum("bhid,bhjd->bhij", q, k) / 6**0.5
    later = torch.ones(8, 8, dtype=torch.bool).triu(1)
    return scores.masked_fill(later, -torch.inf).softmax(-1) @ v


def fused_attention(x, bias):
    q = x.view(-1, 2, 4, 12) / 3
    k, v = q.flip(2), q.flip(3)
    attend = F.scaled_dot_product_attention
    return joined(
        attend(q, k, v, scale=0.1),
        attend(q, k, v, is_causal=True),
        attend(q, k, v, bias),
        # Some queries see no key.
        attend(q, k, v, q[..., :4] > 0),
        attend(x.view(-1, 4, 2, 12), k, v, enable_gqa=True),
    )


def padding_of(x):
    return F.pad(x[:, 1:, 0] > 0, (1, 0))


def encoder(layers=1, **options):
    layer = nn.TransformerEncoderLayer(12, 2, 16, **options)
    return nn.TransformerEncoder(layer, layers, enable_nested_tensor=False)


def rotary(x):
    angles = torch.arange(8.0)[:, None] * 100 ** -torch.linspace(0, 1, 6)
    even, odd = x[..., ::2], x[..., 1::2]
    turned = even * angles.cos() - odd * angles.sin()
    return torch.stack([turned, even * angles.sin() + odd * angles.cos()], -1)


def tied_layers():
    first, second = nn.Linear(12, 12), nn.Linear(12, 12)
    second.weight = first.weight
    return first, second


def partly_without_gradients(x, layer):
    with torch.no_grad():
        target = layer(x).tanh()
        with torch.enable_grad():
            gate = x.sigmoid()
        doubled = 2 * gate
    return joined(layer(x) * target, gate, doubled)


def spread(x):
    """Half of its rows are all 0, and still have a gradient."""
    return x * (x[..., :1] > 0)


def whole(x):
    """Few values, so that many are equal, with the gradient of x."""
    return (x - x.detach()) + (x / 2).round()


CASES = {
    "linear": each(nn.Linear(12, 5), nn.Linear(12, 1, bias=False)),
    "conv1d": each(
        nn.Conv1d(8, 6, 3, stride=2, padding=2, groups=2),
        nn.Conv1d(8, 8, 3, dilation=2, groups=8, bias=False),
        nn.Conv1d(8, 4, 4, padding="same"),
        nn.Conv1d(8, 1, 12, padding="valid"),
        nn.Conv1d(8, 4, 3, padding=1, padding_mode="circular"),
    ),
    "conv2d": each(
        nn.Conv2d(2, 4, (2, 3), (2, 1), (1, 0), (1, 2), groups=2),
        nn.Conv2d(2, 3, 3, padding="same", padding_mode="reflect"),
        nn.Conv2d(2, 3, (4, 1)),
        on=image,
    ),
    "conv of an axis folded into the batch": (
        lambda x, conv: conv(
            x.unflatten(2, (3, 4)).transpose(1, 2).flatten(0, 1)
        ),
        nn.Conv1d(8, 5, 3, padding=1),
    ),
    "pad": lambda x: joined(
        F.pad(x, (1, 2, -1, 1), value=3),
        F.pad(x, (2, 1), "replicate"),
        F.pad(image(x), (1, 1, 2, 0), "circular"),
    ),
    "activations": each(
        *(nn.ReLU(), nn.LeakyReLU(0.2), nn.ELU(0.7), nn.SELU(), nn.CELU(0.5)),
        *(nn.GELU(), nn.GELU("tanh"), nn.SiLU(), nn.Mish(), nn.Sigmoid()),
        *(nn.Tanh(), nn.Softplus(), nn.Softplus(2, 1), nn.LogSigmoid()),
    ),
    "composed activations": each(
        *(nn.ReLU6(), nn.Hardtanh(-2, 3), nn.Hardswish(), nn.Hardsigmoid()),
        *(nn.PReLU(), nn.PReLU(8), nn.GLU(1), nn.Softsign(), nn.Tanhshrink()),
        *(nn.Softshrink(), nn.Hardshrink(), nn.Threshold(1, -2)),
    ),
    "arithmetic": lambda x: joined(
        torch.add(x, x[:, :1], alpha=2) * torch.sub(x, x[..., :1], alpha=0.5),
        (3 - x) / (x.abs() + 1) + 2 / (9 - x),
        torch.maximum(x, -x[:, 2:3]) + torch.minimum(x, x.flip(1)),
        x.clamp(min=-1) + x.clamp(-x.abs() / 2, x.new_tensor(2)),
        torch.lerp(x, x.flip(2), 0.3),
    ),
    "powers": lambda x: joined(
        *((x / 4) ** exponent for exponent in (0, 1, 2, 3, 5)),
        *((x + 9) ** exponent for exponent in (0.5, -0.5, 1.5, -2, 0.3)),
        1.5**x + (x + 9) ** (x / 8) + (x + 9).rsqrt() + (x + 9).sqrt(),
    ),
    "logarithms": lambda x: joined(
        (x + 9).log() + (x + 9).log2() + (x + 9).log10() + x.abs().log1p(),
        (x / 4).exp() + (x / 4).expm1() + (x / 4).exp2(),
        x.erf() + 100 * (x / 300).erf(),
    ),
    "comparisons": lambda x: joined(
        *(x.sign() >= 1, x.sign() <= -1, x.relu() == 0, x.relu() != 0),
        *((x > 1) & (x < 4), (x > 1) | ~(x > -2), (x > 0) ^ (x > 3)),
        torch.where(x > 0, x, x[:, :1]) + x.masked_fill(x < 1, 2.0),
        *((x > 6).any(1), (x > -6).all(2), x.relu().bool()),
    ),
    "rounding": lambda x: joined(
        *(x.round(), x.floor(), x.ceil(), x.trunc(), x.long() / 2),
        *(x.long() % 3, x.long() // 3, x.fmod(3)),
    ),
    "batch norm": (
        lambda x, a, b, c: joined(a(x), b(x[:, 0]), c(image(x))),
        *(nn.BatchNorm1d(8), nn.BatchNorm1d(12, affine=False)),
        nn.BatchNorm2d(2),
    ),
    "layer norm": each(
        *(nn.LayerNorm(12), nn.LayerNorm([8, 12], eps=0.5)),
        nn.LayerNorm(12, elementwise_affine=False),
        nn.LayerNorm(12, bias=False),
    ),
    "other norms": each(
        *(nn.GroupNorm(2, 8), nn.GroupNorm(1, 8, affine=False)),
        *(nn.InstanceNorm1d(8), nn.InstanceNorm1d(8, affine=True)),
        nn.InstanceNorm1d(8, track_running_stats=True),
        *(nn.RMSNorm(12), nn.RMSNorm([8, 12], eps=0.5)),
    ),
    "dropout": each(nn.Dropout(), nn.Dropout1d(), nn.AlphaDropout()),
    "pooling": each(
        *(nn.MaxPool1d(3, 2, 1), nn.AvgPool1d(3, 2, 1), nn.MaxPool1d(2)),
        *(nn.MaxPool1d(3, 2, dilation=2), nn.MaxPool1d(5, ceil_mode=True)),
        nn.AvgPool1d(3, 1, 1, count_include_pad=False),
        nn.AvgPool1d(5, ceil_mode=True),
    ),
    "pooling in 2D": each(
        *(nn.MaxPool2d((2, 3), padding=1), nn.AvgPool2d(2)),
        nn.MaxPool2d(3, ceil_mode=True),
        nn.AvgPool2d(3, 2, 1, ceil_mode=True, divisor_override=2),
        *(nn.AdaptiveAvgPool2d((3, 5)), nn.AdaptiveMaxPool2d((3, None))),
        nn.AdaptiveAvgPool2d(1),
        on=image,
    ),
    "adaptive pooling": each(
        *(nn.AdaptiveAvgPool1d(places) for places in (1, 5)),
        *(nn.AdaptiveMaxPool1d(places) for places in (1, 5)),
    ),
    "reductions": lambda x: joined(
        *(x.sum(1), x.mean((1, 2)), image(x).amax((1, 3)), x.amin(-1)),
        *(x.max(1).values, x.min(2, keepdim=True)[0], x.logsumexp(2)),
        *(x.var(1), x.std(2, unbiased=False), F.normalize(x, dim=1)),
        *(x.norm(1, 2), x.norm(torch.inf, 1)),
        *(x.argmax(1), x.clamp(min=-2).argmin(2), x.max(2).indices),
    ),
    "softmax": lambda x: joined(5 * x.softmax(1), x.log_softmax(-1)),
    "embedding": (
        lambda x, by_place, by_value, table: joined(
            x + by_place(torch.arange(8)),
            by_value((x[:, 0] + 8).long()),
            table[x[:, 1].long()],
            F.one_hot((x[:, 2] + 8).long(), 17),
        ),
        *(nn.Embedding(10, 12), nn.Embedding(17, 3), weights(17, 2)),
    ),
    "tensors expanded over the batch": (
        lambda x, token, ramp, gain: joined(
            torch.cat([token.expand(len(x), -1, -1), x], 1) * gain,
            torch.cat([x, ramp.repeat(len(x), 8, 1)], 2),
            x.mean(2, keepdim=True).expand_as(x) + torch.ones_like(x),
        ),
        *(weights(1, 1, 12), torch.arange(3.0), weights()),
    ),
    "multi-head attention": (
        lambda x, attend: joined(*attend(x, x, x, padding_of(x))),
        nn.MultiheadAttention(12, 3, batch_first=True),
    ),
    "attention with the batch second": (
        lambda x, attend: attend(*[x.transpose(0, 1)] * 3, need_weights=False)[
            0
        ].transpose(0, 1),
        nn.MultiheadAttention(12, 2, add_bias_kv=True),
    ),
    "attention from learned queries": (
        lambda x, attend, query: attend(query.expand(len(x), 2, 12), x, x)[0],
        nn.MultiheadAttention(12, 2, batch_first=True),
        weights(2, 12),
    ),
    "attention by hand": (attention_by_hand, nn.Linear(12, 36)),
    "scaled dot-product attention": (fused_attention, weights(4, 4)),
    "transformer": (
        lambda x, encode: encode(x.permute(1, 0, 2)).permute(1, 0, 2),
        encoder(norm_first=True),
    ),
    "transformer with masks": (
        lambda x, encode, mask: encode(x, mask, padding_of(x)),
        encoder(batch_first=True),
        torch.ones(8, 8, dtype=torch.bool).triu(3),
    ),
    "products": (
        lambda x, matrix, vector: joined(
            *(x @ matrix, matrix @ x[:, :3], x @ vector),
            torch.bmm(x, x.mT) / 8,
            torch.einsum("bck,kj->bjc", x, matrix),
            torch.addmm(vector[:3], x[:, 0], matrix, beta=2, alpha=0.5),
        ),
        *(weights(12, 3), weights(12)),
    ),
    "splitting and joining": lambda x: joined(
        torch.cat(x.chunk(3, 1)[::-1], 1),
        torch.stack(x.unbind(2)[::5], 1),
        x.split([2, 0, 10], -1)[2].unsqueeze(1).squeeze(1),
        x.view(-1, 2, 2, 2, 3, 4).permute(0, 5, 3, 1, 4, 2),
        x.movedim(0, 2).contiguous().movedim(2, 0),
    ),
    "indexing": lambda x: joined(
        *(x[:, -1], x[:, 1:7:2, -5:], x[:, [5, 0, 5]], x[:, [0, 1], [3, 4]]),
        x[:, :, torch.tensor([[1, 2], [7, 1]])],
        x.index_select(2, torch.tensor([4, 2])),
        x.gather(1, torch.arange(8).flip(0).expand(len(x), 3, 8)),
    ),
    "indexing by the observation": lambda x: joined(
        x.gather(1, x.flip(2).argmax(1, keepdim=True)),
        x[torch.arange(len(x)), x[:, :, 0].argmax(1)],
        x[torch.arange(len(x)), :, x[:, 0].argmax(1)],
    ),
    "moving": lambda x: joined(
        *(x.flip(1, 2), x.roll(2, 2), x.repeat(1, 2, 1), x.unfold(2, 3, 2)),
        *(x.repeat_interleave(2, 1), x.diagonal(0, 1, 2), x.tril()),
        *(F.interpolate(x, 17), F.interpolate(x, 7, mode="linear")),
        F.unfold(image(x), 2, padding=(1, 2)),
    ),
    "assignment": assigned,
    "functions of constants": rotary,
    "shared weights": (
        lambda x, a, b: b(a(x).tanh()) + F.linear(x, a.weight.T) + a(x.flip(1)),
        *tied_layers(),
    ),
    "weight norm": each(weight_norm(nn.Linear(12, 4))),
    "conv with computed weights": (
        lambda x, line, plane, weight: joined(
            *(line(x), plane(image(x))),
            F.conv1d(x, weight * (weight > 0), weight[:, 0, 0], padding=2),
        ),
        weight_norm(nn.Conv1d(8, 4, 3, stride=2, padding=1, groups=2)),
        spectral_norm(nn.Conv2d(2, 4, (2, 3), (2, 1), (1, 0), (1, 2), 2)),
        weights(3, 8, 2),
    ),
    "a computed table": (
        lambda x, table: joined(
            F.embedding((x[:, 0] + 8).long(), table.tanh()), x * table[0, 0]
        ),
        weights(17, 3),
    ),
    "detach": (
        lambda x, gain: joined(
            *(x * x.detach().sigmoid(), x.clone().detach_(), x * gain.detach()),
            *(x + (x.round() - x).detach(), x.relu().sqrt().detach() + gain),
        ),
        weights(12),
    ),
    "no_grad": (partly_without_gradients, nn.Linear(12, 12)),
    "padding_idx": (
        lambda x, a, b: joined(
            *(a(x.relu().long()), a(torch.arange(3)) * x[:, :3, :1]),
            b(x.relu().long()),
        ),
        nn.Embedding(9, 2, padding_idx=0),
        nn.Embedding(9, 2, padding_idx=-8, sparse=True),
    ),
    "roots of 0": lambda x: joined(
        *(spread(x).std(2), spread(x).norm(dim=2), (x * (x > 0)) ** 1.5),
        (spread(x) + 0.1).std(2),
    ),
    "ties": lambda x: joined(
        *(whole(x).max(1).values, whole(x).min(2).values, whole(x).amax(1)),
        *(whole(x).clamp(0, 1), whole(x).clamp(min=-1), F.hardtanh(whole(x))),
        *(F.relu6(whole(x)), F.adaptive_max_pool2d(image(whole(x)), (3, 5))),
        *(F.max_pool1d(whole(x), 3, 2, dilation=2), F.max_pool1d(whole(x), 3)),
    ),
}


def saved(case, path):
    module = Around(*copy.deepcopy(case if isinstance(case, tuple) else [case]))
    zimo.nn.save(as_if_trained(module), path, rules=RULES)
    wanted = in_pytorch(module)
    assert_agree(in_runtime(path), wanted)
    assert_agree(in_onnx(path), wanted)
    loaded = zimo.nn.load(path)
    assert_agree(in_pytorch(loaded), wanted)
    return module, loaded


@pytest.mark.parametrize("name", CASES)
def test_the_bot_decides_and_learns_as_the_module_does(name, path):
    module, loaded = saved(CASES[name], path)
    floats = positions().floats
    direction = torch.randn(positions().masks.shape)
    for network in (module, loaded):
        network(floats).backward(direction)
    tensors = loaded.tensors()
    parameters = dict(module.named_parameters())
    trained = [key for key in parameters if parameters[key].grad is not None]
    assert len([*loaded.parameters()]) == len(trained)
    for key in trained:
        wanted = parameters[key].grad.to_dense()
        got = tensors[key].grad.view_as(wanted)
        assert (got - wanted).abs().max() <= 1e-3 * (1 + wanted.abs().max()), (
            key
        )
