"""Runs the `zimo` program that the package carries.

Whatever needs Protobuf or LibTorch happens in that other process, so neither
can clash with the copies that the caller has loaded.
"""

import json
import signal
import subprocess
import sys
from typing import Any

from zimo_launcher import PROGRAM, environment

_BAD_INPUT = 2


def run_program(*arguments: str, progress: bool = False) -> dict[str, Any]:
    """Returns what the command prints with --json, or raises its error."""
    with subprocess.Popen(
        [PROGRAM, *arguments, "--json"],
        env=environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        # Ctrl-C is passed on below, and must not arrive twice.
        process_group=0,
    ) as process:
        assert process.stdout and process.stderr
        said = []
        try:
            # The answer is one short line, so its pipe cannot fill meanwhile.
            for line in process.stderr:
                said.append(line)
                if progress:
                    sys.stderr.write(line)
        except BaseException:
            # A trainer saves a checkpoint before it stops.
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
        answer = process.stdout.read()
    if process.returncode == 0:
        result: dict[str, Any] = json.loads(answer)
        return result
    message = "".join(said[-5:]).strip()
    if process.returncode == _BAD_INPUT:
        raise ValueError(message)
    raise RuntimeError(
        f"zimo {arguments[0]} ended with status {process.returncode}: {message}"
    )
