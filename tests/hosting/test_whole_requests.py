"""A request runs whole or not at all, and clients that stall keep nobody waiting."""

import io
import select
import socket
import sys
import time
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from campaign.exchange.book.sending import ASK_AGAIN_SECONDS
from campaign.limits.spool import MB, VISITORS_BYTES
from campaign.server.connections import MAX_CONNECTIONS
from tests.hosting.sockets import FORM, PATIENCE, chunk, connect, eventually, form, head, reply_on, rest_of
from tests.server import DEMO_PASSWORD

# Nothing times out here, so whatever is served is served beside the stalled clients.
VARIABLES, WORKERS = {"ANDANZAS_STALL_SECONDS": "600"}, 1
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.fixture(scope="module")
def gm(site):
    yield site.sign_in("gm")
    assert "Traceback" not in site.output


@pytest.fixture(scope="module")
def table(site):
    return f"/c/{site.campaign('ryuutama')}/"


def texts(site, title):
    return [text for (text,) in site.rows(f"SELECT text FROM journal_entry WHERE title = '{title}'")]


def spooled(site):
    """Bytes in the worker's temporary files, which have no names."""
    size = 0
    for file in Path(f"/proc/{site.processes()[1].pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            size += file.stat().st_size if str(file.readlink()).endswith("(deleted)") else 0
    return size


@pytest.mark.parametrize(("kind", "number"), [(FORM, 100), (MULTIPART_CONTENT, 200)], ids=["plain", "multipart"])
@pytest.mark.parametrize("chunked", [False, True], ids=["with a length", "in chunks"])
@pytest.mark.parametrize("letters", [2_000, 90_000], ids=["in memory", "on disk"])
def test_a_form_that_is_cut_off_never_runs(site, gm, table, kind, number, chunked, letters):
    title, text = uuid4().hex, "ñ" * letters
    body = form(kind, number=number + chunked + letters // 1_000, title=title, text=text)
    start = head(gm, f"{table}diary/new/", None if chunked else len(body), kind)

    cut = connect(gm, start + (chunk(body[:-300]) if chunked else body[:-300]))
    cut.shutdown(socket.SHUT_WR)
    assert (rest_of(cut), gm.get(table).status, texts(site, title)) == (b"", 200, [])

    whole = reply_on(connect(gm, start + (chunk(body) + chunk(b"") if chunked else body)))
    assert (whole.status // 100, texts(site, title)) == (3, [text])


def test_pages_and_exports_are_served_beside_stalled_uploads_and_unread_downloads(site, gm, table):
    stranger, export = site.visitor(), form()
    stalled = [
        *[head(stranger, "/accounts/login/", 500) + b"username=a"] * 100,
        *[head(gm, f"{table}diary/new/", 5 * MB, MULTIPART_CONTENT) + bytes(200_000)] * 50,
        *[head(gm, f"{table}diary/new/") + chunk(b"text=a")] * 50,
        *[head(gm, f"{table}diary/book/book.html", 0, method="GET")] * 17,
        *[head(gm, f"{table}export/", len(export)) + export] * 3,
    ]
    with ExitStack() as held:
        connections = [held.enter_context(connect(gm, sent)) for sent in stalled]
        assert {download.recv(12) for download in connections[200:]} == {b"HTTP/1.1 200"}

        assert (site.sign_in("player1").get(table).status, gm.get(table).status) == (200, 200)
        assert gm.get(f"{table}diary/book/book.html").text.rstrip().endswith("</html>")
        assert zipfile.ZipFile(io.BytesIO(gm.post(f"{table}export/").body)).testzip() is None


@on_linux
def test_past_the_most_connections_the_longest_stalled_makes_room(site, gm, table):
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with ExitStack() as held:
        first, *_others = [held.enter_context(connect(gm)) for _ in range(MAX_CONNECTIONS + 20)]

        assert (gm.get(table).status, first.recv(1)) == (200, b"")


@on_linux
def test_strangers_share_a_little_of_the_disk_and_members_still_upload(site, gm, table):
    stranger, each = site.visitor(), 2 * MB
    sent = head(stranger, "/accounts/login/", each + 1) + bytes(each)
    with ExitStack() as held:
        senders = [held.enter_context(connect(gm, sent)) for _ in range(2 * VISITORS_BYTES // each)]
        # The server reads them in any order, and one that is refused makes room for another, even for the last.
        answered, _, _ = select.select(senders, [], [], PATIENCE)
        refused = reply_on(answered[0])

        assert (refused.status, "no room" in refused.text) == (503, True)
        assert VISITORS_BYTES / 2 < spooled(site) <= VISITORS_BYTES + each
        assert stranger.post("/accounts/login/", username="gm", password=DEMO_PASSWORD).status == 302
        assert "not saved yet" in gm.post(f"{table}diary/new/", number=9, title="t", text="ñ" * 90_000, preview=1).text
    eventually(lambda: spooled(site) == 0)


def with_a_picture(megabytes):
    picture = SimpleUploadedFile("a.png", bytes(megabytes * MB))
    return form(MULTIPART_CONTENT, number=9, title="The ford", text="We crossed at dawn", pictures=picture)


def test_a_form_too_large_is_refused_from_its_start_and_its_text_handed_back(gm, table):
    start = head(gm, f"{table}diary/new/", 10**10, MULTIPART_CONTENT) + with_a_picture(4)[: 3 * MB + 1]

    reply = reply_on(connect(gm, start))

    assert (reply.status, "110.0\xa0MB" in reply.text, "We crossed at dawn" in reply.text) == (413, True, True)


@pytest.mark.parametrize(
    "more", [{"last": "a" * 4 * MB}, {f"field{n}": "" for n in range(60_000)}], ids=["bytes", "fields"]
)
def test_whole_fields_are_handed_back_from_a_plain_form_that_has_too_much(gm, table, more):
    body = form(text="We crossed at dawn", **more)

    reply = reply_on(connect(gm, head(gm, f"{table}diary/new/") + chunk(body) + chunk(b"")))

    assert (reply.status, "We crossed at dawn" in reply.text, "aaaa" * 20 in reply.text) == (413, True, False)


def test_a_client_that_asks_first_is_refused_without_being_asked_for_its_body(gm, table):
    asking = head(gm, f"{table}diary/new/", 10**10, FORM, "Expect: 100-continue")

    with connect(gm, asking) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_strangers_upload_is_not_received_past_a_forms_text(site):
    stranger = site.visitor()
    start = head(stranger, "/accounts/login/", 100 * MB, MULTIPART_CONTENT) + with_a_picture(4)[: 3 * MB + 1]

    assert reply_on(connect(stranger, start)).status == 413


def test_text_sent_with_large_pictures_after_the_sign_in_expired_waits_for_the_next(site, table):
    visitor, body = site.visitor(), with_a_picture(5)

    sent = reply_on(connect(visitor, head(visitor, f"{table}diary/new/", len(body), MULTIPART_CONTENT) + body))
    returning = visitor._replace(session=sent.headers["Set-Cookie"].split(";")[0].partition("=")[2])
    cookies = returning.post("/accounts/login/", username="gm", password=DEMO_PASSWORD).headers.get_all("Set-Cookie")
    session = next(cookie for cookie in cookies if cookie.startswith("sessionid=")).split(";")[0].partition("=")[2]

    assert "We crossed at dawn" in visitor._replace(session=session).get(f"{table}diary/new/").text


def test_revoking_the_book_breaks_off_a_download_under_way(site, gm, table):
    gm.post(f"{table}diary/book/publish/")
    link = gm.get(f"{table}diary/book/publishing/").find(r"http://[^/]+(/book/[\w-]+/)")
    download = connect(gm, head(site.visitor(), f"{link}book.html", 0, FORM, "Connection: close", method="GET"))
    assert download.recv(12) == b"HTTP/1.1 200"

    gm.post(f"{table}diary/book/unpublish/")
    time.sleep(ASK_AGAIN_SECONDS)

    assert not rest_of(download).endswith(chunk(b""))


def test_a_worker_that_dies_is_replaced(site, gm, table):
    site.processes()[1].kill()

    eventually(lambda: "is being replaced" in site.output)
    assert gm.get(table).status == 200
