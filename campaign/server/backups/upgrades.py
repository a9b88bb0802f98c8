"""Bringing a database up to this version."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from campaign.server.backups import files, rows

UPGRADE_LOCK = 0xA9DA92A5


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def applied() -> files.Migrations:
    """The migrations that the database has had. A missing SQLite file is not created by asking."""
    path = sqlite_file()
    return set() if path and not path.exists() else set(MigrationRecorder(connection).applied_migrations())


def pending() -> bool:
    if not applied():
        return True
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def copy_to(draft: Path) -> None:
    """Write the database to a scratch file as it is, at its own version."""
    if live := sqlite_file():
        files.copy(live, draft)
        return
    files.require_known(done := applied())
    files.create_tables(draft, done)
    with rows.connected(draft) as alias:
        rows.replace_all(connection.alias, alias)


def keep_copy(reason: str) -> Path:
    try:
        with files.writing(kept := files.place_to_keep(reason)) as draft:
            copy_to(draft)
    except (OSError, DatabaseError, sqlite3.DatabaseError) as error:
        problem = _("The database could not be backed up in %(folder)s first, so it has not been changed: %(reason)s")
        raise files.Unusable(problem % {"folder": settings.DATA_DIR, "reason": error}) from error
    return kept


def upgrade() -> Path | None:
    """Migrate the database. An older one is backed up first, or else left as it is; returns that backup's path."""
    with closing(connection), _upgrade_lock():
        files.require_known(done := applied())
        kept = keep_copy("before-upgrade") if done and pending() else None
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    return kept


@contextmanager
def _upgrade_lock() -> Iterator[None]:
    """Servers that share a PostgreSQL and start together take turns.

    The lock belongs to a transaction, on a connection of its own: behind a pooler, a session's would never be freed.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connections.create_connection(connection.alias)) as holder, holder.cursor() as cursor:
        cursor.execute("BEGIN; SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [UPGRADE_LOCK])
        yield
        cursor.execute("ROLLBACK")
