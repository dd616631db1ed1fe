"""The commands of docs/install.md, and checks of what they install."""

import json
import os
import re
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD_PREFIX = Path(os.environ["ZIMO_BUILD_PREFIX"])
PACKAGE, CONDA, WHEEL, GIT, PACK, CHECK = re.findall(
    r"run by tests/python/install_test.py -->\n```sh\n(.*?)```",
    (CHECKOUT / "docs" / "install.md").read_text(),
    re.DOTALL,
)
QUICK = "final_deals: 2 probe_deals: 0 tables: 4"
# Its graph is none of the built-in ones, so training it needs PyTorch.
OWN_BOT = CHECKOUT / "tests/compatibility/version_3/bot_with_heads.zimo"
OWN_NETWORK = f"--init {OWN_BOT} --steps 1 --set '{QUICK}' --json"
USE = f"""
import pathlib, zimo
env = zimo.VectorEnv("xian", 64, random_actions=True)
step = env.observe()
assert sum(env.step(step.random_actions).dones.sum() for _ in range(200)) > 64
zimo.Agent("pretrained", "xian").act(env)
package = pathlib.Path(zimo.__file__).parent
zimo.Agent(package / "models" / "xian.zimo", "xian")
zimo.train(steps=1, out="from-python", init="{OWN_BOT}", overrides="{QUICK}")
print(package)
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


def check_installed(prefix, folder):
    trained = shell(f"zimo train {OWN_NETWORK}", folder, prefix)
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
