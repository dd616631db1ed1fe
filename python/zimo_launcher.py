"""Starts the `zimo` program that the package carries.

This module stands outside the package so that the command does not wait for
NumPy.
"""

import os
import signal
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent / "zimo"
PROGRAM = PACKAGE / "bin" / "zimo"


def environment() -> dict[str, str]:
    """Gives the program's variables: it asks this Python where PyTorch is."""
    return {**os.environ, "ZIMO_PYTHON": sys.executable}


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(PROGRAM, ["zimo", *sys.argv[1:]], environment())
