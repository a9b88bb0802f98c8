"""A game's file on the page of imports, and in `andanzas import --kind game`."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from campaign.core import codec, store
from campaign.core.models import Campaign
from campaign.core.runner import Command
from campaign.core.wording import label
from campaign.exchange.imports.files import text_of
from campaign.exchange.imports.plans import Choices, Fate, Kind, Line, Plan, Unreadable
from campaign.games.homebrew.design import files
from campaign.table.commands import execute
from rules.homebrew import consequences, redesign
from rules.homebrew.definition import Definition
from rules.homebrew.state import Table
from rules.words import Refused, say


def _facts(game: Definition) -> dict[str, str]:
    lists: dict[str, Sequence[Any]] = {
        _("The sheet"): game.fields,
        _("Rolls"): game.checks,
        pgettext("in a game of your own", "Conditions"): game.conditions,
        _("Gear"): game.gear,
        _("Enemies"): game.enemies,
    }
    named = {title: ", ".join(part.label for part in parts) or "—" for title, parts in lists.items()}
    return {_("What it is about"): game.text or "—", **named, _("Turns in a fight"): label(game.turns.order)}


def _plan(data: bytes, campaign: Campaign | None, answers: object = None) -> Plan:
    try:
        new = files.read(text := text_of(data))
    except Refused as refusal:
        raise Unreadable(label(refusal.reason)) from None
    table: Table = store.load(campaign) if campaign else Table()
    old = files.shareable(table.definition)
    fate = Fate.PRESENT if old == new else Fate.REPLACES if old.name else Fate.NEW
    was = _facts(old) if old.name else {}
    facts = [
        (title, value, was.get(title) if was.get(title) != value else None) for title, value in _facts(new).items()
    ]

    def store_it(choices: Choices) -> int:
        if fate is Fate.NEW or (fate is Fate.REPLACES and choices.replace):
            execute(Command("design.load", choices.member, {"file": text}, choices.key))
            return 1
        return 0

    lines = consequences.of_change(table, redesign.adopt(table.definition, new))
    notes = [label(line) for line in (say("design.nothing_lost"), *lines)] if lines else []
    return Plan(
        [Line(new.name, fate, codec.dump(new), facts, secret=True)], (), store_it, undoable=True, warnings=notes
    )


KIND = Kind(
    name="game",
    title=gettext_lazy("A game's file"),
    hints=[gettext_lazy("A game that was downloaded from another campaign, here or on any other Andanzas.")],
    plan=_plan,
    basis=lambda campaign: store.load(campaign).definition,
    shown_at=("design",),
)
