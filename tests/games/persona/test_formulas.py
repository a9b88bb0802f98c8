"""Formulas as house rules: reading them, playing by them, and changing them in mid-game."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from icepool import d

from campaign.catalogues.persona.formulas import FormulaField
from campaign.core.dice import ServerDice
from campaign.core.wording import word
from rules.frozen import replace
from rules.notes import Audience
from rules.odds import first_roll
from rules.persona import actions, maxima, sheet
from rules.persona.fight_forecast import Clash
from rules.persona.fighters import Skill, Use
from rules.persona.formula_words import shown
from rules.persona.tables import Element, Formula, HouseRules, Stat
from tests.builders import Faces
from tests.games.persona.builders import foe, hero, in_fight
from tests.web.deeds import undo
from tests.web.pages import text_of

FIRE = Skill("fire", Use.ATTACK, Element.FIRE, Decimal("1.5"))
CUT, DARK = replace(FIRE, element=Element.SLASH), Skill("dark", Use.ATTACK, Element.DARK, probability=30)


def stored(name, typed):
    return FormulaField(Formula(name)).clean(typed)


def duel(attacker=None, target=None, **typed):
    house = HouseRules(formulas={Formula(name): stored(name, text) for name, text in typed.items()})
    return maxima.with_house(in_fight(attacker or hero(), target or foe()), house)


def lines(result, audience):
    return [word(line.text) for line in result.notes if line.audience is audience]


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_default_as_it_is_shown_is_stored_as_nothing(language):
    with translation.override(language):
        assert {stored(formula, word(shown(formula))) for formula in Formula} == {""}


def test_a_formula_typed_in_one_language_reads_in_the_other():
    kept = stored("magic_damage", "2*MAGIA - Resistencia del objetivo + @{nivel} + 2d6")

    assert word(shown(Formula.MAGIC_DAMAGE, kept)) == "2×magic - target endurance + level + 2d6"


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("dodge", "d10 + speed", "does not know “speed”"),
        ("dodge", "d10 + agility of target", "does not know “of target”"),
        ("max_hp", "target level", "does not know “target”"),
        ("dodge", "(d10 + 2", "never closed"),
        ("dodge", "d10 > 5", "only the sum"),
        ("dodge", "(level)d6 + level", "how many dice"),
        ("physical_damage", "strength / target endurance", "divide by zero"),
        ("physical_damage", "10 / (d6 - 3)", "divide by zero"),
        ("physical_damage", "strength × 5000", "can give 45000"),
        ("physical_damage", "d6 - 10", "never do any damage"),
        ("max_hp", "endurance - 5", "can give 0"),
        ("max_hp", "10d10", "cannot have dice"),
        ("weak", "-1", "between 0 and 100"),
        ("skill_hit", "agility", "at least one die"),
        ("dodge", "1+" * 200 + "1", "200 characters"),
    ],
)
def test_a_mistake_is_refused_with_its_reason(name, typed, message):
    with pytest.raises(ValidationError, match=message):
        stored(name, typed)


@pytest.mark.parametrize(
    ("typed", "affinity", "faces", "hp"),
    [
        pytest.param({"dodge": "2d10 + target luck"}, "normal", (10, 5, 6), (60, 30), id="dodged"),
        pytest.param({"magic_damage": "magic / 2 + d4"}, "weak", (20, 1, 2), (60, 21), id="rounded once"),
        pytest.param({"weak": "1.5"}, "weak", (20, 1, 9), (60, 17), id="weak"),
        pytest.param({"normal": "1 + level"}, "normal", (20, 1, 9), (60, 12), id="normal"),
        pytest.param({"resistant": "1/3"}, "resistant", (20, 1, 9), (60, 27), id="resistant"),
        pytest.param({"null": "0.25"}, "null", (20, 1, 9), (60, 28), id="null"),
        pytest.param({"absorb": "2"}, "absorb", (20, 1, 9), (60, 48), id="absorb"),
        pytest.param({"repel": "0.5"}, "repel", (20, 1, 9), (56, 30), id="repel"),
    ],
)
def test_a_blow_follows_the_formulas(typed, affinity, faces, hp):
    table = duel(target=foe(hp=30, affinities={"fire": affinity}), **typed)

    after = actions.use_skill(table, "ana", FIRE, "A", Faces(*faces)).state

    assert (after.fighter("ana").hp, after.fighter("A").hp) == hp


@pytest.mark.parametrize(("face", "hp"), [(18, 56), (19, 48)])
def test_criticals_follow_the_formulas(face, hp):
    table = duel(critical="d20", critical_needs="24 - luck", critical_factor="3")

    assert actions.use_skill(table, "ana", CUT, "A", Faces(20, 1, 4, face)).state.fighter("A").hp == hp


def test_the_odds_follow_the_formulas():
    table = duel(
        target=foe(affinities={"dark": "weak"}),
        skill_hit="2d20kh1 + agility",
        dodge="d12 × 2",
        critical="d20 × 5",
        kill="probability / 2",
        kill_weak="10",
    )
    hits = (d(20).highest(2) + 5 >= d(12) * 2).probability(True)

    cut, dark = (first_roll(lambda dice, s=s: actions.use_skill(table, "ana", s, "A", dice)) for s in (CUT, DARK))

    assert (cut.success, cut.critical, cut.secret, dark.success) == (hits, hits / 20, True, Fraction(1, 4))


def test_a_sum_with_an_enemys_figure_is_whole_and_only_for_the_gm():
    table = duel(
        target=foe(luck=77, endurance=3),
        weapon_hit="d100 + target luck",
        weapon_needs="target luck + 1",
        physical_damage="(2d6 + strength) × 2 - target endurance",
    )

    result = actions.attack(table, "ana", "A", Faces(50, 3, 4, 1))

    assert "Damage: (2d6 (3 + 4) + strength 5) × 2 − target endurance 3 = 21" in lines(result, Audience.GMS)
    assert "It needs target luck 77 + 1 = 78." in lines(result, Audience.GMS)
    assert [
        line for line in result.notes if line.audience is Audience.EVERYONE and (line.roll or "77" in word(line.text))
    ] == []


def test_extreme_figures_and_dice_neither_crash_nor_stall():
    typed = {"dodge": "d6!", "physical_damage": "d4 / (1000 - strength)+1", "max_hp": "60 - endurance × 10"}
    table = duel(hero(strength=1_000), foe(endurance=999), **typed)

    assert (table.fighter("A").max_hp, first_roll(lambda d: actions.use_skill(table, "ana", CUT, "A", d)).success) == (
        1,
        None,
    )
    assert Clash(maxima.trim(table).state, {}).play(ServerDice(random.Random(1))).ending is not None


def test_a_level_that_lowers_the_maximum_knocks_nobody_out():
    table = duel(hero(hp=2, xp=100), max_hp="100 - level × 10")

    assert sheet.level_up(table, "ana", {Stat.LUCK: 3}, {}).state.fighter("ana").hp == 1


def save(heroes, **changes):
    """Saves, and saves again if it is asked to. Returns the question."""
    asked = heroes.set_house_rules(**changes, confirmed="")
    if asked.status_code == 302:
        return ""
    assert heroes.set_house_rules(**changes, confirmed=dict(asked.context["sent"])["confirmed"]).status_code == 302
    return text_of(asked.text)


def test_a_lower_maximum_says_whom_it_touches_and_undo_still_works(heroes):
    ana, most = heroes.ana.character, heroes.state.party[0].max_hp
    heroes.gm.do("sheet.set", character=ana, figure="hp", value=most - 1)
    heroes.gm.do("fight.begin", typed="lost umbrella")

    asked = save(heroes, formula_max_hp="level + 6")
    trimmed = [one.hp for one in (*heroes.state.party, *heroes.state.foes)]
    players_log = text_of(heroes.ana.read("log"))
    heroes.gm.do("sheet.set", character=ana, figure="hp", value=3)
    for _ in range(3):
        undo(heroes)

    assert (f"maximum HP {most} → 7." in asked, "these enemies change: Lost umbrella A" in asked) == (True, True)
    assert (trimmed, players_log.count("→ 7."), "umbrella A: " in players_log) == ([7, 7, 7], 2, False)
    assert (heroes.state.fighting, heroes.state.character(ana).hp) == (False, 7)
    assert "formula" not in str(list(heroes.campaign.pieces.values_list("data")))


def test_new_enemies_and_the_printed_sheet_follow_and_all_can_go_back(heroes):
    save(heroes, formula_max_hp="500", formula_weak="3")
    heroes.gm.do("fight.begin", typed="lost umbrella")
    printed, foe_hp = text_of(heroes.ana.read("print_sheet", heroes.ana.character)), heroes.state.foes[0].hp

    save(heroes, reset="3", formula_weak="nonsense")

    assert ("/ 500" in printed, foe_hp, heroes.state.house) == (True, 500, HouseRules())
    assert heroes.state.foes[0].hp == heroes.state.foes[0].max_hp < 500


def test_trying_or_a_mistake_saves_nothing_and_keeps_what_was_typed(heroes):
    tried = heroes.set_house_rules(formula_weak="3", **{"try": "yes"})
    wrong = heroes.set_house_rules(formula_dodge="d10 + sped")

    assert "15 damage becomes 45." in text_of(tried.text)
    assert ("does not know “sped”" in text_of(wrong.text), b'value="d10 + sped"' in wrong.content) == (True, True)
    assert heroes.state.house.formulas == {}
