"""The language of dice: what it means, its odds, its mistakes and its limits."""

import json
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from campaign.catalogues.ryuutama import effects
from campaign.core.dice import FacesNeeded, HandDice
from campaign.core.wording import word
from rules import expressions, free_dice, random_tables
from rules.dice import Die
from rules.expressions import NoOdds, Pool, parse
from rules.expressions.floors import split_floor
from rules.expressions.limits import MAX_THROWS, bounds
from rules.expressions.parsing import is_meant_as_dice
from rules.random_table_reading import read
from rules.ryuutama import notation
from rules.words import Refused, say
from tests.builders import Always, Faces

NAMES = {"Ataque": 3, "Ataque rápido": 5, "Defensa": 2, "FUE": Pool(1, 8), "Peña": 1, "Pena": 7, "max HP": 9}
# What the parsers of the first release made of a sample of what they accepted.
RELEASED = json.loads((Path(__file__).parent / "released_notations.json").read_text(encoding="utf-8"))


def rolled(typed, dice):
    return expressions.roll(parse(typed, NAMES), dice, say("check.bare", who="Ana"))


class Seeded:
    def __init__(self, seed):
        self.source = random.Random(seed)

    def roll(self, sides, purpose):
        return tuple(Die(size, self.source.randint(1, size)) for size in sides)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "written"),
    [
        ("4d6kh3", (6, 1, 5, 4), 15, "6 + 5 + 4"),
        ("4d6d1+2", (6, 1, 5, 4), 17, "6 + 5 + 4 + 2"),
        ("4d6dh1", (6, 1, 5, 4), 10, "1 + 5 + 4"),
        ("/r 2d20kl1", (17, 4), 4, "4"),
        ("/roll 2D20KH", (17, 4), 17, "17"),
        ("1d6!", (6, 6, 2), 14, "6! + 6! + 2"),
        ("d6x>4", (5, 4), 9, "5! + 4"),
        ("2d6!kh1", (6, 5, 2), 6, "6!"),
        ("2d6!!kh1", (6, 5, 2), 8, "8!"),
        ("2d6r1", (1, 3, 1, 5), 8, "5 + 3"),
        ("2d6ro<2", (2, 3, 1), 4, "1 + 3"),
        ("d6rr<2", (1, 2), 2, "2"),
        ("3d10>7", (7, 6, 10), 2, "(7✓, 6, 10✓)"),
        ("3d10cs>7", (7, 6, 10), 1, "(7, 6, 10✓)"),
        ("3d10>=8f1", (1, 1, 9), -1, "(1✗, 1✗, 9✓)"),
        ("4dF+1", (1, 2, 3, 1), 0, "−1 + 0 + 1 − 1 + 1"),
        ("2d66kh1", (3, 5, 4, 1), 41, "41"),
        ("1d20-2d4", (10, 3, 1), 6, "10 − (3 + 1)"),
        ("(2d6+1)×2", (3, 4), 16, "(3 + 4 + 1) × 2"),
        ("1d6x10", (6,), 60, "6 × 10"),
        ("d6/2+d6/2", (3, 3), 3, "3 ÷ 2 + 3 ÷ 2"),
        ("-d6/2", (3,), -2, "−3 ÷ 2"),
        ("ceil(d6/2)*1.5", (5,), 4, "ceil(5 ÷ 2) × 1.5"),
        ("max(1, d4-Ataque)", (2,), 1, "max(1, 2 − 3 Ataque)"),
        ("{d8,d6}kl1", (7, 2), 2, "min(7, 2)"),
        ("（２ｄ６＋１）＊２", (1, 2), 8, "(1 + 2 + 1) × 2"),
        ("d%", (77,), 77, None),
        ("d66+1", (3, 5), 36, None),
        ("2d6+ataque RAPIDO-Defensa", (1, 2), 6, None),
        ("fue+@{Peña}+@pena+max hp", (8,), 25, None),
        ("(Defensa)d(2*Ataque)", (6, 6), 12, None),
    ],
)
def test_meaning(typed, faces, total, written):
    dice = Faces(*faces)
    roll = rolled(typed, dice)

    assert (roll.total, roll.working and roll.working.sum) == (total, written)
    assert (sorted(die.face for die in roll.dice), len(dice.faces)) == (sorted(faces), 0)


def test_each_die_says_what_became_of_it():
    roll = rolled("3d6r1!kh2", Faces(1, 6, 3, 2, 4))

    marks = [(1, "rerolled"), (2, "dropped"), (6, "exploded"), (4, None), (3, "dropped")]
    assert ([(die.face, mark) for die, mark in roll.marked_dice], roll.working.left_out) == (marks, (1, 2, 3))


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("2d6+1 Trepar el muro", ("2d6+1", None, "Trepar el muro")),
        ("/r 2d6+Ataque con hacha", ("2d6+Ataque", None, "con hacha")),
        ("d20+3 vs 15 # 2nd try", ("d20+3", 15, "2nd try")),
        ("2d6 > 7 ! Luck", ("2d6", 8, "Luck")),
        ("d6[fire]+d4 [ice]", ("d6[fire]+d4 [ice]", None, "fire, ice")),
        ("5d10>7f<2", ("5d10>=7f<=2", None, "")),
    ],
)
def test_targets_and_labels(typed, parts):
    expression = parse(typed, NAMES)

    assert (expression.notation, expression.target, expression.label) == parts


def test_dice_thrown_by_hand_are_asked_for_together_and_then_as_they_repeat():
    asked, thrown = [], ""
    for faces in ([], ["6", "2", "3"]):
        with pytest.raises(FacesNeeded) as needed:
            rolled("2d6!-d4", HandDice("key", thrown, faces))
        asked.append(needed.value.sides)
        thrown = needed.value.thrown
    roll = rolled("2d6!-d4", HandDice("key", thrown, ["5"]))

    assert (asked, roll.total, roll.by_hand) == ([[6, 6, 4], [6]], 10, True)


def test_a_formula_has_a_value():
    assert expressions.value(parse("max(1, (Ataque + 4) * 1.5 - Defensa)", NAMES)) == 8
    with pytest.raises(Refused):
        expressions.value(parse("d6"))


class Unthrown(Exception):
    pass


class Scripted(Faces):
    def roll(self, sides, purpose):
        if len(self.faces) < len(sides):
            raise Unthrown(sides[len(self.faces)])
        return super().roll(sides, purpose)


def enumerated(expression, faces=(), chance=Fraction(1)):
    """Rolls it with every sequence of faces."""
    try:
        return Counter({expressions.roll(expression, Scripted(*faces), say("die.tens")).total: chance})
    except Unthrown as more:
        [sides] = more.args
        return sum((enumerated(expression, (*faces, face + 1), chance / sides) for face in range(sides)), Counter())


def chances(typed):
    ways = expressions.ways(parse(typed, NAMES))
    return {total: Fraction(count, ways.total()) for total, count in ways.items()}


@pytest.mark.parametrize(
    "typed",
    [
        "2d6+1",
        "4d4kh3",
        "2d20kl1",
        "4d3dh1",
        "3d4dl2",
        "2d4kh5",
        "4dF",
        "3dFkh2",
        "d66",
        "d20-d4",
        "2d4ro1",
        "3d3ro<2kh2",
        "3d4>=3f1",
        "3d4kl2cs>2",
        "d6*d4",
        "d8/d3",
        "round(d6/4)-abs(d4-3)",
        "max(d6,d4,2)*1.5",
        "min(FUE,Ataque)",
        "-d6/2+d4/2",
    ],
)
def test_odds_are_those_of_trying_every_face(typed):
    assert chances(typed) == enumerated(parse(typed, NAMES))


def test_odds_of_endless_rerolls_and_of_a_target():
    assert chances("3d6r1r2kh2") == chances("3d4kh2+4")
    assert free_dice.odds(parse("2d6 vs 8")).success == Fraction(15, 36)


@pytest.mark.parametrize(
    ("typed", "why"),
    [("d6!", "unbounded"), ("50d1000", "too_costly"), ("50d20kh25", "too_costly"), ("d1000/d1000", "too_costly")],
)
def test_odds_that_cannot_be_counted_say_why(typed, why):
    with pytest.raises(NoOdds, match=why):
        chances(typed)


@pytest.mark.parametrize(
    ("typed", "code", "place"),
    [
        ("2d6+", "missing", "2d6+▸"),
        ("2d6++1*", "missing", "2d6++1*▸"),
        ("4d6 kh3", "unexpected", "4d6 ▸kh3"),
        ("4d6 d4", "unexpected", "4d6 ▸d4"),
        ("2d6q", "unexpected", "2d6▸q"),
        ("d6²", "unexpected", "d6▸²"),
        ("2*(d6+1", "unclosed", "2*▸(d6+1"),
        ("2d6+Atake", "name", "2d6+▸Atake"),
        ("2d6dl2", "none_kept", "2d6▸dl2"),
        ("2d6r7", "suffix", "2d6▸r7"),
        ("4d6kh3kl1", "suffix", "4d6kh3▸kl1"),
        ("(d4)d6", "whole", "▸(d4)d6"),
        ("d6*(1,5)", "one_value", "d6*▸(1,5)"),
        *((typed, "dice_limits", None) for typed in ("0d6", "26d6+25d6", "d1", "d1001", "999999d6kh1", "d99999999r1")),
        *((typed, "endless", None) for typed in ("d6!>=1", "d6r<6", "d100!>2", "50d10!>2", "d2r1!")),
        *((typed, "zero", None) for typed in ("d6/0", "6/(d4-2)", "1/(2d6>=5)")),
        *((typed, "too_large", None) for typed in ("d1000*d1000*d1000*2", "9" * 900)),
        ("(" * 400 + "1", "too_deep", None),
        pytest.param("1+" * 10**5, "too_long", None, id="long"),
    ],
)
def test_mistakes_and_runaways(typed, code, place):
    with pytest.raises(Refused) as refusal:
        parse(typed, NAMES)

    assert (refusal.value.reason.code, refusal.value.reason.params.get("place")) == (f"expression.{code}", place)


def test_dice_that_always_explode_still_stop():
    assert len(rolled("d6!", Always(6)).dice) == MAX_THROWS


def test_any_text_is_refused_in_words_or_rolls_what_its_odds_allow():
    pieces = [
        *"+-*/(),!<>=x #[]{}@.%fｄ²İß0123",
        *["d", "d6", "2d4", "3dF", "d66", "kh", "kl1", "dl", "r", "ro1", "cs>2", "max(", "abs(", "FUE", "Ataque", "vs"],
    ]
    chance, read_well = random.Random(1), 0
    for turn in range(4_000):
        typed = chance.choice(("", "3d6", "d4", "(2d4")) + "".join(chance.choices(pieces, k=chance.randint(1, 5)))
        is_meant_as_dice(typed)
        try:
            expression = parse(typed, NAMES)
        except Refused as refusal:
            word(refusal.reason)  # fails if its code or a parameter is missing
            continue
        total, (low, high) = rolled(typed, Seeded(turn)).total, bounds(expression.root)
        odds, read_well = free_dice.odds(expression), read_well + 1
        assert low - 1 < total <= high, typed
        assert odds.remark or total in dict(odds.ways), typed
        assert parse(expression.notation, NAMES).root == expression.root, typed
    assert read_well > 200


@pytest.mark.parametrize(
    "typed", ["4d6kh3", "(2d6+1)*2", "/r 5d10>=8f1", "4dF", "Ataque+2d6", "d20 vs 9", "２ｄ６", "d6+"]
)
def test_dice_between_brackets(typed):
    assert is_meant_as_dice(typed)


@pytest.mark.parametrize("typed", ["R2-D2", "DF", "D20 Club", "Saltmere", "Road (D6) north", "d20=20", "2 + 2"])
def test_links_between_brackets(typed):
    assert not is_meant_as_dice(typed)


def test_a_table_rolls_any_expression_in_double_brackets():
    result = random_tables.roll("Loot", read("[[2d6kh1*10]] coins in [[R2-D2]]"), None, Faces(2, 5))

    assert "".join(passage.text for passage in result.passages) == "50 coins in [[R2-D2]]"


def test_free_dice_mean_what_they_did_when_released():
    for typed, (sides, modifier) in RELEASED["free"].items():
        roll = free_dice.roll("Ana", free_dice.parse(typed), "", Always(1)).roll
        assert ([die.sides for die in roll.dice], roll.total, roll.working) == (sides, len(sides) + modifier, None)


def test_checks_and_effects_mean_what_they_did_when_released():
    for typed, meaning in RELEASED["checks"].items():
        assert [
            list(part) if isinstance(part, tuple) else part for part in vars(notation.parse(typed)).values()
        ] == meaning
    for typed, meaning in RELEASED["effects"].items():
        assert [[one.kind, one.value, list(one.dice)] for one in effects.parse(typed)] == meaning


def test_a_least_result_is_split_off_only_if_it_applies_to_the_whole_sum():
    others = ["d6", "max(1, d6) + max(1, d4)", "max(1, d6) + 2", "max(1, d6, d8)", "max(d8, d6)"]

    assert split_floor("max(1, min(d6, 4) - 2)") == ("min(d6, 4) - 2", 1)
    assert [split_floor(text) for text in others] == [(text, None) for text in others]
