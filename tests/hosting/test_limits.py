"""At and past the limits of docs/limits.md, on a real server whose memory and processor time are capped."""

import io
import socket
import struct
import sys
import zlib

import psutil
import pytest
from PIL import Image

from tests.hosting.site import POSTGRESQL

MB = 1024 * 1024
SPARE_MEMORY, SPARE_SECONDS = 400 * MB, 60
VARIABLES, WORKERS = {"ANDANZAS_RATE_LIMIT": "60"}, 1
pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's"),
    pytest.mark.skipif(bool(POSTGRESQL), reason="the database has no part in it"),
]


@pytest.fixture(scope="module")
def gm(site):
    """Past either cap the worker fails a request or is killed."""
    user = site.sign_in("gm")
    user.get(f"/c/{site.campaign('ryuutama')}/")
    for process in (workers := site.processes()):
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + SPARE_MEMORY,) * 2)
        process.rlimit(psutil.RLIMIT_CPU, (int(sum(process.cpu_times()[:2])) + SPARE_SECONDS,) * 2)
    yield user
    assert (site.processes(), "Traceback" in site.output) == (workers, False)


def png(width, height):
    """Black, and so tiny as a file."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    pixels = zlib.compress(bytes((width // 8 + 1) * min(height, 8_000)))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def photograph():
    Image.new("RGB", (8_000, 6_000), "teal").save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("path", "fields", "status", "words"),
    [
        ("diary/new/", {"number": 9, "title": "t", "text": "a" * 100_001}, 200, "at most 100000"),
        ("diary/new/", {"number": 9, "title": "t", "text": "{{a}}" * 501}, 200, "500 secrets at most"),
        ("diary/new/", {f"field{n}": "" for n in range(2_001)}, 413, "too many fields"),
        ("diary/new/", {"number": 9, "title": "t", "text": "a\0b"}, 422, "invisible character"),
        ("do/dice/", {"dice": "999999d999999"}, 422, "50 dice"),
        ("do/check/", {"notation": "999999d6"}, 422, "one or two dice"),
        ("do/fight.begin/", {"typed": "999 wolf"}, 422, "100 creatures at most"),
    ],
    ids=["text", "secrets", "fields", "NUL", "dice", "check", "monsters"],
)
def test_past_a_limit_the_refusal_says_which(site, gm, path, fields, status, words):
    reply = gm.post(f"/c/{site.campaign('ryuutama')}/{path}", path.startswith("do/"), **fields)

    assert (reply.status, words in reply.text) == (status, True)


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, "*a " * 33_000, "_" * 99_999 + "a", "|a" * 10_000 + "\n" + "|-" * 10_000 + "\n" + "a\n" * 29_000],
    ids=["brackets", "asterisks", "underscores", "a table that swells"],
)
def test_the_worst_texts_within_the_limit_are_shown(site, gm, text):
    reply = gm.post(f"/c/{site.campaign('ryuutama')}/diary/new/", number=9, title="t", text=text, preview=1)

    assert (reply.status, "not saved yet" in reply.text, len(reply.body) < 2 * MB) == (200, True, True)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: png(8, 8) + bytes(32 * MB), "32.0\xa0MB at most"),
        (lambda: png(60_000, 60_000), "too many pixels"),
        (lambda: png(8_251, 8_000), "too many pixels"),
        (lambda: png(8_000, 8_000), "](img:"),
        (photograph, "](img:"),
    ],
    ids=["bytes", "a bomb", "just too many pixels", "just few enough", "48 megapixels"],
)
def test_pictures(site, gm, make, words):
    reply = gm.upload(f"/c/{site.campaign('ryuutama')}/diary/new/", "pictures", make(), upload=1)

    assert words in reply.text


def test_a_body_too_large_is_refused_before_it_is_sent(site, gm):
    request = f"POST /c/{site.campaign('ryuutama')}/diary/new/ HTTP/1.1\r\nHost: localhost\r\n"
    request += f"Cookie: sessionid={gm.session}\r\nContent-Length: {10**12}\r\n\r\n"

    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(request.encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_past_the_rate_one_member_waits_and_the_others_do_not(site, gm):
    player = site.sign_in("player1")

    slowed = next(reply for _ in range(600) if (reply := player.get("/start/")).status == 429)

    assert (int(slowed.headers["Retry-After"]) > 0, "Try again in" in slowed.text) == (True, True)
    assert gm.get("/").status == 200
