"""The versions that several files must agree on."""

import re
from pathlib import Path

import zimo_torch


def pins(environment):
    text = Path(f"tools/environments/{environment}.yml").read_text()
    return dict(re.findall(r"(?m)^  - ([\w-]+)=([\d.]+)", text))


def test_the_cuda_environments_pytorch_is_one_that_is_compiled_for():
    release = tuple(map(int, pins("cuda")["pytorch"].split(".")[:2]))
    assert zimo_torch.OLDEST_RELEASE <= release != zimo_torch.PREBUILT_RELEASE


def test_the_npm_package_gives_the_licence_of_the_json_that_it_contains():
    assert pins("wasm")["nlohmann_json"] == pins("build")["nlohmann_json"]


def test_the_packages_ask_for_the_libraries_of_the_build():
    built = pins("build")
    recipe = Path("tools/packaging/recipe.yaml").read_text()
    needs = dict(re.findall(r"- (\w+) ([\d.]+)\.\*", recipe))
    for name in ("libabseil", "libprotobuf", "python"):
        assert built[name].startswith(needs[name])


def test_the_packages_ask_for_any_pytorch_that_can_be_used():
    prebuilt = "{}.{}.".format(*zimo_torch.PREBUILT_RELEASE)
    assert pins("build")["pytorch"].startswith(prebuilt)
    oldest = "{}.{}".format(*zimo_torch.OLDEST_RELEASE)
    recipe = Path("tools/packaging/recipe.yaml").read_text()
    assert f"pytorch >={oldest}" in recipe
    assert f"torch>={oldest}" in Path("pyproject.toml").read_text()
