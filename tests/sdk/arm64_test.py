"""The SDK's own sources and CMake build, for ARM64 under an emulator."""

import json
import os
from pathlib import Path

import pytest
from tests.sdk.sdk import (
    CUSTOM_ROOM,
    compare_with_native,
    environment,
    export_sdk,
)
from tests.support.program import PRESETS, from_lines, run, snapshots, to_lines

TARGET = "aarch64-conda-linux-gnu"


@pytest.fixture(scope="module")
def tools():
    return environment("arm64")


@pytest.fixture(scope="module")
def sdk(tmp_path_factory, tools):
    sdk = export_sdk(tmp_path_factory.mktemp("arm64"))
    options = {"cwd": sdk, "env": {"PATH": f"{tools}:/usr/bin:/bin"}}
    run(
        *(tools / "cmake", "-G", "Ninja", "-B", "build"),
        *("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64"),
        f"-DCMAKE_C_COMPILER={TARGET}-gcc",
        f"-DCMAKE_CXX_COMPILER={TARGET}-g++",
        "-DCMAKE_EXE_LINKER_FLAGS=-static",
        **options,
    )
    jobs = str(len(os.sched_getaffinity(0)))
    run(tools / "cmake", "--build", "build", "--parallel", jobs, **options)
    run(
        *(tools / f"{TARGET}-gcc", "-static", "-pthread", "-Iinclude"),
        Path("tests/sdk/answer_lines.c").absolute(),
        *("build/libzimo.a", "-lstdc++", "-lm", "-o", "build/answer_lines"),
        **options,
    )
    return sdk


def emulate(tools, program, *arguments, **options):
    qemu = tools / "qemu-execve-aarch64"
    return run(qemu, program, *arguments, **options).stdout


def test_the_example_plays_a_custom_room(tools, sdk):
    arguments = [sdk / "bot.zimo", json.dumps(CUSTOM_ROOM), "--any-rules"]
    log = emulate(tools, sdk / "build/example", *arguments)
    assert "wins" in log.splitlines()[-1]


@pytest.mark.parametrize("preset", PRESETS)
def test_arm64_matches_the_native_build(tools, sdk, preset, record_property):
    requests = snapshots(preset, 1000)
    program, bot = sdk / "build/answer_lines", f"models/{preset}.zimo"
    lines = emulate(tools, program, bot, input=to_lines(requests))
    answers = zip(*from_lines(lines), strict=True)
    difference = compare_with_native(requests, *answers)
    record_property("largest_difference", difference)
