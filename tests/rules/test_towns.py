"""Goods and their qualities, the shop, a town's services, and things that spoil (R38, R40–R44)."""

import pytest

from rules.frozen import replace
from rules.ryuutama import (
    carrying,
    clock,
    day,
    day_start,
    figures,
    health,
    inventory,
    meals,
    outfitting,
    outlook,
    play,
    provisions,
    services,
    shop,
)
from rules.ryuutama.day_state import DayKind
from rules.ryuutama.goods import GOODS, ItemKind
from rules.ryuutama.services import Grade, Service
from rules.ryuutama.starters.goods import WARES
from rules.ryuutama.tables import Condition, HouseRules, Terrain, Weather
from rules.ryuutama.vitals import set_points
from tests.builders import Faces, count_of, item, item_of, journey, of_class, on_day, party, refused, rolls, traveller

# fmt: off
GOODS_TABLE = {
    "ration": (10, 1), "delicious_ration": (70, 1), "fresh_food": (5, 1), "animal_feed": (5, 1), "water": (0, 1),
    "tent": (120, 3, {"sleepers": 3}), "large_tent": (500, 5, {"sleepers": 10}),
    "sleeping_bag": (50, 1, {"sleepers": 1}), "waterskin": (30, 1, {"holds_water": 1}),
    "herb_bottle": (100, 3, {"holds_herbs": 10}), "barrel": (10, 5, {"holds_water": 15, "holds": 10}),
    "chest": (10, 5, {"holds": 15}), "backpack": (20, 3, {"holds": 5}), "large_backpack": (40, 5, {"holds": 10}),
    "belt_pouch": (30, 1, {"holds": 2}), "compass": (1_500, 1, {"bonus": 1}),
    "riding_animal": (900, 0, {"riders": 1}), "large_riding_animal": (3_800, 0, {"riders": 4}),
    "pack_animal": (500, 0, {"holds": 15}), "large_pack_animal": (2_000, 0, {"holds": 30}), "pet": (300, 0),
    "light_blade": (400, 1), "blade": (700, 3), "polearm": (350, 3), "axe": (500, 3), "bow": (750, 3),
    "light_armour": (900, 3, {"defence": 1, "hindrance": 0}),
    "medium_armour": (2_000, 5, {"defence": 2, "hindrance": 1}),
    "heavy_armour": (10_000, 5, {"defence": 3, "hindrance": 3}),
    "light_shield": (400, 3, {"defence": 1, "dodge": 7, "hindrance": 0}),
    "heavy_shield": (1_200, 3, {"defence": 2, "dodge": 9, "hindrance": 1}),
}
# fmt: on


@pytest.mark.parametrize("kind", GOODS_TABLE)
def test_the_shop_starts_with_the_table_of_goods(kind):
    [ware], (price, size, figures, *_) = [ware for ware in WARES if ware.kind == kind], (*GOODS_TABLE[kind], {})

    assert (ware.price, ware.size, {name: getattr(ware, name) for name in figures}) == (price, size, figures)


@pytest.mark.parametrize(
    ("kind", "size", "least", "most"),
    [("shoes", 1, 300, 600), ("hat", 1, 120, 340), ("cape", 3, 120, 700), ("staff", 3, 50, 280)],
)
def test_the_prices_of_clothing(kind, size, least, most):
    wares = [ware for ware in WARES if ware.kind == kind]

    assert ({w.size for w in wares}, min(w.price for w in wares), max(w.price for w in wares)) == ({size}, least, most)


@pytest.mark.parametrize(
    ("made_with", "price", "changes"),
    [
        ("cute", 4_000, {}),
        ("beautiful", 4_000, {}),
        ("ugly", 1_600, {}),
        ("smelly", 1_400, {}),
        ("used", 1_600, {"durability": 4}),
        ("sturdy", 6_000, {"durability": 10}),
        ("broken", 1_000, {"durability": 0}),
        ("cursed", 1_000, {}),
        ("high", 10_000, {"defence": 3}),
        ("mythril", 20_000, {"size": 3, "hindrance": 0}),
        ("orichalcum", 100_000, {}),
        ("used ugly", 1_280, {"durability": 4}),
    ],
)
def test_qualities_of_a_medium_armour(made_with, price, changes):
    armour, usual = (
        item("medium_armour", *made_with.split()),
        {"size": 5, "durability": 5, "defence": 2, "hindrance": 1},
    )

    assert (armour.price, {name: getattr(armour, name) for name in usual}) == (price, usual | changes)


def test_qualities_of_other_things():
    assert (item("blade", "high").hit_bonus, item("compass", "high").bonus) == (1, 2)
    assert (item("light_blade", "mythril").size, item("light_blade", "mythril").durability) == (1, 5)
    assert item("hat", "used").durability == 1
    for impossible in (("ration", "sturdy"), ("tent", "high"), ("blade", "mythril", "orichalcum")):
        with refused("quality"):
            item(*impossible)


def test_a_cursed_item_weighs_on_health():
    assert rolls(health.roll_health(party(traveller(goods=[item("tent", "cursed")])), "ana", Faces(4, 4)))[0].total == 7


def test_orichalcum_never_wears_and_lends_points_while_it_is_worn():
    worn = play.settle(party(traveller(goods=[item("blade", "orichalcum")]))).then(inventory.wear, "ana", 1)
    ana = worn.state.traveller("ana")
    assert (ana.max_hp, ana.max_mp, ana.item(1).durability) == (14, 14, 3)

    ana = worn.then(set_points, "ana", hp=14).then(inventory.move, "ana", 1, None).then(play.settle).state.travellers[0]
    assert (ana.hp, ana.max_hp, ana.max_mp) == (12, 12, 12)


@pytest.mark.parametrize(
    ("terrain", "weather", "bonus"),
    [("woods", "rain", 2), ("woods", "clear", 1), ("hills", "hot", 0), ("swamp", "hot", 1), ("swamp", "snow", 1)],
)
@pytest.mark.parametrize("step", ["march", "direction", "camp"])
def test_clothing_helps_in_its_terrain_or_weather_and_one_item_fills_a_slot(step, terrain, weather, bonus):
    boots = item("shoes", suits=Terrain.WOODS, also_suits=(Terrain.SWAMP, Weather.SNOW))
    cape = item("cape", suits=Weather.RAIN)
    table = on_day(step, traveller(goods=[boots, boots, cape, "sleeping_bag"]), terrain=terrain, weather=weather)

    assert rolls(day.roll(table, "ana", Faces(4, 4)))[0].total == 8 + bonus


def test_a_basket_is_bought_whole_or_not_at_all():
    table, basket = party(traveller(gold=100)), [item("water", quantity=2), item("waterskin", quantity=2)]

    ana = shop.buy(table, "ana", basket, Faces()).state.traveller("ana")

    assert (ana.gold, count_of(ana, "water")) == (40, 2)
    with refused("no_gold"):
        shop.buy(table, "ana", [*basket, item("sleeping_bag")], Faces())
    with refused("water_loose"):
        shop.buy(table, "ana", [item("water", quantity=3), item("waterskin", quantity=2)], Faces())


@pytest.mark.parametrize(
    ("total", "percent"), [(5, 0), (6, 10), (7, 10), (8, 20), (9, 20), (10, 40), (13, 40), (14, 60), (17, 60), (18, 80)]
)
def test_haggling_moves_the_price_of_what_is_bought_or_sold_in_fours(total, percent):
    table = party(of_class("merchant", stats=(6, 6, 12, 12), gold=1_000, goods=["chest", ("waterskin", 4)]))
    faces, basket = (total // 2, total - total // 2), [item("ration", quantity=10), item("belt_pouch")]

    bought = shop.buy(table, "ana", basket, Faces(*faces), haggler="ana").state.traveller("ana")
    sold = shop.sell(table, "ana", {2: 4}, Faces(*faces), haggler="ana").state.traveller("ana")

    assert (bought.gold, sold.gold) == (870 + percent, 1_060 + percent * 6 // 10)


def test_haggling_needs_a_merchant_four_of_one_item_and_the_whole_price():
    table = party(of_class("merchant", gold=39), traveller("ben", gold=99))

    with refused("haggle_needs"):
        shop.buy(table, "ana", [item("ration", quantity=3)], Faces(), haggler="ana")
    with refused("no_gold"):
        shop.buy(table, "ana", [item("ration", quantity=4)], Faces(), haggler="ana")
    with refused("no_skill"):
        shop.buy(table, "ben", [item("ration", quantity=4)], Faces(), haggler="ben")


@pytest.mark.parametrize(("percent", "durability", "gold"), [(50, 3, 10), (50, 1, 10), (50, 0, 0), (75, 3, 15)])
def test_goods_sell_for_half_and_what_they_held_stays(percent, durability, gold):
    table = party(traveller(goods=[item("backpack", durability=durability), ("ration", 2)]))

    ana = shop.sell(replace(table, house=HouseRules(sale_percent=percent)), "ana", {1: 1}, Faces()).state.travellers[0]

    assert (ana.gold, [(kept.kind, kept.quantity) for kept in ana.items]) == (gold, [("ration", 2)])


def test_giving_gold():
    table = party(traveller(gold=50), traveller("ben", gold=5))

    assert [sheet.gold for sheet in inventory.give_gold(table, "ana", "ben", 50).state.travellers] == [0, 55]
    with refused("no_gold"):
        inventory.give_gold(table, "ana", "ben", 51)


@pytest.mark.parametrize("road", [("grassland", 30), ("woods", 150), ("desert", 90), ("alpine", 100)])
@pytest.mark.parametrize("size", [1, 4])
def test_the_basket_for_the_route_covers_it_exactly_and_overloads_nobody(road, size):
    table = replace(party(*(traveller(name, gold=99_999) for name in "abcd"[:size])), journey=journey(road))

    basket = outfitting.for_the_road(table, "a", GOODS)
    table = shop.buy(table, "a", [item(kind, quantity=count) for kind, count in basket.items()], Faces()).state

    outlooks = [outlook.of(table, supply) for supply in provisions.SUPPLIES]
    assert [(outlook.missing, outlook.days_left - outlook.days_to_go) for outlook in outlooks] == [(0, 0), (0, 0)]
    assert [figures.penalties(sheet) for sheet in table.travellers] == [()] * size
    assert outfitting.for_the_road(table, "a", GOODS) == {}


@pytest.mark.parametrize(
    ("goods", "hours"), [(["herb"], 24), (["herb_bottle", "herb"], 168), (["herb_bottle", "fresh_food"], 24)]
)
def test_herbs_and_fresh_food_spoil(goods, hours):
    nearly = clock.elapse(party(traveller(goods=goods)), hours - 1)

    assert count_of(nearly.state.traveller("ana"), goods[-1]) == 1
    assert count_of(nearly.then(clock.elapse, 1).state.traveller("ana"), goods[-1]) == 0


@pytest.mark.parametrize(
    ("goods", "saving", "left", "rested"),
    [
        (["ration", "fresh_food"], False, "ration", 0),
        (["ration", "delicious_ration"], False, "ration", 1),
        (["ration", "delicious_ration"], True, "delicious_ration", 0),
    ],
)
def test_what_is_eaten_first(goods, saving, left, rested):
    table = on_day("meals", traveller(goods=goods), saving_treats=saving)

    ana = meals.serve(table, ItemKind.RATION, ()).state.traveller("ana")

    assert ([kept.kind for kept in ana.items], ana.rest_modifier) == ([left], rested)


def test_feed_spares_a_ration():
    table = on_day("meals", traveller(goods=[("pet", 2), ("ration", 2), "animal_feed"]))

    ana = meals.serve(table, ItemKind.RATION, ()).state.traveller("ana")

    assert (count_of(ana, "ration"), count_of(ana, "animal_feed")) == (1, 0)


def in_town(*travellers):
    return on_day("forage", *travellers, kind=DayKind.TOWN, indoors=True)


@pytest.mark.parametrize(
    ("grade", "cost", "modifier"),
    [("wretched", 1, -4), ("poor", 20, -2), ("plain", 65, 0), ("good", 210, 2), ("splendid", 700, 4)],
)
def test_a_meal_and_a_bed_modify_the_next_health_check_and_spare_the_rations(grade, cost, modifier):
    table = in_town(traveller(gold=1_000, hungry_days=2, goods=["ration"]))
    for service in Service:
        table = services.serve(table, "ana", ["ana"], service, Grade(grade)).state
    with refused("done_today"):
        services.serve(table, "ana", ["ana"], Service.MEAL, Grade.GOOD)

    result = day.finish_day(table, Faces()).then(day_start.begin, "day", DayKind.TOWN, Weather.CLEAR)
    ana = result.then(day.roll, "ana", Faces(3, 3)).state.traveller("ana")

    assert (ana.gold, ana.health, count_of(ana, "ration")) == (1_000 - cost, 6 + modifier, 1)


def test_a_town_treats_and_repairs_and_the_road_does_not():
    ana, ben = traveller(gold=500), traveller("ben", conditions={Condition.SICK: 6}, goods=[item("blade", "broken")])

    result = services.treat(in_town(ana, ben), "ana", "ben", Condition.SICK).then(services.repair, "ana", "ben", 1)

    well = result.state.traveller("ben")
    assert (result.state.traveller("ana").gold, well.conditions) == (240, {})
    assert (well.item(1).durability, well.item(1).price, well.item(1).qualities) == (3, 700, ())
    with refused("towns_only"):
        services.treat(on_day("forage", ana, ben), "ana", "ben", Condition.SICK)


@pytest.mark.parametrize(("goods", "load"), [([], 5), (["pack_animal"], 0)])
def test_an_unconscious_friend_weighs_5_until_they_wake(goods, load):
    lifted = carrying.carry(party(traveller(goods=goods), traveller("ben", hp=0), traveller("eva")), "ana", "ben")
    carrier = lifted.state.traveller("ana")
    assert (figures.load(carrier), item_of(carrier, "companion").size) == (load, 5)
    with refused("needs_no_carrying"):
        lifted.then(carrying.carry, "eva", "ben")

    assert carrying.carrier_of(lifted.then(set_points, "ben", hp=1).then(play.settle).state, "ben") is None
    fallen = lifted.then(set_points, "ana", hp=0).then(play.settle).state
    assert bool(carrying.carrier_of(fallen, "ben")) is bool(goods)


def test_the_basket_does_not_weigh_on_the_haggling_for_it():
    result = shop.buy(
        party(of_class("merchant", gold=999)), "ana", [item("tent", quantity=4)], Faces(5, 5), haggler="ana"
    )

    assert (rolls(result)[0].total, result.state.traveller("ana").gold) == (10, 711)


def test_provisions_go_to_a_friend_before_anything_overloads_the_buyer():
    basket = [item("ration", quantity=10), item("sleeping_bag", quantity=3)]

    table, _spilt = shop.pack(party(traveller(), traveller("ben")), "ana", basket)

    assert list(map(figures.load, table.travellers)) == [9, 4]


@pytest.mark.parametrize(("count", "water"), [(1, [2, 1]), (3, [0, 3]), (4, [0, 3])])
def test_some_of_a_stack_of_skins_are_given_with_their_water(count, water):
    table = party(traveller(goods=[("waterskin", 4), ("water", 3)]), traveller("ben"))

    after = inventory.give(table, "ana", 1, "ben", count).state.travellers

    assert [count_of(sheet, "waterskin") for sheet in after] == [4 - count, count]
    assert [count_of(sheet, "water") for sheet in after] == water


def test_a_second_nights_comforts_cannot_be_bought_before_the_health_check():
    with refused("health_first"):
        services.serve(on_day("health", kind=DayKind.TOWN), "ana", ["ana"], Service.INN, Grade.GOOD)
