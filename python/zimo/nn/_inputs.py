"""Rows of bytes as the floats that a network reads."""

import functools
import math
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike

from zimo import _core

# Finite, so that an entropy or a loss over every action is never NaN.
ILLEGAL_LOGIT = -1e9
# After an observation's name: a critic's row, which ends in the hidden inputs.
WITH_HIDDEN = "+hidden"


class EncoderInput(NamedTuple):
    """A part of a row that a graph reads, as in env/observation/encoder.h."""

    name: str
    offset: int
    shape: list[int]
    per_choice: bool
    scales: list[float]


@functools.cache
def encoder_inputs(observation: str) -> tuple[EncoderInput, ...]:
    """The first is the whole row."""
    name = observation.removesuffix(WITH_HIDDEN)
    parts = _core.encoder_inputs(name, name != observation)
    return tuple(EncoderInput(*fields) for fields in parts)


def to_float(
    rows: ArrayLike | torch.Tensor, observation: str = "tensor"
) -> torch.Tensor:
    """Gives rows of bytes as a new float32 tensor, on the rows' device.

    `tensor` becomes [..., channels, 34], with each channel scaled. `planes` and
    `features` keep their shape and their values.
    """
    whole = encoder_inputs(observation)[0]
    if not isinstance(rows, torch.Tensor):
        # PyTorch cannot share an array that is read-only or runs backwards.
        rows = torch.from_numpy(np.require(rows, requirements=["C", "W"]))
    if rows.is_floating_point():
        raise TypeError(
            "rows must be the bytes that an environment gives, "
            f"not {rows.dtype}"
        )
    row_bytes = math.prod(whole.shape)
    if rows.shape[-1:] == (row_bytes,):
        rows = torch.unflatten(rows, -1, whole.shape)
    if list(rows.shape[-len(whole.shape) :]) != whole.shape:
        raise ValueError(
            f"rows of {observation!r} must have {row_bytes} bytes each, but "
            f"these have shape {list(rows.shape)}"
        )
    floats = rows.float()
    if whole.scales:
        scales = floats.new_tensor(whole.scales)
        floats *= scales.view(-1, *[1] * (len(whole.shape) - 1))
    return floats
