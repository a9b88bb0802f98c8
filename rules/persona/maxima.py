"""Keeping fighters in step with the table's formulas for maximum HP and SP (P2)."""

from typing import TypeVar

from rules.frozen import replace
from rules.notes import Result
from rules.persona.fighters import Fighter
from rules.persona.state import Table
from rules.persona.tables import Formula, HouseRules
from rules.persona.vitals import set_hp, set_sp

F = TypeVar("F", bound=Fighter)


def under(house: HouseRules, fighter: F) -> F:
    hp, sp = house.formulas.get(Formula.MAX_HP, ""), house.formulas.get(Formula.MAX_SP, "")
    return replace(fighter, hp_formula=hp, sp_formula=sp)


def fresh(house: HouseRules, fighter: F) -> F:
    """With all their HP and SP."""
    fighter = under(house, fighter)
    return replace(fighter, hp=fighter.max_hp, sp=fighter.max_sp)


def with_house(table: Table, house: HouseRules) -> Table:
    """The table under other house rules. HP and SP stay as they are, until `trim`."""
    if house.formulas or table.house.formulas:
        fight = table.fight and replace(table.fight, foes=tuple(under(house, foe) for foe in table.fight.foes))
        table = replace(table, characters=tuple(under(house, hero) for hero in table.characters), fight=fight)
    return replace(table, house=house)


def trim(table: Table) -> Result[Table]:
    """Take away HP and SP above the maxima, which a new formula leaves, or an undo that reaches back before one."""
    result = Result.of(table)
    for fighter in (*table.characters, *(table.battle.foes if table.fighting else ())):
        if fighter.hp > fighter.max_hp or fighter.sp > fighter.max_sp:
            result = result.then(set_hp, fighter.id, fighter.hp).then(set_sp, fighter.id, fighter.sp)
    return result
