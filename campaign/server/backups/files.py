"""Copying, checking and migrating a backup's file. It is SQLite, whichever database it was taken from."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from campaign import databases
from campaign.databases import opened

Migrations = set[tuple[str, str]]


class Unusable(Exception):
    """A backup or a database cannot be used. The message says why, to whoever runs the server."""


def copy(source: Path, target: Path) -> None:
    """SQLite's own backup reads one moment of the source, and writes the target in one transaction."""
    target.touch(mode=0o600)
    with opened(source) as original, opened(target) as duplicate:
        original.backup(duplicate)


def applied(path: Path) -> Migrations:
    """The migrations that a file has had, or none if it is not a database of Andanzas."""
    try:
        with opened(path) as database:
            found = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError:
        return set()
    return found if {("core", "0001_initial"), ("characters", "0001_initial")} <= found else set()


def has_been_served(path: Path) -> bool:
    """An install's own database is in WAL mode, and a backup never is."""
    with opened(path) as database:
        return list(database.execute("PRAGMA journal_mode")) == [("wal",)]


def is_whole(path: Path) -> bool:
    try:
        with opened(path) as database:
            return list(database.execute("PRAGMA integrity_check(1)")) == [("ok",)]
    except sqlite3.OperationalError:  # busy or out of reach, which is no damage
        raise
    except sqlite3.DatabaseError:
        return False


def require_known(migrations: Migrations) -> None:
    if migrations - set(MigrationLoader(None).graph.nodes):
        raise Unusable(_("That data was written by a newer Andanzas. Upgrade Andanzas to open it."))


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """A place for a database, on the same disk as the folder."""
    with TemporaryDirectory(dir=folder, prefix=".andanzas-") as temporary:
        yield Path(temporary) / databases.SQLITE_FILE


@contextmanager
def writing(target: Path) -> Iterator[Path]:
    """The target appears whole or not at all, as one file that needs no other beside it."""
    with scratch(target.parent) as draft:
        draft.touch(mode=0o600)  # now, since a memory stick or a share may refuse to change a file's mode
        yield draft
        with opened(draft) as database:
            database.execute("PRAGMA journal_mode=DELETE")
        draft.replace(target)


def migrate(path: Path) -> None:
    """Bring a scratch file up to this version."""
    _run_on(path, "django", "migrate", "--skip-checks")


def create_tables(path: Path, migrations: Migrations) -> None:
    """Give an empty scratch file the tables that a database has after these migrations."""
    _run_on(path, "campaign.server.backups.schema", *map(".".join, migrations))


def _run_on(path: Path, *module: str) -> None:
    """Run a module on that database in another process, since migrations write to the default database."""
    own = {"ANDANZAS_DATA_DIR": str(path.parent), "DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "campaign.settings"}
    command, environment = [sys.executable, "-P", "-m", *module], os.environ | own
    done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Unusable(_("The database could not be brought up to date:") + f"\n{done.stderr}")


def place_to_keep(reason: str) -> Path:
    """Where to keep the database as it is, before it is replaced or changed."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{reason}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.sqlite3"
