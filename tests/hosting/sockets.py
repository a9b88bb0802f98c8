"""Clients that stop half way, as phones do, over real sockets."""

import http.client
import socket
import time
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.hosting.site import CSRF, Reply

FORM = "application/x-www-form-urlencoded"
PATIENCE = 60


def form(kind=FORM, **fields):
    fields = {"csrfmiddlewaretoken": CSRF, **fields}
    return encode_multipart(BOUNDARY, fields) if kind == MULTIPART_CONTENT else urlencode(fields).encode()


def head(user, path, length=None, kind=FORM, *more, method="POST"):
    """With no `length`, the body is to come in chunks."""
    framing = "Transfer-Encoding: chunked" if length is None else f"Content-Length: {length}"
    cookie = f"Cookie: sessionid={user.session}; csrftoken={CSRF}"
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", cookie, f"Content-Type: {kind}", framing, *more]
    return "\r\n".join([*lines, "", ""]).encode()


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def connect(user, sent=b""):
    """Its system takes little of a reply on its behalf, so what it does not read stays with the server."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * 1024)
    connection.settimeout(PATIENCE)
    connection.connect(("127.0.0.1", user.port))
    connection.sendall(sent)
    return connection


def response_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response


def reply_on(connection):
    with connection, response_on(connection) as response:
        return Reply(response.status, response.headers, response.read())


def rest_of(connection):
    """All that arrives until the server closes it."""
    with connection:
        return b"".join(iter(lambda: connection.recv(65_536), b""))


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
