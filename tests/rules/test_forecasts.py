"""Journeys and fights played to their end, where the answer is known."""

from statistics import mean

import pytest

from campaign.forecasts.worker import SeededDice
from rules.fights import Ending
from rules.forecasts import MAX_ROUNDS
from rules.ryuutama import fight, journey_forecast
from rules.ryuutama.day_state import Step
from rules.ryuutama.fight_forecast import Clash
from rules.ryuutama.fight_state import Zone
from rules.ryuutama.journey_forecast import Trip, setting_out
from rules.ryuutama.journey_state import Journey, Leg
from rules.ryuutama.starters.monsters import MONSTERS
from rules.ryuutama.tables import Terrain, Weather
from rules.ryuutama.traveller import Song
from tests.builders import (
    Always,
    fighter,
    foe,
    in_fight,
    journey,
    monster,
    of_class,
    on_day,
    party,
    refused,
    traveller,
)

STOCKED = ["pack_animal", "barrel", ("ration", 10), ("water", 10)]


def known_road(km):
    return Journey("road", "Here", "There", (Leg(Terrain.GRASSLAND, km, known=True),))


def trip(road, *travellers, **options):
    return Trip(setting_out(party(*travellers), road), **options)


def runs(question, count=12):
    return [question.play(SeededDice(seed)) for seed in range(count)]


def test_a_known_road_takes_its_length_and_a_ration_a_day():
    treks = runs(trip(known_road(120), traveller(goods=STOCKED, hp=999, max_hp=999)))

    assert {(t.arrived, t.hungry, t.thirsty, t.collapsed, t.food, t.water) for t in treks} == {(4, 0, 0, 0, 4, 4)}


@pytest.mark.parametrize(("goods", "hungry", "thirsty"), [([], 1, 1), ([("ration", 5), "barrel", ("water", 2)], 3, 2)])
def test_supplies_run_out_on_the_day_that_they_must_and_the_need_is_the_same(goods, hungry, thirsty):
    treks = runs(trip(known_road(120), traveller(goods=goods, hp=999, max_hp=999), traveller("ben")))

    assert {(t.arrived, t.hungry, t.thirsty, t.food, t.water) for t in treks} == {(4, hungry, thirsty, 8, 8)}


def test_the_chance_of_finding_the_way_is_that_of_the_dice():
    """Two d6 meet 8 in 15 throws of 36. A hardy walker who boosts only STR or DEX keeps those dice."""
    treks = runs(trip(journey(("woods", 30)), traveller(goods=STOCKED, hp=999, max_hp=999)), 600)

    assert mean(trek.arrived == 1 for trek in treks) == pytest.approx(15 / 36, abs=0.06)


def test_hunger_slows_the_party_but_does_not_add_to_what_it_should_take():
    """With fours, 8 finds the way through woods, until a day's hunger and thirst halve the pace."""
    trek = trip(journey(("woods", 90)), traveller(hp=999, max_hp=999)).play(Always(4))

    assert (trek.arrived, trek.food) == (5, 3)


def test_weather_counts():
    days = [trip(journey(("woods", 60)), traveller(goods=STOCKED), weathers=(w,)).play(Always(4)) for w in Weather]

    assert [trek.arrived for trek in days[:3]] == [2, 2, 4]


def test_a_failed_march_on_the_last_hit_point_is_a_collapse():
    assert trip(known_road(60), traveller(goods=STOCKED, hp=1)).play(Always(2)).collapsed == 1


def test_refills_bound_the_water_to_carry():
    walker = traveller(goods=["pack_animal", ("ration", 10), ("waterskin", 2), ("water", 2)])

    trek = trip(known_road(180), walker, refill_days=2).play(Always(4))

    assert (trek.thirsty, trek.water, trek.food) == (0, 2, 6)


def test_foraging_feeds_the_party_at_half_the_pace():
    trek = trip(known_road(60), traveller(goods=["pack_animal", "barrel", ("water", 9)]), forages=True).play(Always(4))

    assert (trek.hungry, trek.arrived, trek.food) == (0, 3, 2)


def test_a_hunter_feeds_the_party_at_full_pace_and_the_rations_to_take_do_not_count_on_it():
    """With fours, a hunt on grassland brings two rations."""
    hunter = of_class("hunter", goods=["pack_animal", "barrel", ("water", 9)])

    trek = trip(known_road(90), hunter, traveller("ben")).play(Always(4))

    assert (trek.hungry, trek.arrived, trek.food) == (0, 3, 6)


def test_a_hunter_with_food_to_spare_stays_in_camp():
    assert runs(trip(known_road(90), of_class("hunter", goods=STOCKED))) == runs(
        trip(known_road(90), traveller(goods=STOCKED))
    )


@pytest.mark.parametrize(("place", "collapsed"), [(Terrain.WOODS, 0), (Terrain.DESERT, 1)])
def test_a_song_for_the_day_lifts_the_march(place, collapsed):
    """With fours, a hungry traveller marches one short of the woods' 8."""
    minstrel = of_class("minstrel", goods=STOCKED, songs=(Song("", place),))
    weak = traveller("ben", hp=1, hungry_days=1)

    assert trip(journey(("woods", 10)), minstrel, weak).play(Always(4)).collapsed == collapsed


@pytest.mark.parametrize(("hp", "water", "used"), [(3, 10, 5), (12, 10, 4), (3, 4, 4)])
def test_a_healer_gathers_a_herb_and_heals_the_badly_hurt_with_water_to_spare(hp, water, used):
    healer = of_class("healer", goods=["pack_animal", "barrel", ("ration", 10), ("water", water)])

    trek = trip(known_road(60), healer, traveller("ben", hp=hp)).play(Always(4))

    assert (trek.water, trek.thirsty) == (used, 0)


def test_a_day_under_way_is_the_first_and_no_hold_or_fight_stops_it():
    table = on_day("march", traveller(goods=STOCKED), road=journey(("woods", 30)), holds=(Step.FORAGE,), held=True)

    assert Trip(setting_out(fight.begin(table, "fight", [monster()]).state)).play(Always(4)).arrived == 1


def test_a_party_that_is_lost_for_ever_is_given_up_on(monkeypatch):
    monkeypatch.setattr(journey_forecast, "MAX_DAYS", 30)

    trek = trip(journey(*[("alpine", 2_000)] * 20), traveller()).play(Always(1))

    assert (trek.arrived, trek.supplied_to_the_end, trek.food) == (0, False, 30)


def test_a_large_party_is_given_up_on_sooner():
    assert [trip(known_road(30), *(traveller(str(n)) for n in range(size))).horizon for size in (4, 40)] == [365, 60]


def test_there_must_be_a_party_and_a_road():
    with refused("no_party"):
        setting_out(party(traveller(dead=True)), known_road(30))
    with refused("no_journey"):
        setting_out(party())


def test_a_hopeless_fight_is_always_lost():
    bouts = runs(Clash(fight.begin(party(), "fight", [monster(max_hp=9_999, hit_bonus=99, damage_bonus=99)]).state))

    assert {(bout.ending, bout.fell, bout.died) for bout in bouts} == {(Ending.DEFEAT, ("ana",), ("ana",))}


def test_those_that_lie_in_wait_must_be_beaten_too():
    """With threes, every blow of the traveller's hits for 1."""
    weak = {"max_hp": 2, "initiative": 2, "damage_bonus": -9}
    table = in_fight([traveller()], fighter(), foe(**weak), lurking=(monster(**weak),), letters_used=1)

    bout = Clash(table).play(Always(3))

    assert (bout.ending, bout.rounds, bout.fell) == (Ending.VICTORY, 4, ())


def test_a_fight_in_which_nobody_can_be_hurt_is_left_undecided():
    table = in_fight([traveller(goods=["blade"])], fighter(), foe(defence=99, damage_bonus=-99))

    bout = Clash(table).play(Always(3))

    assert (bout.ending, bout.rounds) == (None, MAX_ROUNDS + 1)


def test_fighters_in_separate_zones_go_and_meet_and_a_declared_action_is_let_go():
    table = in_fight([traveller(goods=["blade"])], fighter(zone=Zone.FRONT, ground=1), foe(), grounds=("Bridge",))

    assert None not in {bout.ending for bout in runs(Clash(table.with_fight(declared="I sing")))}


@pytest.mark.parametrize("name", MONSTERS)
def test_the_tactic_is_legal_against_every_starter_monster(name):
    table = party(traveller(goods=["blade"]), traveller("ben", goods=["bow"]))
    begun = fight.begin(table, "fight", [MONSTERS[name]] * 3).state.with_fight(front_limit=1)

    assert all(bout.rounds >= 1 for bout in runs(Clash(begun), 4))
