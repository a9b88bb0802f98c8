import pytest

from rules.dice import Outcome
from rules.fights import Ending
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import day, day_changes, day_start, fight, health, meals, outlook, provisions, route, sheet, turns
from rules.ryuutama.day_changes import Circumstance
from rules.ryuutama.day_state import DayKind, Step
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.journey_state import Leg
from rules.ryuutama.play import settle
from rules.ryuutama.sheet import Figure
from rules.ryuutama.tables import Condition, HouseRules, Role, Stat, Terrain, Weather
from rules.words import Refused
from tests.builders import Always, Faces, codes, item_of, journey, monster, on_day, party, rolls, traveller

FOOD, WATER = provisions.SUPPLIES
STORES = ["pack_animal", "barrel", "chest", "tent", ("ration", 10), ("water", 10)]


def setting_out(*travellers, road=None, kind=DayKind.TRAVEL, **options):
    table = replace(party(*travellers or [traveller(goods=STORES)]), journey=road or journey(("woods", 100)))
    return day_start.begin(table, "day", kind, Weather.CLEAR, **options).then(settle)


def checks_made(result):
    return [note.text.params["check"].code for note in result.notes if note.roll]


def stocks(table):
    return provisions.stock(table, FOOD), provisions.stock(table, WATER)


def test_a_whole_day_runs_in_order_and_applies_everything():
    result = setting_out(traveller(goods=STORES), traveller("ben")).then(day.finish_day, Always(4))

    assert checks_made(result) == [*["step.health"] * 2, *["step.march"] * 2, "step.direction", "step.camp"]
    assert (result.state.today.step, result.state.road.position, stocks(result.state)) == (Step.NIGHT, 30, (8, 8))


def test_players_roll_in_any_order_but_only_once_a_step():
    table = setting_out(traveller(), traveller("ben")).then(day.roll, "ben", Always(3)).then(settle).state

    with pytest.raises(Refused, match="rolled_already"):
        day.roll(table, "ben", Always(3))
    assert day.roll(table, "ana", Always(3)).then(settle).state.today.step is Step.MARCH


def test_the_march_waits_for_the_boost_and_uses_it():
    rolled = setting_out().then(day.roll, "ana", Faces(5, 5)).then(settle)
    chosen = rolled.then(health.choose, "ana", "dex").then(settle).then(day.roll, "ana", Always(2))

    assert rolled.state.today.step is Step.HEALTH
    assert [die.sides for die in rolls(chosen)[-1].dice] == [6, 8]


def test_a_fumbled_dawn_offers_four_conditions_at_severity_4():
    rolled = setting_out().then(day.roll, "ana", Faces(1, 1))

    assert rolled.then(health.choose, "ana", "dazed").state.traveller("ana").conditions == {Condition.DAZED: 4}
    with pytest.raises(Refused, match="no_choice"):
        rolled.then(health.choose, "ana", "sick")


def test_the_gm_rolls_only_for_whoever_is_left():
    table = setting_out(traveller(), traveller("ben")).then(day.roll, "ana", Always(3)).state

    result = day.finish_step(table, Faces(6, 5)).then(settle)

    assert [(t.health, t.boost) for t in result.state.travellers] == [(6, None), (11, Stat.STR)]
    assert result.state.today.step is Step.MARCH


def test_the_gm_can_skip_health_march_and_direction():
    result = setting_out()
    for _ in range(3):
        result = result.then(day.skip_step).then(settle)

    assert (checks_made(result), result.state.today.step, route.km_today(result.state)) == ([], Step.FORAGE, 30)


def test_a_skipped_health_check_does_not_save_last_nights_rest_for_another_day():
    skipped = setting_out(traveller(rest_modifier=-1)).then(day.skip_step)

    assert skipped.state.traveller("ana").rest_modifier == 0


def test_a_day_in_town_has_health_and_meals_and_rests_as_a_good_camp():
    night = setting_out(traveller(goods=STORES, hp=3, mp=1), kind=DayKind.TOWN).then(day.finish_day, Always(3))
    woken = night.then(day_start.begin, "next", DayKind.TOWN, Weather.CLEAR).state.traveller("ana")

    assert (checks_made(night), night.state.road.position, stocks(night.state)) == (["step.health"], 0, (9, 9))
    assert (woken.hp, woken.mp) == (6, 12)


def test_provided_meals_use_no_rations_and_clear_hunger():
    starving = traveller(goods=STORES, hungry_days=2, thirsty_days=1)

    table = setting_out(starving, kind=DayKind.TOWN, meals_provided=True).then(day.finish_day, Always(3)).state

    assert (stocks(table), table.traveller("ana").hungry_days, table.traveller("ana").thirsty_days) == ((10, 10), 0, 0)


def test_a_day_in_camp_has_no_march_or_direction():
    result = setting_out(kind=DayKind.HALT).then(day.finish_day, Always(4))

    assert (checks_made(result), result.state.road.position) == (["step.health", "step.camp"], 0)


def test_a_known_road_needs_no_direction_check():
    road = replace(journey(), legs=(Leg(Terrain.WOODS, 100, known=True),))

    result = setting_out(road=road).then(day.finish_day, Always(2))

    assert ("step.direction" in checks_made(result), result.state.road.position) == (False, 30)


def test_the_terrain_at_dawn_sets_the_whole_day():
    night = setting_out(road=journey(("grassland", 10), ("alpine", 100))).then(day.finish_day, Always(4))
    second = night.then(day_start.begin, "next", DayKind.TRAVEL, Weather.SNOW).state

    assert (night.state.road.position, second.topography, route.km_today(second)) == (30, 17, 7)


def test_the_days_distance_is_a_house_rule():
    assert route.km_today(replace(on_day("forage", terrain="desert"), house=HouseRules(day_km=40))) == 13


def test_arriving_ends_the_road_and_beds_spare_the_camp_check():
    result = setting_out(road=journey(("woods", 20), beds=True)).then(day.finish_day, Always(4))

    assert (result.state.road.position, "step.camp" in checks_made(result)) == (20, False)
    with pytest.raises(Refused, match="no_journey"):
        result.then(day_start.begin, "next", DayKind.TRAVEL, Weather.CLEAR)


def test_anyone_stands_in_for_a_fainted_guide():
    guide, other = traveller(roles=(Role.GUIDE,)), traveller("ben")

    assert day.may_roll(on_day("direction", guide, other)) == (guide,)
    assert day.may_roll(on_day("direction", replace(guide, hp=0), other)) == (other,)


def test_a_party_that_is_all_unconscious_stalls_nothing():
    night = setting_out(traveller(goods=STORES, hp=0)).then(day.finish_day, Always(3))

    assert (checks_made(night), night.state.road.position) == (["step.health"], 0)
    assert night.then(day_start.begin, "next", DayKind.TRAVEL, Weather.CLEAR).state.traveller("ana").standing


def test_waking_after_everyone_fell_does_not_win_back_the_day():
    woken = settle(on_day("direction", traveller(hp=0))).then(sheet.set_figure, "ana", Figure.HP, 5)

    assert route.km_today(woken.state) == 0


def test_an_arrival_by_mistake_takes_its_beds_with_it():
    arrived = route.set_km_left(on_day("march", road=journey(("woods", 90), beds=True)), 0)

    assert (arrived.state.today.indoors, arrived.then(route.set_km_left, 9).state.today.indoors) == (True, False)


def test_a_boost_ends_at_dawn_for_someone_set_aside_too():
    assert setting_out(traveller(), traveller("ben", away=True, boost=Stat.STR)).state.traveller("ben").boost is None


@pytest.mark.parametrize("step", Step)
def test_a_fight_interrupts_any_step_and_the_day_resumes(step):
    table = on_day(
        step, traveller(), traveller("ben"), done=("ana",), camp=Outcome.SUCCESS if step is Step.NIGHT else None
    )
    fighting = fight.begin(table, "fight", [monster()]).then(settle)

    with pytest.raises(Refused, match="fight_first"):
        fighting.then(day.finish_step, Always(3))
    assert fighting.then(turns.end, Ending.PARLEY).then(settle).state.day == table.day


def test_recovery_comes_at_dawn_after_any_fight_in_the_night():
    night = day.roll(on_day("camp", traveller(hp=5, goods=["tent"])), "ana", Faces(4, 4)).then(settle)
    woken = night.then(sheet.set_figure, "ana", Figure.HP, 2).then(
        day_start.begin, "next", DayKind.TRAVEL, Weather.CLEAR
    )

    assert (night.state.traveller("ana").hp, woken.state.traveller("ana").hp) == (5, 4)


def test_who_did_not_sleep_halves_the_mornings_health_and_is_not_cured():
    lifted = replace(traveller(health=9, conditions={Condition.TIRED: 2}), health=10)
    night = health.mark_sleepless(on_day("night", lifted), "ana", True)

    table = night.then(day_start.begin, "next", DayKind.TRAVEL, Weather.CLEAR).then(settle).state

    assert (table.traveller("ana").health, table.traveller("ana").conditions) == (4, {Condition.TIRED: 2})
    assert (table.traveller("ana").sleepless, table.today.step) == (False, Step.MARCH)


def test_the_gm_can_move_the_night_indoors_after_a_bad_camp():
    night = on_day("night", camp=Outcome.FUMBLE)

    assert day_changes.amend(night, {Circumstance.INDOORS: True}).then(settle).state.today.camp is Outcome.SUCCESS


@pytest.mark.parametrize(
    ("step", "terrain", "changes", "bonus"),
    [
        pytest.param("march", "woods", {"goods": ["riding_animal"]}, 1, id="riding on easy ground"),
        pytest.param("march", "swamp", {"goods": ["riding_animal"]}, 0, id="but not on hard"),
        pytest.param("direction", "woods", {"goods": ["compass"]}, 1, id="a compass"),
        pytest.param("march", "woods", {"specialties": (Terrain.WOODS, Weather.CLEAR)}, 4, id="specialties add up"),
        pytest.param("march", "hills", {"specialties": (Terrain.WOODS,)}, 0, id="only where they apply"),
        pytest.param("camp", "woods", {"goods": ["sleeping_bag"]}, 0, id="a bag shelters one"),
        pytest.param("camp", "woods", {}, -1, id="no shelter"),
    ],
)
def test_modifiers_of_the_days_checks(step, terrain, changes, bonus):
    assert rolls(day.roll(on_day(step, traveller(**changes), terrain=terrain), "ana", Always(2)))[0].total == 4 + bonus


def test_a_fumbled_camp_wears_the_tent():
    result = day.roll(on_day("camp", traveller(goods=["tent"])), "ana", Faces(1, 1))

    assert item_of(result.state.traveller("ana"), "tent").durability == 2


def test_foraging_halves_the_distance_once_however_many_go():
    table = on_day("forage", traveller(), traveller("ben"))

    result = day.roll(table, "ana", Faces(2, 2)).then(day.roll, "ben", Faces(5, 5)).then(day.call_supper)

    assert (result.state.road.position, stocks(result.state)) == (15, (2, 0))


def test_foraged_water_with_nowhere_to_go_is_drunk_that_night_and_the_rest_is_left():
    table = on_day("forage", traveller(goods=["ration", "waterskin"]), terrain="grassland")

    result = day.roll(table, "ana", Faces(5, 6), supply=WATER).then(day.call_supper).then(settle)

    assert (result.state.traveller("ana").thirsty_days, stocks(result.state)) == (0, (0, 1))
    assert "provisions.left_behind" in codes(result)


def test_short_rations_wait_for_the_quartermaster():
    table = on_day(
        "meals", traveller(goods=["ration", ("waterskin", 2), ("water", 2)]), traveller("ben", hungry_days=1)
    )

    assert settle(table).state.today.step is Step.MEALS
    with pytest.raises(Refused, match="choose_without"):
        day.eat(table, {})
    fed = day.eat(table, {FOOD: ["ben"]}).state
    assert ([t.hungry_days for t in fed.travellers], stocks(fed)) == ([0, 2], (0, 0))


def test_by_default_animals_go_without_and_then_the_least_hungry():
    table = on_day("meals", traveller(goods=["ration", ("pet", 2)], hungry_days=1), traveller("ben"))

    assert meals.suggested_without(table)[FOOD] == ("ana:3", "ben")


def test_the_quartermaster_can_ration_before_stocks_run_short():
    table = day.call_supper(on_day("forage", traveller(goods=STORES)), rationing=True).then(settle).state

    assert stocks(day.eat(table, {FOOD: ["ana"]}).state) == (10, 9)


def test_someone_set_aside_neither_rolls_nor_eats():
    result = setting_out(traveller(goods=STORES), traveller("ben", away=True)).then(day.finish_day, Always(4))

    assert (len(checks_made(result)), stocks(result.state)) == (4, (9, 9))


@pytest.mark.parametrize(
    ("legs", "days_left", "days_to_go", "missing", "tight"),
    [
        pytest.param([("woods", 60)], 10, 2, 0, False, id="plenty"),
        pytest.param([("woods", 300)], 10, 10, 0, True, id="just enough"),
        pytest.param([("woods", 301)], 10, 11, 1, False, id="a day short"),
        pytest.param([("woods", 60), ("desert", 60)], 6, 8, 4, False, id="the mule eats in the desert"),
    ],
)
def test_outlook(legs, days_left, days_to_go, missing, tight):
    seen = outlook.of(replace(party(traveller(goods=STORES)), journey=journey(*legs)), FOOD)

    assert (seen.days_left, seen.days_to_go, seen.missing, seen.tight) == (days_left, days_to_go, missing, tight)


def test_the_outlook_counts_tonights_meal_only_until_it_is_eaten():
    morning = setting_out(road=journey(("woods", 90)))
    night = morning.then(day.finish_day, Always(4))

    assert [outlook.of(result.state, FOOD).days_to_go for result in (morning, night)] == [3, 2]


def test_editing_a_stock_respects_its_container():
    table = party(traveller(goods=STORES))
    barrel = item_of(table.traveller("ana"), "barrel").id

    assert stocks(provisions.set_amount(table, "ana", barrel, ItemKind.WATER, 15).state) == (10, 15)
    with pytest.raises(Refused, match="no_room"):
        provisions.set_amount(table, "ana", barrel, ItemKind.WATER, 16)


def test_turning_back_retraces_the_road_and_twice_is_where_it_was():
    table = replace(party(), journey=journey(("woods", 30), ("swamp", 50), position=40))

    back = route.turn_back(table)

    assert (back.state.road.destination, back.state.road.km_left) == ("Here", 40)
    assert [(leg.terrain, leg.km) for leg in route.split(back.state.road)[1]] == [("swamp", 10), ("woods", 30)]
    assert back.then(route.turn_back).state == table


@pytest.mark.parametrize(("step", "terrain"), [("health", "desert"), ("direction", "woods")])
def test_rerouting_keeps_what_was_walked_and_changes_today_only_before_the_march(step, terrain):
    table = on_day(step, road=journey(("woods", 100), position=40))

    changed = Result.of(table).then(route.reroute, "Oasis", [Leg(Terrain.DESERT, 25)], beds=False).state

    assert [(leg.terrain, leg.km) for leg in changed.road.legs] == [("woods", 40), ("desert", 25)]
    assert changed.today.terrain == terrain
