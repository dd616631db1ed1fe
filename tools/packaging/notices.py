"""Writes the licences of the other people's code that a package carries.

As a program, it prints those of the named packages: notices.py PREFIX NAME...
"""

import json
import re
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

FILE_NAME = "THIRD_PARTY_NOTICES.txt"

# Their headers or static libraries become part of our own files.
COMPILED_IN = frozenset(
    {
        "cli11",
        "indicators",
        "libabseil",
        "libboost-headers",
        "libgcc",
        "libprotobuf",
        "libstdcxx",
        "libtorch",
        "nanobind",
        "nlohmann_json",
    }
)
# GCC installs its own, and Emscripten those of its C and C++ libraries.
_INSTALLED_LICENCE = re.compile(
    r"^share/licenses/|/musl/COPYRIGHT$|/libcxx/LICENSE.TXT$"
)


def _installed(prefix: Path) -> dict[str, dict[str, Any]]:
    records = (prefix / "conda-meta").glob("*.json")
    packages = (json.loads(record.read_text()) for record in records)
    return {package["name"]: package for package in packages}


def _licence_files(prefix: Path, package: dict[str, Any]) -> list[Path]:
    """Those that tools/environments.sh kept, and those that were installed."""
    kept = prefix / "licences" / Path(package["extracted_package_dir"]).name
    installed = filter(_INSTALLED_LICENCE.search, package["files"])
    return [
        *filter(Path.is_file, sorted(kept.rglob("*"))),
        *(prefix / name for name in installed),
    ]


def of_packages(prefix: Path, names: Collection[str]) -> str:
    packages = _installed(prefix)
    parts = ["This package contains the following software by others.\n"]
    for name in sorted(names):
        package = packages[name]
        title = f"{name} {package['version']} ({package['license']})"
        parts.append(f"{'=' * len(title)}\n{title}\n{'=' * len(title)}\n")
        parts += (
            path.read_text(errors="replace")
            for path in _licence_files(prefix, package)
        )
    return "\n".join(parts)


def text(prefix: Path, bundled: Collection[str] = ()) -> str:
    """For files built in `prefix`, with those of its libraries in `bundled`."""
    libraries = {f"lib/{name}" for name in bundled}
    owners = {
        name
        for name, package in _installed(prefix).items()
        if not libraries.isdisjoint(package["files"])
    }
    return of_packages(prefix, COMPILED_IN | owners)


if __name__ == "__main__":
    notices = of_packages(Path(sys.argv[1]), sys.argv[2:])
    sys.stdout.buffer.write(notices.encode())
