"""Writes the licences of the other people's code that a package carries."""

import json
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


def _installed(prefix: Path) -> dict[str, dict[str, Any]]:
    records = (prefix / "conda-meta").glob("*.json")
    packages = (json.loads(record.read_text()) for record in records)
    return {package["name"]: package for package in packages}


def _licence_files(prefix: Path, package: dict[str, Any]) -> list[Path]:
    """Most are kept in the package manager's cache, and a few are installed."""
    cached = Path(package["extracted_package_dir"], "info", "licenses")
    installed = [
        prefix / name
        for name in package["files"]
        if name.startswith("share/licenses/")
    ]
    return [*filter(Path.is_file, sorted(cached.rglob("*"))), *installed]


def text(prefix: Path, bundled: Collection[str] = ()) -> str:
    """For files built in `prefix`, with those of its libraries in `bundled`."""
    packages = _installed(prefix)
    libraries = {f"lib/{name}" for name in bundled}
    owners = {
        name
        for name, package in packages.items()
        if not libraries.isdisjoint(package["files"])
    }
    parts = ["This package contains the following software by others.\n"]
    for name in sorted(COMPILED_IN | owners):
        package = packages[name]
        title = f"{name} {package['version']} ({package['license']})"
        parts.append(f"{'=' * len(title)}\n{title}\n{'=' * len(title)}\n")
        parts += (
            path.read_text(errors="replace")
            for path in _licence_files(prefix, package)
        )
    return "\n".join(parts)
