"""Correcting a sheet by hand. Every correction is logged with the value that it replaced."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.ryuutama.figures import fatal
from rules.ryuutama.growth import LEVEL_XP, MAX_XP, xp_for
from rules.ryuutama.inventory import MAX_GOLD
from rules.ryuutama.state import Table
from rules.ryuutama.tables import STEPS, Stat
from rules.ryuutama.traveller import Traveller
from rules.ryuutama.vitals import put
from rules.words import Param, Refused, require_range, say


class Figure(StrEnum):
    HP = "hp"
    MAX_HP = "max_hp"
    MP = "mp"
    MAX_MP = "max_mp"
    HEALTH = "health"
    FUMBLE_POINTS = "fumble_points"
    GOLD = "gold"
    LEVEL = "level"
    XP = "xp"
    HUNGRY_DAYS = "hungry_days"
    THIRSTY_DAYS = "thirsty_days"
    REST_MODIFIER = "rest_modifier"


class Trait(StrEnum):
    NAME = "name"
    STATS = "stats"
    BOOST = "boost"
    CLASSES = "classes"
    ARCHETYPES = "archetypes"
    MASTERED = "mastered"
    TRAINED = "trained"
    IMMUNITY = "immunity"
    SPECIALTIES = "specialties"
    ROLES = "roles"
    FAVOURITE = "favourite"
    AWAY = "away"
    ALLY = "ally"
    SEASONS = "seasons"
    SIDE_JOB = "side_job"
    CRAFT = "craft"
    FAVOUR = "favour"


def bounds(traveller: Traveller, figure: Figure) -> tuple[int, int]:
    return {
        Figure.HP: (-999, traveller.max_hp),
        Figure.MP: (0, traveller.max_mp),
        Figure.MAX_HP: (1, 999),
        Figure.MAX_MP: (1, 999),
        Figure.GOLD: (0, MAX_GOLD),
        Figure.LEVEL: (1, len(LEVEL_XP)),
        Figure.XP: (0, MAX_XP),
        Figure.REST_MODIFIER: (-9, 9),
    }.get(figure, (0, 99))


def set_figure(table: Table, who: str, figure: Figure, value: int) -> Result[Table]:
    old = table.traveller(who)
    require_range(value, *bounds(old, figure))
    if value == getattr(old, figure):
        return Result.of(table)
    changes: dict[str, Any] = {"xp": xp_for(value)} if figure is Figure.LEVEL else {figure: value}
    if figure is Figure.HP:
        changes["dead"] = fatal(old, value) and (old.dead or value < old.hp)
    if figure is Figure.HEALTH:
        changes["morning_health"] = value
    new = replace(old, **changes)
    due = old.levels_due + new.level - old.level
    if figure is Figure.LEVEL:  # a correction, which earns no choices unless some are waiting already
        due = max(due, 0) if old.levels_due > 0 else 0
    new = replace(new, levels_due=due)
    new = replace(new, hp=min(new.hp, new.max_hp), mp=min(new.mp, new.max_mp))
    edits = (
        note("sheet.edited", who=old.name, what=what, before=getattr(old, what), after=getattr(new, what))
        for what in sorted(Figure, key=lambda what: what is not figure)
        if getattr(old, what) != getattr(new, what)
    )
    return Result.of(table, *edits).then(put, new)


def describe(table: Table, who: str, changes: Mapping[Trait, Any]) -> Result[Table]:
    """Change what a traveller is. The maxima never follow a change of stats or archetype (R11)."""
    old = table.traveller(who)
    if any(sides not in STEPS for sides in changes.get(Trait.STATS, {}).values()):
        raise Refused("refused.step", about="stats")
    changed = {trait: value for trait, value in changes.items() if value != getattr(old, trait)}
    return Result.of(
        table.with_traveller(replace(old, **{str(trait): value for trait, value in changed.items()})),
        *(said for trait, value in changed.items() for said in _edits(old, trait, value)),
    )


def set_aside(table: Table, who: str, away: bool) -> Result[Table]:
    """While their player is away, a traveller neither rolls, eats nor holds anyone up."""
    traveller = table.traveller(who)
    if traveller.away == away:
        return Result.of(table)
    said = note("party.aside" if away else "party.back", who=traveller.name)
    return Result.of(table.with_traveller(replace(traveller, away=away)), said)


def _edits(old: Traveller, trait: Trait, new: Any) -> list[Note]:
    """Each stat that changed gets a line of its own."""
    changes: list[tuple[Param, Param, Param]] = (
        [(stat, f"d{old.stats[stat]}", f"d{new[stat]}") for stat in Stat if new[stat] != old.stats[stat]]
        if trait is Trait.STATS
        else [(trait, shown(getattr(old, trait)), shown(new))]
    )
    return [note("sheet.edited", who=old.name, what=what, before=was, after=now) for what, was, now in changes]


def shown(value: Any) -> Param:
    """An edited value, as a note can say it."""
    if isinstance(value, bool):
        return say("value.yes" if value else "value.no")
    return value or say("value.none")
