"""Data-parallel training. It takes the flags of `zimo train`:

    torchrun --nproc-per-node 2 -m zimo.distributed --minutes 10 --out runs/big

Python only sets up the process group. The C++ trainer does the rest.
"""

import argparse
import ctypes
import datetime
import os
import sys

import torch
import torch.distributed
from torch.distributed import PrefixStore  # type: ignore[attr-defined]
from torch.distributed.rendezvous import rendezvous

import zimo_launcher
import zimo_torch
from zimo import _core

_LIBRARY = zimo_launcher.PACKAGE / "bin" / "libzimo_train.so"
_TORCH_VARIABLE = "ZIMO_TORCH_LIBRARIES"
# Only in a wheel.
_BUNDLED_RUNTIME = zimo_launcher.PACKAGE.parent / "zimo.libs" / "libstdc++.so.6"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="torchrun ... -m zimo.distributed",
        description="Train one bot on several processes or machines.",
        epilog="Every other flag is as in `zimo train --help`.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--device",
        type=str.lower,
        choices=["cpu", "cuda"],
        default="cpu",
        help="cpu uses Gloo; cuda uses NCCL, and a GPU for each process",
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=45,
        help="seconds to wait for a silent process (default: %(default)s)",
    )
    return parser


def _load_trainer() -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(_LIBRARY))
    except OSError:
        preloaded = os.environ.get("LD_PRELOAD", "")
        if not _BUNDLED_RUNTIME.exists() or preloaded.startswith("/proc/self"):
            raise
    # NumPy has loaded the system's libstdc++, which is older than the trainer
    # needs. A process can have only one, so it starts again with the wheel's
    # first. That goes by a descriptor, as LD_PRELOAD cannot hold a space.
    runtime = os.open(_BUNDLED_RUNTIME, os.O_RDONLY)
    os.set_inheritable(runtime, True)
    os.environ["LD_PRELOAD"] = f"/proc/self/fd/{runtime} {preloaded}"
    os.execv(sys.executable, sys.orig_argv)


def _join_group(backend: str, timeout: datetime.timedelta) -> None:
    store, rank, size = next(rendezvous("env://", timeout=timeout))
    # torchrun keeps its store across restarts. Without keys of its own, an
    # attempt would read the addresses of the last one's dead ranks.
    attempt = os.environ.get("TORCHELASTIC_RESTART_COUNT", "0")
    # PyTorch 2.10's Gloo prints a greeting, which would spoil --json's output.
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        torch.distributed.init_process_group(
            backend,
            store=PrefixStore(f"zimo/{attempt}", store),
            rank=rank,
            world_size=size,
            timeout=timeout,
        )
    finally:
        os.dup2(output, 1)
        os.close(output)


def _train_in_group(trainer: ctypes.CDLL, device: str, flags: list[str]) -> int:
    group = torch.distributed.group.WORLD
    assert group is not None
    words = [os.fsencode(word) for word in ["zimo", "train", *flags]]
    argv = (ctypes.c_char_p * (len(words) + 1))(*words)
    names = group.group_name.encode(), device.encode()
    return int(trainer.ZimoTrainInGroup(*names, len(words), argv))


def main() -> int:
    """Runs one rank, and returns its exit status."""
    parser = _parser()
    options, flags = parser.parse_known_args()
    if not 0 < options.timeout <= 1e6:
        parser.error("--timeout must be above 0, and at most 1000000")
    if "LOCAL_RANK" not in os.environ:
        parser.error("start it with torchrun, or use `zimo train`")
    trainer = _load_trainer()
    local_rank = int(os.environ["LOCAL_RANK"])
    local_ranks = int(os.environ.get("LOCAL_WORLD_SIZE", 1))

    device, backend = "cpu", "gloo"
    if options.device == "cuda":
        if torch.cuda.device_count() < local_ranks:
            parser.error(
                f"--device cuda needs a CUDA GPU for each of {local_ranks} "
                f"process(es), and PyTorch sees {torch.cuda.device_count()}"
            )
        device, backend = f"cuda:{local_rank}", "nccl"
        torch.cuda.set_device(device)
    # Before the group's timeout applies, since this may compile for a minute.
    if _TORCH_VARIABLE not in os.environ:
        try:
            libraries = zimo_torch.libraries(environments_only=True)
        except zimo_torch.UnavailableError as error:
            parser.error(str(error))
        os.environ[_TORCH_VARIABLE] = libraries
    _join_group(backend, datetime.timedelta(seconds=options.timeout))
    # One core feeds the GPU.
    cores = _core.available_cores() // local_ranks - (device != "cpu")
    # First, so that the caller's --set or --threads overrules it.
    share = f"--set=threads: {max(cores, 1)}"
    flags = [share, f"--device={device}", *flags]
    status = _train_in_group(trainer, device, flags)
    if status == 0:
        torch.distributed.destroy_process_group()
    return status


if __name__ == "__main__":
    sys.exit(main())
