"""Reading a campaign as it was at one moment, a little at a time, while its table plays on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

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


def batches(rows: Any, size: int = 200) -> Iterator[list[Any]]:
    """Oldest first. `rows` is a query of models, or of values that include `pk`."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:size]):
        yield batch
        rest = rows.filter(pk__gt=batch[-1]["pk"] if isinstance(batch[-1], dict) else batch[-1].pk)
