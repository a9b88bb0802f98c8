"""Going up a level, and the other choices that a traveller has yet to make (R82)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import packing
from rules.ryuutama.crafts import CRAFTS
from rules.ryuutama.creation import ARCHETYPE_POINTS, POINTS_A_LEVEL
from rules.ryuutama.goods import GOODS, Item, ItemKind
from rules.ryuutama.sheet import Figure, Trait, describe
from rules.ryuutama.state import Table
from rules.ryuutama.tables import (
    NOBLE_WEAPONS,
    STEPS,
    Archetype,
    Season,
    Skill,
    Stat,
    Terrain,
    Weapon,
    Weather,
)
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, require_range


class Gain(StrEnum):
    STAT = "stat"
    SPECIALTY = "specialty"
    IMMUNITY = "immunity"
    CLASS = "class"
    ARCHETYPE = "archetype"
    FAVOUR = "favour"


GAINS = {
    2: (Gain.STAT,),
    3: (Gain.SPECIALTY,),
    4: (Gain.STAT, Gain.IMMUNITY),
    5: (Gain.CLASS,),
    6: (Gain.STAT, Gain.ARCHETYPE),
    7: (Gain.SPECIALTY,),
    8: (Gain.STAT,),
    9: (Gain.FAVOUR,),
    10: (Gain.STAT,),
}


def first_choices(table: Table) -> dict[Trait, tuple[StrEnum, ...]]:
    """What a caster, a farmer and an artisan have to choose as they are made."""
    return {Trait.SEASONS: tuple(Season), Trait.SIDE_JOB: table.lists.rolled_skills, Trait.CRAFT: CRAFTS}


def next_level(traveller: Traveller) -> int | None:
    """The lowest level whose choices are still to be made."""
    return traveller.level - traveller.levels_due + 1 if traveller.levels_due > 0 else None


def options(table: Table, traveller: Traveller) -> dict[Gain, tuple[StrEnum, ...]]:
    """What the next level lets this traveller choose. What a GM has already written on the sheet is not asked."""
    places: tuple[Terrain | Weather, ...] = (*table.terrains.offered, *table.weathers.offered)
    every: dict[Gain, tuple[StrEnum, ...]] = {
        Gain.STAT: tuple(stat for stat in Stat if traveller.stats[stat] < STEPS[-1]),
        Gain.SPECIALTY: tuple(p for p in places if p not in traveller.specialties and len(traveller.specialties) < 2),
        Gain.IMMUNITY: () if traveller.immunity else table.lists.conditions.offered,
        Gain.CLASS: tuple(
            c for c in table.lists.classes.offered if c not in traveller.classes and len(traveller.classes) < 2
        ),
        Gain.ARCHETYPE: tuple(Archetype) if len(traveller.archetypes) < 2 else (),
        Gain.FAVOUR: tuple(Season) if table.house.favour_total and not traveller.favour else (),
    }
    return {gain: every[gain] for gain in GAINS.get(next_level(traveller) or 0, ()) if every[gain]}


def raised(traveller: Traveller, stat: Stat) -> int:
    return STEPS[STEPS.index(traveller.stats[stat]) + 1]


def splits(traveller: Traveller) -> list[tuple[int, int, int, int]]:
    """Each way to share a level's points: those for HP and for MP, and the two maxima that they would make."""
    shares = ((POINTS_A_LEVEL - mp, mp) for mp in range(POINTS_A_LEVEL + 1))
    return [(hp, mp, traveller.max_hp + hp, traveller.max_mp + mp) for hp, mp in shares]


@dataclass(frozen=True)
class Growth:
    """`hp` of the level's points go to max HP, and the rest to max MP."""

    hp: int
    picks: dict[Gain, str]


def level_up(table: Table, who: str, growth: Growth, grimoire: Item = GOODS[ItemKind.GRIMOIRE]) -> Result[Table]:
    """Take the next level. The new HP and MP can be used at once, but do not wake a fallen traveller.

    A second archetype brings everything that a first would.
    """
    old = table.traveller(who)
    if (level := next_level(old)) is None:
        raise Refused("refused.no_level", who=old.name)
    require_range(growth.hp, 0, POINTS_A_LEVEL, about="hp")
    picked: dict[Gain, Any] = {}
    for gain, allowed in options(table, old).items():
        picked[gain] = next((option for option in allowed if option == growth.picks.get(gain)), None)
        if picked[gain] is None:
            raise Refused("refused.pick_one", about=gain.value)
    archetype = picked.get(Gain.ARCHETYPE)
    hp = growth.hp + ARCHETYPE_POINTS * (archetype is Archetype.ATTACK)
    mp = POINTS_A_LEVEL - growth.hp + ARCHETYPE_POINTS * (archetype is Archetype.MAGIC)
    new = replace(old, levels_due=old.levels_due - 1, max_hp=old.max_hp + hp, max_mp=old.max_mp + mp)
    if old.standing:
        new = replace(new, hp=old.hp + hp, mp=old.mp + mp)
    notes = [note("level.reached", who=old.name, level=level)]
    notes += [
        note("sheet.edited", who=old.name, what=figure, before=getattr(old, figure), after=getattr(new, figure))
        for figure in (Figure.MAX_HP, Figure.MAX_MP)
        if getattr(old, figure) != getattr(new, figure)
    ]
    if archetype is Archetype.MAGIC and archetype not in old.archetypes:
        new = replace(new, caster_since=level)
        if table.house.free_grimoire:
            new = packing.acquire(new, grimoire)
            notes.append(note("item.added", who=old.name, item=grimoire.label, quantity=1, cost=0))
    return Result.of(table.with_traveller(new), *notes).then(describe, who, _traits(old, picked))


def _traits(old: Traveller, picked: dict[Gain, Any]) -> dict[Trait, Any]:
    added = {Gain.SPECIALTY: Trait.SPECIALTIES, Gain.CLASS: Trait.CLASSES, Gain.ARCHETYPE: Trait.ARCHETYPES}
    changes = {trait: (*getattr(old, trait), picked[gain]) for gain, trait in added.items() if gain in picked}
    single = {Trait(gain.value): picked[gain] for gain in (Gain.IMMUNITY, Gain.FAVOUR) if gain in picked}
    if stat := picked.get(Gain.STAT):
        single[Trait.STATS] = old.stats | {stat: raised(old, stat)}
    return changes | single


def open_choices(traveller: Traveller) -> dict[Trait, tuple[StrEnum, ...]]:
    """What a class or an archetype leaves to choose, however the traveller came by it."""
    own, count = [skill.works_as for skill in traveller.skills], traveller.archetypes.count
    choices: dict[Trait, tuple[StrEnum, ...]] = {}
    if len(traveller.seasons) < count(Archetype.MAGIC):
        choices[Trait.SEASONS] = tuple(season for season in Season if season not in traveller.seasons)
    if len(traveller.mastered) <= count(Archetype.ATTACK):
        choices[Trait.MASTERED] = tuple(weapon for weapon in Weapon if weapon not in traveller.mastered)
    if Skill.WEAPON_TRAINING in own and traveller.trained is None:
        choices[Trait.TRAINED] = NOBLE_WEAPONS
    if traveller.side_jobs and traveller.side_job not in traveller.side_jobs:
        choices[Trait.SIDE_JOB] = traveller.side_jobs
    if Skill.CRAFT in own and traveller.craft is None:
        choices[Trait.CRAFT] = CRAFTS
    return choices


def choose(table: Table, who: str, trait: Trait, option: str) -> Result[Table]:
    traveller = table.traveller(who)
    picked = next((one for one in open_choices(traveller).get(trait, ()) if one == option), None)
    if picked is None:
        raise Refused("refused.no_choice", who=traveller.name)
    current = getattr(traveller, trait)
    return describe(table, who, {trait: (*current, picked) if isinstance(current, tuple) else picked})
