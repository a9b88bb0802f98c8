"""`andanzas import`."""

import argparse
import io
import json
import os
import secrets
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.server.cli.archives import import_archive
from campaign.server.cli.common import Commands, add_command, cannot_read, chosen_campaign, require_database, set_up
from campaign.server.cli.diaries import fate_of, import_diary

if TYPE_CHECKING:
    from campaign.core.models import Campaign, Membership
    from campaign.exchange.imports.plans import Choices, Kind, Plan

KIND_BY_SUFFIX = {".md": "diary", ".markdown": "diary", ".zip": "campaign"}


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "import", run, "import a catalogue, characters, a diary or a whole campaign")
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="several, or a folder, only for a diary or for Foundry VTT",
    )
    parser.add_argument("--kind", help="what the file holds, such as diary or a catalogue's name; omit it for a list")
    parser.add_argument("--campaign", help="its name or its id")
    parser.add_argument("--check", action="store_true", help="print what was understood, and store nothing")
    same = parser.add_mutually_exclusive_group()
    same.add_argument("--keep", action="store_true", help="keep your entries of the same names, which is the default")
    same.add_argument("--replace", action="store_true", help="replace them; they can be restored from their pages")
    parser.add_argument(
        "--means",
        action="append",
        default=[],
        metavar="WORD=MEANING",
        help="what a table's unknown word or heading means, or - to leave it out; give it once for each",
    )
    parser.add_argument("--hide-pages", action="store_true", help="only GMs will see the pages that a diary brings")
    parser.add_argument("--player", help="the username of whoever plays the imported characters")
    parser.add_argument("--gm", help="the username of whoever runs an imported campaign")


def run(options: argparse.Namespace) -> None:
    if not options.check or options.campaign or settings.configured:
        _run(options)
        return
    with tempfile.TemporaryDirectory() as folder:  # so that checking a file leaves no data folder behind
        os.environ["ANDANZAS_DATA_DIR"] = folder
        _run(options)


def _run(options: argparse.Namespace) -> None:
    set_up(options.language)
    from campaign.exchange.imports import kinds, plans
    from campaign.exchange.imports.diaries.sources import is_diary

    first = options.files[0]
    name = options.kind or ("diary" if is_diary(first) else KIND_BY_SUFFIX.get(first.suffix.lower()))
    if name not in (known := (*kinds.KINDS, "diary", "campaign")):  # argparse cannot check this: the games need Django
        sys.exit(_("Say what the file holds with --kind: %(kinds)s.") % {"kinds": ", ".join(known)})
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # whatever a pipe's would be on Windows
    if name == "campaign":
        for path in options.files:
            import_archive(path, options.gm, options.check)
        return
    try:
        if name == "diary":
            campaign = _campaign(options.campaign, name) if options.campaign or not options.check else None
            import_diary(options, campaign, _first_gm(campaign) if campaign and not options.check else None)
        else:
            (_check if options.check else _import)(options, kinds.KINDS[name], _read(options.files, kinds.KINDS[name]))
    except plans.Unanswered as error:
        asked = (question for question in error.questions if question.is_open)
        flags = " ".join(f'--means "{question.word}={"describe" if question.problem else "…"}"' for question in asked)
        sys.exit("\n".join([*error.problems, _("Say what each means, or - to leave it out:"), f"  {flags}"]))
    except plans.Unreadable as error:
        sys.exit("\n".join([*error.problems, _("Nothing has been imported.")]))
    except BrokenPipeError:  # as in `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _read(paths: list[Path], kind: "Kind") -> bytes:
    from campaign.exchange.imports import files

    def opened() -> Iterator[tuple[str, IO[bytes]]]:
        for path in paths:
            for name, one in files.in_folder(path) if path.is_dir() and kind.join else [(path.name, path)]:
                with one.open("rb") as file:
                    yield name, file

    try:
        return files.read(opened(), kind.join)
    except OSError as error:
        sys.exit(cannot_read(error.filename, error))


def _answers(options: argparse.Namespace) -> dict[str, str]:
    return {word: meaning.strip() for word, _sign, meaning in (one.rpartition("=") for one in options.means)}


def _check(options: argparse.Namespace, kind: "Kind", data: bytes) -> None:
    """A line of JSON for each thing, and nothing else, goes to the standard output."""
    plan = kind.plan(data, _campaign(options.campaign, kind.name) if options.campaign else None, _answers(options))
    for line in plan.lines:
        print(json.dumps(dict(line.normal), ensure_ascii=False))
        if options.campaign:
            print(fate_of(line.name, line.fate, options.replace), file=sys.stderr)
    _print_notes(plan)


def _import(options: argparse.Namespace, kind: "Kind", data: bytes) -> None:
    from campaign.catalogues.locking import prepare_then_store
    from campaign.exchange.imports import plans

    campaign = _campaign(options.campaign, kind.name)

    def prepare() -> Callable[[], tuple["Plan", str]]:
        plan = kind.plan(data, campaign, _answers(options))
        choices = _choices(options, campaign, plan)
        return lambda: (plan, plans.outcome(plan, choices, plan.store(choices)))

    plan, outcome = prepare_then_store(campaign, kind.basis, prepare)
    for line in plan.lines:
        print(fate_of(line.name, line.fate, options.replace))
    _print_notes(plan)
    print(outcome)


def _print_notes(plan: "Plan") -> None:
    left = [f"{line.name} · {_('Not carried over')} · {what}" for line in plan.lines for what in line.left]
    for note in (*plan.notes, *plan.warnings, *left):
        print(note, file=sys.stderr)


def _campaign(typed: str | None, kind: str) -> "Campaign":
    from campaign.core.games import installed_games
    from campaign.core.models import Campaign

    require_database()
    games = [name for name, game in installed_games().items() if kind in ("diary", *(one.name for one in game.imports))]
    return chosen_campaign(
        typed,
        list(Campaign.objects.filter(game_name__in=games, deleted=None).order_by("name")),
        ask=_("Give --campaign the name or the id of one of these:"),
        if_none=_("No campaign here is of a game that has this: %(kind)s.") % {"kind": kind},
    )


def _first_gm(campaign: "Campaign") -> "Membership":
    """The GM in whose name an import is stored."""
    from campaign.core.models import MemberRole

    if (gm := campaign.memberships.filter(kept_for="", role=MemberRole.GM).first()) is None:
        sys.exit(_("The campaign has no GM."))
    return gm


def _choices(options: argparse.Namespace, campaign: "Campaign", plan: "Plan") -> "Choices":
    from campaign.accounts.models import User
    from campaign.core.models import MemberRole
    from campaign.exchange.imports.plans import Choices

    members = campaign.memberships.filter(kept_for="").exclude(role=MemberRole.READER)
    player = members.filter(user__in=User.objects.named(options.player or "")).first()
    if options.player and not player:
        sys.exit(_("Nobody called %(name)s plays in this campaign.") % {"name": options.player})
    players = dict.fromkeys(range(len(plan.lines)), str(player.uuid)) if player else {}
    return Choices(_first_gm(campaign), secrets.token_urlsafe(), options.replace, players)
