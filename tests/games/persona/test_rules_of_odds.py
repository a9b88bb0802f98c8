"""The odds, against icepool's reading of each rule as it is written."""

from fractions import Fraction

import pytest
from icepool import d

from rules.frozen import replace
from rules.odds import Odds, first_roll
from rules.persona import actions, attributes
from rules.persona.fighters import Skill, Use, Weapon
from rules.persona.state import Table
from rules.persona.tables import Ailment, Element, HouseRules
from tests.games.persona.builders import foe, hero, in_fight
from tests.rules.test_odds import figures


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
