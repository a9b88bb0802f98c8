"""The GM's corrections to a fight under way: a monster's whole sheet, an object, the target to recognise creatures."""

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama.combatants import hide_figures, public_name, true_name
from rules.ryuutama.fight import figures
from rules.ryuutama.fight_state import Prop
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Table
from rules.words import Refused, Text, require_range, say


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
