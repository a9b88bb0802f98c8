"""Handing one mail to the site's SMTP server."""

import smtplib
import ssl
from collections.abc import Mapping
from contextlib import suppress
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from campaign.telling import text
from campaign.telling.models import Trouble
from campaign.telling.outbox import Undelivered

LONGEST_SUBJECT = 150
SETUP_ERRORS = (smtplib.SMTPAuthenticationError, smtplib.SMTPNotSupportedError, smtplib.SMTPSenderRefused, ssl.SSLError)


def configured() -> bool:
    return bool(settings.EMAIL_HOST)


def send(address: str, subject: str, body: str, headers: Mapping[str, str]) -> None:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    # A mail program would decode "=?…?=" in a campaign's name as text of any kind, line breaks too.
    subject = text.shorten(text.one_line(subject).replace("=?", "= ?"), LONGEST_SUBJECT)
    own = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=domain)}
    server = EmailBackend()
    try:
        server.open()
        server.send_messages([EmailMessage(subject, body, to=[address], headers={**own, **headers})])
    except OSError as error:
        raise Undelivered(_trouble(error)) from None
    except ValueError:  # a sender, host or password that SMTP cannot carry, and that the error would quote
        raise Undelivered(Trouble.SIGN_IN) from None
    finally:
        with suppress(OSError):  # a mail that was accepted has gone, however the goodbye ends
            server.close()


def _trouble(error: OSError) -> Trouble:
    if isinstance(error, SETUP_ERRORS):
        return Trouble.SIGN_IN
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return Trouble.REFUSED if all(code >= 500 for code, _words in error.recipients.values()) else Trouble.ERROR
    if isinstance(error, smtplib.SMTPDataError):
        return Trouble.REFUSED if error.smtp_code >= 500 else Trouble.ERROR
    return Trouble.UNREACHABLE
