"""Reading a campaign as it was at one moment, while its table plays on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Django's own transactions would take SQLite's write lock, and on PostgreSQL would see each new commit.
BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


@contextmanager
def snapshot() -> Iterator[None]:
    """A read-only transaction that sees no later writes. Inside another transaction, it joins that one."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
