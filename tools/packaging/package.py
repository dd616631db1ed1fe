"""Turns Bazel's //python:site into a wheel, a conda package or a trainer."""

import argparse
import os
import re
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
from pathlib import Path

import notices
import project

# A process can hold only one of these, so it must keep its name. auditwheel
# would rename it, and zimo/distributed.py deals with an older one.
_CPP_RUNTIME = "libstdc++.so.6"
# LibTorch is the user's own, and every system's unwinder is new enough.
_NOT_BUNDLED = ("libtorch*.so", "libc10.so", "libgcc_s.so.1", _CPP_RUNTIME)
# auditwheel cannot be told that we bring that runtime, and refuses our own tag
# for the symbols that we take from it. So it repairs for a newer system, and
# tests/python/install_test.py checks which glibc we really need.
_PLATFORM_TO_REPAIR_FOR = "manylinux_2_39_x86_64"


def run(*command: str | Path, **variables: str) -> None:
    """Its output goes to standard error, as ours is the files that we make."""
    subprocess.run(command, env=os.environ | variables, stdout=2, check=True)


def is_linked(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def copy_site(site: Path, copy: Path) -> None:
    """Copies the package out of Bazel's tree of read-only links."""
    shutil.copytree(
        site,
        copy,
        ignore=shutil.ignore_patterns("__pycache__"),
        # Bazel leaves the links to files that an earlier checkout had.
        ignore_dangling_symlinks=True,
    )
    for path in copy.rglob("*"):
        runs = path.is_dir() or path.parent.name == "bin" or is_linked(path)
        path.chmod(0o755 if runs else 0o644)


def set_search_paths(package: Path, libraries: Path) -> None:
    """Frees its linked files from the build environment's folder."""
    for path in package.rglob("*"):
        if path.is_file() and is_linked(path):
            folder = os.path.relpath(libraries, path.parent)
            run("patchelf", "--set-rpath", f"$ORIGIN/{folder}", path)


def rename_unique_symbols(tree: Path, prefix: Path) -> None:
    """Keeps our Protobuf and Abseil apart from those of a user's PyTorch.

    A process has one copy of each "unique" symbol, however its libraries were
    loaded. Protobuf's tables of parsers are such symbols, so two releases would
    call into each other and crash.
    """
    files = [path for path in tree.rglob("*") if path.is_file()]
    linked = [*filter(is_linked, files)]
    nm = prefix / "bin" / "x86_64-conda-linux-gnu-nm"
    listing = subprocess.check_output([nm, "--dynamic", *linked], text=True)
    unique = set(re.findall(r" u (_Z\w*?N(?:6google|4absl)\w+)", listing))
    with tempfile.NamedTemporaryFile("w") as names:
        names.writelines(f"{name} {name}_zimo\n" for name in sorted(unique))
        names.flush()
        run("patchelf", "--rename-dynamic-symbols", names.name, *linked)


def pack_wheel(tree: Path, out: Path) -> Path:
    out.mkdir(exist_ok=True)
    run("wheel", "pack", tree, "--dest-dir", out)
    return out / project.wheel_name()


def bundle_libraries(site: Path, prefix: Path, stage: Path) -> Path:
    """Gives a wheel's files, with the shared libraries that they need."""
    tree = stage / "unrepaired"
    copy_site(site, tree)
    (project.write_metadata(tree) / "WHEEL").write_text(
        "Wheel-Version: 1.0\nGenerator: zimo\nRoot-Is-Purelib: false\n"
        f"Tag: {project.wheel_tag()}\n"
    )
    run(
        *["auditwheel", "repair", str(pack_wheel(tree, stage)), "--only-plat"],
        f"--plat={_PLATFORM_TO_REPAIR_FOR}",
        "--no-update-tags",
        f"--wheel-dir={stage / 'repaired'}",
        *(f"--exclude={name}" for name in _NOT_BUNDLED),
    )
    (repaired,) = (stage / "repaired").glob("*.whl")
    run("wheel", "unpack", repaired, "--dest", stage)
    tree = stage / project.STEM

    bundled = tree / "zimo.libs"
    set_search_paths(tree, bundled)
    rename_unique_symbols(tree, prefix)
    strip = prefix / "bin" / "x86_64-conda-linux-gnu-strip"
    runtime = prefix / "lib" / _CPP_RUNTIME
    run(strip, "--strip-debug", runtime, "-o", bundled / _CPP_RUNTIME)
    # auditwheel puts a hash in each name.
    names = [re.sub(r"-\w{8}\.", ".", path.name) for path in bundled.iterdir()]
    licences = tree / f"{project.STEM}.dist-info" / "licenses"
    licences.mkdir(exist_ok=True)
    (licences / notices.FILE_NAME).write_text(notices.text(prefix, names))
    return tree


def make_wheel(tree: Path, out: Path) -> Path:
    scripts = project.SETTINGS["scripts"].items()
    (tree / f"{project.STEM}.dist-info" / "entry_points.txt").write_text(
        "[console_scripts]\n" + "".join(f"{k} = {v}\n" for k, v in scripts)
    )
    return pack_wheel(tree, out)


def make_trainer(tree: Path, out: Path) -> Path:
    """Keeps what runs under any Python: the programs, but not the module."""
    archive = out / "zimo-trainer.tar.gz"
    parts = ["zimo_torch.py", "zimo.libs", "zimo/bin", "zimo/src"]
    parts.append("zimo/lib/libzimo_torch.so")
    with tarfile.open(archive, "w:gz") as packed:
        for part in parts:
            packed.add(tree / part, f"zimo-trainer/lib/{part}")
        (text,) = tree.rglob(notices.FILE_NAME)
        packed.add(text, f"zimo-trainer/{text.name}")
        command = tarfile.TarInfo("zimo-trainer/zimo")
        command.type, command.linkname = tarfile.SYMTYPE, "lib/zimo/bin/zimo"
        packed.addfile(command)
    return archive


def make_conda_package(
    site: Path, prefix: Path, stage: Path, out: Path
) -> Path:
    """Makes it in a channel of its own, so that its dependencies resolve."""
    python = sysconfig.get_python_version()
    root = stage / "prefix"
    packages = root / "lib" / f"python{python}" / "site-packages"
    package = packages / "zimo"
    copy_site(site, packages)
    set_search_paths(package, root / "lib")
    licences = project.write_metadata(packages) / "licenses"
    licences.mkdir()
    (licences / notices.FILE_NAME).write_text(notices.text(prefix))
    # Where shells and C compilers look.
    for path in [
        package / "bin" / "zimo",
        *package.glob("lib/libzimo.*"),
        *package.glob("include/*"),
    ]:
        link = root / path.relative_to(package)
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(os.path.relpath(path, link.parent))

    recipe = Path(__file__).with_name("recipe.yaml")
    run(
        *["rattler-build", "build", "--quiet", "--no-include-recipe"],
        *[f"--recipe={recipe}", f"--output-dir={stage / 'channel'}"],
        *["--test=skip", "--package-format=conda:9"],
        ZIMO_STAGE=str(root),
        ZIMO_VERSION=project.VERSION,
        ZIMO_SUMMARY=project.SETTINGS["description"],
    )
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
    parser.add_argument(
        "what",
        choices=["package", "pack-trainer", "wheel"],
        help="`wheel` is for this machine, and may use the build's LibTorch",
    )
    for flag in ("--site", "--build-prefix", "--out"):
        parser.add_argument(flag, type=Path, required=True)
    options = parser.parse_args()
    site, prefix = options.site, options.build_prefix
    out = options.out.absolute()
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        tree = bundle_libraries(site, prefix, Path(scratch))
        if options.what == "pack-trainer":
            print(make_trainer(tree, out))
            return
        if options.what == "wheel":
            (tree / "zimo/lib/libtorch.txt").write_text(str(prefix / "lib"))
        print(make_wheel(tree, out))
        if options.what == "package":
            print(make_conda_package(site, prefix, Path(scratch), out))


if __name__ == "__main__":
    main()
