"""Backing up a whole install while people play, and restoring it."""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from campaign.server.backups import files, rows, upgrades
from campaign.server.backups.files import Unusable


def back_up(target: Path) -> None:
    """Write a backup. An earlier backup at `target` is replaced, and any other file is refused."""
    live = upgrades.sqlite_file()
    if not upgrades.applied():
        raise Unusable(_("There is no database to back up. Check --data-dir and DATABASE_URL."))
    if not target.parent.is_dir():
        raise Unusable(_("There is no folder %(folder)s.") % {"folder": target.parent})
    if target.is_dir() or (target.exists() and target.stat().st_size and not _is_a_backup(target, live)):
        raise Unusable(_("%(file)s exists and is not a backup. Choose another name.") % {"file": target})
    with files.writing(target) as draft:
        upgrades.copy_to(draft)
        if not files.is_whole(draft):
            raise Unusable(_("The database is damaged, so no backup was written. Restore an earlier one."))


def _is_a_backup(path: Path, live: Path | None) -> bool:
    is_live = live and live.exists() and path.samefile(live)
    return not is_live and bool(files.applied(path)) and not files.has_been_served(path)


def restore(source: Path) -> Path | None:
    """The backup is checked and upgraded on a copy. Returns where what it replaced was kept, if there was anything."""
    if not source.is_file():
        raise Unusable(_("There is no file %(file)s.") % {"file": source})
    with files.scratch(settings.DATA_DIR) as ready:
        for suffix in ("", "-wal"):  # a database copied by hand has its latest writes in the second file
            if Path(f"{source}{suffix}").exists():
                shutil.copyfile(f"{source}{suffix}", f"{ready}{suffix}")
        if not files.is_whole(ready) or not files.applied(ready):
            raise Unusable(_("%(file)s is not a whole backup of Andanzas. Nothing has changed.") % {"file": source})
        files.require_known(files.applied(ready))
        files.migrate(ready)
        live = upgrades.sqlite_file()
        return _into_sqlite(ready, live) if live else _into_postgresql(ready)


def _into_sqlite(ready: Path, live: Path) -> Path | None:
    kept = None
    if live.exists() and files.is_whole(live):
        kept = upgrades.keep_copy("before-restore")
    elif remains := [suffix for suffix in ("", "-wal", "-shm") if Path(f"{live}{suffix}").exists()]:
        kept = files.place_to_keep("damaged")
        for suffix in remains:
            Path(f"{live}{suffix}").replace(f"{kept}{suffix}")
    files.copy(ready, live)
    return kept


def _into_postgresql(ready: Path) -> Path | None:
    kept = upgrades.keep_copy("before-restore") if upgrades.applied() else None
    upgrades.upgrade()
    with rows.connected(ready) as alias:
        rows.replace_all(alias, connection.alias)
    return kept
