"""What a service's operators see and do: metrics, logs and reloads."""

import concurrent.futures
import contextlib
import json
import os
import pty
import resource
import shutil
import signal
import socket
import subprocess
import urllib.request
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families
from tests.cli.service import BODY, READY, ask, http_service, serving
from tests.support.program import from_lines, native_answers, snapshots, zimo

# Two bots that can play one room. Only the first was trained for it.
BOTS = "models/xian.zimo", "tests/compatibility/version_1/bot.zimo"
IN_ROOM = READY | {"rules": "xian", "indicator": "C"}
LOST = ("zimo_lost_log_lines_total",)
# For each log: its flag, and a request that adds a line to it, with its status.
LOGS = {
    "decisions": ("--decision-log", READY, 200),
    "errors": ("--error-log", READY | {"seat": 9}, 400),
}


def metrics(service):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{service.url}/metrics") as page:
        families = text_string_to_metric_families(page.read().decode())
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


def reload(process):
    """Returns what the service says of it."""
    process.send_signal(signal.SIGHUP)
    while "reloaded" not in (line := process.stderr.readline()):
        assert line
    return json.loads(line)


def test_prometheus_reads_the_metrics_and_errors_are_logged(tmp_path):
    log = tmp_path / "errors.jsonl"
    with http_service("--error-log", log, agent="pretrained") as service:
        bot = service.request("POST", "/v1/decide", BODY)[1]["bot"]
        for fields in ({"legal": ["pass"]}, {"seat": 9}, {"table": 7}):
            service.request("POST", "/v1/decide", json.dumps(READY | fields))
        service.request("GET", '/a"b')
        counted = metrics(service)
    assert counted["zimo_requests_total", "/v1/decide"] == 4
    assert counted["zimo_requests_total", "other"] == 1
    assert counted["zimo_decisions_total", bot] == 3
    assert counted["zimo_request_duration_seconds_count", "/v1/decide"] == 4
    assert counted["zimo_rules_disagree_total",] == 1
    assert counted["zimo_ignored_fields_total",] == 1
    errors = [counted["zimo_errors_total", s] for s in ("400", "404", "503")]
    assert errors == [1, 1, 0]
    bad, lost = from_lines(log.read_text())
    assert (bad["status"], bad["id"], lost["status"]) == (400, "r1", 404)
    assert bad["error"].startswith("seat: ")


def test_an_error_log_that_nobody_reads_holds_nothing_up():
    with http_service(stderr=subprocess.PIPE) as service:
        for _ in range(1500):
            assert service.request("POST", "/v1/decide", b"{}")[0] == 400
        assert metrics(service)["zimo_lost_log_lines_total",] > 0


def send(service, request, status, times=1):
    for _ in range(times):
        got, _ = service.request("POST", "/v1/decide", json.dumps(request))
        assert got == status


def stop(service):
    service.process.terminate()
    assert service.process.wait(timeout=30) == 0


@pytest.fixture
def fifo(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    return tmp_path / "fifo"


def reading(fifo):
    """Neither opening it nor reading it waits for a writer."""
    return open(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0)


def waiting_lines(reader):
    text = (reader.read() or b"").decode()
    assert text.endswith("\n")
    return from_lines(text)


# A pipe takes 4,096 bytes whole or not at all, and holds 65,536 by default.
@pytest.mark.parametrize("size", [1500, 4000, 6000, 20_000, 65_000])
def test_an_unread_pipe_gets_whole_lines_and_the_rest_are_counted(fifo, size):
    request = READY | {"id": "x" * size}
    with reading(fifo) as reader, http_service("--decision-log", fifo) as run:
        send(run, request, 200, times=100)
        lost = metrics(run)[LOST]
        assert 0 < lost == 100 - len(waiting_lines(reader))
        send(run, request, 200)
        assert [line["id"] for line in waiting_lines(reader)] == ["x" * size]
        send(run, request, 200, times=100)
        stop(run)


@pytest.mark.parametrize("log", LOGS)
def test_the_reader_of_a_pipe_may_come_and_go(fifo, log):
    flag, request, status = LOGS[log]
    with http_service(flag, fifo) as service:
        for absence in range(1, 3):
            send(service, request, status)
            assert metrics(service)[LOST] == absence
            with reading(fifo) as reader:
                send(service, request, status)
                assert [line["id"] for line in waiting_lines(reader)] == ["r1"]
        stop(service)


@pytest.mark.parametrize("log", LOGS)
def test_a_hangup_does_not_wait_for_a_reader_that_has_gone(fifo, log):
    flag, request, status = LOGS[log]
    flags = flag, fifo, "--rules", "xian", "--any-rules"
    with contextlib.ExitStack() as stack:
        with reading(fifo):
            service = stack.enter_context(http_service(*flags, agent=BOTS[0]))
        service.process.send_signal(signal.SIGHUP)
        while metrics(service)["zimo_reloads_total", "ok"] == 0:
            send(service, request, status)
        send(service, request, status)
        assert metrics(service)[LOST] > 0
        with reading(fifo) as reader:
            send(service, request, status)
            assert "r1" in [line.get("id") for line in waiting_lines(reader)]
        stop(service)


def pipe_or_socket_or_terminal(kind):
    """The descriptors of its reading end and its writing end."""
    if kind == "socket":
        return [end.detach() for end in socket.socketpair()]
    return os.pipe() if kind == "pipe" else pty.openpty()


@pytest.mark.parametrize("kind", ["pipe", "socket", "terminal"])
def test_a_standard_error_that_is_full_from_the_start_holds_nothing_up(kind):
    reader, writer = pipe_or_socket_or_terminal(kind)
    os.set_blocking(writer, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(writer, b"x" * 512)
    os.set_blocking(writer, True)
    with open(reader), open(writer), http_service(stderr=writer) as service:
        send(service, {"id": "x" * 200}, 400, times=300)
        assert metrics(service)[LOST] > 0
        stop(service)
        assert os.get_blocking(writer)


def test_lines_dropped_without_metrics_are_counted_at_the_end(fifo):
    run = zimo(
        "serve", "--decision-log", fifo, input=(BODY.decode() + "\n") * 3
    )
    assert len(from_lines(run.stdout)) == 3
    assert json.loads(run.stderr)["lost_log_lines"] == 3


@pytest.mark.parametrize("log", LOGS)
def test_a_full_disk_leaves_only_whole_lines(tmp_path, log):
    flag, request, status = LOGS[log]
    path = tmp_path / "log.jsonl"

    def allow(size):
        """Past this limit a write is cut short, as on a full disk."""
        limits = size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, limits)

    with http_service(flag, path, stderr=subprocess.DEVNULL) as service:
        send(service, request, status)
        line = path.stat().st_size
        allow(line * 5 // 2)
        send(service, request, status, times=4)
        assert (path.stat().st_size, metrics(service)[LOST]) == (2 * line, 3)
        allow(line * 10)
        send(service, request, status)
        assert [each["id"] for each in from_lines(path.read_text())] == [
            "r1"
        ] * 3


def test_half_a_line_left_by_a_crash_does_not_swallow_the_next(tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_text('{"id":"to')
    zimo("serve", "--decision-log", path, input=BODY.decode())
    torn, whole = path.read_text().splitlines()
    assert (torn, json.loads(whole)["id"]) == ('{"id":"to', "r1")


def test_the_decision_log_gives_each_decision_again(tmp_path):
    log = tmp_path / "decisions.jsonl"
    flags = ["--agent", "pretrained@2", "--rules", "xian", "--take-wins"]
    requests = [each | {"rules": None} for each in snapshots("xian", 200)]
    answers = native_answers(requests, "serve", "--decision-log", log, *flags)
    lines = from_lines(log.read_text())
    assert native_answers(lines, "serve", "--strict") == answers
    assert [(a["action"], a["bot"]) for a in answers] == [
        (line["answered"]["action"], line["answered"]["bot"]) for line in lines
    ]
    unwritable = zimo("serve", "--decision-log", tmp_path, input="", status=2)
    assert "cannot write" in unwritable.stderr


def test_a_hangup_reads_bots_again_and_keeps_the_old_for_a_bad_file(tmp_path):
    bot, log = tmp_path / "bot.zimo", tmp_path / "decisions.jsonl"
    shutil.copyfile(BOTS[0], bot)
    flags = "--agent", bot, "--rules", "xian", "--decision-log", log
    with serving(*flags, stderr=subprocess.PIPE) as process:
        old = ask(process, json.dumps(IN_ROOM))["bot"]
        for bad in (b"half a file", Path(BOTS[1]).read_bytes()):
            bot.write_bytes(bad)
            said = reload(process)
            assert "the old bot stays" in said["error"] and said["bot"] == old
            assert ask(process, json.dumps(IN_ROOM))["bot"] == old
        shutil.copyfile(BOTS[0], bot)
        log.rename(tmp_path / "rotated.jsonl")
        assert reload(process)["reloaded"]
        ask(process, json.dumps(IN_ROOM))
    assert len(from_lines(log.read_text())) == 1


def test_no_request_is_lost_while_bots_are_swapped(tmp_path):
    bot = tmp_path / "bot.zimo"
    shutil.copyfile(BOTS[0], bot)
    body = json.dumps(IN_ROOM)
    serve = "serve", "--any-rules", "--agent"
    right = [native_answers([IN_ROOM], *serve, each)[0] for each in BOTS]
    assert right[0]["bot"] != right[1]["bot"]
    with (
        http_service(
            "--any-rules", agent=bot, stderr=subprocess.PIPE
        ) as service,
        concurrent.futures.ThreadPoolExecutor(4) as clients,
    ):
        asked = []
        for swap in range(1, 11):
            asked += [
                clients.submit(service.request, "POST", "/v1/decide", body)
                for _ in range(40)
            ]
            shutil.copyfile(BOTS[swap % 2], bot)
            assert reload(service.process)["bot"] == right[swap % 2]["bot"]
            now = service.request("POST", "/v1/decide", body)
            assert now == (200, right[swap % 2])
        for each in asked:
            assert each.result() in [(200, answer) for answer in right]
