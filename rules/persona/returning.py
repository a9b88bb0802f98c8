"""A deleted character comes back as they left, but for what lasts only as long as a fight."""

from dataclasses import replace

from rules import roster
from rules.notes import Result, note
from rules.persona.fighters import Hero
from rules.persona.state import Table
from rules.persona.tables import Stance


def bring_back(table: Table, hero: Hero) -> Result[Table]:
    joined = roster.join(table, replace(hero, stance=Stance.UP, ailments={}))
    return Result.of(joined.state, note("party.back", who=hero.name))
