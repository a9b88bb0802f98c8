"""Sending a long reply a piece at a time, without keeping the table waiting."""

import threading
from collections.abc import Iterator
from typing import Any

from django.utils import translation

# A stream holds one of the server's four threads until its reader has it all, however slow their connection.
AT_ONCE = 2

_sending: set[int] = set()
_lock = threading.Lock()


class Busy(Exception):
    pass


class Stream:
    """Raises `Busy` if too many other threads are sending one. It keeps the language of the view that made it."""

    def __init__(self, pieces: Iterator[Any]) -> None:
        self._pieces, self._language, self._thread = pieces, translation.get_language(), threading.get_ident()
        with _lock:
            if len(_sending - {self._thread}) >= AT_ONCE:
                raise Busy
            _sending.add(self._thread)

    def __iter__(self) -> Iterator[Any]:
        try:
            while piece := self._next():
                yield piece
        finally:
            self.close()

    def _next(self) -> Any:
        with translation.override(self._language):
            return next(filter(None, self._pieces), None)

    def close(self) -> None:
        """Django calls this when the reply ends, read or not."""
        with _lock:
            _sending.discard(self._thread)
        self._thread = 0
