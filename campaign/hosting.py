"""The settings that depend on where Andanzas is hosted: see docs/hosting.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
SQLITE_FILE = "andanzas.sqlite3"
_LOCK_SECONDS = os.environ.get("ANDANZAS_LOCK_SECONDS") or "20"  # under the 30 that a page waits for its reply
if not _LOCK_SECONDS.isdecimal() or not 1 <= int(_LOCK_SECONDS) <= 600:
    raise SystemExit("ANDANZAS_LOCK_SECONDS: 1-600")
LOCK_SECONDS = int(_LOCK_SECONDS)


def allowed_hosts(public_url: str) -> list[str]:
    if listed := os.environ.get("ANDANZAS_ALLOWED_HOSTS"):
        return [name.strip() for name in listed.split(",")]
    return [*LOOPBACK, *filter(None, [urlsplit(public_url).hostname])]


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
        # Without IMMEDIATE, a transaction that reads and then writes fails at once when another is writing.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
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
    return found | {"OPTIONS": {"connect_timeout": 5, "options": f"-c lock_timeout={LOCK_SECONDS}s", **own}}
