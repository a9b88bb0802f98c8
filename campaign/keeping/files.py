"""A backup is an SQLite database, whichever database it was taken from. This is what is done to such a file."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from campaign import databases

Migrations = set[tuple[str, str]]


class Unusable(Exception):
    """Its message is for the host."""


def _opened(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(databases.existing(path), uri=True, timeout=databases.LOCK_SECONDS))


def copy(source: Path, target: Path) -> None:
    """SQLite's own backup reads one moment of the source, and writes the target in one transaction."""
    target.touch(mode=0o600)
    with _opened(source) as original, _opened(target) as duplicate:
        original.backup(duplicate)


def applied(path: Path) -> Migrations:
    """Empty for a file that is not a database of Andanzas."""
    try:
        with _opened(path) as database:
            found = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError:
        return set()
    return found if {("core", "0001_initial"), ("characters", "0001_initial")} <= found else set()


def has_been_served(path: Path) -> bool:
    """An install's own database is in WAL mode, and a backup never is."""
    with _opened(path) as database:
        return list(database.execute("PRAGMA journal_mode")) == [("wal",)]


def is_whole(path: Path) -> bool:
    try:
        with _opened(path) as database:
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
        yield draft
        with _opened(draft) as database:
            database.execute("PRAGMA journal_mode=DELETE")
        draft.chmod(0o600)
        draft.replace(target)


def migrate(path: Path) -> None:
    """For a scratch file. In another process, since migrations write to the default database."""
    environment = os.environ | {"ANDANZAS_DATA_DIR": str(path.parent), "DATABASE_URL": ""}
    command = [sys.executable, "-P", "-m", "django", "migrate", "--skip-checks", "--settings=campaign.settings"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Unusable(_("The database could not be brought up to date:") + f"\n{done.stderr}")


def place_to_keep(reason: str) -> Path:
    """Where to keep the database as it is, before it is replaced or changed."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{reason}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.sqlite3"


def keep_copy(live: Path, reason: str) -> Path:
    with writing(kept := place_to_keep(reason)) as draft:
        copy(live, draft)
    return kept
