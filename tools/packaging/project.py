"""The project's name, version and metadata, as Python's packages state them."""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSION: str = re.findall(
    r'kVersion = "(.+)"', (ROOT / "base" / "version.h").read_text()
)[0]
STEM = f"{SETTINGS['name']}-{VERSION}"
# For the glibc that tools/environments/ pins.
PLATFORM = "manylinux_2_28_x86_64"


def wheel_tag() -> str:
    """For the running Python."""
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{PLATFORM}"


def wheel_name() -> str:
    return f"{STEM}-{wheel_tag()}.whl"


def metadata() -> str:
    lines = [
        "Metadata-Version: 2.2",
        f"Name: {SETTINGS['name']}",
        f"Version: {VERSION}",
        f"Summary: {SETTINGS['description']}",
        f"Requires-Python: {SETTINGS['requires-python']}",
        *(f"Requires-Dist: {need}" for need in SETTINGS["dependencies"]),
    ]
    for extra, needs in SETTINGS["optional-dependencies"].items():
        lines.append(f"Provides-Extra: {extra}")
        lines += (f'Requires-Dist: {n}; extra == "{extra}"' for n in needs)
    return "\n".join(lines) + "\n"


def write_metadata(site: str | Path) -> Path:
    """Makes the .dist-info folder in `site`, and returns it."""
    folder = Path(site) / f"{STEM}.dist-info"
    folder.mkdir(exist_ok=True)
    (folder / "METADATA").write_text(metadata())
    return folder
