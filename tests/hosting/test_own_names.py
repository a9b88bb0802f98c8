"""`--host 0.0.0.0` answers to this machine, as it is just then, and to nothing else."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from django.core.exceptions import DisallowedHost
from django.test import RequestFactory

from campaign import hosting
from campaign.limits import middleware


@pytest.fixture(params=["0.0.0.0", "::"])
def laptop(request, monkeypatch, settings):
    """Returns its addresses, to be changed."""
    addresses = {"192.168.1.20": socket.AF_INET, "fe80::1%wlan0": socket.AF_INET6}
    monkeypatch.delenv("ANDANZAS_ALLOWED_HOSTS", raising=False)
    monkeypatch.setenv(hosting.LISTENING, hosting.url(request.param, 8000))
    monkeypatch.setattr(socket, "gethostname", lambda: "Martas-Laptop")
    monkeypatch.setattr(socket, "getfqdn", lambda name: f"{name}.fritz.box")
    monkeypatch.setattr(hosting, "_network_address", lambda: hosting._addresses()[0])
    monkeypatch.setattr(
        psutil, "net_if_addrs", lambda: {"wlan0": [SimpleNamespace(address=a, family=f) for a, f in addresses.items()]}
    )
    seconds = iter(range(10**6))
    monkeypatch.setattr(hosting, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    settings.ALLOWED_HOSTS = hosting.allowed_hosts("")
    return addresses


def answers(host):
    try:
        return bool(RequestFactory().get("/", headers={"Host": f"{host}:8000"}).get_host())
    except DisallowedHost:
        return False


def test_it_answers_to_its_own_names_and_addresses_alone(laptop):
    own = ["localhost", "192.168.1.20", "[fe80::1]", "martas-laptop", "Martas-Laptop.local", "martas-laptop.fritz.box"]
    others = ["example.org", "192.168.1.21", "other.local", "martas-laptop.example.org"]

    assert list(filter(answers, own + others)) == own


def test_it_and_its_links_follow_the_machine_to_another_network(laptop):
    link = hosting.network_url()
    assert (answers("10.0.0.7"), f"{link}/join/") == (False, "http://192.168.1.20:8000/join/")

    laptop.clear()
    laptop["10.0.0.7"] = socket.AF_INET

    assert (answers("10.0.0.7"), answers("192.168.1.20"), f"{link}") == (True, False, "http://10.0.0.7:8000")


def test_behind_a_proxy_it_answers_only_to_the_public_name(laptop, settings):
    settings.ALLOWED_HOSTS = hosting.allowed_hosts("https://table.example.org")

    assert (answers("table.example.org"), answers("192.168.1.20")) == (True, False)


def test_debug_pages_are_refused_on_a_network(laptop, monkeypatch):
    monkeypatch.setenv("ANDANZAS_DEBUG", "1")
    with pytest.raises(SystemExit, match="ANDANZAS_DEBUG"):
        hosting.debug("")

    monkeypatch.setenv(hosting.LISTENING, "http://127.0.0.1:8000")
    assert hosting.debug("")


def test_another_name_is_refused_and_the_log_says_once_what_to_set(laptop, db, client, caplog):
    middleware._advise_the_host.cache_clear()
    for _ in range(2):
        reply = client.get("/healthz", headers={"Host": "example.org", "Accept-Language": "es"})

    assert (reply.status_code, len(caplog.records), "ANDANZAS_PUBLIC_URL" in caplog.text) == (400, 1, True)
    assert ("no responde" in reply.text, "ANDANZAS" in reply.text) == (True, False)
