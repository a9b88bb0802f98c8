"""Django's settings for SQLite and PostgreSQL: see docs/hosting.md."""

import os
from pathlib import Path
from typing import Any

import dj_database_url

from campaign.hosting import number

SQLITE_FILE = "andanzas.sqlite3"
WAL_BYTES = 16 * 1024 * 1024
LOCK_SECONDS = number("ANDANZAS_LOCK_SECONDS", 20, 1, 600)  # under the 30 that a page waits for its reply


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    return _postgresql(url) if url else sqlite(data_dir / SQLITE_FILE)


def existing(path: Path) -> str:
    """An address by which SQLite opens the file, and never creates it."""
    return f"{path.resolve().as_uri()}?mode=rw"


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads and then writes fails at once when another is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
            # Without a limit, the log stays as large as it ever was, which after a restore is the whole database.
            "init_command": f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit={WAL_BYTES};",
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
    options = f"-c lock_timeout={LOCK_SECONDS}s {own.get('options', '')}".strip()
    return found | {"OPTIONS": {"connect_timeout": 5, **own, "options": options}}
