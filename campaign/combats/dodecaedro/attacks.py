"""What the form of an attack starts with, so that a plain one is a tap on its target."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from campaign.core.models import Campaign
from rules.dodecaedro import fight
from rules.dodecaedro.state import Adventurer, Group, Table
from rules.words import fold

# Skills are freely named. These are how the usual names begin, in English and in Spanish.
STRIKES = ("attack", "atac", "ataq", "fight", "luch", "combat", "pele", "sword", "espada", "bow", "arco")
GUARDS = ("parr", "parad", "parar", "dodg", "esquiv", "defen", "block", "bloque", "shield", "escudo")
REMEMBERED = 40


def likeliest(skills: Iterable[str], stems: tuple[str, ...]) -> list[str]:
    """The names of some skills, with those that begin like one of the `stems` first."""
    return sorted(skills, key=lambda name: not fold(name).startswith(stems))


def _lately(campaign: Campaign) -> dict[UUID, dict[str, Any]]:
    """The arguments of the last attacks by their events, newest first."""
    attacks = campaign.events.filter(command="fight.attack", public=True, undone=False)
    return dict(attacks.values_list("uuid", "args")[:REMEMBERED])


def _options(one: Adventurer | Group, stems: tuple[str, ...], lately: list[str]) -> dict[str, Any]:
    keys = {f"{one.id}:{name}": name for name in (*likeliest(one.skills, stems), "")}
    chosen = next((key for key in lately if key in keys), "")
    return {"id": one.id, "name": one.name, "skills": list(keys.items()), "chosen": chosen}


def offer(campaign: Campaign, table: Table, who: str) -> dict[str, Any] | None:
    """It holds the names of skills and none of their values, so it is the same for a player as for the GM."""
    sent = _lately(campaign)
    strikes, guards = [args["roller"] for args in sent.values()], [g for args in sent.values() for g in args["guards"]]
    targets = []
    for other in fight.opponents(table, who):
        numbered = [(member, member.removeprefix(other.id)) for member in fight.standing(table, other)]
        targets.append(_options(other, GUARDS, guards) | {"members": numbered})
    striker = _options(table.owner(who), STRIKES, strikes)
    return striker | {"targets": targets, "last": next(iter(sent), "")} if targets else None
