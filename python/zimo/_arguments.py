"""Checks callers' arguments, and puts them in the forms that `_core` takes."""

import json
import operator
import os
import re
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zimo import _core
from zimo._program import run_program

StrPath: TypeAlias = str | os.PathLike[str]
# A preset string, a rules file's path, or what `zimo rules --json` prints.
Rules: TypeAlias = StrPath | Mapping[str, Any]
# "none", or an encoder's name: "planes", "routes", "features" or "tensor".
Observation: TypeAlias = str
Dealing: TypeAlias = Literal["matches", "sampled", "fixed"]

DEFAULT_RULES = "ningdu"
MAX_SEED = 2**64 - 1


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{value!r} cannot be written as JSON")


def to_json(value: Any) -> str:
    """Takes NumPy's numbers and arrays, and tensors, as well as Python's."""
    return json.dumps(value, default=_plain)


def rules_text(rules: Rules) -> str:
    """Gives a preset string, or a rules object as JSON."""
    if isinstance(rules, Mapping):
        return to_json(rules)
    if not isinstance(rules, str | os.PathLike):
        raise TypeError(
            f"rules must be a string, a path or a dict, not {rules!r}"
        )
    # As on the command line, a path has a dot or a slash before any colon.
    if isinstance(rules, str) and not re.match(r"[^:{]*[./]", rules):
        return rules
    return json.dumps(run_program("rules", os.path.abspath(rules)))


def short_rules(rules: Rules) -> Any:
    """Gives the preset string if one says it all, and otherwise a dict."""
    return json.loads(_core.short_rules(rules_text(rules)))


def whole(name: str, value: SupportsIndex, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def flag(name: str, value: object) -> bool:
    """Refuses what is true only by accident, such as "no" or 100."""
    if value not in (None, False, True):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def action_array(actions: ArrayLike, rows: int) -> NDArray[Any]:
    """Gives contiguous int32 or int64, without a copy if they already are."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {array.dtype}")
    if array.shape != (rows,):
        raise ValueError(
            f"actions must have shape ({rows},), not {array.shape}"
        )
    if array.dtype == np.int32:
        return np.ascontiguousarray(array)
    return np.ascontiguousarray(array, np.int64)


def index_array(name: str, given: ArrayLike, count: int) -> NDArray[np.int32]:
    """Takes one place among `count`, or a list of them."""
    array = np.atleast_1d(np.asarray(given))
    if array.size > 0 and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.ndim != 1:
        raise ValueError(f"{name} must have one axis, not {array.ndim}")
    for extreme in (array.min(), array.max()) if array.size > 0 else ():
        whole(name, extreme, 0, count - 1)
    return np.ascontiguousarray(array, np.int32)
