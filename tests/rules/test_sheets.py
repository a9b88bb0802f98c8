from itertools import product

import pytest

from rules.frozen import replace
from rules.ryuutama import creation, health, inventory, provisions, sheet
from rules.ryuutama.creation import Pack, Picks
from rules.ryuutama.figures import capacity, defence, die, dodge, load
from rules.ryuutama.goods import GOODS, ItemKind, custom_item
from rules.ryuutama.inventory import ItemFigure
from rules.ryuutama.sheet import Figure, Trait
from rules.ryuutama.tables import Archetype, Condition, HouseRules, Stat, TravellerClass, Weapon
from rules.words import Refused
from tests.builders import codes, item_of, party, traveller

WEAKEST = {Stat.STR: 4, Stat.DEX: 6, Stat.INT: 6, Stat.SPI: 8}
PICKS = Picks("Ana", TravellerClass.HEALER, Archetype.MAGIC, WEAKEST, Weapon.BLADE)


def ana(result):
    return result.state.traveller("ana")


def good(kind, quantity=1):
    return replace(GOODS[ItemKind(kind)], quantity=quantity)


@pytest.mark.parametrize(("today", "sides"), [(7, 8), (6, 6), (5, 6)])
def test_a_condition_is_in_force_from_health_equal_to_its_severity(today, sides):
    assert die(traveller(stats=(6, 8, 6, 4), health=today, conditions={Condition.INJURED: 6}), Stat.DEX) == sides


def test_immunity_comes_before_the_condition():
    immune = traveller(health=4, conditions={Condition.POISONED: 8}, immunity=Condition.POISONED)

    assert die(immune, Stat.STR) == 6
    assert ana(health.afflict(party(replace(immune, conditions={})), "ana", Condition.POISONED, 8)).conditions == {}


def test_poison_lowers_capacity_but_not_max_hp():
    strong = creation.create("ana", replace(PICKS, stats={**WEAKEST, Stat.STR: 8, Stat.SPI: 4}))

    poisoned = ana(health.afflict(party(strong), "ana", Condition.POISONED, 12))

    assert (capacity(strong), capacity(poisoned), poisoned.max_hp) == (11, 9, 16)


def test_changing_a_stat_leaves_the_maxima():
    edited = ana(sheet.describe(party(), "ana", {Trait.STATS: dict.fromkeys(Stat, 10)}))

    assert (edited.max_hp, edited.max_mp, capacity(edited)) == (12, 12, 13)


def test_conditions_of_one_type_can_stand_together_by_house_rule():
    table = replace(party(traveller(conditions={Condition.INJURED: 6})), house=HouseRules(conditions_by_name=True))

    assert ana(health.afflict(table, "ana", Condition.SICK, 4)).conditions == {"injured": 6, "sick": 4}


@pytest.mark.parametrize(("pack", "weapon"), list(product(Pack, Weapon)))
def test_no_ready_pack_overloads_the_weakest_traveller(pack, weapon):
    made = creation.create("ana", replace(PICKS, pack=pack, weapon=weapon))

    assert load(made) <= capacity(made)
    assert made.gold == {Pack.WAYFARER: 750, Pack.MULETEER: 240, Pack.NONE: 1_000}[pack]
    assert provisions.stock(party(made), ItemKind.WATER) == {Pack.WAYFARER: 4, Pack.MULETEER: 15, Pack.NONE: 0}[pack]
    assert [item.weapon for item in made.items if item.worn] == ([] if weapon is Weapon.UNARMED else [weapon])


@pytest.mark.parametrize(
    ("change", "about"),
    [
        ({"purchases": {ItemKind.RATION: 101}}, "pack"),
        ({"archetype": Archetype.ATTACK}, "second_weapon"),
        ({"archetype": Archetype.ATTACK, "second_weapon": Weapon.BLADE}, "second_weapon"),
        ({"traveller_class": TravellerClass.NOBLE}, "trained"),
        ({"stats": dict.fromkeys(Stat, 8)}, "stats"),
    ],
)
def test_creation_names_the_choice_at_fault(change, about):
    with pytest.raises(Refused) as refusal:
        creation.create("ana", replace(PICKS, **change))

    assert refusal.value.about == about


def test_an_existing_character_enters_at_any_level_with_any_stats():
    picks = replace(PICKS, stats=dict.fromkeys(Stat, 10))

    entered = creation.enter("ana", picks, level=5, max_hp=31, max_mp=None, gold=7, ally=False)

    assert (entered.level, entered.hp, entered.max_mp, entered.gold, capacity(entered)) == (5, 31, 30, 7, 17)


@pytest.mark.parametrize(("hp", "status"), [(1, "standing"), (0, "unconscious"), (-6, "unconscious"), (-7, "dead")])
def test_editing_hp_has_its_consequences(hp, status):
    assert ana(sheet.set_figure(party(), "ana", Figure.HP, hp)).status == status


def test_editing_hp_brings_back_the_dead():
    assert codes(sheet.set_figure(party(traveller(hp=-9, dead=True)), "ana", Figure.HP, 3))[-1] == "status.woke"


def test_lowering_a_maximum_lowers_the_points():
    assert ana(sheet.set_figure(party(), "ana", Figure.MAX_MP, 5)).mp == 5


@pytest.mark.parametrize(("figure", "value"), [("hp", 13), ("mp", -1), ("gold", -1), ("max_hp", 0), ("health", 100)])
def test_figures_have_bounds(figure, value):
    with pytest.raises(Refused, match="range"):
        sheet.set_figure(party(), "ana", Figure(figure), value)


def test_water_fills_a_barrel_on_a_pack_animal_and_weighs_on_nobody():
    muleteer = traveller(goods=["pack_animal", "barrel"])
    barrel = item_of(muleteer, "barrel")

    filled = ana(inventory.add(party(muleteer), "ana", good("water", 15)))

    assert barrel.inside == item_of(muleteer, "pack_animal").id
    assert (provisions.amount(filled, barrel.id, ItemKind.WATER), load(filled)) == (15, 0)


@pytest.mark.parametrize(
    ("goods", "adding", "into"),
    [
        pytest.param(["barrel"], good("water", 16), "barrel", id="a barrel holds 15 water"),
        pytest.param(["barrel"], good("ration", 11), "barrel", id="or 10 size"),
        pytest.param(["barrel", "water"], good("ration"), "barrel", id="but never both"),
        pytest.param(["backpack"], good("water"), "backpack", id="a backpack holds no water"),
        pytest.param(["waterskin"], good("ration"), "waterskin", id="a skin holds only water"),
        pytest.param(["pack_animal", ("chest", 3)], good("ration"), "pack_animal", id="an animal has a capacity"),
        pytest.param(["chest"], good("pet"), "chest", id="an animal goes in nothing"),
    ],
)
def test_what_does_not_fit_is_refused(goods, adding, into):
    owner = traveller(goods=goods)

    with pytest.raises(Refused, match="no_room"):
        inventory.add(party(owner), "ana", adding, inside=item_of(owner, into).id)


def test_water_cannot_be_carried_loose():
    with pytest.raises(Refused, match="water_loose"):
        inventory.add(party(), "ana", good("water"))


def test_a_container_cannot_go_inside_what_it_holds():
    table = inventory.add(party(traveller(goods=["chest"])), "ana", custom_item("bag", 1, holds=20), inside=1).state

    with pytest.raises(Refused, match="no_room"):
        inventory.move(table, "ana", 1, 2)


def test_a_broken_container_no_longer_spares_the_load():
    table = party(traveller(goods=["backpack", ("ration", 5)]))

    broken = ana(inventory.set_figure(table, "ana", 1, ItemFigure.DURABILITY, 0))

    assert (load(table.traveller("ana")), load(broken)) == (3, 8)


def test_a_container_that_breaks_overfills_nothing_and_spills_its_water():
    table = party(traveller(goods=["pack_animal", "barrel", ("chest", 2), ("ration", 30), ("water", 15)]))
    for holder in [item for item in table.traveller("ana").items if item.kind in ("barrel", "chest")]:
        table = (
            inventory.set_figure(table, "ana", holder.id, ItemFigure.DURABILITY, 1)
            .then(inventory.wear, "ana", holder.id)
            .state
        )

    assert (load(table.traveller("ana")), provisions.stock(table, ItemKind.WATER)) == (30, 0)


def test_containers_nest_only_so_deep():
    table = party(traveller(goods=["belt_pouch"]))
    for outer in range(1, 5):
        table = inventory.add(table, "ana", good("belt_pouch"), inside=outer).state

    with pytest.raises(Refused, match="no_room"):
        inventory.add(table, "ana", good("belt_pouch"), inside=5)


def test_correcting_a_stock_keeps_the_names_of_what_is_left():
    table = inventory.add(
        party(traveller(goods=["ration"])), "ana", replace(good("ration", 3), name="Honey cakes")
    ).state

    left = ana(provisions.set_amount(table, "ana", None, ItemKind.RATION, 2)).items

    assert [(item.name, item.quantity) for item in left] == [("Honey cakes", 2)]


def test_dropping_a_container_keeps_what_was_in_it():
    left = ana(inventory.drop(party(traveller(goods=["backpack", ("ration", 3), "sleeping_bag"])), "ana", 1))

    assert [(item.kind, item.quantity, item.inside) for item in left.items] == [
        ("ration", 3, None),
        ("sleeping_bag", 1, None),
    ]


def packed(sheet, holder=None):
    return [(item.kind, item.quantity, packed(sheet, item.id)) for item in sheet.contents(holder)]


def test_an_animal_changes_hands_with_everything_on_it():
    muleteer = traveller(goods=["pack_animal", "barrel", "chest", ("waterskin", 2), ("water", 17), ("ration", 4)])

    table = inventory.give(party(muleteer, traveller("ben", goods=["compass"])), "ana", 1, "ben").state

    assert (packed(table.traveller("ana")), packed(table.traveller("ben"))[1:]) == ([], packed(muleteer))
    assert len({item.id for item in table.traveller("ben").items}) == len(muleteer.items) + 1


def test_part_of_a_stack_can_be_given_but_water_only_into_a_skin():
    table = party(traveller(goods=[("ration", 3), "waterskin", "water"]), traveller("ben"))

    given = inventory.give(table, "ana", 1, "ben", 2).state

    assert [provisions.amount(sheet, None, ItemKind.RATION) for sheet in given.travellers] == [1, 2]
    with pytest.raises(Refused, match="water_loose"):
        inventory.give(table, "ana", 3, "ben")
    with pytest.raises(Refused, match="range"):
        inventory.give(table, "ana", 1, "ben", 4)


def test_stacks_of_skins_merge_with_their_water():
    owner = traveller(goods=[("waterskin", 2), ("water", 2), "backpack", "waterskin", "water"])

    merged = ana(inventory.move(party(owner), "ana", 1, item_of(owner, "backpack").id))

    assert sorted((item.kind, item.quantity) for item in merged.items) == [
        ("backpack", 1),
        ("water", 3),
        ("waterskin", 3),
    ]


def test_full_skins_cannot_be_counted_away():
    with pytest.raises(Refused, match="empty_first"):
        inventory.set_figure(party(traveller(goods=[("waterskin", 2), ("water", 2)])), "ana", 1, ItemFigure.QUANTITY, 1)


@pytest.mark.parametrize(
    ("equipping", "worn"),
    [
        ("light_blade", ["light_shield", "light_armour", "light_blade"]),
        ("polearm", ["light_armour", "polearm"]),
        ("heavy_armour", ["blade", "light_shield", "heavy_armour"]),
    ],
)
def test_one_weapon_one_shield_and_one_armour_at_most(equipping, worn):
    owner = traveller(goods=["blade", "light_shield", "light_armour", equipping])

    equipped = ana(inventory.equip(party(owner), "ana", item_of(owner, equipping).id))

    assert [item.kind for item in equipped.items if item.worn] == worn


def test_a_broken_shield_gives_no_benefit():
    table = party(traveller(goods=["heavy_shield"]))

    broken = ana(inventory.set_figure(table, "ana", 1, ItemFigure.DURABILITY, 0))

    assert [(defence(t), dodge(t)) for t in (table.traveller("ana"), broken)] == [(2, 9), (0, None)]


def test_an_unconscious_companion_is_carried_as_size_5():
    assert load(traveller(goods=["chest", "companion"])) == 10


def test_buying_takes_gold_and_never_more_than_there_is():
    table = party(traveller(gold=120))

    assert ana(inventory.add(table, "ana", good("tent"), pay=True)).gold == 0
    with pytest.raises(Refused, match="no_gold"):
        inventory.add(table, "ana", good("ration", 13), pay=True)
