"""A secret roll that is released at once leaves the sheets as the same roll in the open would."""

import pytest

from rules.held_rolls import HeldRoll
from rules.homebrew import checks, secret_rolls
from rules.homebrew.definition import Check, Condition, Effect, Field, FieldKind, SheetChange, Shift
from tests.builders import Always
from tests.games.homebrew.designs import game, table_of

FIELDS = Field("heart", "Heart", start="8"), Field("pluck", "Pluck", FieldKind.POOL, formula="4 + @{heart}")
WEARY = Condition("weary", "Weary", shifts=(Shift("pluck", -2),))
LOSE_HEART, HURT = Effect(SheetChange.HARM, "heart", "2"), Effect(SheetChange.HARM, "pluck", "3")


@pytest.mark.parametrize(
    "effects",
    [
        pytest.param((LOSE_HEART,), id="a full meter follows its maximum down"),
        pytest.param((LOSE_HEART, HURT), id="and is then harmed"),
        pytest.param((HURT, LOSE_HEART), id="or was harmed first"),
        pytest.param((Effect(SheetChange.GIVE, "weary"),), id="a condition lowers the maximum"),
    ],
)
def test_a_meter_whose_maximum_moves_is_not_harmed_twice(effects):
    table = table_of(game(*FIELDS, conditions=(WEARY,), checks=(Check("try", "Try", dice="d6", effects=effects),)))
    in_the_open = checks.perform(table, "try", "ana", {}, Always(1))

    [held] = secret_rolls.hold(table, in_the_open, HeldRoll("roll", "Ana", ())).held_rolls

    assert secret_rolls.release(table, held).state.sheet_of("ana") == in_the_open.state.sheet_of("ana")
