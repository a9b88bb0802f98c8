"""The odds, against icepool's reading of each rule as it is written."""

from fractions import Fraction

import icepool
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from rules.dodecaedro import checks
from rules.dodecaedro.state import Table
from rules.odds import first_roll
from tests.rules.test_odds import figures


@given(st.integers(0, 14), st.integers(9, 30))
def test_a_dodecaedro_check(skill, difficulty):
    one = checks.Attempt("Ana", "Climb", skill)
    expected = d(12).map(lambda face: face == 12 or (face > (3 if skill >= 10 else 4) and face + skill >= difficulty))

    odds = first_roll(lambda dice: checks.check(Table(), one, difficulty, dice))

    assert figures(odds) == (expected.probability(True), Fraction(1, 12), Fraction(1, 12))


@given(st.integers(0, 14), st.integers(0, 14))
def test_a_dodecaedro_opposed_check_is_secret_against_a_secret_group(ours, theirs):
    def wins(a, b):
        if a <= (3 if ours >= 10 else 4):
            return False
        if b <= (3 if theirs >= 10 else 4):
            return True
        return a == 12 if (a == 12) != (b == 12) else a + ours >= b + theirs

    pair = checks.Attempt("Ana", "Attack", ours), checks.Attempt("Guard", "Parry", theirs, secret=True)
    odds = first_roll(lambda dice: checks.opposed(Table(), *pair, dice))

    assert (odds.success, odds.known.success) == (icepool.map(wins, d(12), d(12)).probability(True), None)
