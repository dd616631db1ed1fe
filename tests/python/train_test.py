import json
import subprocess

import pytest

import zimo

SMALL = "tables: 8 rollout_steps: 16 probe_deals: 0 final_deals: 4"


def test_train_gives_the_commands_bot_and_resumes(cli, tmp_path, capsys):
    same = {"threads": 1, "overrides": SMALL, "out": tmp_path / "a"}
    result = zimo.train("xian", steps=256, seed=3, **same)
    assert "Training xian" in capsys.readouterr().err
    zimo.Agent(result["bot"], "xian")
    cli(
        *[
            "train",
            "--rules",
            "xian",
            "--steps",
            "256",
            "--seed",
            "3",
            "--threads",
            "1",
        ],
        *["--set", SMALL, "--out", tmp_path / "b"],
    )
    ours, commands = (tmp_path / run / "bot.zimo" for run in "ab")
    assert ours.read_bytes() == commands.read_bytes()

    more = zimo.train(steps=512, resume=True, progress=False, **same)
    assert more["steps"] == 512 and not capsys.readouterr().err


def test_bad_arguments_raise_with_the_commands_words():
    with pytest.raises(ValueError, match="--minutes"):
        zimo.train(minutes=-1, progress=False)


def test_cuda_without_a_gpu_says_so(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    with pytest.raises(ValueError, match="no CUDA GPU"):
        zimo.train(device="cuda", progress=False)


def test_the_gpus_code_can_be_checked_on_the_cpu():
    command = ["zimo", "check-device", "--device=cpu", "--seconds=0", "--json"]
    networks = json.loads(subprocess.check_output(command))["networks"]
    assert [trial["network"] for trial in networks] == ["choices", "resnet"]
    for trial in networks:
        assert trial["agrees"] and 0 < trial["gradient_difference"] < 1e-3
        assert trial["device_steps_per_second"] > 0


def test_only_a_network_of_your_own_needs_pytorch(monkeypatch, tmp_path):
    monkeypatch.setenv("ZIMO_TORCH_LIBRARIES", "missing.so")
    quick = {"steps": 1, "overrides": SMALL, "progress": False}
    for name in "choices", "resnet":
        assert zimo.train(out=tmp_path / name, network=name, **quick)["steps"]
    own = "tests/compatibility/version_3/bot_with_heads.zimo"
    with pytest.raises(RuntimeError, match="cannot load LibTorch: missing.so"):
        zimo.train(out=tmp_path / "own", init=own, **quick)
    assert not (tmp_path / "own").exists()
