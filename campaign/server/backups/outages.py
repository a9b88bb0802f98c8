"""When the database is locked, gone or full, the page says so and keeps what was typed."""

import logging
import sqlite3
import sys
import time
from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import MiddlewareNotUsed
from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views import defaults

from campaign import databases
from campaign.limits import typed

RETRY_SECONDS, LOG_SECONDS = 5, 60
LOCKED, GONE, FULL = "locked", "gone", "full"
WORDS = {
    LOCKED: _("The database is locked by something else. What you typed is still here: try again in a moment."),
    GONE: _("The server cannot reach its database. What you typed is still here: try again when it is back."),
    FULL: _("The server cannot save: its disk is full or read-only. What you typed is still here. Tell your host."),
}
SQLITE_CODES = {
    **dict.fromkeys((sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL), LOCKED),
    **dict.fromkeys((sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB), GONE),
    **dict.fromkeys((sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY), FULL),
}
POSTGRESQL_STATES = {"55P03": LOCKED, "40P01": LOCKED, "57014": LOCKED, "53100": FULL, "25006": FULL}


def kind_of(error: BaseException | None) -> str | None:
    """`LOCKED`, `GONE` or `FULL`, or None for an error that is no outage."""
    if not isinstance(error, Error):
        return None
    if code := getattr(error.__cause__, "sqlite_errorcode", 0):
        return SQLITE_CODES.get(code & 0xFF)  # the other bits give details
    lost = GONE if isinstance(error, OperationalError | InterfaceError) else None
    return POSTGRESQL_STATES.get(getattr(error.__cause__, "sqlstate", ""), lost)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for an error in any view or middleware. It touches neither the session nor the database."""
    kind = kind_of(sys.exception())
    if kind is None:
        return defaults.server_error(request)
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if "HX-Request" in request.headers:
        body = render_to_string("core/_errors.html", {"errors": [("__all__", [WORDS[kind]])]})
    elif request.method == "POST":
        sent = typed.fields_of(request.POST)
        kept = typed.without_secrets(sent)
        context = {"problem": WORDS[kind], "sent": kept, "can_retry": kept == sent and not request.FILES}
        body = render_to_string("backups/outage.html", context | {"posted": True})
    else:
        body = render_to_string("backups/outage.html", {"problem": WORDS[kind]})
        headers["Refresh"] = str(RETRY_SECONDS)
    return HttpResponse(body, status=503, headers=headers)


class OnceAMinute(logging.Filter):
    """Every open page polls, so an outage would fill the log, and perhaps what is left of the disk."""

    quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.exc_info or not kind_of(record.exc_info[1]):
            return True
        if time.monotonic() < self.quiet_until:
            return False
        self.quiet_until = time.monotonic() + LOG_SECONDS
        record.msg, record.args, record.exc_info = "Database outage: %s", (record.exc_info[1],), None
        return True


class OutageMiddleware:
    """Reconnects when the SQLite file has been deleted or replaced, and never lets it create an empty one.

    SQLite alone would go on writing to the old file.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response, self.path = get_response, connection.settings_dict["NAME"]
        if not isinstance(self.path, Path):
            raise MiddlewareNotUsed
        connection.settings_dict["OPTIONS"]["database"] = databases.existing(self.path)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            inode = self.path.stat().st_ino
        except OSError:
            inode = None
        if getattr(connection, "inode", inode) != inode:
            connection.close()
        connection.inode = inode  # type: ignore[attr-defined]
        return self.get_response(request)
