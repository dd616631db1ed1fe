"""Runs docs/install.md on a copy of the checkout, then moves the copy away."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD_PREFIX = Path(os.environ["ZIMO_BUILD_PREFIX"])
PACKAGE, CONDA, WHEEL, GIT, PACK, CHECK = re.findall(
    r"run by tests/python/install_test.py -->\n```sh\n(.*?)```",
    (CHECKOUT / "docs" / "install.md").read_text(),
    re.DOTALL,
)
QUICK = "final_deals: 2 probe_deals: 0 tables: 4"
RESNET = f"--network resnet --steps 1 --set '{QUICK}' --json"
USE = f"""
import pathlib, zimo
env = zimo.VectorEnv("xian", 64, random_actions=True)
step = env.observe()
assert sum(env.step(step.random_actions).dones.sum() for _ in range(200)) > 64
zimo.Agent("pretrained", "xian").act(env)
package = pathlib.Path(zimo.__file__).parent
zimo.Agent(package / "models" / "xian.zimo", "xian")
zimo.train(steps=1, out="from-python", network="resnet", overrides="{QUICK}")
print(package)
"""
# The build's own PyTorch is too new for the system's libstdc++, so a stand-in
# is imported.
LOAD_WITHOUT_TORCH = """
import sys, unittest.mock
for name in ("torch", "torch.distributed", "torch.distributed.rendezvous"):
    sys.modules[name] = unittest.mock.MagicMock()
import zimo.distributed as entry
entry._load_trainer()
"""
C_PROGRAM = "#include <zimo.h>\nint main(void) { return !*zimo_version(); }\n"


def shell(script, folder, prefix=None, **more):
    """Runs it as a user would, with nothing of Bazel's in the environment."""
    variables = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "TEST_", "RUNFILES", "ZIMO_"))
    }
    path = [f"{prefix}/bin"] if prefix else []
    # tools/run_python.sh put the package's and the build's programs first.
    path += os.environ["PATH"].split(":")[2:]
    variables |= {
        "PATH": ":".join(path),
        "ZIMO_CACHE": str(BUILD_PREFIX.parents[1]),
        "PIP_NO_INDEX": "1",
        **more,
    }
    return subprocess.check_output(
        ["bash", "-euc", script], cwd=folder, env=variables, text=True
    )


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


def check_installed(prefix, folder):
    trained = shell(f"zimo train {RESNET}", folder, prefix)
    assert (folder / json.loads(trained)["bot"]).exists()
    package = Path(shell('python -c "$USE"', folder, prefix, USE=USE).strip())
    assert package.is_relative_to(prefix)
    (folder / "main.c").write_text(C_PROGRAM)
    shell(
        f"{BUILD_PREFIX}/bin/x86_64-conda-linux-gnu-gcc main.c -lzimo "
        f"-I{package}/include -L{package}/lib -Wl,-rpath,{package}/lib "
        "&& ./a.out",
        folder,
    )
    return package


def assert_needs_no_build_environment(package):
    for path in package.rglob("*"):
        if path.is_file() and path.read_bytes().startswith(b"\x7fELF"):
            needs = shell(f"ldd {path}", package)
            assert str(BUILD_PREFIX) not in needs


def check_trains_on_two_ranks(launcher, prefix, folder, **more):
    trained = shell(
        f"{launcher} --standalone --local-addr 127.0.0.1 --nproc-per-node 2 "
        f"-m zimo.distributed {RESNET}",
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
    assert (prefix / "include" / "zimo.h").exists()
    assert (prefix / "lib" / "libzimo.so").exists()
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


def test_the_wheel_alone_runs_all_that_needs_no_pytorch(home, tmp_path):
    shell(f"{sys.executable} -m venv {tmp_path}", home)
    shell("pip install --no-deps dist/zimo-*.whl", home, tmp_path)
    scored = shell("zimo score 1122m3344p5566sEE --json", tmp_path, tmp_path)
    assert json.loads(scored)["wins"]
    shell(f"zimo train --steps 1 --set '{QUICK}'", tmp_path, tmp_path)
    refusal = shell(f"! zimo train {RESNET} --out r 2>&1", tmp_path, tmp_path)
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
    trained = shell(f"zimo train {RESNET}", tmp_path, prefix, **cache)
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
