"""Follows the integration guides, to a first decision by HTTP and in C."""

import json
import subprocess

import pytest
from tests.sdk.sdk import GUIDES, block, require, system
from tests.support.program import ZIMO


@pytest.mark.parametrize("guide", GUIDES)
def test_a_first_decision_over_http(tmp_path, guide):
    start = block(guide, "sh", "./zimo serve").replace("8080", "0")
    command = [ZIMO, *start.split()[1:], "--json"]
    require("curl")
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            port = json.loads(server.stdout.readline())["port"]
            ask = block(guide, "sh", "curl").replace("8080", str(port))
            answer = json.loads(system(tmp_path, "bash", "-c", ask))
        finally:
            server.terminate()
    assert answer["action"].startswith("discard ")


@pytest.mark.parametrize("guide", GUIDES)
def test_a_first_decision_in_c(tmp_path, guide):
    require("cc")
    (tmp_path / "zimo").symlink_to(ZIMO)
    script = block(guide, "sh", "./zimo export --rules ningdu --out zimo-sdk")
    assert "wins" in system(tmp_path, "bash", "-ec", script)
    sdk = tmp_path / "zimo-sdk"
    (sdk / "first.c").write_text(block(guide, "c"))
    system(
        sdk, "cc", "first.c", "-Iinclude", "lib/libzimo.a", "-lm", "-pthread"
    )
    assert system(sdk, "./a.out").startswith("kind 1, tile 0x")
