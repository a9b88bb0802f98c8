"""The settings that depend on where Andanzas is hosted: see docs/hosting.md. A bad value says what it should be."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

LOOPBACK = ("localhost", "127.0.0.1", "::1")
SQLITE_FILE = "andanzas.sqlite3"
WAL_BYTES = 16 * 1024 * 1024


def number(variable: str, default: int, least: int, most: int) -> int:
    text = os.environ.get(variable) or str(default)
    if not text.isdecimal() or not least <= int(text) <= most:
        raise SystemExit(f"{variable}: {least}-{most}")
    return int(text)


def choice(variable: str, default: str, *others: str) -> str:
    text = (os.environ.get(variable) or default).lower()
    if text not in (default, *others):
        raise SystemExit(f"{variable}: {' | '.join((default, *others))}")
    return text


LOCK_SECONDS = number("ANDANZAS_LOCK_SECONDS", 20, 1, 600)  # under the 30 that a page waits for its reply


def public_url() -> str:
    """Andanzas is served at the root of its address."""
    url = os.environ.get("ANDANZAS_PUBLIC_URL", "").rstrip("/").lower()
    if url and not re.fullmatch(r"https?://[^/?#\s]+", url):
        raise SystemExit("ANDANZAS_PUBLIC_URL: https://HOST | http://HOST:PORT")
    return url


def bracketed(host: str) -> str:
    """As a URL and a Host header write it."""
    return f"[{host}]" if ":" in host else host


def allowed_hosts(url: str) -> list[str]:
    if listed := os.environ.get("ANDANZAS_ALLOWED_HOSTS"):
        return [name.strip() for name in listed.split(",")]
    return [bracketed(host) for host in (*LOOPBACK, urlsplit(url).hostname) if host]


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
