"""The odds, against icepool's reading of each rule as it is written."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from rules.dodecaedro import checks as dodecaedro
from rules.dodecaedro.state import Table as Company
from rules.odds import Odds, first_roll
from rules.persona import actions, attributes
from rules.persona.fighters import Skill, Use, Weapon
from rules.persona.state import Table
from rules.persona.tables import Ailment, Element, HouseRules
from rules.ryuutama import checks, contests, day
from rules.ryuutama.checks import BareDice, Effort
from rules.ryuutama.tables import Condition, Stat
from tests.builders import on_day, party, traveller
from tests.persona_builders import foe, hero, in_fight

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


@given(st.integers(0, 14), st.integers(9, 30))
def test_a_dodecaedro_check(skill, difficulty):
    one = dodecaedro.Attempt("Ana", "Climb", skill)
    expected = d(12).map(lambda face: face == 12 or (face > (3 if skill >= 10 else 4) and face + skill >= difficulty))

    odds = first_roll(lambda dice: dodecaedro.check(Company(), one, difficulty, dice))

    assert figures(odds) == (expected.probability(True), Fraction(1, 12), Fraction(1, 12))


@given(st.integers(0, 14), st.integers(0, 14))
def test_a_dodecaedro_opposed_check_is_secret_against_a_secret_group(ours, theirs):
    def wins(a, b):
        if a <= (3 if ours >= 10 else 4):
            return False
        if b <= (3 if theirs >= 10 else 4):
            return True
        return a == 12 if (a == 12) != (b == 12) else a + ours >= b + theirs

    pair = dodecaedro.Attempt("Ana", "Attack", ours), dodecaedro.Attempt("Guard", "Parry", theirs, secret=True)
    odds = first_roll(lambda dice: dodecaedro.opposed(Company(), *pair, dice))

    assert (odds.success, odds.known.success) == (icepool.map(wins, d(12), d(12)).probability(True), None)


@pytest.mark.parametrize(("points", "pending"), [(0, 0), (5, -10), (20, 10)])
def test_a_persona_attribute_roll(points, pending):
    table = Table((hero(attributes={"attribute.wits": points}, pending={"attribute.wits": pending}),))
    total = d(100) + 3 * points + pending

    odds = first_roll(lambda dice: attributes.roll(table, "ana", "attribute.wits", dice))

    assert figures(odds) == tuple(one.probability(True) for one in (total >= 50, total >= 100, total <= 24))


CUT, DARK = Skill("cut", Use.ATTACK, Element.SLASH, 1), Skill("dark", Use.ATTACK, Element.DARK, probability=30)
UNDODGED, LUCKY = (d(20) + 5 >= d(10) + 9).probability(True), (d(100) + 12 - 2 >= 100).probability(True)


@pytest.mark.parametrize(
    ("skill", "affinities", "success", "crit"),
    [
        (None, {}, Fraction(67, 100), Fraction(67, 100) * LUCKY),
        (CUT, {}, UNDODGED, UNDODGED * LUCKY),
        (CUT, {"slash": "repel"}, UNDODGED, 0),
        (replace(CUT, element=Element.FIRE), {}, UNDODGED, None),
        (DARK, {"dark": "weak"}, (d(100) > 100 - 70).probability(True), None),
        (DARK, {"dark": "null"}, 0, None),
        (DARK, {"dark": "repel"}, 0, None),
    ],
)
def test_a_persona_blow_on_an_enemy_is_the_gms_to_know(skill, affinities, success, crit):
    table = in_fight(hero(luck=12, weapon=Weapon("stick", accuracy=70)), foe(agility=9, luck=2, affinities=affinities))

    odds = first_roll(
        lambda dice: (
            actions.use_skill(table, "ana", skill, "A", dice) if skill else actions.attack(table, "ana", "A", dice)
        )
    )

    assert (odds.success, odds.critical, odds.secret, odds.known) == (success, crit, True, None)


def test_house_rules_reach_the_odds():
    table = in_fight(hero(), foe(), house=HouseRules(kills_as_printed=True, ailment_chance=40))
    hush = Skill("hush", Use.AFFLICT, ailment=Ailment.SILENCE)

    found = [first_roll(lambda dice, s=skill: actions.use_skill(table, "ana", s, "A", dice)) for skill in (DARK, hush)]

    assert [odds.success for odds in found] == [Fraction(70, 100), Fraction(40, 100)]


def test_what_throws_no_dice_has_no_odds():
    assert first_roll(lambda dice: actions.pass_turn(in_fight(hero(), foe()), "ana")) == Odds()
