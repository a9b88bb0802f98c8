"""The defaults of the attack form, chosen so that a plain attack takes one tap on its target."""

from collections.abc import Iterable, Iterator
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


def usual_guard(one: Adventurer | Group) -> str:
    return next(iter(likeliest(one.skills, GUARDS)), "")


def _lately(campaign: Campaign, table: Table, who: str) -> Iterator[tuple[UUID, str, str]]:
    """The event, the skill and the target's guard of this attacker's last attacks, newest first.

    Groups' letters are reused in each fight, so from earlier fights it gives only a character's own skill.
    """
    events = campaign.events.filter(command__in=("fight.attack", "fight.begin"), public=True, undone=False)
    this_fight = True
    for uuid, command, args in events.values_list("uuid", "command", "args")[:REMEMBERED]:
        if command == "fight.begin":
            this_fight = False
        elif args["roller"].partition(":")[0] == who and (this_fight or not table.group(who)):
            group = table.group(args["target"])
            side = f"{group.id if group else args['target']}:"
            guard = next((key for key in args["guards"] if key.startswith(side)), "")
            yield uuid, args["roller"], guard if this_fight else ""


def _options(one: Adventurer | Group, stems: tuple[str, ...], lately: list[str]) -> dict[str, Any]:
    """Someone's skills to choose from, with the last one used as the default.

    Using no skill is never remembered, since it may only mean that there was none to choose.
    """
    keys = {f"{one.id}:{name}": name for name in (*likeliest(one.skills, stems), "")}
    chosen = next((key for key in lately if keys.get(key)), next(iter(keys)))
    return {"id": one.id, "name": one.name, "skills": list(keys.items()), "chosen": chosen}


def offer(campaign: Campaign, table: Table, who: str) -> dict[str, Any] | None:
    """The attack form's choices. They have skills' names and no values, so players and GMs get the same."""
    sent = list(_lately(campaign, table, who))
    strikes, guards = [strike for _event, strike, _guard in sent], [guard for _event, _strike, guard in sent]
    targets = [_options(other, GUARDS, guards) for other in fight.opponents(table, who)]
    striker = _options(table.owner(who), STRIKES, strikes)
    return striker | {"targets": targets, "last": sent[0][0] if sent else ""} if targets else None
