"""Effects outside a fight: on the day's checks, over days that pass, and on herbs."""

from fractions import Fraction
from itertools import product

import pytest

from campaign.catalogues.ryuutama.effects import parse
from rules.odds import first_roll
from rules.ryuutama import checks, contests, day, fight, interlude, plans, play, remedies, saves
from rules.ryuutama.checks import BareDice, Check
from rules.ryuutama.contests import Winner
from rules.ryuutama.day_state import Step
from rules.ryuutama.effects import Save
from rules.ryuutama.tables import Role, Stat
from tests.builders import (
    Always,
    Faces,
    codes,
    fighter,
    foe,
    item,
    monster,
    on_day,
    party,
    refused,
    rolls,
    traveller,
)
from tests.rules.test_effects import begun, given

WITS = Check("wits", (Stat.INT, Stat.INT))


@pytest.mark.parametrize("typed", ["sleep (2 days)", "lose turns (2 days)"])
@pytest.mark.parametrize(
    ("step", "rollers"),
    [("health", "ana ben"), ("march", "ben"), ("direction", "ben"), ("forage", "ben"), ("camp", "ben")],
)
def test_a_sleeper_rolls_only_health_and_is_stood_in_for(typed, step, rollers):
    table = given(on_day(step, traveller(roles=(Role.GUIDE,)), traveller("ben")), typed, "ana").state

    assert [one.id for one in day.may_roll(table)] == rollers.split()
    assert ("ana" in [one.id for one in plans.waited_for(table, ())]) == (step == "health")


def test_a_sleeper_neither_checks_nor_helps():
    table = given(party(traveller(), traveller("ben")), "sleep (6 hours)", "ana").state

    assert checks.helpers(table, table.traveller("ben")) == []
    with refused("not_standing"):
        checks.roll_check(table, "ana", WITS, Faces())


def test_a_party_that_sleeps_through_the_morning_goes_nowhere_and_wakes_at_noon():
    table = given(on_day("march"), "sleep (6 hours)", "ana").state

    assert (table.today.step, table.traveller("ana").effects) == (Step.FORAGE, ())
    assert day.call_supper(table).state.road.position == 0


def test_sleepers_can_be_ambushed_and_recognise_nothing():
    asleep = given(party(), "sleep (6 hours)", "ana").state
    table = fight.begin(asleep, "f", [monster()]).then(play.settle, Faces(3, 4)).state

    assert (table.battle.combatant("ana").initiative, fight.may_study(table)) == (7, ())


def test_the_rest_of_the_day_follows_up_a_fumble_before_the_next_roll():
    table = given(on_day("march", meals_provided=True), "on a fumble: journey checks -2 (until dawn)", "ana").state

    _march, direction, camp = rolls(day.finish_day(table, Faces(1, 1, 4, 4, 5, 5)))

    assert (direction.total, camp.total) == (4 + 4 - 2, 5 + 5 - 2 - 1)  # there is no shelter


@pytest.mark.parametrize(("names", "days"), [(["ana", "ben"], 5), (["ana"], 1)])
def test_days_pass_though_someone_dies_in_them_and_stop_when_nobody_is_left(names, days):
    table = on_day("night", *map(traveller, names))
    table = given(table, "each dawn: piercing damage 40 (9 days)", "ana").state

    result = interlude.pass_days(table, "day", 5, Always(4), meals_provided=True)

    assert result.state.traveller("ana").dead
    assert (codes(result).count("status.died"), result.state.today.number) == (1, 1 + days)


@pytest.mark.parametrize("typed", ["STR +1 (always)", "on a hit: to hit -1 (2 hours)"])
def test_a_herb_works_when_it_is_taken_and_not_while_it_is_carried(typed):
    table = party(traveller(goods=[item("herb", effects=parse(typed))]))

    taken = remedies.use(table, "ana", 1, "ana", Faces()).state.traveller("ana")

    assert table.traveller("ana").standing_effects == ()
    assert [one.effect for one in taken.effects] == list(parse(typed))


def test_a_fumble_that_is_a_critical_wins_an_opposed_check_and_counts_in_its_odds():
    table = given(party(), "fumbles are criticals (1 hour)", "ana").state

    def opposed(dice):
        return contests.opposed(table, "ana", WITS, BareDice((4, 4)), dice)

    faces = product(range(1, 7), range(1, 7), range(1, 5), range(1, 5))
    wins = sum(opposed(Faces(*thrown))[1] is Winner.ACTOR for thrown in faces)
    assert opposed(Faces(1, 1, 3, 3))[1] is Winner.ACTOR
    assert first_roll(opposed).success == Fraction(wins, 36 * 16)


def test_a_monsters_fumble_that_is_a_critical_saves_it():
    table = given(begun(fighter(), foe()).state, "fumbles are criticals (this fight)", "A").state
    save = Save((Stat.STR, Stat.SPI), 8)

    assert saves.roll(table, "A", save, Faces(1, 1), secret=False)[1]
