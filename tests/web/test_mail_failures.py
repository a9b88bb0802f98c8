"""Whose fault a mail server's refusal is, who is told, and what becomes of the mail."""

import pytest
from aiosmtpd.smtp import AuthResult

from campaign.notifications.models import Mailbox
from campaign.notifications.outbox import MAX_ATTEMPTS
from tests.web.notices import choose

PAGE = "/accounts/mail/"


@pytest.mark.parametrize(
    ("step", "reply", "trouble"),
    [
        ("MAIL", "530 5.7.0 Authentication required", "sign_in"),
        ("RCPT", "530 5.7.0 Authentication required", "sign_in"),
        ("RCPT", "554 5.7.1 <ana@example.org>: Relay access denied", "site"),
        ("RCPT", "550 relay not permitted", "site"),
        ("RCPT", "553 5.1.8 Sender address rejected: Domain not found", "site"),
        ("MAIL", "550 5.4.5 Daily user sending limit exceeded", "site"),
        ("RCPT", "550 5.4.5 Daily user sending limit exceeded", "site"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", "site"),
        ("DATA", "554 Message rejected: sender not verified", "site"),
        ("MAIL", "451 4.3.0 Temporary failure", "busy"),
        ("DATA", "451 4.3.0 Temporary failure", "busy"),
    ],
)
def test_the_sites_fault_is_told_to_the_host_and_the_mail_is_kept(cast, office, later, caplog, step, reply, trouble):
    office.refuses_at, office.refusal = step, reply
    choose(cast.ana)
    later()
    Mailbox.objects.update(attempts=MAX_ATTEMPTS)
    later(days=2)

    page = cast.ana.client.get(PAGE).text
    assert (Mailbox.objects.get().trouble, "will try again" in page, reply[4:] in page) == (trouble, True, False)
    assert [record.levelname for record in caplog.records if reply in record.message] == ["ERROR"] * 2

    office.refusal = None
    later(hours=1)
    later(hours=1)
    assert len(office.take()) == 1


def test_a_mail_outlasts_a_server_that_is_down_for_days(cast, office, later):
    office.stop()
    choose(cast.ana)
    for _ in range(MAX_ATTEMPTS + 2):
        later(hours=2)

    office.start()
    later(hours=1)
    assert len(office.take()) == 1


@pytest.mark.parametrize("reply", ["550 5.1.1 That account is not here", "550 Unknown user", "550 5.2.1 Disabled"])
def test_a_mailbox_that_does_not_exist_is_its_owners_to_mend(cast, office, later, caplog, reply):
    office.refusal = reply
    choose(cast.ana)
    later()

    assert list(Mailbox.objects.values_list("trouble", "retry_at", "confirmation_due")) == [("refused", None, False)]
    assert caplog.records == []


@pytest.mark.parametrize(("code", "trouble"), [(535, "sign_in"), (454, "busy")])
def test_the_reply_to_a_password_is_not_logged(cast, office, later, settings, caplog, code, trouble):
    refusal = AuthResult(success=False, handled=False, message=f"{code} XYZZY is wrong")
    office.stop()
    office.options = {"auth_require_tls": False, "authenticator": lambda *attempt: refusal}
    office.start()
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", "XYZZY"
    choose(cast.ana)
    later()

    assert (Mailbox.objects.get().trouble, f"({code})" in caplog.text, "XYZZY" in caplog.text) == (trouble, True, False)
