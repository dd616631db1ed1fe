"""Finds this environment's PyTorch, and the trainer's library that suits it.

Code that uses LibTorch runs only with the release that it was compiled for. The
package has that part of the trainer compiled for one release, and its sources,
which are compiled here on first use for any other.

Run as a script, it prints the libraries to load, or why it cannot.
"""

import fcntl
import hashlib
import importlib.metadata
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).absolute().parent / "zimo"
OLDEST_RELEASE = (2, 10)
PREBUILT_RELEASE = (2, 13)

_LIBRARY = "libzimo_torch.so"
_PREBUILT = PACKAGE / "lib" / _LIBRARY
_SOURCES = PACKAGE / "src"
# After an install from source, this names the folder of the build's LibTorch.
_BUILT_WITH = PACKAGE / "lib" / "libtorch.txt"


class UnavailableError(RuntimeError):
    """Its message says what to install."""


class _PyTorch(NamedTuple):
    version: str
    folder: Path  # Of its libraries. Its headers are in `include`, beside it.

    @property
    def release(self) -> tuple[int, ...]:
        return tuple(map(int, self.version.split(".")[:2]))


def _dotted(release: tuple[int, ...]) -> str:
    return ".".join(map(str, release))


def _installed_pytorch() -> _PyTorch:
    """Reads its metadata, since importing it takes seconds."""
    found = "none is installed"
    for torch in importlib.metadata.distributions(name="torch"):
        library = Path(str(torch.locate_file("torch/lib/libtorch_cpu.so")))
        pytorch = _PyTorch(torch.version, library.resolve().parent)
        if pytorch.release >= OLDEST_RELEASE:
            return pytorch
        found = f"{torch.version} is installed"
        break
    oldest = _dotted(OLDEST_RELEASE)
    raise UnavailableError(
        f"this network or device needs PyTorch {oldest} or later, but {found}; "
        f"run `pip install 'torch>={oldest}'`, or install conda-forge's pytorch"
    )


def _compiler(pytorch: _PyTorch) -> list[str]:
    command = shlex.split(os.environ.get("CXX") or "c++")
    if shutil.which(command[0]) is None:
        raise UnavailableError(
            f"to use PyTorch {pytorch.version}, Zimo compiles a small library "
            f"once, but found no compiler named {command[0]}. Install GCC 11 "
            "or later, as with `apt install g++` or conda-forge's "
            f"cxx-compiler; or install PyTorch {_dotted(PREBUILT_RELEASE)}, "
            "which needs none"
        )
    return command


def _cache_folder(pytorch: _PyTorch) -> Path:
    """Names a folder after all that the library is made from."""
    digest = hashlib.sha256(repr(pytorch).encode())
    for path in sorted(_SOURCES.rglob("*.*")):
        digest.update(path.read_bytes())
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = Path(os.environ.get("ZIMO_CACHE") or home / "zimo").absolute()
    return cache / "torch" / f"{pytorch.version}-{digest.hexdigest()[:12]}"


def _compile(pytorch: _PyTorch, library: Path) -> None:
    headers = pytorch.folder.parent / "include"
    draft = library.with_suffix(".partial")
    command: list[str | Path] = [*_compiler(pytorch), "-std=c++20", "-O1"]
    command += ["-DNDEBUG", "-shared", "-fPIC", "-fvisibility=hidden"]
    command += ["-iquote", _SOURCES, "-isystem", headers]
    command += ["-isystem", headers / "torch" / "csrc" / "api" / "include"]
    command += [_SOURCES / "training" / "torch" / "library.cc", "-o", draft]
    command += ["-L", pytorch.folder, "-ltorch_cpu", "-lc10"]
    print(
        f"Compiling Zimo's library for PyTorch {pytorch.version} (once).",
        file=sys.stderr,
    )
    result = subprocess.run(
        command, check=False, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if result.returncode != 0:
        log = library.with_suffix(".log")
        log.write_bytes(result.stdout)
        raise UnavailableError(
            f"{command[0]} could not compile Zimo's library for PyTorch "
            f"{pytorch.version}; its messages are in {log}. It must be GCC 11 "
            "or later, and CXX can name another"
        )
    draft.rename(library)


def _library_for(pytorch: _PyTorch) -> Path:
    if pytorch.release == PREBUILT_RELEASE:
        return _PREBUILT
    library = _cache_folder(pytorch) / _LIBRARY
    if library.exists():
        return library
    try:
        library.parent.mkdir(parents=True, exist_ok=True)
        # Under torchrun every rank comes here at once.
        with library.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not library.exists():
                _compile(pytorch, library)
    except OSError as error:
        raise UnavailableError(
            f"cannot build {library}: {error}; set ZIMO_CACHE to a folder"
        ) from error
    return library


def libraries(*, environments_only: bool = False) -> str:
    """Gives the paths to load, a line each, with Zimo's library last.

    Args:
        environments_only: For a process that has imported PyTorch, and so can
            load no other.
    """
    try:
        pytorch = _installed_pytorch()
        return f"{pytorch.folder / 'libtorch.so'}\n{_library_for(pytorch)}"
    except UnavailableError:
        if environments_only or not _BUILT_WITH.exists():
            raise
        libtorch = Path(_BUILT_WITH.read_text(), "libtorch.so")
        if not libtorch.exists():
            raise
        return f"{libtorch}\n{_PREBUILT}"


def main() -> int:
    try:
        print(libraries())
    except UnavailableError as error:
        print(error)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
