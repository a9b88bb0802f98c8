import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Outcome
from rules.ryuutama import checks, contests, day, fight, notation
from rules.ryuutama.checks import PAIRS, BareDice, Effort, free_check, roll_check
from rules.ryuutama.contests import Winner
from rules.ryuutama.notation import StatCheck
from rules.ryuutama.tables import Stat, TravellerClass
from rules.words import Refused
from tests.builders import Always, Faces, codes, item_of, monster, on_day, party, rolls, traveller

STR, DEX, INT, SPI = Stat
UNEVEN = traveller(stats=(4, 6, 8, 10))


def check(table, *faces, effort=checks.NO_EFFORT, stats=(STR, DEX), **options):
    return roll_check(table, "ana", free_check(table.traveller("ana"), stats, **options), Faces(*faces), effort)


@pytest.mark.parametrize("pair", PAIRS)
def test_a_free_check_uses_its_own_stats_dice(pair):
    _, roll = check(party(UNEVEN), 2, 2, stats=pair)

    assert [die.sides for die in roll.dice] == [{STR: 4, DEX: 6, INT: 8, SPI: 10}[stat] for stat in pair]


@pytest.mark.parametrize(
    ("step", "sides"),
    [("health", [4, 10]), ("march", [4, 6]), ("direction", [8, 8]), ("forage", [4, 8]), ("camp", [6, 8])],
)
def test_each_check_of_the_day_uses_its_own_stats_dice(step, sides):
    assert [die.sides for die in rolls(day.roll(on_day(step, UNEVEN), "ana", Always(2)))[0].dice] == sides


def test_initiative_and_monster_knowledge_use_their_own_stats_dice():
    result = fight.begin(party(UNEVEN), "f", [monster()]).then(fight.roll_initiative, "ana", Always(2))

    assert [[d.sides for d in roll.dice] for roll in rolls(result.then(fight.study, "ana", Always(2)))] == [
        [6, 8],
        [8, 8],
    ]


@pytest.mark.parametrize(("face", "outcome"), [(1, Outcome.FAILURE), (6, Outcome.SUCCESS)])
def test_one_die_is_never_a_critical_or_a_fumble(face, outcome):
    assert checks.roll_bare("x", BareDice((6,), target=4), Faces(face)).outcome is outcome


def test_a_fumble_gives_the_whole_party_a_point_and_wears_the_item_used():
    ana = traveller(goods=["compass"])
    table = party(ana, traveller("ben", hp=0), traveller("eva", away=True), traveller("late", dead=True))

    result, _ = check(table, 1, 1, tool=item_of(ana, "compass").id)

    assert [t.fumble_points for t in result.state.travellers] == [1, 1, 0, 0]
    assert item_of(result.state.traveller("ana"), "compass").broken


@pytest.mark.parametrize(
    ("helper_faces", "total", "points"),
    [
        pytest.param((2, 3), 7, 0, id="5 is enough to help"),
        pytest.param((2, 2), 6, 0, id="4 is not"),
        pytest.param((1, 1), 6, 1, id="a helper's fumble gives points too"),
    ],
)
def test_help(helper_faces, total, points):
    result, roll = check(party(traveller(), traveller("ben")), *helper_faces, 3, 3, effort=Effort(helper="ben"))

    assert (roll.total, result.state.traveller("ana").fumble_points) == (total, points)


@pytest.mark.parametrize(
    ("helper", "reason"),
    [("ana", "cannot_help"), ("out", "cannot_help"), ("away", "cannot_help"), ("nobody", "traveller_gone")],
)
def test_only_another_traveller_who_is_there_and_awake_helps(helper, reason):
    with pytest.raises(Refused, match=reason):
        check(party(traveller(), traveller("out", mp=0), traveller("away", away=True)), effort=Effort(helper=helper))


def test_the_health_check_allows_no_concentration():
    with pytest.raises(Refused, match="no_effort"):
        day.roll(on_day("health"), "ana", Faces(), Effort(mind=True))


def test_fainting_from_concentration_comes_after_the_roll():
    result, _ = check(party(traveller(mp=1)), 3, 3, effort=Effort(mind=True))

    assert codes(result) == ["check.rolled", "change.mp", "status.fainted"]


@pytest.mark.parametrize(("negotiating", "total"), [(True, 7), (False, 6)])
def test_a_merchant_is_well_spoken_only_when_negotiating(negotiating, total):
    merchant = traveller(classes=(TravellerClass.MERCHANT,))

    assert check(party(merchant), 3, 3, stats=(INT, SPI), negotiating=negotiating)[1].total == total


@pytest.mark.parametrize(
    ("faces", "winner"), [((3, 4, 4, 3), Winner.TIE), ((4, 4, 4, 3), Winner.ACTOR), ((5, 6, 6, 6), Winner.OPPONENT)]
)
def test_opposed_travellers_can_tie(faces, winner):
    table = party(traveller(), traveller("ben"))
    same = free_check(table.traveller("ana"), (STR, STR))

    assert contests.opposed(table, "ana", same, ("ben", same), Faces(*faces))[1] is winner


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("FUE+DES:8", StatCheck((STR, DEX), 0, 8)),
        ("fue + des +1 : 8", StatCheck((STR, DEX), 1, 8)),
        ("Str+DEX−2", StatCheck((STR, DEX), -2)),
        (" Espíritu+int:12 ", StatCheck((SPI, INT), 0, 12)),
        ("INT+INT+1-3:4", StatCheck((INT, INT), -2, 4)),
        ("d8+d6:7", BareDice((8, 6), 0, 7)),
        ("2D20+1", BareDice((20, 20), 1)),
        ("d12", BareDice((12,))),
        ("INT:8+ESP:6", BareDice((8, 6))),
        ("INT:8+ESP:6+1:9", BareDice((8, 6), 1, 9)),
    ],
)
def test_notation(typed, meaning):
    assert notation.parse(typed) == meaning


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("DES:8", "notation.stat"),
        ("0d6", "notation.count"),
        ("3d6", "notation.count"),
        ("d7", "notation.die"),
        ("d0", "notation.die"),
        ("FUE", "notation.count"),
        ("FUE+DES+INT:8", "notation.count"),
        ("FUE+d6", "notation.count"),
        ("FUE+DES+dos:8", "notation.unreadable"),
        ("FUE-DES", "notation.unreadable"),
        ("FUE+DES+1 2", "notation.unreadable"),
        ("FUE+DES:ocho", "notation.target"),
        ("FUE+DES:", "notation.target"),
        ("FUE+DES:0", "notation.target"),
        ("FUE+DES:-3", "notation.target"),
        ("FUE+DES:8+1", "notation.target"),
        ("FUE+DES+500", "refused.range"),
        ("", "notation.count"),
    ],
)
def test_bad_notation_says_what_is_wrong(typed, code):
    with pytest.raises(Refused) as refusal:
        notation.parse(typed)

    assert (refusal.value.reason.code, refusal.value.about) == (code, "notation")


@given(st.lists(st.sampled_from(["fue", "DES", "+", "-", ":", "d", "6", "20", " ", "²", "٣", "x"])).map("".join))
def test_any_text_is_a_check_or_a_refusal(typed):
    try:
        parsed = notation.parse(typed)
    except Refused:
        return
    assert len(parsed.stats) == 2 if isinstance(parsed, StatCheck) else len(parsed.sides) in (1, 2)
