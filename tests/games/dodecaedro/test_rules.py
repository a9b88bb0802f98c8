"""Group checks and fights. Single and opposed checks are in the rule cases."""

import pytest

from rules.dodecaedro import checks, fight, meters, weapons
from rules.dodecaedro.state import Adventurer, Group, Table
from rules.frozen import replace
from tests.builders import Faces, public, refused, rolls

PARTY = Table((Adventurer("ana", "Ana", skills={"Percepción": 6}), Adventurer("ben", "Ben")))


def begun(count=20, ranks=4, **changes):
    group = Group("", "Guards", fight.in_ranks(count, ranks), {"Parry": 4}, **changes)
    return meters.add_tracks(PARTY, ["Wounds"]).then(fight.begin, "fight", [group]).state


def ended(table, turns=1):
    for _ in range(turns):
        table = fight.end_turn(table).then(fight.settle).state
    return table


def test_a_group_check_shows_every_result_and_counts_the_successes():
    attempts = [checks.attempt(PARTY, who, "percepcion") for who in ("ana", "ben")]

    result = checks.group_check(PARTY, attempts, 15, Faces(9, 11))

    assert [(roll.total, roll.succeeded) for roll in rolls(result)] == [(15, True), (11, False)]
    assert result.notes[-1].text.params == {"difficulty": 15, "count": 1, "of": 2}


def test_someone_set_aside_neither_rolls_nor_has_a_turn():
    table = begun().with_character(replace(PARTY.character("ana"), away=True))

    assert fight.settle(table).state.battle.order == ("ben", "A")
    with refused("aside"):
        checks.attempt(table, "ana", "")


@pytest.mark.parametrize(
    ("count", "ranks", "sizes"), [(20, 4, [5] * 4), (50, 5, [10] * 5), (7, 3, [3, 2, 2]), (1, 1, [1])]
)
def test_ranks_are_as_even_as_can_be_with_the_fuller_in_front(count, ranks, sizes):
    assert [rank.size for rank in fight.in_ranks(count, ranks)] == sizes


@pytest.mark.parametrize(("count", "ranks"), [(0, 1), (fight.MAX_ENEMIES + 1, 1), (3, 4)])
def test_ranks_that_cannot_be_are_refused(count, ranks):
    with refused("range"):
        fight.in_ranks(count, ranks)


def test_a_group_has_one_turn_and_a_round_follows_the_last():
    assert [(fight.actor(t), t.battle.round) for t in (ended(begun(), n) for n in range(4))] == [
        *[("ana", 1), ("ben", 1), ("A", 1), ("ana", 2)]
    ]


def test_reordering_gives_nobody_a_second_turn():
    table = fight.move(ended(begun()), "ana", 3).state

    assert (fight.actor(table), fight.actor(ended(table, 2)), ended(table, 2).battle.round) == ("ben", "ben", 2)


def test_a_group_loses_its_turn_only_when_all_are_out():
    one, both = (fight.set_out(begun(2, 1), chosen, out=True).state for chosen in (["A1"], ["A1", "A2"]))

    assert (fight.actor(ended(one, 2)), fight.actor(ended(both, 2))) == ("A", "ana")


def test_a_meter_changes_for_everyone_chosen_and_never_goes_below_zero():
    table = meters.change(begun(), ["A3", "A4", "ana", "ana"], "Wounds", 2).state
    table = meters.change(table, ["A4", "ben"], "Wounds", -5).state

    assert [meters.stored(table, who)[0] for who in ("A3", "A4", "ana", "ben")] == [{"Wounds": 2}, {}] * 2


def test_a_secret_groups_rolls_and_meters_are_the_gms():
    table = begun(secret=True)
    attempts = (checks.attempt(table, "ana", ""), checks.attempt(table, "A", "Parry"))

    result, _wins = checks.opposed(table, *attempts, Faces(9, 5))
    counted = meters.change(table, ["A1"], "Wounds", 1)

    assert [note.text.code for note in public(result)] == ["check.rolled", "opposed.reached"]
    assert (public(counted), fight.in_view(counted.state)) == ([], fight.in_view(table))


@pytest.mark.parametrize(("count", "who", "target"), [(3, "ana", "ana"), (3, "A", "A"), (1, "A", "A1")])
def test_nobody_is_their_own_opponent(count, who, target):
    table = begun(count, 1)

    with refused("oneself"):
        weapons.attack(table, checks.attempt(table, who, ""), target, "", Faces())


def test_an_attack_needs_a_fight():
    with refused("no_fight"):
        weapons.attack(PARTY, checks.attempt(PARTY, "ana", ""), "ben", "", Faces())
