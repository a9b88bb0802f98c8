"""The odds, against icepool's reading of each rule as it is written."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from rules.odds import first_roll
from rules.ryuutama import checks, contests, day
from rules.ryuutama.checks import BareDice, Effort
from rules.ryuutama.tables import Condition, Stat
from tests.builders import on_day, party, traveller

sizes = st.sampled_from([4, 6, 8, 10, 12])
PAIR = (Stat.STR, Stat.DEX)


def critical(a, b, x, y):
    return (a, b) in ((6, 6), (x, y))


def passes(x, y, bonus, target):
    def verdict(a, b, more):
        return (a, b) != (1, 1) and (critical(a, b, x, y) or a + b + more >= target)

    return icepool.map(verdict, d(x), d(y), bonus)


def figures(odds):
    return odds.success, odds.critical, odds.fumble


@given(sizes, sizes, st.integers(-3, 3), st.integers(1, 26), st.booleans(), st.none() | sizes)
def test_a_check_with_concentration_and_help(x, y, modifier, target, mind, helper):
    table = party(traveller(stats=(x, y, 6, 6)), traveller("ben", stats=(helper or 6, 6, 6, 6)))
    check = checks.free_check(table.traveller("ana"), PAIR, target=target, modifier=modifier)
    helped = passes(helper, 6, modifier, 5).map({True: 1, False: 0}) if helper else 0

    odds = first_roll(
        lambda dice: checks.roll_check(table, "ana", check, dice, Effort(mind, helper="ben" * bool(helper)))
    )

    assert figures(odds) == (
        passes(x, y, helped + modifier + mind, target).probability(True),
        icepool.map(lambda a, b: critical(a, b, x, y), d(x), d(y)).probability(True),
        Fraction(1, x * y),
    )


@pytest.mark.parametrize(("opponent", "wins_ties"), [(BareDice((8, 6), 1), True), ("ben", False)])
def test_an_opposed_check(opponent, wins_ties):
    table = party(traveller(), traveller("ben", stats=(8, 6, 6, 6)))
    check = checks.free_check(table.traveller("ana"), PAIR)
    other = opponent if wins_ties else ("ben", checks.free_check(table.traveller("ben"), PAIR, modifier=1))

    def strength(x, y, bonus):
        return icepool.map(lambda a, b: a + b + bonus + 100 * (critical(a, b, x, y) - (a == b == 1)), d(x), d(y))

    odds = first_roll(lambda dice: contests.opposed(table, "ana", check, other, dice))

    assert odds.success == (strength(6, 6, 0) + wins_ties > strength(8, 6, 1)).probability(True)


def test_the_days_roll_has_the_days_dice_modifiers_and_topography():
    table = on_day(
        "march", traveller(conditions={Condition.INJURED: 9}, hungry_days=1), terrain="woods", weather="rain"
    )

    assert first_roll(lambda dice: day.roll(table, "ana", dice)).success == passes(6, 4, -1, 9).probability(True)


def test_a_roll_with_no_target_has_no_chance_of_success():
    odds = first_roll(lambda dice: day.roll(on_day("health"), "ana", dice))

    assert figures(odds) == (None, Fraction(1, 36), Fraction(1, 36))
