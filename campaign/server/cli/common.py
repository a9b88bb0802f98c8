"""What every command shares: its data folder, its language, a database that is ready, and a campaign in it."""

import argparse
import locale
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import django
from django.conf import settings
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from campaign.core.models import Campaign

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Run = Callable[[argparse.Namespace], None]


def add_command(commands: Commands, name: str, run: Run, summary: str) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.add_argument("--data-dir", type=Path, help="where the database and the secret key are kept")
    parser.add_argument("--language", choices=("es", "en"), default=_system_language(), help="of what it prints")
    parser.set_defaults(run=run)
    return parser


def _system_language() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return "es" if name.lower().startswith(("es", "spanish")) else "en"


def set_up(language: str) -> None:
    """Start Django in this language, without touching the database."""
    try:
        django.setup()
    except OSError as error:
        sys.exit(f"The data folder cannot be used / No se puede usar la carpeta de datos: {error}")
    translation.activate(language)


@contextmanager
def exit_on_storage_errors() -> Iterator[None]:
    """End the command with a one-line message, not a traceback, if the database or the disk fails."""
    from campaign.server.backups.files import Unusable

    try:
        yield
    except Unusable as problem:
        sys.exit(str(problem))
    except (DatabaseError, sqlite3.DatabaseError, OSError) as error:
        sys.exit(_("The database or the disk gave an error: %(reason)s") % {"reason": error})


def require_database() -> None:
    """Exit with a message unless the database exists and is up to date."""
    from campaign.server.backups import files, upgrades

    files.require_known(upgrades.applied())
    if upgrades.pending():
        problem = _("There is no up-to-date database in %(folder)s. Check --data-dir, or run “andanzas serve” first.")
        sys.exit(problem % {"folder": settings.DATA_DIR})


def prepare_database() -> None:
    """Create the database, or migrate it if it is out of date."""
    from campaign.server.backups import upgrades

    if kept := upgrades.upgrade():
        print(_("The database has been upgraded. The earlier one is kept as %(file)s") % {"file": kept})


def chosen_campaign(typed: str | None, campaigns: Sequence["Campaign"], *, ask: str, if_none: str) -> "Campaign":
    """The campaign with that name or id. Unless exactly one matches, exit with a list of the candidates."""
    from rules.words import fold, name_key

    key = name_key(typed or "")
    found = [one for one in campaigns if key in (str(one.id), one.id.hex, name_key(one.name))]
    found = found or [one for one in campaigns if fold(key) == fold(name_key(one.name))]
    if len(found) == 1:
        return found[0]
    sys.exit(campaign_list(found or campaigns, ask=ask, if_none=if_none))


def campaign_list(campaigns: Sequence["Campaign"], *, ask: str, if_none: str) -> str:
    deleted = _("deleted")
    listed = (f"  {one.id}  {one.name}" + (f" ({deleted})" if one.deleted else "") for one in campaigns)
    return "\n".join((ask, *listed)) if campaigns else if_none


def cannot_read(path: object, error: OSError) -> str:
    return _("%(file)s could not be read: %(problem)s") % {"file": path, "problem": error.strerror}
