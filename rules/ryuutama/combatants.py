"""One way to read a traveller or a monster on the battlefield, and what the players may know of each (R59)."""

from dataclasses import dataclass
from enum import StrEnum

from rules.notes import Audience, Note
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Combatant, Knowledge, Side, Table, Zone
from rules.ryuutama.traveller import defence, dodge
from rules.words import Text, say


def standing(table: Table, combatant: Combatant) -> bool:
    return combatant.hp > 0 if combatant.monster else table.traveller(combatant.id).standing


def standing_on(table: Table, side: Side, zone: Zone | None = None) -> tuple[Combatant, ...]:
    return tuple(c for c in table.battle.combatants if c.side is side and zone in (None, c.zone) and standing(table, c))


def health_of(table: Table, combatant: Combatant) -> int:
    return combatant.monster.health if combatant.monster else table.traveller(combatant.id).health


def level_of(table: Table, combatant: Combatant) -> int:
    return combatant.monster.level if combatant.monster else table.traveller(combatant.id).level


def defence_of(table: Table, combatant: Combatant) -> int:
    return combatant.monster.defence if combatant.monster else defence(table.traveller(combatant.id))


def initiative_of(combatant: Combatant) -> int:
    return (combatant.initiative or 0) - combatant.feints


def hit_target(table: Table, combatant: Combatant) -> int:
    """The higher of initiative and the shield's dodge value (R54)."""
    shield = None if combatant.monster else dodge(table.traveller(combatant.id))
    return initiative_of(combatant) if shield is None else max(initiative_of(combatant), shield)


def known(table: Table, combatant: Combatant) -> Knowledge:
    return Knowledge.FIGURES if table.house.open_figures or not combatant.monster else combatant.knowledge


def true_name(table: Table, combatant: Combatant) -> Text:
    if combatant.monster:
        return say("foe.named", name=combatant.monster.name, letter=combatant.id)
    return table.traveller(combatant.id).name


def public_name(table: Table, combatant: Combatant) -> Text:
    if known(table, combatant) is Knowledge.NOTHING:
        return say("foe.unknown", letter=combatant.id)
    return true_name(table, combatant)


def figures_open(table: Table, *combatants: Combatant) -> bool:
    return all(known(table, combatant) is Knowledge.FIGURES for combatant in combatants)


def guarded(table: Table, detail: Note, *about: Combatant) -> Note:
    """A note that gives figures away is the GM's alone, unless the players already have them."""
    return detail if figures_open(table, *about) else detail.only_for(Audience.GMS)


class Wounds(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    DEFEATED = "defeated"


def wounds(hp: int, max_hp: int) -> Wounds:
    if hp <= 0:
        return Wounds.DEFEATED
    return Wounds.UNHURT if hp >= max_hp else Wounds.HURT if hp * 2 > max_hp else Wounds.BADLY_HURT


@dataclass(frozen=True)
class RoughPicture:
    name: Text
    level: int
    description: Text
    wounds: Wounds


@dataclass(frozen=True)
class Figures:
    monster: Monster
    hp: int
    mp: int
    initiative: int


def glimpse(combatant: Combatant, knowledge: Knowledge) -> tuple[RoughPicture | None, Figures | None]:
    """All that this much knowledge shows of a monster. What is not listed here is never shown."""
    monster = combatant.monster
    if monster is None or knowledge is Knowledge.NOTHING:
        return None, None
    rough = RoughPicture(monster.name, monster.level, monster.description, wounds(combatant.hp, monster.max_hp))
    if knowledge is Knowledge.ROUGH:
        return rough, None
    return rough, Figures(monster, combatant.hp, combatant.mp, initiative_of(combatant))
