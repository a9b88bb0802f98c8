"""With the database locked, gone or full, the page says so, keeps what was typed, and recovers by itself."""

import sys
from contextlib import contextmanager

import psutil
import pytest
from bs4 import BeautifulSoup

from tests.hosting.site import administer

VARIABLES = {"ANDANZAS_LOCK_SECONDS": "1"}
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and its open files that move")


@contextmanager
def locked(site):
    with site.database() as database:
        database.execute("BEGIN; LOCK core_campaign IN EXCLUSIVE MODE" if site.url else "BEGIN IMMEDIATE")
        yield
        database.execute("ROLLBACK")


@contextmanager
def gone(site):
    if site.url:
        end_all = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{site.name}'"
        administer(f"ALTER DATABASE {site.name} ALLOW_CONNECTIONS false", end_all)
        yield
        administer(f"ALTER DATABASE {site.name} ALLOW_CONNECTIONS true")
    else:
        away = site.file.rename(site.file.with_name("away"))
        yield
        assert not site.file.exists()
        away.rename(site.file)


@contextmanager
def full(site):
    """SQLite's writes really fail. A shared PostgreSQL cannot be filled, so a trigger raises its error."""
    if site.url:
        with site.database() as database:
            database.execute("CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql")
            database.execute("CREATE TRIGGER fail BEFORE UPDATE ON core_membership EXECUTE FUNCTION fail()")
            yield
            database.execute("DROP FUNCTION fail CASCADE")
    else:
        usual = psutil.Process().rlimit(psutil.RLIMIT_FSIZE)
        for process in site.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        yield
        for process in site.processes():
            process.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.fixture(scope="module")
def gm(site):
    return site.sign_in("gm")


@pytest.mark.parametrize(
    ("outage", "words", "number"),
    [(locked, "is locked", 901), (gone, "cannot reach its database", 902), (full, "disk is full", 903)],
)
def test_what_was_typed_outlasts_an_outage(site, gm, outage, words, number):
    home, text = f"/c/{site.campaign('ryuutama')}/", "We waited <all> night.\r\n\r\nNobody came."
    roll = {"dice": "d6", "purpose": f"Roll {number}", "key": number}
    gm.get(home)

    with outage(site):
        tapped = gm.post(f"{home}do/dice/", True, **roll)
        written = gm.post(f"{home}diary/new/", number=number, title=f"Night {number}", text=text)
        read = gm.get(home)

    assert (tapped.status, words in tapped.text, 'id="errors"' in tapped.text) == (503, True, True)
    assert (written.status, words in written.text, "Try again" in written.text) == (503, True, True)
    assert (read.status, read.headers["Refresh"]) == ((503, "5") if outage is gone else (200, None))
    assert f"Roll {number}" not in gm.get(home).text

    fields = BeautifulSoup(written.text, "html.parser").select("form [name]")
    again = {field["name"]: field.get("value", field.text.removeprefix("\n")) for field in fields}
    assert again["text"] == text
    assert gm.post(f"{home}diary/new/", **again).status == 302
    assert gm.post(f"{home}do/dice/", **roll).status == 303
    assert site.rows(f"SELECT title FROM journal_entry WHERE number = {number}") == [(f"Night {number}",)]
    assert f"Roll {number}" in gm.get(home).text
    assert "Traceback" not in site.output


def test_no_secret_is_sent_back_and_health_says_that_the_database_is_gone(site, gm):
    discord = f"/c/{site.campaign('ryuutama')}/settings/discord/"
    with gone(site):
        signing_in = gm.post("/accounts/login/", username="gm", password="my own words")
        webhook = gm.post(discord, address="my own webhook")
        health = gm.get("/healthz")

    assert (signing_in.status, "my own words" in signing_in.text, "Go back" in signing_in.text) == (503, False, True)
    assert (webhook.status, "my own webhook" in webhook.text) == (503, False)
    assert (health.status, gm.get("/healthz").status) == (503, 200)
