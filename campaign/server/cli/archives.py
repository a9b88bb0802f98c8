"""`andanzas export`, and the part of `andanzas import` that reads an archive."""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from typing import IO

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.server.cli.common import (
    Commands,
    add_command,
    campaign_list,
    cannot_read,
    chosen_campaign,
    prepare_database,
    require_database,
    set_up,
)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "export", export, "write a campaign, with its pictures and history, as one archive")
    parser.add_argument("campaign", nargs="?", help="its name or its id; without it, the campaigns are listed")
    parser.add_argument("file", nargs="?", type=Path, help="where to write it; by default, here and by its name")


def export(options: argparse.Namespace) -> None:
    set_up(options.language)
    require_database()
    from campaign.core.models import Campaign
    from campaign.exchange.archives import exporting

    every = list(Campaign.objects.filter(unconfirmed=False).order_by("created"))
    ask, if_none = _("Give the name or the id of one of these:"), _("There are no campaigns here.")
    if options.campaign is None:
        print(campaign_list(every, ask=ask, if_none=if_none))
        return
    campaign = chosen_campaign(options.campaign, every, ask=ask, if_none=if_none)
    path = options.file or Path()
    path = path / exporting.file_name(campaign) if path.is_dir() else path
    try:
        # Beside its destination, so that a failure leaves an earlier archive of that name as it was.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "archive")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                exporting.write(campaign, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        sys.exit(_("%(file)s could not be written: %(problem)s") % {"file": path, "problem": error.strerror})
    print(_("“%(name)s” has been exported to %(file)s") % {"name": campaign.name, "file": path})


def import_archive(path: Path, gm_name: str | None, check: bool) -> None:
    """Call it after `set_up`. It prints what the archive holds, and exits with a message if that cannot be read.

    The GM's seat goes to the account called `gm_name`. Without such an account, the link to that seat is printed.
    """
    from campaign.core.games import installed_games
    from campaign.exchange.archives import importing, summaries
    from campaign.exchange.archives.unpacking import Unreadable

    try:
        with Path(path).open("rb") as file:
            reader = importing.check(file)  # first, so that a bad archive leaves even an empty data folder as it is
            print(f"{reader.campaign['name']} ({installed_games()[reader.game].title})")
            print("\n".join(f"  {title}: {count}" for title, count in summaries.of_archive(reader.counts)))
            print(_("The archive is sound. Nothing was stored.") if check else _store(file, gm_name))
    except Unreadable as problem:
        sys.exit(str(problem))
    except OSError as error:
        sys.exit(cannot_read(path, error))


def _store(file: IO[bytes], gm_name: str | None) -> str:
    from campaign.accounts.models import User
    from campaign.exchange.archives import deleting, importing

    prepare_database()
    gm = User.objects.named(gm_name or "").filter(is_active=True).first()
    seat = importing.import_campaign(file, gm)
    deleting.restore(seat.campaign)
    site = settings.PUBLIC_URL or "http://127.0.0.1:8000"
    if gm:
        url = site + reverse("members", args=[seat.campaign_id])
        return _("It has been imported, with %(name)s as its GM. Invite the players back from %(url)s") % {
            "name": gm.username,
            "url": url,
        }
    url = site + reverse("join", args=[seat.invitation.token])
    unknown = [_("There is no account called “%(name)s” here.") % {"name": gm_name}] if gm_name else []
    done = _("It has been imported. Start Andanzas, and open this link to take the GM's seat: %(url)s") % {"url": url}
    return "\n".join((*unknown, done))
