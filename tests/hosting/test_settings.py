"""What the environment's variables become."""

import pytest
from django.test import RequestFactory

from campaign import hosting


@pytest.mark.parametrize("host", ["table.local:8000", "[2001:db8::7]:8000", "localhost", "[::1]:8000"])
def test_it_answers_to_loopback_and_to_its_public_address(settings, monkeypatch, host):
    monkeypatch.delenv("ANDANZAS_ALLOWED_HOSTS", raising=False)
    settings.ALLOWED_HOSTS = hosting.allowed_hosts(f"http://{host}" if "8000" in host else "")

    assert RequestFactory().get("/", headers={"Host": host}).get_host() == host


@pytest.mark.parametrize("url", ["table.local:8000", "https://", "https://example.org/andanzas"])
def test_an_address_that_no_invitation_could_use_is_refused(monkeypatch, url):
    monkeypatch.setenv("ANDANZAS_PUBLIC_URL", url)

    with pytest.raises(SystemExit, match="ANDANZAS_PUBLIC_URL: https://HOST"):
        hosting.public_url()


def test_a_bad_value_says_what_it_should_be(monkeypatch):
    monkeypatch.setenv("PORT", "0")
    monkeypatch.setenv("SECURITY", "tls")

    with pytest.raises(SystemExit, match="PORT: 1-65535"):
        hosting.number("PORT", 25, 1, 65_535)
    with pytest.raises(SystemExit, match=r"SECURITY: starttls \| ssl"):
        hosting.choice("SECURITY", "starttls", "ssl")
