"""Suppers given back, days that count for XP, stacks that only partly fit, and what a party can carry."""

import pytest

from rules import roster
from rules.frozen import replace
from rules.ryuutama import (
    adventures,
    day,
    day_changes,
    inventory,
    outfitting,
    outlook,
    packing,
    provisions,
    route,
    services,
    shop,
)
from rules.ryuutama.day_changes import Circumstance
from rules.ryuutama.day_state import DayKind
from rules.ryuutama.figures import overload
from rules.ryuutama.goods import GOODS, ItemKind
from rules.ryuutama.services import Grade, Service
from rules.ryuutama.story import Tale
from tests.builders import Always, Faces, codes, count_of, item, item_of, journey, on_day, party, refused, traveller

STORES = ["pack_animal", "barrel", "chest", ("water", 10), ("ration", 10)]


def stocks(table):
    return [provisions.stock(table, supply) for supply in provisions.SUPPLIES]


def supped(*travellers, **today):
    """At the inn, after a supper from the stores."""
    return day.finish_day(
        on_day("forage", *travellers, road=journey(("woods", 20), beds=True), **today), Always(4)
    ).state


def provided(table, value=True):
    return day_changes.amend(table, {Circumstance.MEALS_PROVIDED: value}).state


def test_a_meal_after_supper_gives_back_its_guests_rations_once():
    table = supped(traveller(gold=99, goods=STORES), traveller("ben"))
    assert stocks(table) == [8, 8]

    table = services.serve(table, "ana", ["ben"], Service.MEAL, Grade.PLAIN).state

    assert stocks(table) == [9, 9]
    assert stocks(services.serve(table, "ana", ["ana"], Service.INN, Grade.PLAIN).state) == [9, 9]
    assert stocks(provided(table)) == [10, 10]


def test_providing_meals_after_supper_restores_the_sheet_and_taking_that_back_serves_it_again():
    ana = traveller(goods=[*STORES, "pet", ("animal_feed", 2), ("delicious_ration", 2)])
    table = supped(ana)
    assert (stocks(table), provisions.fodder(table), table.traveller("ana").rest_modifier) == ([11, 8], 1, 1)

    assert provided(table).traveller("ana") == ana
    assert provided(provided(table), False).travellers == table.travellers


def test_providing_meals_after_a_supper_of_nothing_ends_the_hunger():
    sheet = provided(supped(traveller(hungry_days=2))).traveller("ana")

    assert (sheet.hungry_days, sheet.thirsty_days) == (0, 0)


def test_water_that_has_no_room_any_more_is_said_to_be_left_behind():
    table = provisions.fill_water(supped(traveller(goods=STORES))).state

    result = day_changes.amend(table, {Circumstance.MEALS_PROVIDED: True})

    assert (stocks(result.state), "provisions.left_behind" in codes(result)) == ([10, 15], True)


def closed(table):
    return adventures.close(
        table, Tale(f"tale{len(table.tales)}", "A tale"), adventures.xp_awards(table), ["ana"]
    ).state


@pytest.mark.parametrize(
    ("step", "done", "first", "second"),
    [
        pytest.param("march", (), 90, 500, id="before the march the day is the next adventure's"),
        pytest.param("march", ("ana",), 590, 0, id="one march is enough"),
        pytest.param("forage", (), 590, 0, id="before supper"),
    ],
)
def test_a_day_counts_once_it_is_marched_and_for_one_adventure(step, done, first, second):
    table = on_day(step, traveller(), traveller("ben"), terrain="alpine", weather="rain", done=done)
    assert table.topography == 15

    table = closed(day.finish_day(closed(table.with_tally(monster="wolf", monster_level=9)), Always(6)).state)

    assert [tale.xp for tale in table.tales_told] == [first, second]
    assert sum(tale.tally.km for tale in table.tales_told) == table.road.position > 0


def test_a_day_counts_although_the_gm_moved_the_party_to_its_destination():
    table = route.set_km_left(on_day("forage", terrain="alpine", weather="rain"), 0).then(day.call_supper).state

    assert adventures.total(adventures.xp_awards(table)) == 500


def test_a_day_in_town_is_no_day_of_the_road_but_its_supper_is_provided_for():
    table = on_day("forage", kind=DayKind.TOWN, road=journey(("woods", 210)))

    seen = outlook.of(table, ItemKind.RATION)

    assert (route.days_to_go(table), seen.days_to_go, seen.missing) == (7, 7, 8)


def test_as_many_of_a_stack_go_into_a_chest_as_fit():
    ana = packing.place(traveller(goods=["chest", ("ration", 5)]), item("ration", quantity=12), None)
    chest, loose = item_of(ana, "chest"), ana.items[-1]
    assert inventory.destinations(ana, loose) == ((chest, 10),)

    ana = inventory.move(party(ana), "ana", loose.id, chest.id).state.traveller("ana")

    assert [provisions.amount(ana, inside, ItemKind.RATION) for inside in (chest.id, None)] == [15, 2]
    assert inventory.destinations(ana, ana.item(loose.id)) == ()


def test_waterskins_that_are_split_keep_their_water():
    ana = traveller(goods=[("waterskin", 5), ("water", 3), "belt_pouch"])

    ana = inventory.move(party(ana), "ana", item_of(ana, "waterskin").id, item_of(ana, "belt_pouch").id).state.party[0]

    assert [(i.quantity, packing.filled(ana, i)) for i in ana.items if i.kind == "waterskin"] == [(3, 1), (2, 2)]


def test_giving_more_water_than_a_friend_has_room_for_says_the_room():
    table = party(traveller(goods=STORES), traveller("ben", goods=[("waterskin", 2)]))

    with refused("no_room"):
        inventory.give(table, "ana", item_of(table.party[0], "water").id, "ben", 3)


def bound_for_the_desert(mule):
    ana = traveller(gold=99_999, goods=[mule, mule])
    return replace(party(ana, traveller("ben"), traveller("cai")), journey=journey(("desert", 150)))


def test_spare_days_in_the_desert_feed_the_animals_too_and_everyone_shares_the_load():
    table = bound_for_the_desert("large_pack_animal")

    basket = outfitting.for_the_road(table, "ana", GOODS, 6)
    table = shop.buy(table, "ana", [item(kind, quantity=count) for kind, count in basket.items()], Faces()).state

    assert (stocks(table), count_of(table.party[0], "large_pack_animal")) == ([5 * 21, 5 * 21], 2)
    assert [overload(sheet) for sheet in table.party] == [0, 0, 0]


def test_no_animals_are_bought_to_carry_their_own_food():
    with refused("cannot_carry"):
        outfitting.for_the_road(bound_for_the_desert("pack_animal"), "ana", GOODS, 6)


@pytest.mark.parametrize(
    ("names", "apart"),
    [
        pytest.param(["Bram", "bram", "Bram (2)"], ["Bram", "bram (3)", "Bram (2)"], id="the first free number"),
        pytest.param(["Peña", "Pena"], ["Peña", "Pena"], id="accents tell them apart already"),
        pytest.param(["B" * 40] * 2, ["B" * 40, "B" * 36 + " (2)"], id="the name stays within its limit"),
    ],
)
def test_namesakes_are_numbered(names, apart):
    table = party(*(replace(traveller(str(index)), name=name) for index, name in enumerate(names)))

    assert [sheet.name for sheet in roster.tell_apart(table).state.travellers] == apart
