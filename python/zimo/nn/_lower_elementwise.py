"""Lowers the operators that work element by element. True is 1 and false 0."""

import functools
import math

import torch

from zimo.nn._builder import ROUNDER, UnsupportedError, Value
from zimo.nn._lowering import LOWERINGS, lowers

# Keeps a logarithm or a root of 0 from having an infinite gradient.
TINY = 1e-30


def truth(x: Value) -> Value:
    return x if x.dtype == torch.bool else 1 - x.combine("equal", 0)


def _bitwise(
    logical: str, x: Value, *others: Value | int
) -> Value | list[Value]:
    if x.dtype != torch.bool:
        raise UnsupportedError("on integers")
    return LOWERINGS[logical](x, *map(x.builder.value, others))


for _name in ("not", "and", "or", "xor"):
    LOWERINGS[f"bitwise_{_name}"] = functools.partial(
        _bitwise, f"logical_{_name}"
    )


@lowers("gelu")
def _gelu(x: Value, approximate: str) -> Value:
    return x.apply("gelu_tanh" if approximate == "tanh" else "gelu")


@lowers("elu")
def _elu(x: Value, alpha: float, scale: float, input_scale: float) -> Value:
    scaled = (x * input_scale).apply("elu", alpha=alpha)
    if input_scale != 1:
        scaled = (x > 0).combine("where", x, scaled)
    return scaled * scale


@lowers("softplus")
def _softplus(x: Value, beta: float, threshold: float) -> Value:
    result = (x * beta).apply("softplus") * (1 / beta)
    # From PyTorch's default up, a float cannot tell the two sides apart.
    if threshold >= 20:
        return result
    return (x * beta > threshold).combine("where", x, result)


@lowers("erf")
def _erf(x: Value) -> Value:
    # GELU is x / 2 * (1 + erf(x / sqrt(2))). Near 0 it cannot be divided by x,
    # and the start of erf's series is exact enough.
    near_zero = x.apply("abs") < 0.01
    safe = near_zero.combine("where", 1, x) * math.sqrt(2)
    series = x * (1 - x * x / 3) * (2 / math.sqrt(math.pi))
    return near_zero.combine("where", series, 2 * safe.apply("gelu") / safe - 1)


@lowers("clamp")
def _clamp(
    x: Value, low: Value | float | None, high: Value | float | None
) -> Value:
    """An element that is exactly on a bound keeps its gradient."""
    if low is not None:
        x = (x < low).combine("where", low, x)
    return x if high is None else (x > high).combine("where", high, x)


@lowers("hardtanh")
def _hardtanh(x: Value, low: float, high: float) -> Value:
    """Here such an element loses it."""
    x = x.apply("relu") if low == 0 else (x > low).combine("where", x, low)
    return (x < high).combine("where", x, high)


@lowers("sqrt")
def _sqrt(x: Value) -> Value:
    # The slope at 0 is infinite. PyTorch's `std` and powers step around that,
    # but are broken down to a bare root. `where` passes no gradient to a 0.
    return (x.combine("where", x, 0) if x.learns else x).apply("sqrt")


@lowers("pow")
def power(base: Value | float, exponent: Value | float) -> Value:
    if not isinstance(base, Value):
        assert isinstance(exponent, Value)
        if base <= 0:
            raise UnsupportedError("with a base that is not positive")
        return (exponent * math.log(base)).apply("exp")
    if isinstance(exponent, Value) or exponent * 2 % 1 != 0:
        logarithm = base.combine("maximum", TINY).apply("log")
        return (logarithm * exponent).apply("exp")
    if exponent < 0:
        return 1 / power(base, -exponent)
    if exponent == 0:
        return base.builder.value(torch.ones(base.shape))
    if exponent == 0.5:
        return _sqrt(base)
    if exponent == 1:
        return base
    if exponent < 2:
        return base * _sqrt(base)
    half = power(base, exponent // 2)
    rest = exponent % 2
    return half * half * (power(base, rest) if rest else 1)


@lowers("sign")
def _sign(x: Value) -> Value:
    return (x > 0) - (x < 0)


@lowers("round.default")
def _round(x: Value) -> Value:
    return ((x + ROUNDER) - ROUNDER).detach()


@lowers("floor")
def _floor(x: Value) -> Value:
    nearest = _round(x)
    return nearest - (nearest > x)


@lowers("trunc")
def _trunc(x: Value) -> Value:
    return _sign(x) * _floor(x.apply("abs"))


@lowers("div")
def _div(a: Value, b: Value | float, rounding: str | None = None) -> Value:
    if rounding is None:
        return a / b
    return _floor(a / b) if rounding == "floor" else _trunc(a / b)


@lowers("_to_copy")
def convert(x: Value, dtype: torch.dtype | None, *_: object) -> Value:
    if dtype == torch.bool:
        return truth(x)
    whole = dtype is not None and not dtype.is_floating_point
    return _trunc(x) if whole and x.dtype.is_floating_point else x


@lowers("copy")
def _copy(target: Value, source: Value, *_: object) -> Value:
    return convert(source, target.dtype).expand(*target.shape)


_PLAIN = (
    "relu",
    "silu",
    "mish",
    "sigmoid",
    "tanh",
    "exp",
    "log",
    "abs",
)
for _name in _PLAIN:
    LOWERINGS[_name] = functools.partial(Value.apply, op=_name)

LOWERINGS.update(
    {
        "stop_gradient": Value.detach,
        "neg": lambda x: -x,
        "reciprocal": lambda x: 1 / x,
        "rsqrt": lambda x: 1 / x.apply("sqrt"),
        "log1p": lambda x: (x + 1).apply("log"),
        "log2": lambda x: x.apply("log") / math.log(2),
        "log10": lambda x: x.apply("log") / math.log(10),
        "expm1": lambda x: x.apply("exp") - 1,
        "exp2": lambda x: (x * math.log(2)).apply("exp"),
        "log_sigmoid": lambda x: -(-x).apply("softplus"),
        "leaky_relu": lambda x, slope: x.apply("leaky_relu", alpha=slope),
        "add": lambda a, b, alpha: a + b * alpha,
        "sub": lambda a, b, alpha: a - b * alpha,
        "mul": lambda a, b: a * b,
        "maximum": lambda a, b: a.combine("maximum", b),
        "minimum": lambda a, b: a.combine("minimum", b),
        "where": lambda condition, yes, no: condition.combine("where", yes, no),
        "gt": lambda a, b: a > b,
        "lt": lambda a, b: a < b,
        "ge": lambda a, b: 1 - (a < b),
        "le": lambda a, b: 1 - (a > b),
        "eq": lambda a, b: a.combine("equal", b),
        "ne": lambda a, b: 1 - a.combine("equal", b),
        "isnan": lambda x: 1 - x.combine("equal", x),
        "logical_not": lambda x: x.combine("equal", 0),
        "logical_and": lambda a, b: truth(a) * truth(b),
        "logical_or": lambda a, b: truth(a).combine("maximum", truth(b)),
        "logical_xor": lambda a, b: (truth(a) - truth(b)).apply("abs"),
        "ceil": lambda x: -_floor(-x),
        "remainder": lambda a, b: a - _floor(a / b) * b,
        "fmod": lambda a, b: a - _trunc(a / b) * b,
    }
)
