"""SQLite, with checkpoints that never run beside a write.

A checkpoint copies the write-ahead log into the database. Before 3.51.3, one that starts while another connection
commits can lose that commit and damage the file: https://www.sqlite.org/wal.html#walresetbug. So SQLite's automatic
checkpoints are off, and ours hold the write lock. The one made by the last connection to close is alone, and so safe.
"""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from campaign import databases

PATIENCE_SECONDS = 0.25
PAUSE_SECONDS = 1  # between a process's attempts, since the log cannot start again while someone is reading it


def checkpoint(path: Path) -> None:
    """Run a checkpoint under the write lock.

    It takes two connections, since none can do so inside its own transaction.
    """
    with databases.opened(path, PATIENCE_SECONDS) as holder, databases.opened(path, PATIENCE_SECONDS) as copier:
        holder.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """As Django's, without its regular expression for the many queries that have no percent sign of their own."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    next_attempt = 0.0

    def create_cursor(self, name: Any = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this between requests."""
        super().close_if_unusable_or_obsolete()
        self._shorten_log()

    def _shorten_log(self) -> None:
        """Run a checkpoint if the write-ahead log is larger than `WAL_BYTES`, to which a restart cuts it."""
        path = Path(self.settings_dict["NAME"])
        if self.in_atomic_block or time.monotonic() < DatabaseWrapper.next_attempt:
            return
        with suppress(OSError, sqlite3.Error):  # the database is busy, full or gone: the log keeps all until next time
            if Path(f"{path}-wal").stat().st_size > databases.WAL_BYTES:
                DatabaseWrapper.next_attempt = time.monotonic() + PAUSE_SECONDS
                checkpoint(path)
