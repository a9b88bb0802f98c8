"""Once dice have fallen nothing is refused, or their roller could throw again until they liked the result."""

import pytest

from campaign.games.homebrew.starters.parts import when
from rules.effects import Whom
from rules.homebrew import checks
from rules.homebrew.definition import Check, CheckOutcome, Effect, Field, FieldKind, SheetChange
from rules.notes import Audience
from rules.words import Refused
from tests.builders import Always
from tests.games.homebrew.designs import STAT, game, table_of

MANA = Field("mana", "Mana", FieldKind.POOL, formula="2")
WARD = Check("ward", "Ward", dice="d6", effects=(Effect(SheetChange.SPEND, "mana", "3", Whom.USER),))
THEN_WARD = Effect(SheetChange.ROLL, "ward")
BY_ZERO = "6 / (@{roll.total} - 1)"


def tried(check, target=""):
    table = table_of(game(STAT, MANA, checks=(check, WARD)), secret=True)
    return checks.perform(table, "try", "ana", {}, Always(1), target)


def skipped(result):
    return [one.audience for one in result.notes if one.text.code == "homebrew.skipped"]


@pytest.mark.parametrize(
    "outcome",
    [
        pytest.param({"effects": (THEN_WARD,)}, id="it leads to a roll that cannot be paid for"),
        pytest.param({"effects": (Effect(SheetChange.HARM, "mana", BY_ZERO),)}, id="an amount divides by zero"),
        pytest.param({"effects": (Effect(SheetChange.HARM, "mana", "(52 - @{roll.total})d6"),)}, id="too many dice"),
        pytest.param({"when": when(f"total <= {BY_ZERO}")}, id="a comparison divides by zero"),
    ],
)
def test_the_roll_stands_and_the_log_says_what_was_left_out(outcome):
    result = tried(Check("try", "Try", dice="d6", outcomes=(CheckOutcome("low", "Low", **outcome),)))

    assert (result.notes[0].roll.total, skipped(result)) == (1, [Audience.EVERYONE])
    assert result.state.figures("ana").value("mana") == 2


def test_a_cost_that_is_rolled_takes_what_there_is():
    result = tried(Check("try", "Try", effects=(Effect(SheetChange.SPEND, "mana", "d4 + 2"),)))

    assert result.state.figures("ana").value("mana") == 0


def test_before_any_dice_ones_own_cost_is_still_refused():
    with pytest.raises(Refused, match="short"):
        tried(Check("try", "Try", effects=(THEN_WARD,)))


def test_only_the_gm_learns_that_a_secret_enemy_could_not_pay():
    assert skipped(tried(Check("try", "Try", effects=(THEN_WARD,)), "A")) == [Audience.GMS]
