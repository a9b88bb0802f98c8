"""What the environment's variables become."""

import sqlite3
from contextlib import closing

import pytest
from django.test import RequestFactory

from campaign import databases, hosting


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


def test_a_postgresql_address_with_options_of_its_own_still_waits_only_so_long(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///andanzas?options=-c%20search_path%3Dgames")

    options = databases.database(tmp_path)["OPTIONS"]["options"]

    assert options == f"-c lock_timeout={databases.LOCK_SECONDS}s -c search_path=games"


def test_sqlites_log_shrinks_after_a_large_write(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "db", isolation_level=None)) as database:
        database.executescript(databases.sqlite(path)["OPTIONS"]["init_command"])
        database.execute(f"CREATE TABLE pictures AS SELECT zeroblob({databases.WAL_BYTES + 1})")
        database.execute("INSERT INTO pictures VALUES (1)")

        assert (tmp_path / "db-wal").stat().st_size <= databases.WAL_BYTES
