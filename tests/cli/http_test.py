"""The decision service as an HTTP server."""

import contextlib
import email.utils
import http.client
import io
import json
import os
import resource
import socket
import subprocess

import pytest
from tests.cli.service import (
    BODY,
    HEAD,
    POST,
    READY,
    http_service,
    read_to_end,
)
from tests.support.program import zimo

GET = b"GET /healthz HTTP/1.1\r\nHost: zimo\r\n"
CHUNKS = b"%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY)


@pytest.fixture(scope="module")
def service():
    with http_service() as shared:
        yield shared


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


def test_every_request_past_the_limit_reads_its_503():
    with http_service("--connections", "1") as small, small.connect():
        for _ in range(100):
            status, answer = small.request("POST", "/v1/decide", BODY)
            assert (status, answer["error"]) == (503, "too many connections")


def test_health_is_answered_behind_any_number_of_idle_sockets():
    with (
        http_service("--connections", "4") as small,
        contextlib.ExitStack() as stack,
    ):
        first, *_ = [stack.enter_context(small.connect()) for _ in range(300)]
        assert small.request("GET", "/healthz")[0] == 200
        first.sendall(HEAD + BODY)
        assert first.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize(
    ("request_text", "status"),
    [
        (GET + b"Connection: Close\r\n\r\n", 200),
        (GET + b"connection: TE, close\r\n\r\n", 200),
        (GET + b"X: " + b"x" * 20000 + b"\r\n\r\n", 431),
        (GET + b"" + b"X: y\r\n" * 9000 + b"\r\n", 431),
        (POST + b"Content-Length: 99999\r\n\r\n", 413),
    ],
    ids=range(5),
)
def test_a_connection_that_says_close_is_closed(service, request_text, status):
    with service.connect() as connection:
        connection.sendall(request_text)
        text = read_to_end(connection)
    assert text.startswith(b"HTTP/1.1 %d" % status)
    assert b"Connection: close" in text


def test_an_ordinary_error_keeps_the_connection_and_says_nothing_else(service):
    mistakes = (
        b"POST /v1/decide HTTP/1.1\r\nHost: zimo\r\nContent-Length: 2\r\n\r\n{}"
        b"POST /nowhere HTTP/1.1\r\nHost: zimo\r\nContent-Length: 2\r\n\r\n{}"
        b"HEAD /healthz?probe=1 HTTP/1.1\r\nHost: zimo\r\n\r\n"
    )
    with service.connect() as connection:
        connection.sendall(mistakes + b"GET /healthz HTTP/1.0\r\n\r\n")
        text = read_to_end(connection)
    assert (text.count(b"200 OK"), text.count(b'"ok":true')) == (2, 1)
    kept, _, last = text.rpartition(b"HTTP/1.1 ")
    assert b"close" not in kept and b"Connection: close" in last


def test_a_client_that_waits_to_send_its_body_is_told_to_go_on(service):
    with service.connect() as connection:
        connection.sendall(HEAD[:-2] + b"Expect: 100-continue\r\n\r\n")
        reader = connection.makefile("rb")
        assert reader.readline().startswith(b"HTTP/1.1 100")
        connection.sendall(BODY)
        assert reader.readline() + reader.read(12) == b"\r\nHTTP/1.1 200"


def test_a_file_limit_below_the_connections_is_named():
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 256))

    with http_service(preexec_fn=limit, stderr=subprocess.PIPE) as cramped:
        assert cramped.request("GET", "/healthz")[0] == 200
        cramped.process.terminate()
        said = cramped.process.stderr.read()
    assert "256 open files (ulimit -n) allows only 160" in said


def converse(service, text):
    """Sends all of `text`, and returns each answer's status and headers."""
    with service.connect() as connection:
        connection.sendall(text)
        connection.shutdown(socket.SHUT_WR)
        received = io.BytesIO(read_to_end(connection))
    answers = []
    while line := received.readline():
        headers = http.client.parse_headers(received)
        received.read(int(headers.get("Content-Length", 0)))
        answers.append((int(line.removeprefix(b"HTTP/1.1 ")[:3]), headers))
    return answers


def statuses(service, text):
    return [status for status, _ in converse(service, text)]


def get(target=b"/healthz", version=b"1.1", headers=b"Host: zimo\r\n"):
    return b"GET %s HTTP/%s\r\n%s\r\n" % (target, version, headers)


def coded(*codings):
    lines = b"".join(b"Transfer-Encoding: %s\r\n" % each for each in codings)
    return POST + lines + b"\r\n" + CHUNKS


@pytest.mark.parametrize("gap", [b"\r\n", b"\n", b"\r\n" * 5000], ids=len)
def test_empty_lines_around_requests_are_skipped(service, gap):
    assert statuses(service, gap + (HEAD + BODY + gap) * 2) == [200, 200]


def test_an_empty_line_may_come_in_halves_after_the_answer(service):
    with service.connect() as connection:
        connection.sendall(HEAD + BODY + b"\r")
        first = http.client.HTTPResponse(connection)
        first.begin()
        assert json.load(first)["action"] == "discard E"
        connection.sendall(b"\n" + GET + b"Connection: close\r\n\r\n")
        assert read_to_end(connection).startswith(b"HTTP/1.1 200")


UNDERSTOOD = {
    "absolute target": (get(b"http://zimo/healthz"), 200),
    "absolute, with a query": (get(b"HTTP://[::1]:80/healthz?a=/b"), 200),
    "absolute, with no path": (get(b"http://zimo?/healthz"), 404),
    "empty Host": (get(headers=b"Host:\r\n"), 200),
    "IPv6 Host": (get(headers=b"host: [::1]:8080\r\n"), 200),
    "1.0": (get(version=b"1.0", headers=b"Connection: keep-alive\r\n"), 200),
    "a later 1.x": (get(version=b"1.2"), 200),
    "chunked": (coded(b"Chunked"), 200),
    "empty list members": (coded(b", chunked ,"), 200),
    "a mistaken coding": (GET + b"Content-Encoding: UTF-8\r\n\r\n", 200),
    "If-Match": (GET + b'If-Match: "tag"\r\n\r\n', 412),
    "If-None-Match": (GET + b"If-None-Match: *\r\n\r\n", 304),
}
REFUSED = {
    "no Host": (get(headers=b""), 400),
    "no Host, absolute": (get(b"http://zimo/healthz", headers=b""), 400),
    "two Hosts": (GET + b"Host: zimo\r\n\r\n", 400),
    "two Hosts on 1.0": (get(version=b"1.0", headers=b"Host: a\r\n" * 2), 400),
    "a bad Host": (get(headers=b"Host: a b\xff\r\n"), 400),
    "a user in Host": (get(headers=b"Host: me@zimo\r\n"), 400),
    "a space before a colon": (GET + b"Accept : */*\r\n\r\n", 400),
    "a relative target": (get(b"healthz"), 400),
    "a target with no host": (get(b"http:///healthz"), 400),
    "a target with a user": (get(b"http://me@zimo/healthz"), 400),
    "https": (get(b"https://zimo/healthz"), 421),
    "a long target": (get(b"/" + b"a" * 20000), 414),
    "2.0": (get(version=b"2.0"), 505),
    "no version": (get(version=b"one"), 400),
    "an unknown method": (get().replace(b"GET", b"FETCH"), 501),
    "gzip": (coded(b"gzip"), 400),
    "identity": (coded(b"identity"), 400),
    "no coding": (coded(b""), 400),
    "gzip last": (coded(b"chunked, gzip"), 400),
    "gzip first": (coded(b"gzip, chunked"), 501),
    "gzip first, in two lines": (coded(b"gzip", b"chunked"), 501),
    "chunked twice": (coded(b"chunked, chunked"), 400),
    "chunked on 1.0": (coded(b"chunked").replace(b"/1.1", b"/1.0"), 400),
    "gzip and a length": (coded(b"gzip\r\nContent-Length: 2"), 400),
    "chunked and a length": (coded(b"chunked\r\nContent-Length: 2"), 400),
    "two lengths": (HEAD[:-2] + b"Content-Length: 2\r\n\r\n" + BODY, 400),
    "gzip content": (HEAD[:-2] + b"Content-Encoding: gzip\r\n\r\n" + BODY, 415),
}


@pytest.mark.parametrize("case", UNDERSTOOD)
def test_what_the_standard_allows_keeps_the_connection(service, case):
    text, status = UNDERSTOOD[case]
    assert statuses(service, text + get()) == [status, 200]


@pytest.mark.parametrize("case", REFUSED)
def test_nothing_after_a_broken_request_is_read(service, case):
    text, status = REFUSED[case]
    [(got, headers)] = converse(service, text + get())
    assert (got, headers["Connection"]) == (status, "close")


def test_an_http_1_0_client_is_never_told_to_go_on(service):
    text = HEAD[:-2] + b"Expect: 100-Continue\r\n\r\n" + BODY
    assert statuses(service, text) == [100, 200]
    assert statuses(service, text.replace(b"/1.1", b"/1.0")) == [200]


def test_every_answer_is_dated_in_gmt():
    with http_service(env=os.environ | {"TZ": "CST-8"}) as eastern:
        before = email.utils.localtime().replace(microsecond=0)
        text = HEAD + BODY + get(b"/metrics") + get(b"/none") + b"garbage\r\n"
        answers = converse(eastern, text)
    assert [status for status, _ in answers] == [200, 200, 404, 400]
    for _, headers in answers:
        date = email.utils.parsedate_to_datetime(headers["Date"])
        assert email.utils.format_datetime(date, usegmt=True) == headers["Date"]
        assert before <= date <= email.utils.localtime()


def test_the_wrong_method_is_told_every_right_one(service):
    [(status, headers)] = converse(service, get().replace(b"GET", b"PUT"))
    assert (status, headers["Allow"]) == (405, "GET, HEAD")
