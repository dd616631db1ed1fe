"""Zimo's own trainer, as a function."""

import os
from collections.abc import Sequence
from typing import Any, Literal

from zimo._arguments import Rules, StrPath, rules_text
from zimo._program import run_program


def train(
    rules: Rules | None = None,
    *,
    minutes: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    init: StrPath | None = None,
    network: str | None = None,
    critic: StrPath | None = None,
    teacher: StrPath | None = None,
    all_rooms: bool = False,
    any_rules: bool = False,
    config: StrPath | None = None,
    overrides: str | Sequence[str] = (),
    device: Literal["cpu", "cuda"] | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """Runs `zimo train` in a process of its own, and returns its summary.

    Each argument is the flag of that name, and `overrides` is --set. One left
    at None keeps the value of the config, or of the run being resumed.
    """
    values = {
        "rules": None if rules is None else rules_text(rules),
        "minutes": minutes,
        "steps": steps,
        "seed": seed,
        "threads": threads,
        "out": out and os.fspath(out),
        "init": init and os.fspath(init),
        "network": network,
        "critic": critic and os.fspath(critic),
        "teacher": teacher and os.fspath(teacher),
        "config": config and os.fspath(config),
        "device": device,
    }
    flags = [f"--{k}={v}" for k, v in values.items() if v is not None]
    for override in [overrides] if isinstance(overrides, str) else overrides:
        flags.append(f"--set={override}")
    if resume:
        flags.append("--resume")
    if all_rooms:
        flags.append("--all-rooms")
    if any_rules:
        flags.append("--any-rules")
    return run_program("train", *flags, progress=progress)
