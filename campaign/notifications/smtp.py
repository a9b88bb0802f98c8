"""Handing one mail to the site's SMTP server, and telling whose fault it is when that fails."""

import logging
import re
import smtplib
import ssl
from collections.abc import Mapping
from contextlib import suppress
from email.utils import make_msgid, parseaddr

import truststore
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.utils.encoding import force_str

from campaign.notifications import text
from campaign.notifications.models import SITE_TROUBLES, Trouble
from campaign.notifications.outbox import Undelivered

LONGEST_SUBJECT = 150
LONGEST_REPLY = 300
ENCRYPTION_ERRORS = (smtplib.SMTPNotSupportedError, ssl.SSLError)
SIGN_IN_REQUIRED = 530
# A 550 can mean a wrong address, a spent quota or a refusal to relay. Only the rest of the reply tells them apart:
# by its RFC 3463 status or, from a server that gives none, by its words.
NO_SUCH_MAILBOX = re.compile(
    r"\b5\.(1\.(1|2|3|6|10)|2\.1)\b|no such (user|mailbox|recipient)|unrouteable address"
    r"|(unknown|invalid) (user|mailbox|recipient)|(user|mailbox|recipient) (unknown|not found|does not exist)",
    re.IGNORECASE,
)

logger = logging.getLogger(__name__)


def configured() -> bool:
    return bool(settings.EMAIL_HOST)


def send(address: str, subject: str, body: str, headers: Mapping[str, str]) -> None:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    # A mail program would decode "=?…?=" in a campaign's name as text of any kind, line breaks too.
    subject = text.shorten(text.one_line(subject).replace("=?", "= ?"), LONGEST_SUBJECT)
    own = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=domain)}
    server = EmailBackend()
    server.ssl_context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        server.open()
        server.send_messages([EmailMessage(subject, body, to=[address], headers={**own, **headers})])
    except OSError as error:
        raise _failure(*_diagnose(error)) from None
    except ValueError:  # the error's own message could quote the password
        raise _failure(Trouble.SIGN_IN, "SMTP cannot carry this sender, host, user or password") from None
    finally:
        with suppress(OSError):  # a mail that was accepted has gone, however the goodbye ends
            server.close()


def _failure(trouble: Trouble, reason: str) -> Undelivered:
    """The exception for a failed mail. A problem that only the site's host can fix is also logged."""
    if trouble in SITE_TROUBLES:
        reason = text.shorten(text.one_line(reason), LONGEST_REPLY)
        message = "Mail through %s:%s failed, and is kept to be tried again. %s (%s)"
        logger.error(message, settings.EMAIL_HOST, settings.EMAIL_PORT, trouble.label, reason)
    return Undelivered(trouble)


def _diagnose(error: OSError) -> tuple[Trouble, str]:
    """The trouble, and the reason that the server or the system gave."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, reply),) = error.recipients.values()
        words = force_str(reply, errors="replace")
        if code < 500:
            return Trouble.ERROR, f"{code} {words}"
        return Trouble.REFUSED if NO_SUCH_MAILBOX.search(words) else _site_trouble(code), f"{code} {words}"
    if isinstance(error, smtplib.SMTPAuthenticationError):  # the reply to a password may repeat it
        return Trouble.BUSY if error.smtp_code < 500 else Trouble.SIGN_IN, str(error.smtp_code)
    if isinstance(error, smtplib.SMTPResponseException):
        return _site_trouble(error.smtp_code), f"{error.smtp_code} {force_str(error.smtp_error, errors='replace')}"
    if isinstance(error, ssl.SSLCertVerificationError):
        return Trouble.CERTIFICATE, str(error)
    return Trouble.SIGN_IN if isinstance(error, ENCRYPTION_ERRORS) else Trouble.UNREACHABLE, str(error)


def _site_trouble(code: int) -> Trouble:
    if code < 500:
        return Trouble.BUSY
    return Trouble.SIGN_IN if code == SIGN_IN_REQUIRED else Trouble.SITE
