"""Programs in a seat: `exec:COMMAND`."""

import contextlib
import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from tests.cli.service import BODY, HEAD, http_service, read_to_end
from tests.support.program import (
    PRESETS,
    ZIMO,
    answers,
    from_lines,
    native_answers,
    snapshots,
    to_lines,
    zimo,
)

FIRST_LEGAL = "json.dumps({'action': request['legal'][0]})"
EVAL = ("eval", "--deals", "8", "--threads", "2")


def served(agent):
    return f"exec:{shlex.quote(str(ZIMO))} serve --agent {agent}"


def python(statement):
    """A program that runs the statement for each `request`."""
    script = (
        "import json, os, sys\n"
        "for request in map(json.loads, sys.stdin):\n"
        f"    {statement}\n"
    )
    return "exec:" + shlex.join([sys.executable, "-u", "-c", script])


def figures(*flags):
    [result] = answers(*EVAL, *flags)
    del result["agent"], result["against"]
    return result


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Stubborn:
    """A program that never answers, and whose own child ignores SIGTERM."""

    def __init__(self, folder):
        self.note = folder / "pid"
        self.name = f"exec:trap '' TERM; sleep 600 & echo $! >{self.note}; wait"

    def started(self):
        return self.note.exists() and self.note.read_text().endswith("\n")

    def gone(self):
        stat = Path(f"/proc/{self.note.read_text().strip()}/stat")
        try:
            return stat.read_text().split()[2] == "Z"
        except (FileNotFoundError, ProcessLookupError):
            return True


@pytest.mark.parametrize("preset", PRESETS)
def test_a_served_agent_scores_as_the_agent_itself(preset):
    def play(agent, against):
        flags = ("--agent", agent, "--against", against)
        return figures("--rules", preset, *flags)

    direct = play("pretrained", "greedy")
    assert play(served("pretrained"), served("greedy")) == direct
    assert play("greedy", "greedy") != direct


def test_a_level_at_the_end_belongs_to_the_command():
    name = "exec:printf '%s\\n' @9"
    assert "printed '@9'" in zimo(*EVAL, "--agent", name, status=1).stderr


@pytest.mark.parametrize(
    ("start", "end"), [("\ufeff", "\r\n"), ("", "\r"), ("\n \n", "\n")]
)
def test_marks_and_line_ends_make_no_difference(start, end):
    text = f"{start!a} + {FIRST_LEGAL} + {end!a}"
    odd = python(f"os.write(1, ({text}).encode())")
    clean = python(f"print({FIRST_LEGAL})")
    assert figures("--agent", odd) == figures("--agent", clean)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("exec:exit 3", "exited with status 3"),
        ("exec:sleep 600 & exit 4", "exited with status 4"),
        ("exec:./no-such-program", "exited with status 127"),
        ("exec:kill -9 $$", "died of signal 9"),
        ("exec:exec >&-; sleep 600", "closed its output"),
        ("exec:yes", "printed 'y', which is not a JSON object"),
        ("exec:cat /dev/zero", "over 1 MiB"),
        ("exec:cat", "action: is missing"),
        ("""exec:echo '{"action":"fold"}'""", "fold"),
        ("""exec:echo '{"action":"pass"}'""", "illegal action, pass; legal: "),
        ("""exec:echo '{"id":7,"action":"win"}'""", "with the id '7'"),
        ("""exec:echo '{"error":"no model"}'""", 'an error: "no model"'),
        (
            python(f"request['id'] > 40 and exit(5); print({FIRST_LEGAL})"),
            "exited with status 5",
        ),
    ],
)
def test_a_bad_program_ends_the_match_with_the_cause(name, why):
    result = zimo(*EVAL, "--json", "--agent", name, status=1)
    assert result.stdout == ""
    assert why in result.stderr.partition(f"zimo: {name}: the program")[2]


@pytest.mark.parametrize(
    "command",
    [
        (*EVAL, "--agent", "greedy", "--against"),
        ("simulate", "--out", "-", "--agent"),
        ("bench", "--steps", "1", "--replay"),
    ],
)
def test_a_program_that_hangs_is_killed_with_its_children(command, tmp_path):
    program = Stubborn(tmp_path)
    result = zimo(*command, program.name, "--exec-timeout", "1.5", status=1)
    assert "timed out, with no answer in 1.5 s" in result.stderr
    wait_until(program.gone)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("command", [EVAL, ("simulate", "--out", "hands")])
def test_a_program_does_not_outlive_zimo(command, stop, tmp_path):
    program = Stubborn(tmp_path)
    flags = ["--agent", program.name, "--exec-timeout", "600"]
    with subprocess.Popen(
        [ZIMO, *command, *flags],
        cwd=tmp_path,
        # A job in the background inherits SIGINT as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until(program.started)
        process.send_signal(stop)
        assert process.wait(60) != 0
    wait_until(program.gone)
    assert not (tmp_path / "hands").exists()


def test_a_program_may_finish_its_work_after_its_input_ends(tmp_path):
    name = f"{served('greedy')}; echo saved >{tmp_path}/log"
    figures("--agent", name)
    assert (tmp_path / "log").read_text() == "saved\n"


def test_simulate_takes_an_agent_for_each_seat(tmp_path):
    def simulate(*agents, **options):
        flags = [f"--agent={agent}" for agent in agents]
        return zimo("simulate", "--hands", "3", "--out", "-", *flags, **options)

    log = tmp_path / "requests"
    spy = served("planner").replace("exec:", f"exec:tee {log} | ")
    mixed = simulate("greedy", "greedy", spy, "greedy").stdout
    assert {line["seat"] for line in from_lines(log.read_text())} == {2}
    assert mixed == simulate("greedy", "greedy", "planner", "greedy").stdout
    assert mixed != simulate().stdout == simulate(*["greedy"] * 4).stdout
    assert "each of the 4 seats" in simulate(spy, spy, status=2).stderr


def test_serve_starts_a_failed_program_again():
    requests = snapshots("ningdu", 1) * 3
    name = python(f"request['id'] == 2 and exit(6); print({FIRST_LEGAL})")
    first, second, third = native_answers(requests, "serve", "--agent", name)
    assert "exited with status 6" in second["error"]
    assert first == third and "action" in first


def test_a_program_inherits_only_the_three_standard_descriptors(tmp_path):
    note = tmp_path / "descriptors"
    # The outer shell waits, holding only what it was given.
    name = f"exec:(ls /proc/$$/fd >{note}); {served('greedy')[5:]}"
    flags = "--decision-log", tmp_path / "log"
    with (
        open(os.devnull) as passed_on,
        http_service(*flags, agent=name, pass_fds=[passed_on.fileno()]) as run,
        run.connect() as connection,
    ):
        connection.sendall(HEAD + BODY)
        connection.shutdown(socket.SHUT_WR)
        # This ends only once no process holds the service's end of it.
        assert b"discard E" in read_to_end(connection)
    assert note.read_text().split() == ["0", "1", "2"]


def test_a_program_starts_with_no_signal_ignored():
    result = zimo(*EVAL, "--agent", "exec:kill -s PIPE $$", status=1)
    assert "died of signal 13" in result.stderr


@contextlib.contextmanager
def web_table(agent):
    command = [ZIMO, "play", "--port", "0", "--json", "--agent", agent]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        url = json.loads(process.stdout.readline())["url"]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def call(name, request):
            headers = {"Content-Type": "application/json"}
            body = json.dumps(request).encode()
            post = urllib.request.Request(f"{url}api/{name}", body, headers)
            try:
                return json.load(opener.open(post))
            except urllib.error.HTTPError as error:
                return json.load(error)

        try:
            yield call
        finally:
            process.terminate()


def test_the_web_table_seats_a_program_and_reports_its_failure():
    with web_table(served("greedy")) as call:
        assert call("open", {})["choices"]
    with web_table("exec:exit 3") as call:
        assert "exited with status 3" in call("open", {})["error"]


def test_no_request_or_file_can_name_a_program(tmp_path):
    name = f"exec:touch {tmp_path}/ran"
    [request] = snapshots("ningdu", 1)
    lines = to_lines([request | {"agent": name}, request | {"rules": name}])
    played, refused = from_lines(zimo("serve", input=lines).stdout)
    assert "action" in played and "error" in refused
    with web_table("greedy") as call:
        assert call("open", {"agent": name})["choices"]
    out = tmp_path / "bot.zimo"
    exported = zimo("export", "--agent", name, "--out", out, status=2)
    assert "is not allowed here" in exported.stderr
    assert not (tmp_path / "ran").exists()


def test_an_empty_command_is_refused():
    result = zimo(*EVAL, "--agent", "exec: ", status=2)
    assert "expected exec:COMMAND" in result.stderr
