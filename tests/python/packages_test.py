"""A short trial of the wheel and the conda package, as Bazel has built them.

install_test.py follows the whole of docs/install.md, which takes far longer.
"""

import json
import re
import sys
import zipfile
from pathlib import Path

import pytest
from tests.python.installing import (
    BUILD_PREFIX,
    CHECKOUT,
    CONDA,
    OWN_NETWORK,
    QUICK,
    assert_needs_no_build_environment,
    check_installed,
    shell,
)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with `dist`."""
    home = tmp_path_factory.mktemp("home")
    shell(
        "ROOT=.; source tools/environments.sh; "
        'PATH="$(environment package)/bin:$PATH" '
        f"{sys.executable} -B tools/packaging/package.py package "
        f"--build-prefix {BUILD_PREFIX} --site {Path.cwd()}/python/site "
        f"--out {home}/dist",
        CHECKOUT,
    )
    return home


def test_the_conda_package_installs_and_trains(home, tmp_path):
    prefix = tmp_path / "prefix"
    # The build's own PyTorch is already in the package manager's cache.
    flags = f"--quiet --prefix {prefix} 'pytorch=2.13.0=cpu_mkl*'"
    shell(CONDA.replace("--name zimo", flags), home)
    assert_needs_no_build_environment(check_installed(prefix, tmp_path))
    assert (prefix / "include" / "zimo.h").exists()
    assert (prefix / "lib" / "libzimo.so").exists()
    (notices,) = prefix.glob("lib/python3.11/*/zimo-*/licenses/THIRD_PARTY*")
    assert "Niels Lohmann" in notices.read_text()


def test_the_wheel_alone_runs_all_that_needs_no_pytorch(home, tmp_path):
    shell(f"{sys.executable} -m venv {tmp_path}", home)
    shell("pip install --no-deps dist/zimo-*.whl", home, tmp_path)
    scored = shell("zimo score 1122m3344p5566sEE --json", tmp_path, tmp_path)
    assert json.loads(scored)["wins"]
    shell(f"zimo train --steps 1 --set '{QUICK}'", tmp_path, tmp_path)
    refusal = shell(
        f"! zimo train {OWN_NETWORK} --out r 2>&1", tmp_path, tmp_path
    )
    assert "needs PyTorch 2.10 or later" in refusal
    assert not (tmp_path / "r").exists()


def test_the_wheel_needs_no_newer_glibc_than_its_name_says(home, tmp_path):
    with zipfile.ZipFile(next(home.glob("dist/*_2_28_x86_64.whl"))) as wheel:
        wheel.extractall(tmp_path)
    objdump = BUILD_PREFIX / "bin" / "x86_64-conda-linux-gnu-objdump"
    symbols = shell(f"{objdump} -T zimo.libs/* zimo/*.so zimo/*/*.so", tmp_path)
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", symbols))) <= 28
    (notices,) = tmp_path.rglob("THIRD_PARTY_NOTICES.txt")
    for words in ("libprotobuf", "nlohmann_json", "Apache License"):
        assert words in notices.read_text()
