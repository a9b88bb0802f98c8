"""Actors of both Foundry systems. Each total is worked out beside it."""

import json

import pytest

from tests.imports import actors
from tests.imports.actors import file_of
from tests.imports.reading import plan, refusal, understood


def picked(found, **wanted):
    assert {name: found.get(name) for name in wanted} == wanted


def things(traveller):
    """Each item by its name or kind, with its holder in place of the holder's id."""
    names = {item["id"]: item.get("name", item["kind"]) for item in traveller["items"]}
    return {names[item["id"]]: item | {"inside": names.get(item.get("inside"))} for item in traveller["items"]}


def test_a_krbz_traveller():
    (line,) = plan("travellers", file_of(actors.krbz_traveller())).lines

    picked(line.normal, classes=["healer"], archetypes=["magic"], stats={"str": 4, "dex": 6, "int": 8, "spi": 10})
    picked(line.normal, max_hp=8 + 1 + (2 + 0 + 3) + 2, hp=16 - 5, max_mp=12 + 4 + (1 + 3 + 0) + 4 + 2, lent_points=2)
    picked(line.normal, health=7 + 1, conditions={"poisoned": 6}, immunity="dazed", xp=2100, levels_due=1, gold=340)
    picked(line.normal, mastered=["light_blade"], seasons=["autumn"], specialties=["mist"])
    items = things(line.normal)
    picked(items["Thorn knife"], kind="light_blade", worn=True, qualities=["orichalcum"], price=400 * 50)
    picked(items["Felt hat"], kind="hat", worn=True, durability=3 * 2 - 2)
    picked(items["ration"], quantity=2, inside="Satchel")
    picked(items["water"], inside="waterskin")
    picked(items["Turnip"], kind="pack_animal", holds=15)
    assert line.left == [
        "Picture",
        "Biography and notes",
        "Skills, which here come with the class: Poultices",
        "Active effects: Lucky day",
        "Spells that the catalogue lacks, or that they cannot learn: Call the geese",
        "Thorn knife: qualities and enchantments: speaking",
        "The terrain or weather that these suit: Felt hat",
    ]


def test_what_a_krbz_traveller_has_besides_their_build():
    actor = actors.krbz_traveller()
    actor["system"] |= {
        "condition": {"value": 11, "rationing": 2, "shape": {"high": "strength"}},
        "defense": {"armor": 1},
    }
    blade = {"category": {"value": "blade"}, "accuracy": {"bonus": 2}, "damage": {"bonus": 3}}
    actor["items"] += [
        {"name": "Heirloom", "type": "weapon", "system": blade},
        {"name": "Sorrel", "type": "herb", "system": {"price": {"value": None}, "terrain": {"level": 3}}},
        {"name": "Smock", "type": "armor", "system": {"armor": {"defense": None}}},
    ]

    (traveller,) = understood("travellers", file_of(actor))

    items = things(traveller)
    picked(traveller, boost="str", hungry_days=2)
    picked(traveller["effects"][0]["effect"], kind="defence", value=1, span="always")
    picked(items["Heirloom"]["effects"][0], kind="roll", subject="damage", value=3, span="worn")
    assert (items["Heirloom"]["hit_bonus"], items["Sorrel"]["price"], items["Smock"].get("defence", 0)) == (2, 800, 0)


def test_what_a_reaver_traveller_gains_later():
    actor = actors.reaver_traveller()
    actor["data"]["attributes"] |= {"experience": 4300, "int": {"base": 4, "bonus": True}}
    actor["data"]["levels"]["7"] = {"attackMastered": "bow", "specialty": "terrain7"}
    actor["items"] += [{"name": name, "type": "item", "data": {}} for name in ("Rations", "Food")]

    (traveller,) = understood("travellers", file_of(actor))

    picked(traveller, boost="int", mastered=["polearm", "light_blade", "bow"], specialties=["swamp"])
    assert {"ration", "fresh_food"} <= set(things(traveller))


@pytest.mark.parametrize(
    ("category", "immunities"),
    [("undead", "injured poisoned sick tired dazed shocked"), ("magical", "poisoned tired dazed shocked")],
)
def test_a_category_brings_its_immunities(category, immunities):
    actor = actors.krbz_monster()
    actor["system"]["details"]["category"] = category

    assert set(understood("monsters", file_of(actor))[0]["immunities"].split(", ")) == set(immunities.split())


def test_an_ability_with_its_own_rolls_can_be_used():
    toad = actors.reaver_monster()
    toad["data"] |= {"habitat": "Highlands, sea, swamp"}
    toad["data"]["ability"] = {"description": "Spit: it soaks an area.", "accuracy": "2d8", "damage": "1d6"}

    (line,) = plan("monsters", file_of(toad)).lines

    assert all(part in line.normal["abilities"] for part in ("Spit", "d8+d8", "an area", "d6"))
    assert line.normal["habitat"] == "hills, swamp"
    assert "Habitats that are not among your terrains: sea" in line.left


@pytest.mark.parametrize(
    ("prose", "read_as"),
    [
        ("It does not ignore armour, and never reaches all areas.", "one target, damage d6"),
        ("Alcanza todas las áreas e ignora los puntos de defensa.", "all areas, piercing damage d6"),
        ("The victim makes a contested check.", None),
        ("It spits three times.", None),
    ],
)
def test_what_is_made_of_an_abilitys_prose_is_said(prose, read_as):
    toad = actors.reaver_monster()
    toad["data"]["ability"] = {"description": f"Spit: {prose}", "accuracy": "2d8", "damage": "1d6"}

    (line,) = plan("monsters", file_of(toad)).lines

    assert ("abilities" in line.normal) == bool(read_as)
    assert (f"The prose of “Spit”, which was read as: {read_as}. Check it." in line.left) == bool(read_as)


@pytest.mark.parametrize("actor", [actors.krbz_monster(), actors.reaver_monster()], ids=["krbz", "reaver"])
def test_a_monsters_wounds_are_listed(actor):
    assert "it enters each fight fresh" in " ".join(plan("monsters", file_of(actor)).lines[0].left)


def test_a_travellers_unknown_fields_are_listed():
    actor = actors.krbz_traveller()
    actor["system"]["details"] |= {"color": "#336699", "dragonFavor": ""}
    actor["items"][4]["system"]["feather"] = "heron"

    left = plan("travellers", file_of(actor)).lines[0].left

    assert "Felt hat: fields that have no place here: feather" in left
    assert left[-1] == "Fields that have no place here: details.color"


def test_reavers_enchantments_are_qualities_and_count_once():
    actor = actors.reaver_traveller()
    actor["items"][-1]["data"]["enchantments"] = [{"name": "Orichalcum", "data": {"hpMod": 2, "mpMod": 2}}]
    actor["items"][-2]["data"] |= {"price": 90, "enchantments": [{"name": "Broken"}, {"name": "Cursed"}]}

    (traveller,) = understood("travellers", file_of(actor))

    picked(traveller, max_hp=2 * 8 + 4 + 1 + 2, max_mp=2 * 6 + 2 + 2, lent_points=2)
    picked(things(traveller)["Boar spear"], qualities=["broken", "cursed"], durability=0, price=90)


def test_an_incantation_is_the_catalogues_of_that_name():
    actor = actors.krbz_traveller()
    actor["items"].append({"name": "hearth SPARK", "type": "spell"})

    assert understood("travellers", file_of(actor))[0]["incantations"] == ["Hearth spark"]


@pytest.mark.parametrize("root", ["data", "system"])
def test_a_reaver_traveller(root):
    (line,) = plan("travellers", file_of(actors.reaver_traveller(root=root))).lines

    picked(line.normal, classes=["hunter"], archetypes=["attack"], stats={"str": 10, "dex": 6, "int": 4, "spi": 6})
    picked(line.normal, max_hp=2 * 8 + 4 + 1 + 2, hp=17, max_mp=2 * 6 + 2, mp=3, health=9, xp=150, gold=75)
    picked(line.normal, conditions={"injured": 4}, immunity=None, mastered=["polearm", "light_blade"])
    items = things(line.normal)
    picked(items["Rope"], inside="backpack", price=15)
    picked(items["Anvil"], inside=None, size=5)
    picked(items["Boar spear"], kind="polearm", worn=True, durability=2)
    picked(items["Quilted coat"], kind="light_armour", worn=True, defence=1)
    assert line.left == [
        "Anvil does not fit in backpack here, and is carried loose.",
        "Quilted coat: qualities and enchantments: Hearty",
    ]


def test_what_cannot_be_worn_here_is_said():
    actor = actors.reaver_traveller()
    actor["items"].append({"_id": "lid", "name": "Lid", "type": "shield", "data": {"defense": 1, "equipped": True}})

    assert "Lid cannot be worn with the rest here, and is carried." in plan("travellers", file_of(actor)).lines[0].left


def test_containers_that_hold_each_other_are_unpacked():
    actor = actors.reaver_traveller()
    actor["items"][1:] = [
        {"_id": own, "name": own, "type": "container", "data": {"size": 1, "canHold": 5, "holding": [{"id": other}]}}
        for own, other in ("ab", "ba")
    ]

    items = things(understood("travellers", file_of(actor))[0])

    assert (items["a"]["inside"], items["b"]["inside"]) == (None, "a")


def test_a_krbz_monster_keeps_its_gms_secret_a_secret():
    (monster,) = understood("monsters", file_of(actors.krbz_monster()))

    picked(monster, level=3, max_hp=14, max_mp=20, health=7, initiative=9, defence=0, immunities="poisoned")
    picked(monster, first_hit_die=8, second_hit_die=10, hit_bonus=1, damage_die=10)  # INT+SPI is the greater pair
    picked(monster, description="Tall & grey.\n{{It fears bells.}}\nEels flee.")
    picked(monster, ability="Spear beak: Hits the rear.", season="spring")


@pytest.mark.parametrize(
    ("formula", "dice", "left"),
    [("@stats.strength + @stats.dexterity + 2", (4, 8, 2), 0), ("2d12", (12, 12, 0), 0), ("3d6kh", (6, 10, 0), 1)],
)
def test_an_older_export_has_formulas(formula, dice, left):
    actor = actors.krbz_monster()
    actor["system"]["attack"]["accuracy"] = formula

    (line,) = plan("monsters", file_of(actor)).lines

    assert tuple(line.normal[name] for name in ("first_hit_die", "second_hit_die", "hit_bonus")) == dice
    assert sum(formula in remark for remark in line.left) == left


def test_a_reaver_compendium():
    pack = "\n".join(map(json.dumps, (actors.reaver_monster(), actors.reaver_traveller(), actors.reaver_monster("B"))))

    found = plan("monsters", pack)

    assert [line.name for line in found.lines] == ["Mill toad", "B"]
    assert found.notes == [
        "These are of another kind, and are not read: Íñigo.",
        "They can be imported under: Travellers.",
    ]
    picked(found.lines[0].normal, max_hp=18, defence=1, second_hit_die=4, damage_die=10, damage_bonus=-1)
    picked(found.lines[0].normal, habitat="swamp", material="Toad wax", material_price=40)
    assert found.lines[0].left[-1] == "Other entries: Lamp and All year"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"traveler"', '"party"', "It has no traveller of Ryuutama"),
        (
            '"level": 4,\n   "exp"',
            '"level": 0,\n   "exp"',
            "Maren: It needs a name, a level, a class and an archetype.",
        ),
        ('"value": 340', '"value": "lots"', "Maren: system.gold.value must be a whole number from 0 to"),
        ('"value": 8', '"value": 7', "Maren: system.abilities.intelligence.value is no die"),
        ('"type": "traveler",', '"type": ,', "Line 3 is not valid JSON."),
    ],
)
def test_an_actor_that_cannot_be_read_says_where(old, new, message):
    assert message in refusal("travellers", file_of(actors.krbz_traveller()).decode().replace(old, new))
