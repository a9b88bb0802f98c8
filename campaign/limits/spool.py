"""Temporary files for uploads and downloads on their way, and how much disk they may take: see docs/limits.md."""

import shutil
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from typing import Any

MB = 1024 * 1024
MEMORY_BYTES = 128 * 1024  # a smaller spool stays in memory and is never refused, so signing in and playing always work
VISITORS = "visitors"  # the one owner of all that comes from people who are not signed in
VISITORS_BYTES, ACCOUNT_BYTES, WORKER_BYTES = 64 * MB, 1024 * MB, 4096 * MB
FREE_BYTES = 50 * MB  # left for the database, which may be on the same disk

_held: Counter[str] = Counter()  # bytes, by owner
_lock = threading.Lock()


class NoRoom(Exception):
    pass


class Spool(tempfile.SpooledTemporaryFile[bytes]):
    """A temporary file that counts against its owner's share of the disk.

    Writing raises `NoRoom` when the owner's other spools, or everyone's together, have used up their share. Its own
    size is not counted, so an archive of any size can be exported.
    """

    def __init__(self, owner: str = VISITORS) -> None:
        super().__init__(MEMORY_BYTES)
        self._owner, self._size = owner, 0

    def belongs_to(self, owner: str) -> None:
        """Change the owner. Call this only before the spool has grown past `MEMORY_BYTES`."""
        self._owner = owner

    def write(self, data: Any) -> int:
        end = self.tell() + len(data)
        if end > max(self._size, MEMORY_BYTES):
            self._grow_to(end)
        return super().write(data)

    def _grow_to(self, size: int) -> None:
        share = VISITORS_BYTES if self._owner == VISITORS else ACCOUNT_BYTES
        if shutil.disk_usage(tempfile.gettempdir()).free < FREE_BYTES:
            raise NoRoom
        with _lock:
            if _held[self._owner] - self._size > share or _held.total() - self._size > WORKER_BYTES:
                raise NoRoom
            _held[self._owner] += size - self._size
            self._size = size

    def close(self) -> None:
        with _lock:
            _held[self._owner] -= self._size
            self._size = 0
            if not _held[self._owner]:
                del _held[self._owner]
        with suppress(OSError):  # a full disk refuses what was still to be written, which nobody will read
            super().close()

    def __exit__(self, *failure: Any) -> None:
        self.close()
