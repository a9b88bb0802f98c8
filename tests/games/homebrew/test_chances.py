"""The odds of every family of roll, against icepool and against the engine's own throws."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

from rules.expressions import NoOdds
from rules.homebrew import checks, outcomes, samples
from rules.homebrew.attempts import Attempt
from rules.homebrew.definition import Ask, AskKind, Comparison, Sign, Variant
from tests.games.homebrew.designs import one_roll, table_of
from tests.rules.test_expressions import Scripted, Unthrown

EDGE = (Ask("edge", "Edge", AskKind.ADVANTAGE),)
NO_DICE = (Variant(Comparison("stat", Sign.AT_MOST, "0"), "2d6kl1"),)


def first(*tests):
    return next((at for at, holds in enumerate(tests) if holds), None)


def judged(verdict, *dice):
    return icepool.map(lambda *faces: -1 if (at := verdict(*faces)) is None else at, *dice)


def chances(definition, edge=0, **values):
    attempt = Attempt(table_of(definition, **values), definition.check["try"], "ana", {"edge": str(edge)})
    *each, none = outcomes.shares(attempt.plan())
    return {at: share for at, share in (*enumerate(each), (-1, none)) if share}


FAMILIES = {
    "a sum against bands, with a gap": (
        one_roll("2d6 + @{stat}", "total >= 10", "total >= 7 and total <= 8", "total <= 6"),
        {"stat": 1},
        judged(lambda total: first(total >= 10, 7 <= total <= 8, total <= 6), 2 @ d(6) + 1),
    ),
    "advantage on a sum": (
        one_roll("2d6 + @{stat}", "total >= 10", "", asks=EDGE),
        {"stat": -1, "edge": 1},
        judged(lambda total: first(total >= 10, True), d(6).highest(3, 2) - 1),
    ),
    "under a stat, with naturals and advantage": (
        one_roll(
            "d20", "natural = 1", "natural = 20", "margin <= 0", "", against="@{stat}", asks=EDGE, low_is_good=True
        ),
        {"stat": 21, "edge": 1},
        judged(lambda face: first(face == 1, face == 20, True), d(20).lowest(2)),
    ),
    "percentile, with fifths and doubles": (
        one_roll("d%", "total <= @{stat} / 5", "tens = @{roll.units}", "total <= @{stat}", ""),
        {"stat": 47},
        judged(lambda n: first(n <= 9, n % 11 == 0 or n == 100, n <= 47, True), d(100)),
    ),
    "step dice against a roll": (
        one_roll("@{die} + d6", "margin >= 5", "margin >= 0", "", against="2d6"),
        {"die": 10},
        judged(lambda margin: first(margin >= 5, margin >= 0, True), d(10) + d(6) - 2 @ d(6)),
    ),
    "a pool that keeps the highest": (
        one_roll("(@{stat})d6kh1", "tops >= 2", "total = 6", "total >= 4", "", variants=NO_DICE),
        {"stat": 3},
        judged(lambda *faces: first(faces.count(6) >= 2, 6 in faces, max(faces) >= 4, True), d(6), d(6), d(6)),
    ),
    "no dice in the pool": (
        one_roll("(@{stat})d6kh1", "total >= 4", "", variants=NO_DICE),
        {"stat": 0},
        judged(lambda low: first(low >= 4, True), d(6).lowest(2)),
    ),
    "successes against a named number, with an empty pool": (
        one_roll("3d6>=@{stat} + (@{stat} - 5)d6>=6", "ones > @{roll.dice} / 2", "total >= 2", ""),
        {"stat": 5},
        judged(lambda *faces: first(faces.count(1) >= 2, sum(f >= 5 for f in faces) >= 2, True), d(6), d(6), d(6)),
    ),
    "one roll against two dice": (
        one_roll(
            "min(10, d6 + @{stat})",
            "beaten = 2 and opposing_matching = 2",
            "beaten = 2",
            "beaten = 1",
            "",
            against="2d10",
        ),
        {"stat": 5},
        judged(
            lambda n, a, b: first(n > a == b, n > max(a, b), n > min(a, b), True), (d(6) + 5).clip(0, 10), d(10), d(10)
        ),
    ),
    "doubles, and which die is higher": (
        one_roll("d8 + @{die}", "matching = 2", "first > @{roll.second}", "lowest = 1 and highest < 5", ""),
        {"die": 6},
        judged(lambda a, b: first(a == b, a > b, min(a, b) == 1 and max(a, b) < 5, True), d(8), d(6)),
    ),
    "dice under a stat, and exactly on it": (
        one_roll("3d6cs<@{stat}", "watched >= 1", "total >= 2", "", watched="@{stat}"),
        {"stat": 4},
        judged(lambda *faces: first(4 in faces, sum(face < 4 for face in faces) >= 2, True), d(6), d(6), d(6)),
    ),
    "Fudge dice on both sides": (
        one_roll("4dF + @{stat}", "margin >= 3", "margin >= 1", "margin = 0", "", against="4dF + 1"),
        {"stat": 2},
        judged(lambda by: first(by >= 3, by >= 1, by == 0, True), (4 @ d(3) + 2) - (4 @ d(3) + 1)),
    ),
    "doubles among the kept dice": (
        one_roll("3d6dl1", "matching = 2", "first = 1", ""),
        {},
        judged(lambda *faces: first(len(set(sorted(faces)[1:])) == 1, faces[0] == 1, True), d(6), d(6), d(6)),
    ),
}


@pytest.mark.parametrize(("definition", "values", "expected"), FAMILIES.values(), ids=FAMILIES)
def test_odds_are_icepools(definition, values, expected):
    assert chances(definition, **values) == {
        at: Fraction(ways, expected.denominator()) for at, ways in expected.items()
    }


def played(definition, values, faces=(), chance=Fraction(1)):
    sheet = {key: value for key, value in values.items() if key != "edge"}
    answers = {"edge": str(values.get("edge", 0))}
    try:
        result = checks.perform(table_of(definition, **sheet), "try", "ana", answers, Scripted(*faces))
    except Unthrown as more:
        [sides] = more.args
        return sum((played(definition, values, (*faces, face + 1), chance / sides) for face in range(sides)), Counter())
    verdict = result.notes[-1].roll.verdict
    return Counter({int(verdict.params["label"][1:]) if verdict else -1: chance})


@pytest.mark.parametrize(("definition", "values", "expected"), FAMILIES.values(), ids=FAMILIES)
def test_every_throw_is_judged_as_the_odds_say(definition, values, expected):
    assert played(definition, values) == chances(definition, **values)


@pytest.mark.parametrize(
    ("outcomes", "advice"),
    [
        (("total >= 10", "total >= 7", "total >= 2"), []),
        (("total >= 10", "total >= 7 and total <= 10", ""), ["design.overlap"]),
        (("total >= 7", "total >= 10", ""), ["design.overlap", "design.shadowed"]),
    ],
)
def test_a_ladder_from_the_top_down_is_no_overlap(outcomes, advice):
    definition = one_roll("2d6", *outcomes)

    assert [one.code for one in samples.survey(definition, definition.checks[0]).advice] == advice


def test_exploding_dice_are_followed_far_enough():
    definition = one_roll("max(@{die}!, d6!) - 1", "ones = 2", "total >= 8", "total >= 4", "")
    expected = judged(
        lambda a, b: first(a == b == 1, max(a, b) >= 9, max(a, b) >= 5, True), d(4).explode(), d(6).explode()
    )

    assert chances(definition, die=4) == {at: Fraction(ways, expected.denominator()) for at, ways in expected.items()}


def test_exploding_successes_are_counted():
    expected = 4 @ d(10).explode().map(lambda total: total // 10 + (total % 10 >= 8))

    assert chances(one_roll("4d10!>=10>=8", "total >= 3", ""))[0] == expected.probability(">=", 3)


def test_odds_that_would_take_too_long_are_declined():
    with pytest.raises(NoOdds):
        chances(one_roll("20d20", "matching >= 3"))
