"""The part of `andanzas import` that reads a diary."""

import argparse
import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from campaign.server.cli.common import cannot_read

if TYPE_CHECKING:
    from campaign.core.models import Campaign, Membership
    from campaign.exchange.imports.plans import Fate

WORTH_A_REPORT = 200  # steps


def import_diary(options: argparse.Namespace, campaign: "Campaign | None", gm: "Membership | None") -> None:
    """Without a `gm` it stores nothing, and a line of JSON for each note is all that goes to the standard output."""
    from campaign.exchange.imports.diaries import planning, reading, sources, storing

    chosen = [(path.resolve().name, path) for path in options.files]
    try:
        with sources.opened(chosen) as source:
            salt = str(campaign.pk) if campaign else ""
            draft = reading.read(source, salt, planning.titles_of(campaign), _progress(_("Reading your notes…")))
            for note in draft.notes:
                note.hidden |= options.hide_pages and not note.is_entry
            report = _progress(_("Copying it in, pictures and all…"))
            stored = storing.store(draft, source, gm, replace=options.replace, report=report) if gm else None
    except OSError as error:
        sys.exit(cannot_read(error.filename, error))
    for item in (stored.plan if stored else planning.Plan(draft, campaign)).items:
        if not stored:
            print(json.dumps(item.normal(), ensure_ascii=False))
        if campaign:
            name = item.note.heading + f" ({_('GMs only')})" * item.is_secret
            print(fate_of(name, item.fate, options.replace), file=sys.stdout if stored else sys.stderr)
    for remark in (*draft.remarks, *(f"{note.heading}: {one}" for note in draft.notes for one in note.remarks)):
        print(remark, file=sys.stderr)
    if stored:
        print(stored.outcome)


def fate_of(name: str, fate: "Fate", replace: bool) -> str:
    from campaign.exchange.imports.plans import Fate

    if fate is not Fate.REPLACES:
        return f"{name}: {fate.value}"
    return f"{name}: " + (_("Replaces yours") if replace else _("Differs from yours, which stays without --replace"))


def _progress(doing: str) -> Callable[[int, int], None]:
    """A line for each tenth of a long step."""
    tenths = {0}

    def report(done: int, total: int) -> None:
        if total >= WORTH_A_REPORT and (tenth := 10 * done // total) not in tenths:
            tenths.add(tenth)
            print(f"{doing} {10 * tenth}%", file=sys.stderr)

    return report
