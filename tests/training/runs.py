"""Small training runs, through the command."""

import subprocess
import time

SMALL = "tables: 16 rollout_steps: 16 probe_deals: 0 final_deals: 8"


def command(out, *flags, settings=""):
    fixed = ["--threads", "2", "--set", SMALL, "--set", settings, "--json"]
    return ["zimo", "train", *fixed, *(["--out", out] if out else []), *flags]


def train(out, *flags, settings="", **options):
    return subprocess.run(
        command(out, *flags, settings=settings),
        capture_output=True,
        text=True,
        check=False,
        **options,
    )


def checkpoints(out):
    return sorted((out / "checkpoints").glob("*.checkpoint"))


def start(out, *flags, settings="", past_update=0):
    """Starts a trainer, and waits for a checkpoint of that update."""
    process = subprocess.Popen(
        command(out, *flags, settings=settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    while not any(int(path.stem) >= past_update for path in checkpoints(out)):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
    return process
