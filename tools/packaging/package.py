"""Turns Bazel's //python:site into a wheel and a conda package."""

import argparse
import base64
import hashlib
import os
import shutil
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import libraries
import project


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def copy_site(site: Path, copy: Path) -> list[Path]:
    """Copies the package out of Bazel's tree, and returns its linked files."""
    shutil.copytree(
        site,
        copy,
        copy_function=shutil.copyfile,
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    linked = [path for path in files_in(copy) if libraries.is_linked(path)]
    for path in linked:
        path.chmod(0o755)
    return linked


def zip_wheel(folder: Path, record: Path, wheel: Path) -> None:
    lines = []
    for path in files_in(folder):
        data = path.read_bytes()
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest())
        lines.append(
            f"{path.relative_to(folder)},"
            f"sha256={digest.decode().rstrip('=')},{len(data)}\n"
        )
    record.write_text("".join(lines) + f"{record.relative_to(folder)},,\n")
    with zipfile.ZipFile(wheel, "w") as archive:
        for path in files_in(folder):
            # With no times in it, the same build gives the same wheel.
            entry = zipfile.ZipInfo(str(path.relative_to(folder)))
            entry.external_attr = path.stat().st_mode << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def make_wheel(
    site: Path, prefix: Path, for_this_machine: bool, stage: Path, out: Path
) -> Path:
    linked = copy_site(site, stage)
    info = project.write_metadata(stage)
    bundled = stage / "zimo.libs"
    names = libraries.bundle(linked, prefix, bundled)
    libraries.copy_licences(names, prefix, info / "licenses")
    for path in linked:
        libraries.set_search_path(path, os.path.relpath(bundled, path.parent))
    (stage / "zimo" / "lib" / "libtorch.txt").write_text(
        str(prefix / "lib") if for_this_machine else ""
    )
    scripts = project.SETTINGS["scripts"].items()
    (info / "entry_points.txt").write_text(
        "[console_scripts]\n" + "".join(f"{k} = {v}\n" for k, v in scripts)
    )
    (info / "WHEEL").write_text(
        "Wheel-Version: 1.0\nGenerator: zimo\nRoot-Is-Purelib: false\n"
        f"Tag: {project.wheel_tag()}\n"
    )
    wheel = out / project.wheel_name()
    zip_wheel(stage, info / "RECORD", wheel)
    return wheel


def make_conda_package(site: Path, stage: Path, out: Path) -> Path:
    """Makes it in a channel of its own, so that its dependencies resolve."""
    python = sysconfig.get_python_version()
    root = stage / "prefix"
    packages = root / "lib" / f"python{python}" / "site-packages"
    package = packages / "zimo"
    for path in copy_site(site, packages):
        libraries.set_search_path(
            path, os.path.relpath(root / "lib", path.parent)
        )
    project.write_metadata(packages)
    # Where shells and C compilers look.
    for path in [
        package / "bin" / "zimo",
        *package.glob("lib/libzimo.*"),
        *package.glob("include/*"),
    ]:
        link = root / path.relative_to(package)
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(os.path.relpath(path, link.parent))

    settings = {
        "ZIMO_STAGE": str(root),
        "ZIMO_VERSION": project.VERSION,
        "ZIMO_SUMMARY": project.SETTINGS["description"],
    }
    recipe = Path(__file__).with_name("recipe.yaml")
    command = ["rattler-build", "build", "--quiet", "--no-include-recipe"]
    command += [f"--recipe={recipe}", f"--output-dir={stage / 'channel'}"]
    command += ["--test=skip", "--package-format=conda:9"]
    subprocess.run(command, env=os.environ | settings, check=True)
    for platform in ("linux-64", "noarch"):
        shutil.copytree(
            stage / "channel" / platform,
            out / platform,
            # Without rattler-build's modes, which let only the owner read.
            copy_function=shutil.copyfile,
            dirs_exist_ok=True,
        )
    (made,) = (stage / "channel" / "linux-64").glob("*.conda")
    return out / "linux-64" / made.name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("--site", "--build-prefix", "--out"):
        parser.add_argument(flag, type=Path, required=True)
    parser.add_argument(
        "--for-this-machine",
        action="store_true",
        help="only a wheel, which may train with the build's own LibTorch",
    )
    options = parser.parse_args()
    site, out = options.site, options.out.absolute()
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        stage, local = Path(scratch), options.for_this_machine
        print(make_wheel(site, options.build_prefix, local, stage / "whl", out))
        if not local:
            print(make_conda_package(site, stage, out))


if __name__ == "__main__":
    main()
