"""The settings that depend on where Andanzas is hosted: see docs/hosting.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
LOCK_SECONDS = 10  # well under the 30 that a page waits for its reply


def allowed_hosts(public_url: str) -> list[str]:
    if listed := os.environ.get("ANDANZAS_ALLOWED_HOSTS"):
        return [name.strip() for name in listed.split(",")]
    return [*LOOPBACK, *filter(None, [urlsplit(public_url).hostname])]


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    return _postgresql(url) if url else _sqlite(data_dir / "andanzas.sqlite3")


def _sqlite(path: Path) -> dict[str, Any]:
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
