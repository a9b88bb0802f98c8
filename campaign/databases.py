"""Django's settings for SQLite and PostgreSQL: see docs/hosting.md."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import dj_database_url

from campaign.hosting import number

SQLITE_FILE = "andanzas.sqlite3"
WAL_BYTES = 4 * 1024 * 1024
PAGE_CACHE_KB = 768  # for each thread's connection, which empties it whenever another has written
NO_AUTOMATIC_CHECKPOINTS = "PRAGMA wal_autocheckpoint=0"  # server/backends/sqlite3/base.py says why
LOCK_SECONDS = number("ANDANZAS_LOCK_SECONDS", 20, 1, 600)  # under the 30 that a page waits for its reply


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    return _postgresql(url) if url else sqlite(data_dir / SQLITE_FILE)


def existing(path: PurePath) -> str:
    """A URI with which SQLite opens this file only if it exists.

    Separators are escaped too, or SQLite would take the server of a Windows share for a host, and refuse it.
    """
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw"


@contextmanager
def opened(path: PurePath, timeout: float = LOCK_SECONDS) -> Iterator[sqlite3.Connection]:
    """A connection to an existing SQLite file, outside Django."""
    with closing(sqlite3.connect(existing(path), uri=True, timeout=timeout)) as connection:
        connection.execute(NO_AUTOMATIC_CHECKPOINTS)
        yield connection


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "campaign.server.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads and then writes fails at once when another is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
            # Without a limit, the log stays as large as it ever was, which after a restore is the whole database.
            "init_command": f"PRAGMA journal_size_limit={WAL_BYTES}; {NO_AUTOMATIC_CHECKPOINTS}; "
            f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-{PAGE_CACHE_KB}",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        found = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        raise SystemExit("DATABASE_URL: postgresql://USER:PASSWORD@HOST:PORT/NAME")
    own: Any = found.get("OPTIONS", {})
    return found | {"ENGINE": "campaign.server.backends.postgresql", "OPTIONS": {"connect_timeout": 5, **own}}
