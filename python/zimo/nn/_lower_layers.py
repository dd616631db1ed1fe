"""Lowers products of matrices, attention and the norms."""

import math

import torch

from zimo.nn._builder import HUGE, Value
from zimo.nn._lower_reductions import softmax
from zimo.nn._lowering import LOWERINGS, lowers

LOWERINGS.update(
    {
        "mm": lambda a, b: a @ b,
        "bmm": lambda a, b: a @ b,
        "addmm": lambda shift, a, b, beta, alpha: (
            (a @ b) * alpha + shift * beta
        ),
    }
)


def _layer(
    op: str, x: Value, width: int, *weights: Value, **attributes: float
) -> Value:
    """Runs a layer on the last axis, and leaves that `width` long."""
    *leading, last = x.shape
    kept = [length for length in leading if length != 1]
    inputs = [x.view(*kept, last), *map(x.builder.weight, weights)]
    result = x.builder.node(op, inputs, (*kept, width), **attributes)
    return result.view(*leading, width)


def _scale_and_shift(
    x: Value, weight: Value | None, bias: Value | None, *shape: int
) -> Value:
    if weight:
        x = x * weight.view(*shape)
    return x + bias.view(*shape) if bias else x


@lowers("linear")
def _linear(x: Value, weight: Value, bias: Value | None) -> Value:
    width = x.shape[-1]
    weight = weight.view(-1, width)
    outputs = weight.shape[0]
    if not x.builder.is_stored(weight):
        result = (weight @ x.view(-1, width).transpose()).transpose()
    elif bias and bias.size == outputs and x.builder.is_stored(bias):
        return _layer("linear", x, outputs, weight, bias)
    else:
        result = _layer("linear", x, outputs, weight)
    return result + bias if bias else result


@lowers("scaled_dot_product_attention")
def _attention(
    query: Value,
    key: Value,
    value: Value,
    mask: Value | None,
    dropout: float,
    causal: bool,
    scale: float | None,
    grouped: bool,
) -> Value:
    if grouped:
        heads = query.shape[-3]
        key, value = (
            x.take(-3, [head * x.shape[-3] // heads for head in range(heads)])
            for x in (key, value)
        )
    if scale is None:
        scale = 1 / math.sqrt(query.shape[-1])
    scores = (query * scale) @ key.transpose()
    if causal:
        earlier = torch.ones(scores.shape[-2:], dtype=torch.bool).tril()
        scores = query.builder.broadcast("where", earlier, scores, -HUGE)
    if mask is None:
        return softmax(scores, -1) @ value
    if mask.dtype == torch.bool:
        scores = mask.combine("where", scores, -HUGE)
    else:
        scores = scores + mask
    # A query that may see no key gets zeros.
    sees_a_key = scores.reduce("max", -1) > -HUGE / 2
    return (softmax(scores, -1) @ value) * sees_a_key


def _norm_last_axes(
    op: str, x: Value, shape: list[int], epsilon: float, *affine: Value | None
) -> Value:
    width = math.prod(shape)
    rows = x.view(*x.shape[: -len(shape)], width)
    weights = [weight for weight in affine if weight]
    in_layer = affine[0] is not None and len(shape) == 1
    if in_layer and all(map(x.builder.is_stored, weights)):
        return _layer(op, rows, width, *weights, epsilon=epsilon)
    weight, bias, *_ = *affine, None
    normed = _layer(op, rows, width, epsilon=epsilon)
    return _scale_and_shift(normed, weight, bias, width)


@lowers("native_layer_norm")
def _layer_norm(
    x: Value,
    shape: list[int],
    weight: Value | None,
    bias: Value | None,
    epsilon: float,
) -> Value:
    return _norm_last_axes("layer_norm", x, shape, epsilon, weight, bias)


@lowers("rms_norm")
def _rms_norm(
    x: Value, shape: list[int], weight: Value | None, epsilon: float | None
) -> Value:
    if epsilon is None:
        epsilon = torch.finfo(torch.float32).eps
    return _norm_last_axes("rms_norm", x, shape, epsilon, weight)


@lowers("native_group_norm")
def _group_norm(
    x: Value,
    weight: Value | None,
    bias: Value | None,
    batch: int,
    channels: int,
    places: int,
    groups: int,
    epsilon: float,
) -> Value:
    rows = x.view(batch * groups, -1)
    normed = _layer("layer_norm", rows, rows.shape[1], epsilon=epsilon)
    return _scale_and_shift(
        normed.view(batch, channels, places), weight, bias, channels, 1
    )


@lowers("_native_batch_norm_legit.no_stats")
def _instance_norm(
    x: Value,
    weight: Value | None,
    bias: Value | None,
    training: bool,
    momentum: float,
    epsilon: float,
) -> Value:
    """To PyTorch an instance norm is a one-row batch norm with no history."""
    batch, channels = x.shape[:2]
    rows = x.view(batch, channels, -1).transpose(0, 1).view(channels, -1)
    normed = _layer("layer_norm", rows, rows.shape[1], epsilon=epsilon)
    result = _scale_and_shift(normed, weight, bias, channels, 1)
    return result.view(channels, batch, -1).transpose(0, 1)


@lowers("_native_batch_norm_legit_no_training")
def _batch_norm(
    x: Value,
    weight: Value | None,
    bias: Value | None,
    mean: Value,
    variance: Value,
    momentum: float,
    epsilon: float,
) -> Value:
    scale = 1 / (variance + epsilon).apply("sqrt")
    if weight:
        scale = scale * weight
    shift = bias - mean * scale if bias else -mean * scale
    batch, channels = x.shape[:2]
    return _scale_and_shift(
        x.view(batch, channels, -1), scale, shift, channels, 1
    )
