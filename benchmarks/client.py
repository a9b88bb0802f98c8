"""A browser's requests over one kept connection, light enough that the server is what gets measured."""

import asyncio
import gzip
import time
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from django.test.client import MULTIPART_CONTENT

from tests.web.regions import merged, regions_of

CSRF = "b" * 32


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.headers.get("content-encoding") == "gzip" else self.body).decode()


class Browser:
    def __init__(self, port: int, session: str = "") -> None:
        self.port = port
        self.common = f"Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nCookie: sessionid={session}; csrftoken={CSRF}\r\n"
        self.stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.held = ""
        self.regions: dict[str, tuple[str, str]] = {}  # the digest and the HTML of each that is held

    async def request(self, method: str, url: str, body: str = "", *, htmx: bool = True) -> Reply:
        """A connection is kept only once its reply has been read whole."""
        kept, self.stream = self.stream, None
        reader, writer = (
            kept if kept and not kept[0].at_eof() else await asyncio.open_connection("127.0.0.1", self.port)
        )
        more = f"HX-Request: true\r\nX-Regions: {self.held}\r\n" * htmx
        more += "Content-Type: application/x-www-form-urlencoded\r\n" * bool(body)
        writer.write(
            f"{method} {url} HTTP/1.1\r\n{self.common}{more}Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        content = await reader.readexactly(int(headers.get("content-length", 0)))
        while "transfer-encoding" in headers:
            size = int(await reader.readline(), 16)
            content += (await reader.readexactly(size + 2))[:size]
            if not size:
                break
        self.stream = reader, writer
        return Reply(int(status.split()[1]), headers, content)

    async def get(self, url: str, *, htmx: bool = True) -> Reply:
        return await self.request("GET", url, htmx=htmx)

    async def send(self, url: str, **fields: Any) -> Reply:
        """A form, with no redirect followed."""
        return await self.request("POST", url, urlencode({"csrfmiddlewaretoken": CSRF, "key": uuid4().hex, **fields}))

    async def post(self, url: str, **fields: Any) -> Reply:
        """With its rendered reply, which is the page that it leads back to."""
        reply = await self.send(url, **fields)
        return await self.get(reply.headers["location"]) if reply.status == 303 else reply

    def hold(self, page: Reply) -> Reply:
        """Take in a page or a partial reply, as the open page does. Later requests list its regions."""
        self.regions = regions_of(merged(page.text, self.regions)[0])  # type: ignore[no-untyped-call]
        self.held = " ".join(digest for digest, _html in self.regions.values())
        return page

    def close(self) -> None:
        if self.stream:
            self.stream[1].close()


def upload(port: int, session: str, url: str, body: bytes) -> None:
    """A multipart form, which must be accepted. It blocks, so give it a thread."""
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "Content-Type": MULTIPART_CONTENT}
    with closing(HTTPConnection("127.0.0.1", port)) as sending:
        sending.request("POST", url, body, headers)
        if (reply := sending.getresponse()).status != 303:
            raise RuntimeError(f"{reply.status}: {reply.read()[:300]!r}")


async def timed(request: Any, expected: int = 200) -> float:
    """In milliseconds. A request that fails measures nothing."""
    start = time.perf_counter()
    reply: Reply = await request
    if reply.status != expected:
        raise RuntimeError(f"{reply.status}: {reply.text[:300]}")
    return (time.perf_counter() - start) * 1_000
