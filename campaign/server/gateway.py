"""Runs Django's WSGI application under an ASGI server, so that no thread ever waits for a client.

The event loop receives a request whole, a thread then makes the reply, and the loop sends it. The ready-made bridges
hold a thread while a client is slow, and Django's own ASGI handler receives a body of any size before it looks at it.
"""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from urllib.parse import unquote_to_bytes

from asgiref.typing import ASGIReceiveCallable, HTTPScope

from campaign.limits import bodies
from campaign.limits.spool import MEMORY_BYTES, VISITORS, NoRoom, Spool

THREADS, SLOW_THREADS = 4, 2
PIECE_BYTES = 64 * 1024
SALVAGE_SECONDS = 2  # how long the start of a body that is too large is awaited, to hand back what was typed in it

T = TypeVar("T")
Environ = dict[str, Any]
Send = Callable[[Any], Any]


class Disconnected(Exception):
    pass


class Threads:
    """A pool that gives work to the thread that finished last, whose connection and parsed pieces are the freshest.

    The standard pool takes its threads in turn, so each request would find them out of date.
    """

    def __init__(self, count: int, name: str) -> None:
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for number in range(count):
            self._idle.put_nowait(ThreadPoolExecutor(1, f"{name}-{number}"))

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        thread = await self._idle.get()
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, work, *args)
        finally:
            self._idle.put_nowait(thread)


class Gateway:
    def __init__(self, application: Callable[..., Any]) -> None:
        self._application = application
        self._threads = Threads(THREADS, "page")
        self._slow_threads = Threads(SLOW_THREADS, "export")

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: Send) -> None:
        environ = _environ(scope)
        with Spool() as body:
            try:
                await self._receive(environ, body, receive)
            except Disconnected:
                return
            slow = scope["method"] == "POST" and getattr(bodies.view_of(environ), "slow", False)
            reply = await (self._slow_threads if slow else self._threads).run(Reply, self._application, environ)
        try:
            await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
            if reply.ended and len(reply.piece) <= PIECE_BYTES:
                await send({"type": "http.response.body", "body": reply.piece})
            else:
                await self._stream(reply, receive, send)
        finally:
            if not reply.ended:
                await self._threads.run(reply.close)

    async def _receive(self, environ: Environ, body: Spool, receive: ASGIReceiveCallable) -> None:
        """Receive the request's body into `body`.

        If the body is refused, Django sees an empty one, with the reason under `bodies.REFUSAL` and whatever had
        arrived in `wsgi.input`.
        """
        declared, received = int(environ.get("CONTENT_LENGTH") or 0), 0
        allowed = bodies.Allowance(VISITORS, MEMORY_BYTES, MEMORY_BYTES)
        if declared > MEMORY_BYTES or "HTTP_TRANSFER_ENCODING" in environ:
            allowed = await self._threads.run(bodies.allowance, environ)
            body.belongs_to(allowed.owner)
        refusal = bodies.TOO_LARGE if declared > allowed.for_view else ""
        most = bodies.TEXT_BYTES if refusal else allowed.for_sender
        # A client that sends `Expect` waits to be asked for its body, and the first `receive` would ask.
        more = not (refusal and "HTTP_EXPECT" in environ)
        try:
            async with asyncio.timeout(SALVAGE_SECONDS if refusal else None):
                while more and received <= most:
                    message = await receive()
                    if message["type"] != "http.request":
                        raise Disconnected
                    received, more = received + body.write(message["body"]), message["more_body"]
            if received > most and not refusal:
                refusal = bodies.TOO_LARGE if most == allowed.for_view else bodies.PAST_VISITORS_LIMIT
            body.seek(0)
        except (NoRoom, OSError):  # TimeoutError is an OSError, and comes only with a refusal
            refusal = refusal or bodies.NO_ROOM
        if refusal:
            environ[bodies.REFUSAL] = refusal
        environ |= {"wsgi.input": body, "CONTENT_LENGTH": "0" if refusal else str(received)}

    async def _stream(self, reply: "Reply", receive: ASGIReceiveCallable, send: Send) -> None:
        """Send a long reply piece by piece. Each piece is made only when the client has taken the one before."""
        gone = asyncio.ensure_future(_disconnection(receive))
        try:
            while not gone.done():
                for start in range(0, len(reply.piece), PIECE_BYTES):
                    part = reply.piece[start : start + PIECE_BYTES]
                    await send({"type": "http.response.body", "body": part, "more_body": True})
                    await asyncio.sleep(0)  # lets the server notice a connection that has just broken
                if reply.ended:
                    await send({"type": "http.response.body"})
                    return
                await self._threads.run(reply.advance)
        except ConnectionAbortedError:
            pass  # the view gave up: leave the reply unfinished, so that the browser sees a failed download
        finally:
            gone.cancel()


async def _disconnection(receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


class Reply:
    """Django's response, a piece at a time. Each piece may be made by another thread, so a streamed response must
    keep no transaction or database cursor open between them."""

    def __init__(self, application: Callable[..., Any], environ: Environ) -> None:
        self._response = application(environ, self._start)
        self._chunks: Iterator[bytes] = iter(() if environ["REQUEST_METHOD"] == "HEAD" else self._response)
        self.piece, self.ended = b"", False
        self.advance()

    def _start(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status = int(status[:3])
        self.headers = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]

    def advance(self) -> None:
        chunks, size = [], 0
        try:
            for chunk in self._chunks:
                chunks.append(chunk)
                size += len(chunk)
                if size >= PIECE_BYTES and self._response.streaming:
                    return
            self.close()
        except BaseException:
            self.close()
            raise
        finally:
            self.piece = b"".join(chunks)

    def close(self) -> None:
        self.ended = True
        self._response.close()


def _environ(scope: HTTPScope) -> Environ:
    """The WSGI environ for an ASGI request.

    A header with an underscore in its name is dropped: WSGI spells `X-Forwarded-For` and `X_Forwarded_For` alike, and a
    proxy sanitises only the first.
    """
    (address, _port), (host, port) = scope["client"] or ("", 0), scope["server"] or ("", 0)
    environ: Environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": address,
        "wsgi.url_scheme": "http",
    }
    for name, value in scope["headers"]:
        if b"_" in name:
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        environ[key] = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + text if key in environ else text
    return environ
