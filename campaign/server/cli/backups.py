"""`andanzas backup` and `andanzas restore`."""

import argparse
from pathlib import Path

from django.utils.translation import gettext as _

from campaign.server.cli.common import Commands, add_command, set_up


def add_commands(commands: Commands) -> None:
    backup = add_command(commands, "backup", _back_up, "write everything to one file, also while people play")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = add_command(commands, "restore", _restore, "replace everything with a backup, keeping what was there")
    restore.add_argument("file", type=Path, metavar="FILE")


def _back_up(options: argparse.Namespace) -> None:
    """It says nothing when all is well, since cron mails whatever a job prints."""
    set_up(options.language)
    from campaign.server.backups import operations

    operations.back_up(options.file.expanduser().resolve())


def _restore(options: argparse.Namespace) -> None:
    set_up(options.language)
    from campaign.server.backups import operations

    kept = operations.restore(options.file.expanduser().resolve())
    print(_("Restored from %(file)s.") % {"file": options.file})
    if kept:
        print(_("What was there before is kept as %(file)s") % {"file": kept})
