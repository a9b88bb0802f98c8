"""Keeping fighters in step with the table's formulas for maximum HP and SP (P2)."""

from typing import TypeVar

from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.persona.fighters import Fighter
from rules.persona.knowledge import hide_figures
from rules.persona.state import Table
from rules.persona.tables import Formula, HouseRules
from rules.persona.vitals import set_hp, set_sp

F = TypeVar("F", bound=Fighter)


def under(house: HouseRules, fighter: F) -> F:
    hp, sp = house.formulas.get(Formula.MAX_HP, ""), house.formulas.get(Formula.MAX_SP, "")
    return replace(fighter, hp_formula=hp, sp_formula=sp)


def fresh(house: HouseRules, fighter: F) -> F:
    """The fighter under these house rules, with full HP and SP."""
    fighter = under(house, fighter)
    return replace(fighter, hp=fighter.max_hp, sp=fighter.max_sp)


def _all_under(house: HouseRules, fighters: tuple[F, ...]) -> tuple[F, ...]:
    """Returns the same tuple if nobody changes, so that `replace` does not copy the fight."""
    changed = tuple([under(house, fighter) for fighter in fighters])
    return fighters if changed == fighters else changed


def with_house(table: Table, house: HouseRules) -> Table:
    """The table under other house rules. HP and SP stay as they are, until `trim`."""
    fight = table.fight and replace(table.fight, foes=_all_under(house, table.fight.foes))
    return replace(table, house=house, characters=_all_under(house, table.characters), fight=fight)


def trim(table: Table) -> Result[Table]:
    """Take away HP and SP above the maxima, which a new formula leaves, or an undo that reaches back before one."""
    result = Result.of(table)
    for fighter in (*table.characters, *(table.battle.foes if table.fighting else ())):
        if fighter.hp > fighter.max_hp or fighter.sp > fighter.max_sp:
            result = result.then(set_hp, fighter.id, fighter.hp).then(set_sp, fighter.id, fighter.sp)
    return result


def touched(before: Table, after: Table) -> list[Note]:
    """A line for each maximum that differs between two tables of the same fighters. An enemy's is for the GMs."""
    lines = []
    for old in (*before.characters, *before.foes):
        new = after.fighter(old.id)
        for what, was, now in ((Formula.MAX_HP, old.max_hp, new.max_hp), (Formula.MAX_SP, old.max_sp, new.max_sp)):
            if was != now:
                lines.append(hide_figures(note("formula.touches", who=old.name, what=what, before=was, after=now), old))
    return lines
