"""The settings that depend on where Andanzas is hosted: see docs/hosting.md. A bad value says what it should be."""

import os
import re
import socket
import time
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import urlsplit

import psutil
from django.utils.functional import lazy

LOOPBACK = ("localhost", "127.0.0.1", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")
LISTENING = "ANDANZAS_LISTENING_AT"  # how `andanzas serve` tells its workers' settings of --host and --port
# Endings that home networks give to a machine's name. Nobody can register a name under them on the internet.
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")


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
    """ANDANZAS_PUBLIC_URL, which must have no path, since Andanzas is served at the root of its address."""
    url = os.environ.get("ANDANZAS_PUBLIC_URL", "").rstrip("/").lower()
    if url and not re.fullmatch(r"https?://[^/?#\s]+", url):
        raise SystemExit("ANDANZAS_PUBLIC_URL: https://HOST | http://HOST:PORT")
    return url


def bracketed(host: str) -> str:
    """A host as URLs and Host headers write it: an IPv6 address goes in brackets."""
    return f"[{host}]" if ":" in host else host


def url(host: str, port: int | None) -> str:
    return f"http://{bracketed(host)}:{port}"


def on_a_network() -> bool:
    """Whether `andanzas serve` was told to listen beyond this machine."""
    return urlsplit(os.environ.get(LISTENING, "")).hostname not in (None, *LOOPBACK)


def network_url() -> str:
    """The address for the table's phones. It is worked out at each use, since a laptop may move to another network."""
    if not on_a_network():
        return ""
    listening = urlsplit(os.environ[LISTENING])
    if listening.hostname not in EVERY_ADDRESS:
        return listening.geturl()
    return lazy(lambda: url(_network_address(), listening.port), str)()


def _network_address() -> str:
    """This machine's address on its network: that of the default route or, as on a hotspot with none, any other.

    Connecting a UDP socket only picks a route, and sends nothing.
    """
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            others = (address for address in _addresses() if ":" not in address and not address.startswith("127."))
            return next(others, socket.gethostname())
        return str(probe.getsockname()[0])


def _addresses() -> list[str]:
    try:
        found = [address for interface in psutil.net_if_addrs().values() for address in interface]
    except OSError:  # a sandbox may refuse to list them
        return []
    return [one.address.partition("%")[0] for one in found if one.family in (socket.AF_INET, socket.AF_INET6)]


@lru_cache(maxsize=1)
def _own_hosts(second: int) -> list[str]:
    """This machine's addresses and names. `second` is only a cache key, so that they are read once a second."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    names = [name, short, *(f"{short}.{domain}" for domain in HOME_DOMAINS)]
    return [*map(bracketed, _addresses()), *names]


@lru_cache(maxsize=1)
def _full_name(name: str) -> str:
    return socket.getfqdn(name).lower()


class _WithOwnHosts(list[str]):
    """An ALLOWED_HOSTS that adds the machine's current names and addresses each time that Django goes through it."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from _own_hosts(int(time.monotonic()))
        yield _full_name(socket.gethostname())  # last, since the first time it may wait for a name server


def allowed_hosts(public: str) -> list[str]:
    if listed := os.environ.get("ANDANZAS_ALLOWED_HOSTS"):
        return [name.strip() for name in listed.split(",")]
    hosts = [bracketed(host) for host in (*LOOPBACK, urlsplit(public).hostname) if host]
    if not on_a_network() or public.startswith("https://"):
        return hosts
    return _WithOwnHosts([*hosts, bracketed(urlsplit(os.environ[LISTENING]).hostname or "")])


def debug(public: str) -> bool:
    """Whether to turn DEBUG on. Its pages show secrets, so it is refused on a server that others can reach."""
    wanted = os.environ.get("ANDANZAS_DEBUG") == "1"
    if wanted and (public or on_a_network()):
        raise SystemExit("ANDANZAS_DEBUG: only with / solo con --host 127.0.0.1, without / sin ANDANZAS_PUBLIC_URL")
    return wanted
