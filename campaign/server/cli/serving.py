"""`andanzas serve`, `andanzas tick` and `andanzas check`."""

import argparse
import os
import secrets
import socket
import sys
from collections.abc import Callable
from importlib import import_module

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.utils.translation import gettext as _

from campaign import hosting
from campaign.server.cli.common import Commands, add_command, prepare_database, require_database, set_up

WORKERS = 1 if sys.platform == "win32" else min(os.cpu_count() or 1, 2)
MAX_WORKERS = 32


def add_commands(commands: Commands) -> None:
    serving = add_command(commands, "serve", _serve, "migrate and serve")
    serving.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in the phones on your network")
    serving.add_argument("--port", type=_up_to(65_535), default=8000)
    serving.add_argument("--workers", type=_up_to(MAX_WORKERS), default=WORKERS, help="processes that serve pages")
    serving.add_argument("--demo", action="store_true", help="add a sample campaign and its accounts")
    add_command(commands, "tick", _tick, "apply the deadlines that have passed and send notices, once")
    add_command(commands, "check", _check, "run Django's deployment checks on these settings")


def _serve(options: argparse.Namespace) -> None:
    serve(options.host, options.port, demo=options.demo, language=options.language, workers=options.workers)


def _tick(options: argparse.Namespace) -> None:
    """It says nothing when all is well, since cron mails whatever a job prints."""
    set_up(options.language)
    require_database()
    from campaign.table.deadlines import tick

    tick()
    call_command("clearsessions")  # Django never deletes expired sessions by itself


def _check(options: argparse.Namespace) -> None:
    set_up(options.language)
    try:
        call_command("check", deploy=True, fail_level="WARNING")
    except CommandError as issues:
        sys.exit(str(issues))


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a number from 1 to {most}")
        return int(text)

    return number


def _listen(host: str, port: int) -> socket.socket:
    """Open the listening socket. The host `::` accepts IPv4 as well as IPv6."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")


def serve(host: str, port: int, *, demo: bool, language: str, workers: int = WORKERS) -> None:
    from campaign.server.workers import run as run_workers

    host = "127.0.0.1" if host.lower() == "localhost" else host
    os.environ[hosting.LISTENING] = hosting.url(host, port)
    set_up(language)
    try:
        listener = _listen(host, port)
    except OSError as error:
        problem = _("Cannot listen on %(address)s (%(reason)s). Try another --port or --host.")
        sys.exit(problem % {"address": hosting.url(host, port), "reason": error.strerror})
    prepare_database()
    url = hosting.url("127.0.0.1" if host in hosting.EVERY_ADDRESS else host, port)
    lines = [_("Andanzas is at %(url)s") % {"url": url}]
    if settings.PUBLIC_URL:
        lines.append(_("For the table's phones: %(url)s") % {"url": settings.PUBLIC_URL})
    if connection.vendor == "sqlite":
        lines.append(_("Your data is in %(folder)s") % {"folder": settings.DATA_DIR})
    else:
        lines.append(_("Your data is in the PostgreSQL database %(name)s") % {"name": connection.settings_dict["NAME"]})
    if demo:
        lines.append(_add_demo())
    print(*lines, _("Stop with Ctrl+C."), sep="\n", flush=True)
    connections.close_all()
    import_module(settings.ROOT_URLCONF)  # loads nearly all the code once, for the forked workers to share
    # On Windows, the event loops of several processes cannot share a socket.
    run_workers(listener, 1 if sys.platform == "win32" else workers)


def _add_demo() -> str:
    from campaign.table import demo

    chosen = os.environ.get("ANDANZAS_DEMO_PASSWORD")
    password = chosen or secrets.token_urlsafe(9)
    try:
        demo.install(password)
    except demo.NameTaken as taken:
        sys.exit(
            _("The demo needs the name “%(name)s”, which a real account has. Use another --data-dir.") % {"name": taken}
        )
    return _("Demo: sign in as gm, or player1 to player4. Password: %(password)s") % {
        "password": "$ANDANZAS_DEMO_PASSWORD" if chosen else password
    }
