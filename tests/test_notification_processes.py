"""The real server and the real cron command, with a mail server that hangs and then comes back."""

import re
import sqlite3
import subprocess
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests import server
from tests.services import PostOffice

PATIENCE = 60
CHOICES = {"address": "ana@example.org", "turns": "on", "digest": "never", "time_zone": "UTC"}


@pytest.fixture
def office(monkeypatch):
    office, usual = PostOffice(), server.environment()
    smtp = {"HOST": "127.0.0.1", "PORT": str(office.port), "SECURITY": "none"}
    office.environment = usual | {f"ANDANZAS_SMTP_{name}": value for name, value in smtp.items()}
    monkeypatch.setattr(server, "environment", lambda: office.environment)
    yield office
    office.stop()


def signed_up(url):
    """Returns what sends a page's form as that user."""
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def send(path, **fields):
        with opener.open(url + path, timeout=PATIENCE) as page:
            token = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.read().decode())[1]
        with opener.open(url + path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode(), PATIENCE) as page:
            return page.read().decode()

    send("/accounts/signup/", username="ana", password=server.DEMO_PASSWORD, again=server.DEMO_PASSWORD)
    return send


def test_play_goes_on_while_the_mail_server_hangs_and_a_restart_sends_what_was_left(office, tmp_path):
    with office.hanging() as listener, server.serving(tmp_path) as url:
        send = signed_up(url)
        send("/accounts/mail/", **CHOICES)
        listener.settimeout(PATIENCE)
        with listener.accept()[0] as held:
            assert "The Long Road" in send("/", name="The Long Road")
            held.setblocking(False)
            with pytest.raises(BlockingIOError):  # the sender is still connected, and the write did not wait
                held.recv(1)
    with closing(sqlite3.connect(tmp_path / "data/andanzas.sqlite3")) as database, database:
        database.execute("UPDATE telling_mailbox SET retry_at = NULL, claimed_until = NULL")  # time passes
    office.start()

    with server.serving(tmp_path):
        assert office.arrived.acquire(timeout=PATIENCE)

    assert f"{url}/accounts/mail/confirm/" in office.mails[0].get_content()


def test_cron_commands_that_run_together_send_a_mail_once(office, tmp_path):
    office.start()
    office.environment["ANDANZAS_COURIER"] = "0"
    with server.serving(tmp_path) as url:
        signed_up(url)("/accounts/mail/", **CHOICES)
    assert office.mails == []

    command = [*server.ANDANZAS, "tick", "--data-dir", str(tmp_path / "data")]
    ticks = [subprocess.Popen(command, cwd=tmp_path, env=office.environment) for _ in range(3)]

    assert [tick.wait(PATIENCE) for tick in ticks] == [0, 0, 0]
    assert len(office.mails) == 1
