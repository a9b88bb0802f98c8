"""How Persona's state is stored as pieces, and whether pieces from an archive make one that can be played."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.core import codec
from rules.adventures import Tale
from rules.calendar import Calendar
from rules.persona import formulas, maxima
from rules.persona.fighters import Hero
from rules.persona.state import Fight, HeldAttributeRoll, Lore, Table
from rules.persona.tables import HouseRules, Stat
from rules.spoils import Spoils
from rules.trail import Trail

KINDS: dict[str, type] = {
    "hero": Hero,
    "fight": Fight,
    "lore": Lore,
    "held_roll": HeldAttributeRoll,
    "spoils": Spoils,
    "trail": Trail,
    "calendar": Calendar,
    "tale": Tale,
}
USUAL = HouseRules()


def assemble(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> Table:
    single = {type(piece): piece for piece in pieces}
    table = Table(
        characters=tuple(piece for piece in pieces if isinstance(piece, Hero)),
        fight=single.get(Fight),
        calendar=single.get(Calendar, Calendar()),
        lore=single.get(Lore, Lore()),
        held_rolls=tuple(piece for piece in pieces if isinstance(piece, HeldAttributeRoll)),
        tales=tuple(piece for piece in pieces if isinstance(piece, Tale)),
        spoils=single.get(Spoils, Spoils()),
        trail=single.get(Trail, Trail()),
    )
    return maxima.with_house(table, codec.parse(HouseRules, house_rules))


def pieces(table: Table) -> Sequence[Any]:
    """What is known of the enemies, the spoils, the trail and the calendar are stored only once there is something."""
    table = maxima.with_house(table, USUAL)  # so that no fighter is stored with a copy of the house rules
    pieces = (table.fight, table.lore, table.spoils, table.trail, table.calendar)
    single = (piece for piece in pieces if piece not in (None, Lore(), Spoils(), Trail(), Calendar()))
    return [*table.characters, *table.held_rolls, *table.tales, *single]


def is_valid(table: Table) -> bool:
    fighters = (*table.characters, *(table.fight.foes if table.fight else ()))
    for formula, stored in table.house.formulas.items():
        formulas.read(formula, stored)  # whose refusal counts as invalid
    return all(fighter.stats.keys() == set(Stat) for fighter in fighters)
