import ast
import re
import subprocess
import sys
from pathlib import Path

import zimo

SCRIPT = """
import zimo, zimo.aec, zimo.gym
zimo.VectorEnv(); zimo.gym.Env().reset(); zimo.eval("greedy", deals=1)
print(open("/proc/self/maps").read())
"""


def test_the_environments_load_no_torch_protobuf_or_abseil():
    maps = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert "_core.so" in maps
    assert not re.findall("libtorch|libc10|libprotobuf|libabsl", maps)


def declared(nodes):
    return {
        node.target.id if isinstance(node, ast.AnnAssign) else node.name: node
        for node in nodes
        if isinstance(node, ast.AnnAssign | ast.FunctionDef | ast.ClassDef)
    }


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_the_stub_lists_what_the_module_has():
    package = Path(zimo.__file__).parent
    assert (package / "py.typed").exists()
    stub = declared(ast.parse((package / "_core.pyi").read_text()).body)
    assert public(stub) == public(dir(zimo._core))
    for name, node in stub.items():
        if isinstance(node, ast.ClassDef):
            members = dir(getattr(zimo._core, name))
            assert public(declared(node.body)) == public(members)


def test_the_version_is_the_programs():
    printed = subprocess.check_output(["zimo", "--version"], text=True)
    assert zimo.__version__ in printed.split()
