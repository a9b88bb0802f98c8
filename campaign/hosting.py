"""The settings that depend on where Andanzas is hosted: see docs/hosting.md. A bad value says what it should be."""

import os
import re
from urllib.parse import urlsplit

LOOPBACK = ("localhost", "127.0.0.1", "::1")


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
