"""The GM's corrections to a fight under way: a figure, a monster's sheet, an object or the topography."""

from enum import StrEnum
from typing import Any

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama.combatants import hide_figures, public_name, true_name
from rules.ryuutama.fight_state import Combatant, Prop
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Table
from rules.words import Refused, Text, require_range, say


class FightFigure(StrEnum):
    HP = "hp"
    MP = "mp"
    INITIATIVE = "initiative"
    MAX_HP = "max_hp"
    HEALTH = "health"
    DEFENCE = "defence"
    HIT_BONUS = "hit_bonus"
    DAMAGE_BONUS = "damage_bonus"
    FEINTS = "feints"


# The figures that are stored on the `Combatant`. The rest are on its `Monster`.
COMBATANT_FIGURES = (FightFigure.HP, FightFigure.MP, FightFigure.INITIATIVE, FightFigure.FEINTS)


def figures(combatant: Combatant) -> dict[FightFigure, int]:
    """What the GM can correct on the board. A traveller's other figures are on their sheet."""
    feints = {FightFigure.FEINTS: combatant.feints} if combatant.feints else {}
    if combatant.monster is None:
        return {} if combatant.initiative is None else {FightFigure.INITIATIVE: combatant.initiative} | feints
    always = (figure for figure in FightFigure if figure is not FightFigure.FEINTS)
    return {f: getattr(combatant if f in COMBATANT_FIGURES else combatant.monster, f) for f in always} | feints


def set_figure(table: Table, who: str, figure: FightFigure, value: int) -> Result[Table]:
    old = table.battle.combatant(who)
    if figure not in figures(old):
        raise Refused("refused.illegal")
    limits = dict.fromkeys((FightFigure.HEALTH, FightFigure.DEFENCE, FightFigure.FEINTS), (0, 99))
    limits[FightFigure.MAX_HP] = (1, 9_999)
    if old.monster:
        limits |= {FightFigure.HP: (0, old.monster.max_hp), FightFigure.MP: (0, old.monster.max_mp)}
    require_range(value, *limits.get(figure, (-99, 99)))
    if value == figures(old)[figure]:
        return Result.of(table)
    change: dict[str, Any] = {figure: value}
    if old.monster is None or figure in COMBATANT_FIGURES:
        new = replace(old, **change)
    else:
        monster = replace(old.monster, **change)
        new = replace(old, monster=monster, hp=min(old.hp, monster.max_hp))
    edit = note("sheet.edited", who=true_name(table, old), what=figure, before=figures(old)[figure], after=value)
    result = Result.of(table.with_combatant(new), hide_figures(table, edit, old))
    return result.noting(note("foe.defeated", who=public_name(table, old))) if old.hp > 0 >= new.hp else result


def correct_monster(table: Table, who: str, sheet: Monster) -> Result[Table]:
    """Give one monster another sheet. It keeps its wounds, and what surprise or the GM added to its initiative.

    A change to its picture, or to who sees that, is for all its kind.
    """
    old = table.battle.combatant(who)
    if old.monster is None:
        raise Refused("refused.illegal")
    if sheet == old.monster:
        return Result.of(table)
    if (sheet.picture, sheet.picture_shown) != (old.monster.picture, old.monster.picture_shown):
        table = _repicture(table, old.monster.name, sheet)
    initiative = (old.initiative or 0) + sheet.initiative - old.monster.initiative
    new = replace(old, monster=sheet, initiative=initiative, hp=min(old.hp, sheet.max_hp), mp=min(old.mp, sheet.max_mp))
    name, before, after = true_name(table, old), figures(old), figures(new)
    edits = [
        note("sheet.edited", who=name, what=f, before=was, after=after[f])
        for f, was in before.items()
        if was != after[f]
    ]
    result = Result.of(
        table.with_combatant(new), *(hide_figures(table, n, old) for n in (note("foe.corrected", who=name), *edits))
    )
    if public_name(table, new) == public_name(table, old):
        return result
    return result.noting(note("foe.renamed", before=name, after=true_name(table, new)))


def _repicture(table: Table, kind: Text, like: Monster) -> Table:
    def pictured(monster: Monster) -> Monster:
        same = monster.name == kind
        return replace(monster, picture=like.picture, picture_shown=like.picture_shown) if same else monster

    combatants = tuple(replace(c, monster=c.monster and pictured(c.monster)) for c in table.battle.combatants)
    return table.with_fight(combatants=combatants, lurking=tuple(map(pictured, table.battle.lurking)))


def correct_prop(table: Table, index: int, prop: Prop) -> Result[Table]:
    """Rename a battlefield object, or change whether it has been used. One with no name is taken away."""
    props = table.battle.props
    if not 0 <= index < len(props):
        raise Refused("refused.gone")
    if prop == props[index]:
        return Result.of(table)
    props = (*props[:index], *([prop] if prop.name else []), *props[index + 1 :])
    unused = tuple(one.name for one in props if not one.used)
    return Result.of(table.with_fight(props=props), note("fight.props_named", props=unused or say("value.none")))


def set_topography(table: Table, value: int) -> Result[Table]:
    require_range(value, 1, 99)
    if value == table.battle.topography:
        return Result.of(table)
    return Result.of(table.with_fight(topography=value), note("fight.topography", target=value))
