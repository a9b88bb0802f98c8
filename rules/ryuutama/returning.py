"""Restoring a deleted traveller, without the effects that last only for rounds or for a fight."""

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import creation
from rules.ryuutama.effects import Span
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller


def bring_back(table: Table, traveller: Traveller) -> Result[Table]:
    effects = tuple(one for one in traveller.effects if one.effect.span not in (Span.ROUNDS, Span.FIGHT))
    joined = creation.join(table, replace(traveller, effects=effects))
    return Result.of(joined.state, note("party.back", who=traveller.name))
