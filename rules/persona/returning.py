"""Restoring a deleted character, without the stance and the ailments that they had in a fight."""

from rules import roster
from rules.frozen import replace
from rules.notes import Result
from rules.persona import maxima
from rules.persona.fighters import Hero
from rules.persona.state import Table
from rules.persona.tables import Stance


def bring_back(table: Table, hero: Hero) -> Result[Table]:
    return roster.bring_back(table, replace(maxima.under(table.house, hero), stance=Stance.UP, ailments={}))
