"""When each member was last here, and so what they have missed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import OperationalError, connection, transaction
from django.utils import timezone

from campaign import databases
from campaign.core.models import Membership

LOCK_WAIT_MS = 250
WRITE_EVERY = timedelta(minutes=1)
AWAY = timedelta(minutes=5)
AWAY_WITH_A_PAGE_OPEN = timedelta(minutes=30)  # a page in view fetches itself at least twice in that time


def record(member: Membership, *, refreshing: bool) -> None:
    """A visit begins on signing in, or after some time away. Within one, this writes at most once a minute."""
    now, last, signed_in = timezone.now(), member.last_seen, member.user.last_login
    gap = now - last if last else WRITE_EVERY
    returns = gap >= (AWAY_WITH_A_PAGE_OPEN if refreshing else AWAY) or bool(last and signed_in and signed_in > last)
    if returns:
        member.away_from, member.away_until = last, now
    if returns or gap >= WRITE_EVERY:
        member.last_seen = now
        # A page can still be read when the database is locked or full.
        with suppress(OperationalError), _short_lock_wait():
            member.save(update_fields=["last_seen", "away_from", "away_until"])


@contextmanager
def _short_lock_wait() -> Iterator[None]:
    """Give up quickly on a locked database: recording a visit must not hold up a page."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MS}")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {databases.LOCK_SECONDS * 1_000}")
