"""A deleted character comes back as they left."""

from rules import roster
from rules.dodecaedro.state import Adventurer, Table
from rules.notes import Result, note


def bring_back(table: Table, sheet: Adventurer) -> Result[Table]:
    return Result.of(roster.join(table, sheet).state, note("party.back", who=sheet.name))
