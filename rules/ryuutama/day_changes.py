"""The GM changes the weather, the terrain or the lodging of a day that is under way."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from rules.notes import Result, note
from rules.ryuutama import meals, refunds
from rules.ryuutama.day_state import Step
from rules.ryuutama.sheet import shown
from rules.ryuutama.state import Table


class Circumstance(StrEnum):
    """What the GM can change about a day under way."""

    WEATHER = "weather"
    TERRAIN = "terrain"
    KNOWN_ROAD = "known_road"
    INDOORS = "indoors"
    MEALS_PROVIDED = "meals_provided"


def amend(table: Table, changes: Mapping[Circumstance, Any]) -> Result[Table]:
    """Change the day's circumstances. Rolls already made stand.

    A change of lodging reopens the camp step, and a change of who provides meals has supper served again.
    """
    old = table.today
    changed = {what: value for what, value in changes.items() if value != getattr(old, what)}
    table = table.with_day(**{str(what): value for what, value in changed.items()})
    if Circumstance.INDOORS in changed and old.step is Step.NIGHT:
        table = table.with_day(step=Step.CAMP, camp=None, done=())
    result = Result.of(table, *(note("day.amended", what=what, value=shown(value)) for what, value in changed.items()))
    if Circumstance.MEALS_PROVIDED in changed and not old.before(Step.CAMP):
        return result.then(_serve_again)
    return result


def _serve_again(table: Table) -> Result[Table]:
    result = refunds.return_supper(table, [portion.eater for portion in table.today.supper])
    return result.then(meals.serve_all, meals.suggested_without(result.state))
