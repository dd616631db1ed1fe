"""A `zimo serve` of a test's own, on a pipe or on loopback."""

import contextlib
import http.client
import json
import socket
import subprocess

from tests.support.program import ZIMO

READY = {
    "id": "r1",
    "rules": "ningdu",
    "seat": 0,
    "tiles_left": 70,
    "hand": "123m 456m 789p 55s 67s E",
    "seats": [{}, {}, {}, {}],
}
BODY = json.dumps(READY).encode()
POST = b"POST /v1/decide HTTP/1.1\r\nHost: zimo\r\n"
HEAD = POST + b"Content-Length: %d\r\n\r\n" % len(BODY)


@contextlib.contextmanager
def serving(*flags, **options):
    with subprocess.Popen(
        [ZIMO, "serve", *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        **options,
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
def http_service(*flags, agent="greedy", **options):
    flags = "--agent", agent, "--http", "0", "--json", *flags
    with serving(*flags, **options) as run:
        yield Service(run)


def read_to_end(connection):
    return connection.makefile("rb").read()
