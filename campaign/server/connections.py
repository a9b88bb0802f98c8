"""Closing the connections of clients that have stopped sending or reading: see docs/limits.md."""

import asyncio
import socket
from typing import Any

import h11
from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 1_000  # for each worker. Every open page holds one
MAX_UNREAD = 200  # replies that wait for their reader, each of which may hold a picture in memory
# The system takes no more than this of a reply at a time. Left alone it takes megabytes, and then asks for nothing
# until a slow reader has got through them, which looks like a stall.
SEND_BUFFER_BYTES = 128 * 1024
CHECKS_BEFORE_TIMEOUT = 6
SHUTDOWN_SECONDS = 2


class Connection(H11Protocol):
    """Uvicorn's HTTP/1.1 protocol, with timeouts.

    Uvicorn alone waits for ever on a client that stops sending or reading.
    """

    _unread: set["Connection"] = set()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        self._moved_at, self._unsent, self._idle = self.loop.time(), 0, True
        self._check_later()
        if len(self.connections) > MAX_CONNECTIONS:
            _drop_stalest(self.connections)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._unread.discard(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Restart the timeout on each part of a body. The headers share one timeout, counted from their first byte."""
        super().data_received(data)
        if not self._unread_reply() and (self._idle or self.conn.their_state is not h11.IDLE):
            self._moved_at, self._idle = self.loop.time(), False

    def on_response_complete(self) -> None:
        self._moved_at, self._idle = self.loop.time(), True
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._moved_at = self.loop.time()
        self._unread.add(self)
        if len(self._unread) > MAX_UNREAD:
            _drop_stalest(self._unread)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._moved_at = self.loop.time()
        self._unread.discard(self)

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(SHUTDOWN_SECONDS, self.transport.abort)

    def _unread_reply(self) -> int:
        return self.transport.get_write_buffer_size()

    def _waits_for_client(self) -> bool:
        receiving = self.conn.their_state in (h11.IDLE, h11.SEND_BODY) and not self.flow.read_paused
        return receiving or bool(self._unread_reply())

    def _check_later(self) -> None:
        self._timer = self.loop.call_later(settings.STALL_SECONDS / CHECKS_BEFORE_TIMEOUT, self._check)

    def _check(self) -> None:
        unsent, now = self._unread_reply(), self.loop.time()
        if unsent < self._unsent or not self._waits_for_client():
            self._moved_at = now
        self._unsent = unsent
        # Reading gets twice as long, because buffers on the way hide a slow reader's progress.
        if now - self._moved_at >= settings.STALL_SECONDS * (2 if unsent else 1):
            self.transport.abort()
        else:
            self._check_later()


def _drop_stalest(connections: set[Any]) -> None:
    """Drops whoever has kept the server waiting longest, so that stalled clients lock nobody out."""
    if stalest := min(filter(Connection._waits_for_client, connections), key=lambda one: one._moved_at, default=None):
        connections.discard(stalest)
        stalest.transport.abort()
