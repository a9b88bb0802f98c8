"""The defaults of the attack form, chosen so that a plain attack takes one tap on its target."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from campaign.characters.dodecaedro.choices import GUARDS, STRIKES, armed, likeliest, picked, roller_of
from campaign.combats.prepared import BEGAN_A_FIGHT
from campaign.core.models import Campaign
from rules.dodecaedro import fight
from rules.dodecaedro.state import Adventurer, Table, Unit
from rules.words import Text

REMEMBERED = 40
Option = tuple[str, str, Sequence[Text]]  # its key, its name, and a weapon's damage and cost


def _recent_attacks(campaign: Campaign, table: Table, ids: Sequence[str]) -> Iterator[tuple[UUID, str, str]]:
    """The event, the weapon or skill, and the target's guard of these attackers' last attacks, newest first.

    Groups' letters are reused in each fight, so from earlier fights it gives only a character's own choice.
    """
    events = campaign.events.filter(Q(command="fight.attack") | BEGAN_A_FIGHT, public=True, undone=False)
    this_fight = True
    for uuid, command, args in events.values_list("uuid", "command", "args")[:REMEMBERED]:
        if command != "fight.attack":
            this_fight = False
        elif (who := roller_of(args["roller"])) in ids and (this_fight or not table.group(who)):
            side = table.owner(args["target"]).id if table.group(args["target"]) else args["target"]
            yield uuid, args["roller"], picked(args["guards"], side) if this_fight else ""


def _skills(one: Adventurer | Unit, stems: tuple[str, ...]) -> list[Option]:
    return [(f"{one.id}:{name}", name, ()) for name in (*likeliest(one.skills, stems), "")]


def _default(options: Sequence[Option], recent: Sequence[str]) -> str:
    """The last one used. Using no skill is never remembered, since it may only mean that there was none to choose."""
    named = {key for key, name, _facts in options if name}
    return next((key for key in recent if key in named), options[0][0])


def offer(campaign: Campaign, table: Table, who: str) -> dict[str, Any] | None:
    """The attack form's choices on this turn. They hold the names of a target's skills, but never their values."""
    strikers = fight.attackers(table, who)
    sent = list(_recent_attacks(campaign, table, [one.id for one in strikers]))
    guards = [guard for _event, _strike, guard in sent]
    targets = []
    for other in fight.opponents(table, who):
        options = _skills(other, GUARDS)
        targets.append({"id": other.id, "name": other.name, "options": options, "chosen": _default(options, guards)})
    sides = [
        (one.name, [*((w.key, w.name, w.facts) for w in armed(table, one)), *_skills(one, STRIKES)]) for one in strikers
    ]
    chosen = _default([option for _name, own in sides for option in own], [strike for _event, strike, _guard in sent])
    attack = {"id": who, "strikers": sides, "chosen": chosen, "targets": targets, "last": sent[0][0] if sent else ""}
    return attack if targets else None
