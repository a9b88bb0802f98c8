"""Bringing a database up to this version."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from campaign.keeping import files

UPGRADE_LOCK = 0xA9DA92A5


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def applied() -> files.Migrations:
    """Asking creates no database."""
    path = sqlite_file()
    return set() if path and not path.exists() else set(MigrationRecorder(connection).applied_migrations())


def pending() -> bool:
    if not applied():
        return True
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def upgrade() -> Path | None:
    """Returns the backup that it made first, if there was an older SQLite database."""
    with _alone():
        done, path, kept = applied(), sqlite_file(), None
        files.require_known(done)
        if path and done and pending():
            kept = files.keep_copy(path, "before-upgrade")
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    return kept


@contextmanager
def _alone() -> Iterator[None]:
    """Servers that share a PostgreSQL and start together take turns. Closing the connection frees the lock."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
    try:
        yield
    finally:
        connection.close()
