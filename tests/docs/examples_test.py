"""Runs each page's examples in order, as README.md in this folder says."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import stand_in

import zimo

HERE = Path(__file__).parent
CHECKOUT = Path(__file__).resolve().parents[2]
PAGES = sorted([*Path().glob("*.md"), *Path().glob("docs/**/*.md")])
BLOCK = re.compile(
    r"^(?: *<!-- first: ([^\n]+) -->\n)?(?: *<!-- run by (\S+) -->\n)?"
    r"( *)```(\w*)\n(.*?)^\3```$",
    re.DOTALL | re.MULTILINE,
)
CHECKOUT_COMMANDS = re.findall(
    r"(?m)^#   \./zimo ([a-z-]+)", (CHECKOUT / "zimo").read_text()
)
NOT_PROGRAMS = {"", "text", "json", "jsonl", "textproto"}
# Their output depends on neither the clock nor the shipped bots.
REPEATABLE = re.compile(r"(\./)?zimo (score|hint|rules|replay) ")


class Example(NamedTuple):
    place: str
    run_by: str | None
    language: str
    text: str


def examples_in(page):
    text = page.read_text()
    for block in BLOCK.finditer(text):
        first, run_by, indent, language, body = block.groups()
        line = text.count("\n", 0, block.start(5)) + 1
        body = re.sub(f"(?m)^{indent}", "", body)
        if first:
            yield Example(f"{page}:{line}", None, "sh", first)
        yield Example(f"{page}:{line}", run_by, language, body)


def check_checkout_command(command):
    """Bazel cannot run inside its own test, but what it is given must exist."""
    for package, name in re.findall(r"//([\w/]+)(?::([\w.-]+))?", command):
        assert (CHECKOUT / package).is_dir(), command
        if name not in ("", "all"):
            build = (CHECKOUT / package / "BUILD").read_text()
            assert f'"{name}"' in build, command


class Reader:
    """Someone who tries a page's examples, from an empty folder."""

    def __init__(self, scratch):
        self.folder, programs = scratch / "page", scratch / "bin"
        self.log = scratch / "checkout_commands"
        self.folder.mkdir()
        programs.mkdir()
        self.log.touch()
        (scratch / "server_url").touch()
        runner = shlex.join([sys.executable, str(HERE / "stand_in.py")])
        for path in (
            programs / "zimo",
            programs / "torchrun",
            programs / "curl",
            self.folder / "zimo",
        ):
            path.write_text(f'#!/bin/sh\nexec {runner} {path.name} "$@"\n')
            path.chmod(0o755)
        (programs / "cc").write_text(
            '#!/bin/sh\nexec x86_64-conda-linux-gnu-gcc "$@"\n'
        )
        (programs / "cc").chmod(0o755)
        (self.folder / "python").symlink_to(Path("python").absolute())
        self.variables = os.environ | {
            "PATH": f"{programs}:{os.environ['PATH']}",
            "REAL_ZIMO": shutil.which("zimo"),
            "REAL_CURL": shutil.which("curl") or "curl is not installed",
            "SERVER_URL_FILE": str(scratch / "server_url"),
            "CHECKOUT_COMMANDS": " ".join(CHECKOUT_COMMANDS),
            "CHECKOUT_COMMANDS_LOG": str(self.log),
        }
        self.names = {}
        self.shells = []

    def shell(self, script, place):
        # A file, since a server left in the background would hold a pipe open.
        with (self.folder.parent / f"output{len(self.shells)}").open(
            "w+"
        ) as output:
            process = subprocess.Popen(
                ["bash", "-euo", "pipefail", "-c", script],
                cwd=self.folder,
                env=self.variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                process_group=0,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            self.shells.append(process)
            status = process.wait(timeout=240)
            output.seek(0)
            printed = output.read()
        assert status == 0, f"{place}: {script}\n{printed}"
        return printed

    def console(self, text, place):
        for entry in re.split(r"(?m)^\$ ", text)[1:]:
            command, shown = re.split(r"(?<![\\|])\n", entry, maxsplit=1)
            printed = self.shell(command, place)
            if REPEATABLE.match(command) and shown.strip():
                parts = map(re.escape, shown.strip().split("..."))
                same = re.fullmatch(".*".join(parts), printed.strip(), re.S)
                assert same, f"{place}: {command} now prints\n{printed}"

    def python(self, text, place):
        with contextlib.chdir(self.folder):
            exec(compile(text, place, "exec"), self.names)

    def c(self, text, place):
        (self.folder / "block.c").write_text(text)
        package = Path(zimo.__file__).parent
        command = ["cc", "-Wall", "-Werror", "block.c", f"-I{package}/include"]
        command += [f"{package}/lib/libzimo.a", "-lm", "-pthread", "-oblock"]
        self.shell(f"{shlex.join(command)} && ./block", place)

    def try_example(self, example):
        if example.run_by:
            assert (CHECKOUT / example.run_by).is_file(), example.place
        elif example.language not in NOT_PROGRAMS:
            ways = {
                "c": self.c,
                "sh": self.shell,
                "console": self.console,
                "python": self.python,
            }
            assert example.language in ways, f"no test runs {example.place}"
            ways[example.language](example.text, example.place)

    def close(self):
        for process in self.shells:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture
def reader(tmp_path, monkeypatch):
    def capped(function, **caps):
        return lambda *given, **named: function(*given, **{**named, **caps})

    short = {"minutes": None, "steps": 512, "overrides": stand_in.SMALL_RUN}
    monkeypatch.setattr(zimo, "train", capped(zimo.train, **short))
    monkeypatch.setattr(zimo, "eval", capped(zimo.eval, deals=4))
    with contextlib.closing(Reader(tmp_path)) as reader:
        yield reader


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples_in(page))], ids=str
)
def test_the_examples_run(page, reader):
    for example in examples_in(page):
        reader.try_example(example)
    for command in reader.log.read_text().splitlines():
        check_checkout_command(command)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sh", "zimo eval --agent greedy --no-such-flag\n"),
        ("console", "$ zimo score 1122m3344p5566sEE\n99 in all\n"),
        ("python", "import zimo\nzimo.missing()\n"),
        ("rust", "fn main() {}\n"),
    ],
)
def test_a_broken_example_is_caught(reader, language, text):
    with pytest.raises((AssertionError, AttributeError)):
        reader.try_example(Example("nowhere", None, language, text))


def test_a_server_example_answers_the_next_one(reader):
    reader.shell("zimo serve --agent greedy --http 8080", "nowhere")
    assert '"ok":true' in reader.shell("curl localhost:8080/healthz", "nowhere")


def test_the_pages_are_found():
    assert Path("docs/python.md") in PAGES
