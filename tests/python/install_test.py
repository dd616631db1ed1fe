"""Runs docs/install.md on a copy of the checkout, then moves the copy away."""

import json
import shutil
import sys

import pytest
from tests.python.installing import (
    BUILD_PREFIX,
    CHECK,
    CHECKOUT,
    CONDA,
    GIT,
    OWN_NETWORK,
    PACK,
    PACKAGE,
    WHEEL,
    assert_needs_no_build_environment,
    check_installed,
    shell,
)

# The build's own PyTorch is too new for the system's libstdc++, so a stand-in
# is imported.
LOAD_WITHOUT_TORCH = """
import sys, unittest.mock
for name in ("torch", "torch.distributed", "torch.distributed.rendezvous"):
    sys.modules[name] = unittest.mock.MagicMock()
import zimo.distributed as entry
entry._load_trainer()
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with `dist` and `origin.git`, made from a checkout now gone."""
    home = tmp_path_factory.mktemp("home")
    copy = home / "checkout"
    listing = shell(
        "git ls-files -z --cached --others --exclude-standard", CHECKOUT
    )
    for name in filter(None, listing.split("\0")):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    shell(
        "git init -q && git add -A && "
        "git -c user.name=test -c user.email=test@localhost commit -qm copy && "
        "git clone -q --bare . ../origin.git",
        copy,
    )
    try:
        shell(PACKAGE, copy)
        shell(PACK, copy)
    finally:
        shell("./zimo bazel clean --expunge", copy)
    (copy / "dist").rename(home / "dist")
    shutil.rmtree(copy)
    return home


def check_trains_on_two_ranks(launcher, prefix, folder, **more):
    trained = shell(
        f"{launcher} --standalone --local-addr 127.0.0.1 --nproc-per-node 2 "
        f"-m zimo.distributed {OWN_NETWORK}",
        folder,
        prefix,
        GLOO_SOCKET_IFNAME="lo",
        **more,
    )
    assert len(json.loads(trained)["bot_checksums"]) == 2


def test_the_conda_package(home, tmp_path):
    prefix = tmp_path / "prefix"
    shell(CONDA.replace("--name zimo", f"--quiet --prefix {prefix}"), home)
    assert_needs_no_build_environment(check_installed(prefix, tmp_path))
    check_trains_on_two_ranks("torchrun", prefix, tmp_path)


def test_the_wheel_beside_pytorch(home, tmp_path):
    prefix = tmp_path / "prefix"
    shell(f"{sys.executable} -m venv --system-site-packages {prefix}", home)
    shell(WHEEL, home, prefix)
    assert_needs_no_build_environment(check_installed(prefix, tmp_path))


def test_the_wheel_loads_its_trainer_after_an_older_libstdcxx(home, tmp_path):
    shell(f"{sys.executable} -m venv --system-site-packages {tmp_path}", home)
    shell(WHEEL, home, tmp_path)
    launcher = "python -m torch.distributed.run"
    check_trains_on_two_ranks(launcher, tmp_path, tmp_path)
    shell(
        'python -c "$LOAD"',
        tmp_path,
        tmp_path,
        LOAD=LOAD_WITHOUT_TORCH,
        LD_LIBRARY_PATH=f"{BUILD_PREFIX}/lib",
        LD_PRELOAD="/usr/lib/x86_64-linux-gnu/libstdc++.so.6",
    )


@pytest.mark.parametrize("release", ["2.10", "2.12"])
def test_an_older_pytorch_gets_a_library_of_its_own(home, tmp_path, release):
    prefix = tmp_path / "prefix"
    shell(
        f"micromamba create --yes --quiet --prefix {prefix} --channel "
        f"conda-forge python=3.11 numpy pip 'pytorch={release}.*=cpu*'",
        home,
    )
    cache = {"ZIMO_CACHE": str(tmp_path / "cache")}
    # The packed trainer comes first, while the prefix has nothing of Zimo's.
    shutil.copy(home / "dist" / "zimo-trainer.tar.gz", tmp_path)
    assert (tmp_path / "zimo-trainer.tar.gz").stat().st_size < 50 << 20
    check = CHECK.strip() + " --device cpu --seconds 0"
    refusal = shell(
        f"{check} 2>&1 || true", tmp_path, prefix, CXX="none", **cache
    )
    assert "no compiler named none" in refusal
    said = shell(check, tmp_path, prefix, **cache)
    assert f"PyTorch {release}." in said and said.count("gradients agree") == 2

    # The wheel's sources are the same, so it must find that library.
    shell("pip install dist/zimo-*.whl", home, prefix)
    cache["CXX"] = "none"
    trained = shell(f"zimo train {OWN_NETWORK}", tmp_path, prefix, **cache)
    assert (tmp_path / json.loads(trained)["bot"]).exists()
    check_trains_on_two_ranks("torchrun", prefix, tmp_path, **cache)


def test_a_git_url_for_a_newer_python_without_pytorch(home, tmp_path):
    prefix = tmp_path / "prefix"
    shell(
        f"micromamba create --yes --quiet --prefix {prefix} "
        "--channel conda-forge python=3.13 numpy pip",
        home,
    )
    origin = shutil.copytree(home / "origin.git", tmp_path / "origin.git")
    shell(GIT, tmp_path, prefix, REPOSITORY_URL=origin.as_uri())
    shutil.rmtree(origin)
    check_installed(prefix, tmp_path)
