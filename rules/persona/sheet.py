"""Making a hero, going up a level, and correcting any figure by hand (P1, P5, P39)."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rules import spoils
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.persona import attributes, maxima, vitals
from rules.persona.fighters import Fighter, Hero, Skill, Weapon
from rules.persona.knowledge import hide_figures
from rules.persona.state import Table
from rules.persona.tables import MAX_FIGURE, MAX_LEVEL, POINTS_A_LEVEL, Affinity, Arcana, Element, HouseRules, Stat
from rules.words import Param, Refused, Text, require_range, say

MAX_XP = 99_999_999


@dataclass(frozen=True)
class Picks:
    name: str
    attributes: dict[str, int]
    weapon: Weapon
    persona: str
    arcana: Arcana
    stats: dict[Stat, int]
    weakness: Element | None
    resistance: Element | None
    skills: Mapping[str, Skill]
    level: int = 1


def xp_for(house: HouseRules, level: int) -> int:
    return house.xp_step * level * (level - 1)


def next_xp(house: HouseRules, hero: Hero) -> int:
    return xp_for(house, hero.level + 1)


def point_faults(about: str, points: Iterable[int], due: int) -> Iterator[Refused]:
    if (spent := sum(points)) != due:
        yield Refused("refused.points", about=about, spent=spent, due=due)


def affinity_faults(weakness: Element | None, resistance: Element | None) -> Iterator[Refused]:
    if len({weakness, resistance} - {None}) == 1:
        yield Refused("refused.affinities", about="resistance")


def skill_faults(skills: Collection[Skill], level: int, most: int, offered: int = 0) -> Iterator[Refused]:
    """The problems with a choice of skills. An unused pick is lost, so all must be used if enough are `offered`."""
    if len(skills) > most:
        yield Refused("refused.pick_at_most", about="skills", most=most)
    elif any(skill.level > level for skill in skills):
        yield Refused("refused.too_advanced", about="skills")
    elif len(skills) < min(most, offered):
        yield Refused("refused.pick_skills", about="skills", count=min(most, offered))


def check(house: HouseRules, picks: Picks, offered: int = 0) -> None:
    """Refuse a player's new hero that breaks the rules of creation. The GM's entries are not checked."""
    _refuse(
        *point_faults("attributes", picks.attributes.values(), house.attribute_points),
        *point_faults("stats", picks.stats.values(), house.stat_points),
        *affinity_faults(picks.weakness, picks.resistance),
        *skill_faults(picks.skills.values(), 1, house.starting_skills, offered),
    )


def _refuse(*faults: Refused) -> None:
    if faults:
        raise faults[0]


def create(house: HouseRules, hero_id: str, picks: Picks) -> Hero:
    chosen = ((picks.resistance, Affinity.RESISTANT), (picks.weakness, Affinity.WEAK))
    hero = Hero(
        id=hero_id,
        name=picks.name,
        attributes=picks.attributes,
        weapon=picks.weapon,
        persona=picks.persona,
        arcana=picks.arcana,
        stats=picks.stats,
        hp=0,
        sp=0,
        affinities={element: affinity for element, affinity in chosen if element},
        skills=tuple(picks.skills),
        level=picks.level,
        xp=xp_for(house, picks.level),
    )
    return maxima.fresh(house, hero)


def _edit(fighter: Fighter, what: Param, before: Param, after: Param) -> Note:
    return hide_figures(note("sheet.edited", who=fighter.name, what=what, before=before, after=after), fighter)


def level_due(house: HouseRules, hero: Hero) -> bool:
    return hero.level < MAX_LEVEL and hero.xp >= next_xp(house, hero)


def award(table: Table, earners: Sequence[str], xp: int) -> Result[Table]:
    heroes = [table.character(who) for who in dict.fromkeys(earners)]
    for hero in heroes:
        table = table.with_character(replace(hero, xp=min(hero.xp + xp, MAX_XP)))
    return Result.of(table, note("xp.earned", who=tuple(hero.name for hero in heroes), xp=xp))


def for_beginners(skills: Mapping[str, Skill]) -> dict[str, Skill]:
    return {key: skill for key, skill in skills.items() if skill.level == 1}


def learnable(hero: Hero, skills: Mapping[str, Skill]) -> dict[str, Skill]:
    return {key: skill for key, skill in skills.items() if skill.level <= hero.level + 1 and key not in hero.skills}


def level_up(
    table: Table, who: str, points: Mapping[Stat, int], skills: Mapping[str, Skill], offered: int = 0
) -> Result[Table]:
    """Take the next level. The HP and SP that it brings can be used at once, but do not wake a fallen hero."""
    old = table.character(who)
    if not level_due(table.house, old):
        raise Refused("refused.no_level", who=old.name)
    if sum(points.values()) != POINTS_A_LEVEL or min(points.values()) < 0:
        raise Refused("refused.points", about="stats", spent=sum(points.values()), due=POINTS_A_LEVEL)
    _refuse(*skill_faults(skills.values(), old.level + 1, table.house.skills_a_level, offered))
    new = replace(old, level=old.level + 1, stats={stat: old.stats[stat] + points.get(stat, 0) for stat in Stat})
    hp, sp = old.hp + new.max_hp - old.max_hp, old.sp + new.max_sp - old.max_sp
    new = replace(new, hp=old.hp and max(hp, 1), sp=max(sp, 0))  # a table's own formula may give less at a new level
    raised = (_edit(old, stat, old.stats[stat], new.stats[stat]) for stat in Stat if points.get(stat))
    result = Result.of(table.with_character(new), note("level.reached", who=old.name, level=new.level), *raised)
    for key, skill in skills.items():
        result = result.then(set_skill, who, key, skill.name, known=True)
    return result


class Measure(StrEnum):
    HP = "hp"
    SP = "sp"
    LEVEL = "level"
    XP = "xp"


def figures(fighter: Fighter) -> dict[Measure | Stat, int]:
    return {**{measure: getattr(fighter, measure) for measure in Measure}, **{s: fighter.stats[s] for s in Stat}}


def differences(old: Fighter, new: Fighter) -> list[Note]:
    """A line for each figure and affinity that has changed, and for the arcana."""
    rows: list[tuple[Param, Param, Param]] = [
        (say("trait.arcana"), old.arcana, new.arcana),
        *((figure, value, figures(new)[figure]) for figure, value in figures(old).items()),
        *((element, old.affinity(element), new.affinity(element)) for element in Element),
    ]
    return [_edit(old, *row) for row in rows if row[1] != row[2]]


def set_figure(table: Table, who: str, figure: Measure | Stat, value: int) -> Result[Table]:
    """Correct one figure of a hero or of an enemy."""
    old = table.fighter(who)
    limits = {Measure.HP: old.max_hp, Measure.SP: old.max_sp, Measure.LEVEL: MAX_LEVEL, Measure.XP: MAX_XP}
    least = 1 if figure is Measure.LEVEL else 0
    require_range(value, least, MAX_FIGURE if isinstance(figure, Stat) else limits[figure])
    if figure in (Measure.HP, Measure.SP):
        return (vitals.set_hp if figure is Measure.HP else vitals.set_sp)(table, who, value)
    if value == figures(old)[figure]:
        return Result.of(table)
    change: dict[str, Any] = {"stats": old.stats | {figure: value}} if isinstance(figure, Stat) else {figure: value}
    new = replace(old, **change)
    edited = Result.of(table.with_fighter(new), _edit(old, figure, figures(old)[figure], value))
    return edited.then(vitals.set_hp, who, old.hp).then(vitals.set_sp, who, old.sp)


def set_attribute(table: Table, who: str, key: str, value: int, *, pending: bool) -> Result[Table]:
    hero = table.character(who)
    name, values = attributes.name_of(table, hero, key), hero.pending if pending else hero.attributes
    require_range(value, -MAX_FIGURE if pending else 0, MAX_FIGURE)
    if value == values.get(key, 0):
        return Result.of(table)
    kept = {other: points for other, points in (values | {key: value}).items() if points}
    new = replace(hero, pending=kept) if pending else replace(hero, attributes=kept)
    what = say("attribute.next", attribute=name) if pending else name
    return Result.of(table.with_character(new), _edit(hero, what, values.get(key, 0), value))


def describe(
    table: Table, who: str, *, name: str, persona: str, arcana: Arcana, affinities: Mapping[Element, Affinity]
) -> Result[Table]:
    old = table.character(who)
    unusual: dict[Element, Affinity] = {
        e: a for e, a in affinities.items() if a is not Affinity.NORMAL and e is not Element.ALMIGHTY
    }
    new = replace(old, name=name, persona=persona, arcana=arcana, affinities=unusual)
    pairs: list[tuple[Param, Param, Param]] = [
        (say("trait.name"), old.name, name),
        (say("trait.persona"), old.persona, persona),
    ]
    renamed = (_edit(old, *pair) for pair in pairs if pair[1] != pair[2])
    return Result.of(table.with_character(new), *renamed, *differences(old, new))


def wield(table: Table, who: str, weapon: Weapon) -> Result[Table]:
    hero = table.character(who)
    if weapon == hero.weapon:
        return Result.of(table)
    return Result.of(
        table.with_character(replace(hero, weapon=weapon)), note("item.equipped", who=hero.name, item=weapon.name)
    )


def set_skill(table: Table, who: str, key: str, name: Text, *, known: bool) -> Result[Table]:
    hero = table.character(who)
    if (key in hero.skills) == known:
        return Result.of(table)
    skills = (*hero.skills, key) if known else tuple(other for other in hero.skills if other != key)
    said = note("talent.learnt" if known else "talent.forgotten", who=hero.name, skill=name)
    return Result.of(table.with_character(replace(hero, skills=skills)), said)


def _counted(hero: Hero, key: str, change: int) -> Hero:
    require_range(hero.items.get(key, 0) + change, 0, MAX_FIGURE, about="count")
    return replace(hero, items={k: n for k, n in (hero.items | {key: hero.items.get(key, 0) + change}).items() if n})


def add_item(table: Table, who: str, key: str, name: Text, change: int) -> Result[Table]:
    """Change by `change` how many of an item a hero has. It may be negative."""
    hero = table.character(who)
    if not change:
        return Result.of(table)
    said = note("item.added" if change > 0 else "item.dropped", who=hero.name, item=name, quantity=abs(change))
    return Result.of(table.with_character(_counted(hero, key, change)), said)


def give_item(table: Table, who: str, key: str, name: Text, to: str) -> Result[Table]:
    giver, taker = table.character(who), table.character(to)
    if key not in giver.items or taker == giver:
        raise Refused("refused.item_gone" if taker != giver else "refused.illegal")
    table = table.with_character(_counted(giver, key, -1)).with_character(_counted(taker, key, 1))
    return Result.of(table, note("item.given", who=giver.name, to=taker.name, item=name, quantity=1))


def take_spoils(table: Table, who: str, lot_id: str, quantity: int) -> Result[Table]:
    hero, lot = table.character(who), spoils.lot_of(table, lot_id)
    if hero.away:
        raise Refused("spoils.not_here", who=hero.name)
    result = spoils.take(table, lot_id, hero.name, quantity)
    return result.becoming(result.state.with_character(_counted(hero, lot.key, quantity)))
