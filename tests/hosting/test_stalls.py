"""A client that stops is dropped, and one that keeps moving is not, however long it takes."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.sockets import chunk, connect, eventually, form, head, reply_on, response_on, rest_of

STALL_SECONDS = 2
VARIABLES, WORKERS = {"ANDANZAS_STALL_SECONDS": str(STALL_SECONDS)}, 1


@pytest.fixture(scope="module")
def gm(site):
    yield site.sign_in("gm")
    assert "Traceback" not in site.output


def test_clients_that_stop_are_dropped(site, gm):
    table = f"/c/{site.campaign('ryuutama')}/"
    unread = connect(gm, head(gm, f"{table}diary/book/book.html", 0, method="GET"))
    silent = [
        connect(gm),
        connect(gm, b"GET / HTTP/1.1\r\nHost: loc"),
        connect(gm, head(gm, f"{table}diary/new/", 500) + b"text=a"),
        connect(gm, head(gm, f"{table}diary/new/") + chunk(b"text=a")),
    ]

    assert [rest_of(connection) for connection in silent] == [b""] * 4
    eventually(
        lambda: not [one for one in site.processes()[1].net_connections() if one.raddr and one.laddr.port == site.port]
    )
    cut = rest_of(unread)
    assert (cut[:12], cut.endswith(chunk(b""))) == (b"HTTP/1.1 200", False)


def test_a_slow_upload_and_a_slow_download_finish_and_endless_headers_do_not(site, gm):
    table, steps, pause = f"/c/{site.campaign('ryuutama')}/", 25, STALL_SECONDS / 10
    whole = gm.get(f"{table}diary/book/book.html").body

    def upload():
        body = form(number=78, title="Slowly", text="a" * 1_000)
        connection, step = connect(gm, head(gm, f"{table}diary/new/", len(body))), len(body) // steps
        for start in range(0, len(body), step):
            time.sleep(pause)
            connection.sendall(body[start : start + step])
        return reply_on(connection).status // 100

    def download():
        with connect(gm, head(gm, f"{table}diary/book/book.html", 0, method="GET")) as connection:
            response, received = response_on(connection), b""
            while piece := response.read(len(whole) // (steps + 10)):
                received += piece
                time.sleep(pause)
        return len(received) == len(whole) > 500_000

    def headers():
        with connect(gm, b"GET / HTTP/1.1\r\n") as connection:
            for _ in range(steps * 10):
                connection.sendall(b"More: yes\r\n")
                time.sleep(pause)

    with ThreadPoolExecutor() as clients:
        uploaded, downloaded, endless = map(clients.submit, (upload, download, headers))

    assert (uploaded.result(), downloaded.result(), isinstance(endless.exception(), ConnectionError)) == (3, True, True)
