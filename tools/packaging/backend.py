"""The build backend that pip calls (PEP 517). Bazel does the building."""

import io
import os
import subprocess
import sys
import sysconfig
import tarfile

import project


def build_wheel(
    wheel_directory: str,
    config_settings: object = None,
    metadata_directory: str | None = None,
) -> str:
    variables = dict(os.environ)
    variables["ZIMO_PYTHON_INCLUDE"] = sysconfig.get_config_var("INCLUDEPY")
    script = project.ROOT / "tools" / "python.sh"
    subprocess.run(
        ["bash", script, "wheel", wheel_directory, sys.executable],
        env=variables,
        check=True,
    )
    return project.wheel_name()


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: object = None
) -> str:
    """Lets pip settle the dependencies before anything is compiled."""
    return project.write_metadata(metadata_directory).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    listing = subprocess.check_output(["git", "ls-files", "-z"], text=True)
    name = f"{project.STEM}.tar.gz"
    with tarfile.open(os.path.join(sdist_directory, name), "w:gz") as archive:
        for path in filter(None, listing.split("\0")):
            archive.add(path, f"{project.STEM}/{path}")
        metadata = project.metadata().encode()
        entry = tarfile.TarInfo(f"{project.STEM}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return name
