"""The npm package, installed into an empty project and run under Node."""

import functools
import http.server
import json
import os
import queue
import re
import shutil
import subprocess
import threading
import urllib.parse
from pathlib import Path

import pytest
from tests.sdk.sdk import (
    GUIDES,
    block,
    compare_with_native,
    encode,
    encode_as,
    environment,
    export_sdk,
)
from tests.support.program import PRESETS, ZIMO, native_answers, run, snapshots


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    variables = os.environ | {"ZIMO_PROGRAM": str(ZIMO)}
    built = run("tools/wasm.sh", "--out", out, env=variables)
    return Path(built.stdout.strip())


@pytest.fixture(scope="module")
def in_project(tmp_path_factory, tarball):
    project = tmp_path_factory.mktemp("game")
    tools = environment("wasm")
    variables = {
        "PATH": f"{tools}:/usr/bin:/bin",
        "CONDA_PREFIX": tools.parent,  # Where `tsc` looks for itself.
        "HOME": project,
    }

    def in_project(*command, **options):
        return run(*command, cwd=project, env=variables, **options).stdout

    (project / "package.json").write_text("{}")
    shutil.copy("tests/sdk/wasm_user.mts", project)
    in_project("npm", "install", "--offline", "--no-audit", tarball)
    in_project("tsc", "--strict", "--module", "nodenext", "wasm_user.mts")
    in_project.folder = project
    return in_project


def run_module(in_project, script, **options):
    return in_project("node", "--input-type=module", "-e", script, **options)


def call(in_project, function, requests):
    script = f"""
        import {{ json }} from "node:stream/consumers";
        import {{ {function} }} from "./wasm_user.mjs";
        const requests = await json(process.stdin);
        console.log(JSON.stringify(await {function}(requests)));
    """
    return json.loads(
        run_module(in_project, script, input=json.dumps(requests))
    )


def test_the_package_is_small(tarball, record_property):
    record_property("compressed_bytes", tarball.stat().st_size)
    assert tarball.stat().st_size <= 3_000_000


def test_the_package_has_the_notices_of_what_it_contains(in_project):
    package = in_project.folder / "node_modules" / "zimo"
    notices = (package / "THIRD_PARTY_NOTICES.txt").read_text()
    for words in ("Niels Lohmann", "Emscripten authors", "musl", "LLVM"):
        assert words in notices


def test_the_readme_example_runs(in_project):
    example = block("sdk/npm/README.md", "js")
    assert run_module(in_project, example).startswith("discard ")


@pytest.mark.parametrize("guide", GUIDES)
def test_the_guide_example_runs(in_project, guide):
    snapshot = json.dumps(snapshots("ningdu", 1)[0])
    script = f"const snapshot = {snapshot};\n{block(guide, 'js')}"
    assert "discard" in run_module(in_project, script + "console.log(action)")


@pytest.mark.parametrize("preset", PRESETS)
def test_wasm_matches_the_native_build(
    in_project, tmp_path, preset, record_property
):
    requests = snapshots(preset, 1000)
    *answers, rows = zip(*call(in_project, "answerAll", requests), strict=True)
    assert [*map(bytes, rows)] == [*encode(export_sdk(tmp_path), requests)]
    difference = compare_with_native(requests, *answers)
    record_property("largest_difference", difference)


def test_every_encoder_matches_the_native_build(in_project, tmp_path):
    requests = [each for name in PRESETS for each in snapshots(name, 100)]
    answer = call(in_project, "encodeAll", requests)
    assert set(answer["mapped"]) == {2640}
    encoders = {info["name"]: info for info in answer["encoders"]}
    assert encoders["planes"]["scales"] == [1]
    assert encoders["tensor"]["scales"][6:8] == [1 / 2, 1 / 4]
    sdk = export_sdk(tmp_path)
    for name, info in encoders.items():
        assert [*map(bytes, info["rows"])] == [*encode_as(sdk, name, requests)]


def test_errors_are_thrown_with_their_cause(in_project):
    outcomes = call(in_project, "provokeErrors", snapshots("ningdu", 1))
    patterns = [
        "bad_input hand: ",
        "not_covered rules: ",
        "bad_input level: ",
        "bad_input encoder: .*pixels.*tensor",
        "bad_input .*truncated",
        "bad_input .*riichi",
        "9000$",
        "bad_input .*freed",
    ]
    for outcome, pattern in zip(outcomes, patterns, strict=True):
        assert re.match(pattern, str(outcome))


BY_URL = """
const zimo = await loadZimo();
const bot = await zimo.loadPretrained("ningdu");
"""
BY_BYTES = """
const zimo = await loadZimo({ wasmBinary: await bytesOf("zimo_wasm.wasm") });
const bot = zimo.loadBot(await bytesOf("bots/ningdu.zimo"));
"""
BY_HOOK = """
const zimo = await loadZimo({
  instantiateWasm: async (imports, receive) => {
    const bytes = await bytesOf("zimo_wasm.wasm");
    receive((await WebAssembly.instantiate(bytes, imports)).instance);
  },
});
const bot = zimo.loadBot(await bytesOf("bots/ningdu.zimo"));
"""
ESBUILD = "esbuild game.js --bundle --outfile=site/main.js --format="


@pytest.fixture(scope="module")
def bundlers(in_project):
    packages = "esbuild@0.28.2", "webpack@5.114.4", "webpack-cli@8.0.0"
    variables = os.environ | {"PATH": f"{environment('wasm')}:/usr/bin:/bin"}
    run("npm", "install", *packages, cwd=in_project.folder, env=variables)


def run_in_chromium(site):
    """Waits for the page to ask for /done?TEXT, and returns the text."""
    said = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            if self.path.startswith("/done?"):
                said.put(urllib.parse.unquote(self.path.removeprefix("/done?")))

    script = "source tools/environments.sh; source tools/browsers.sh"
    chromium = run("bash", "-c", f"{script}; chromium_path").stdout.strip()
    handler = functools.partial(Handler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = [chromium, "--headless", "--no-sandbox", "--disable-gpu"]
        command += [
            "--disable-background-networking",
            "--remote-debugging-port=0",
        ]
        command.append(f"--user-data-dir={site}/profile")
        command.append(f"http://127.0.0.1:{server.server_port}/")
        # Chromium's own socket needs a shorter path than a test's folder has.
        variables = os.environ | {"TMPDIR": "/tmp"}
        with subprocess.Popen(command, env=variables) as browser:
            try:
                return said.get(timeout=300)
            finally:
                browser.terminate()
                server.shutdown()


@pytest.mark.usefixtures("bundlers")
@pytest.mark.parametrize(
    ("bundler", "loading"),
    [
        ("webpack ./game.js --mode=production --output-path=site", BY_URL),
        (ESBUILD + "esm", BY_URL),
        (ESBUILD + "iife", BY_BYTES),
        (ESBUILD + "iife", BY_HOOK),
    ],
    ids=["webpack", "esm", "iife", "hook"],
)
def test_a_bundle_decides_in_chromium(in_project, bundler, loading):
    (snapshot,) = snapshots("ningdu", 1)
    site = in_project.folder / "site"
    shutil.rmtree(site, ignore_errors=True)
    (in_project.folder / "game.js").write_text(f"""
        import {{ loadZimo }} from "zimo";
        const bytesOf = async (name) => (await fetch(name)).arrayBuffer();
        async function play() {{
            {loading}
            const {{ action }} = bot.decide({json.dumps(snapshot)});
            return bot.checksum + " " + action;
        }}
        play().catch(String).then((text) => fetch("done?" + encodeURI(text)));
    """)
    in_project("npx", *bundler.split())
    if bundler.startswith("esbuild"):
        package = in_project.folder / "node_modules" / "zimo"
        shutil.copy(package / "zimo_wasm.wasm", site)
        shutil.copytree(package / "bots", site / "bots")
    kind = 'type="module"' if bundler.endswith("esm") else ""
    (site / "index.html").write_text(f'<script {kind} src="main.js"></script>')
    (native,) = native_answers([snapshot])
    assert run_in_chromium(site) == f"{native['bot']} {native['action']}"
