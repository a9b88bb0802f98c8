"""Noting that something has happened to someone, for rules that have no dice. `triggers.py` follows it up."""

from rules.effects import When
from rules.frozen import replace
from rules.ryuutama.combatants import bearer_of
from rules.ryuutama.effects import Only
from rules.ryuutama.effects_in_force import Happening
from rules.ryuutama.state import Table


def queued(table: Table, happening: Happening) -> Table:
    return replace(table, happenings=(*table.happenings, happening))


def expect(table: Table, when: When, who: str, other: str = "", amount: int = 0, only: Only | None = None) -> Table:
    """The table is left as it is unless they have an effect that waits for this."""
    bearer = bearer_of(table, who)
    return queued(table, Happening(when, who, other, amount, only)) if when in bearer.triggers else table


def expect_in_fight(table: Table, when: When, since: int = 0) -> Table:
    """For each combatant, or for those who joined after the first `since`."""
    for combatant in table.battle.combatants[since:]:
        if when in (combatant if combatant.monster else table.traveller(combatant.id)).triggers:
            table = queued(table, Happening(when, combatant.id))
    return table
