"""The decision service, on pipes and over HTTP."""

import contextlib
import http.client
import json
import shutil
import signal
import socket
import subprocess

import pytest
from tests.support.program import (
    PRESETS,
    ZIMO,
    from_lines,
    native_answers,
    snapshots,
    zimo,
)

READY = {
    "id": "r1",
    "rules": "ningdu",
    "seat": 0,
    "tiles_left": 70,
    "hand": "123m 456m 789p 55s 67s E",
    "seats": [{}, {}, {}, {}],
}
BODY = json.dumps(READY).encode()
HEAD = b"POST /v1/decide HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % len(BODY)


@contextlib.contextmanager
def serving(*flags):
    with subprocess.Popen(
        [ZIMO, "serve", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


class Service:
    def __init__(self, process):
        self.process = process
        self.url, self.port = json.loads(process.stdout.readline()).values()

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=30)

    def request(self, method, path, body=None, headers=None):
        client = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        with contextlib.closing(client):
            client.request(method, path, body, headers or {})
            response = client.getresponse()
            return response.status, json.load(response)


@contextlib.contextmanager
def http_service(*flags):
    with serving("--agent", "greedy", "--http", "0", "--json", *flags) as run:
        yield Service(run)


@pytest.fixture(scope="module")
def service():
    with http_service() as shared:
        yield shared


def read_to_end(connection):
    return connection.makefile("rb").read()


def test_lines_are_answered_one_by_one_and_bad_ones_end_nothing():
    with serving("--agent", "greedy") as process:
        assert ask(process, json.dumps(READY))["action"] == "discard E"
        assert ask(process, '{"rules": "ningdu", "seat":')["line"] == 2
        assert "error" in ask(process, "[" * 5000)
        assert "error" in ask(process, '"' + "x" * 2_000_000 + '"')
        refusal = ask(process, json.dumps(READY | {"hand": "1m"}))
        assert (refusal["id"], refusal["line"]) == ("r1", 5)
        assert refusal["error"].startswith("hand: ")
        assert ask(process, json.dumps(READY))["id"] == "r1"
        process.stdin.close()
        assert process.wait() == 0


def test_one_service_plays_every_preset_and_repeats_itself():
    requests = [
        snapshot | {"level": 1 + index % 5}
        for preset in PRESETS
        for index, snapshot in enumerate(snapshots(preset, 50))
    ]
    answers = native_answers(requests)
    assert all("action" in answer for answer in answers)
    assert native_answers(requests[::-1]) == answers[::-1]


def test_a_bot_file_is_read_once_and_keeps_to_its_rules(tmp_path):
    bot = shutil.copy("models/ningdu.zimo", tmp_path)
    with serving("--agent", bot) as process:
        other = json.dumps(snapshots("hefei", 1)[0])
        assert "--any-rules" in ask(process, other)["error"]
        shutil.rmtree(tmp_path)
        assert "action" in ask(process, json.dumps(READY))


def test_rules_from_a_file_are_the_default(tmp_path):
    room = tmp_path / "room.json"
    room.write_text('{"preset": "ningdu", "chow": true}')
    line = json.dumps(READY | {"rules": None})
    refused = zimo("serve", "--rules", room, input=line, status=2)
    assert "chow is true" in refused.stderr
    served = zimo("serve", "--rules", room, "--any-rules", input=line)
    assert "action" in from_lines(served.stdout)[0]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--agent", "absent.zimo"], "absent.zimo"),
        (["--agent", "greedy@6"], "from 1 to 5"),
        (["--http", "127.0.0.1"], "HOST:PORT"),
        (["--http", "127.0.0.1:70000"], "65535"),
    ],
)
def test_bad_flags_are_refused_at_the_start(flags, words):
    assert words in zimo("serve", *flags, input="", status=2).stderr


def test_http_routes(service):
    assert service.url.startswith("http://127.0.0.1:")
    assert service.request("GET", "/healthz")[0] == 200
    status, answer = service.request("POST", "/v1/decide", BODY)
    assert (status, answer["id"], answer["action"]) == (200, "r1", "discard E")
    assert service.request("POST", "/v1/hint", BODY)[1]["shanten"] == 0
    win = READY | {"hand": "123m 456m 789p 55s 678s"}
    assert service.request("POST", "/v1/score", json.dumps(win))[1]["wins"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "words"),
    [
        ("POST", "/v1/decide", b"", 400, ""),
        ("POST", "/v1/decide", b"\xff{", 400, "UTF-8"),
        ("POST", "/v1/decide", json.dumps(READY | {"seat": 9}), 400, "seat"),
        ("POST", "/v1/hint", b" " * 65537, 413, "65536"),
        ("POST", "/v1/hint", b" " * 8_000_000, 413, "65536"),
        ("POST", "/v1/hint", [b" " * 9999] * 20, 413, "65536"),
        ("GET", "/v1/decide", None, 405, "POST"),
        ("GET", "/%ff" + "a" * 5000, None, 404, "no route"),
    ],
    ids=range(8),
)
def test_bad_requests_get_a_json_error(
    service, method, path, body, status, words
):
    got, answer = service.request(method, path, body)
    assert (got, words in answer["error"]) == (status, True)
    assert service.request("POST", "/v1/decide", BODY)[0] == 200


def test_the_content_type_does_not_matter(service):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    padded = BODY.ljust(65536)
    assert service.request("POST", "/v1/decide", padded, form)[0] == 200


def test_pipelined_requests_are_answered_and_garbage_closes(service):
    with service.connect() as connection:
        connection.sendall((HEAD + BODY) * 3 + b"garbage\r\n\r\n")
        text = read_to_end(connection)
    assert (text.count(b"200 OK"), text.count(b"400 Bad Request")) == (3, 1)


def test_idle_connections_keep_nobody_waiting(service):
    with contextlib.ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(service.connect())
        assert service.request("GET", "/healthz")[0] == 200


def test_a_port_in_use_is_an_error(service):
    result = zimo("serve", "--http", str(service.port), status=1)
    assert "in use" in result.stderr


def test_an_unfinished_request_times_out():
    with http_service("--timeout", "0.1") as quick, quick.connect() as slow:
        slow.sendall(HEAD + BODY[:9])
        assert read_to_end(slow).startswith(b"HTTP/1.1 408")


def test_connections_past_the_limit_are_told_so():
    with (
        http_service("--connections", "1") as small,
        small.connect(),
        small.connect() as second,
    ):
        assert read_to_end(second).startswith(b"HTTP/1.1 503")


def test_sigterm_ends_http_despite_idle_and_stalled_clients():
    with (
        http_service("--timeout", "600") as stopping,
        stopping.connect() as idle,
        stopping.connect() as stalled,
        stopping.connect() as busy,
    ):
        stalled.sendall(HEAD)
        assert stopping.request("GET", "/healthz")[0] == 200
        busy.sendall(HEAD + BODY)
        stopping.process.terminate()
        assert b"discard E" in read_to_end(busy)
        assert read_to_end(idle) == b""
        assert stopping.process.wait(timeout=30) == 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_line_service(stop):
    with serving("--agent", "greedy") as process:
        ask(process, json.dumps(READY))
        process.send_signal(stop)
        assert process.wait(timeout=30) == 0
