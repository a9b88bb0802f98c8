"""Holding back the ±10 that a secret attribute roll uses or leaves, until the GM releases the roll."""

from rules.frozen import replace
from rules.held_rolls import HeldRoll
from rules.notes import Result, note
from rules.persona import attributes
from rules.persona.state import HeldAttributeRoll, Table
from rules.words import signed


def hold(before: Table, result: Result[Table], roll: HeldRoll) -> Table:
    """The table as it was before the roll, with what the roll used and left held apart."""
    for hero in before.characters:
        for key in hero.pending | result.state.character(hero.id).pending:
            used, left = (attributes.pending(table, hero.id, key) for table in (before, result.state))
            if used != left:
                held = HeldAttributeRoll(roll.id, roll.roller, roll.rolls, hero.id, key, used, left)
                return replace(before, held_rolls=(*before.held_rolls, held))
    return before


def release(table: Table, held: HeldAttributeRoll) -> Result[Table]:
    hero = next((hero for hero in table.characters if hero.id == held.who), None)
    if hero is None:
        return Result.of(table)
    if held.left:
        return attributes.leave(table, hero, held.attribute, held.left)
    if held.used != hero.pending.get(held.attribute):  # a later roll or an edit has replaced it
        return Result.of(table)
    name = attributes.names(table.house, hero).get(held.attribute, held.attribute)
    used = note("attribute.used", value=signed(held.used), attribute=name)
    return attributes.leave(table, hero, held.attribute, 0).noting(used)
