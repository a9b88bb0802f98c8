"""Actors of our own, in the shapes that the two Foundry systems export."""

import json


def file_of(*actors):
    return "\n".join(json.dumps(actor, indent=1) for actor in actors).encode()


def _krbz_item(name, kind, **system):
    return {"_id": name.replace(" ", "").ljust(16, "0"), "name": name, "type": kind, "system": system}


def _abilities(*faces):
    names = ("strength", "dexterity", "intelligence", "spirit")
    return {name: {"value": sides} for name, sides in zip(names, faces, strict=True)}


def krbz_traveller(name="Maren"):
    """Level 4, with the XP for level 5."""
    steps = [
        (1, "type", {"chosen": "magic", "magic": "autumn"}),
        (1, "weapon", {"chosen": "lightBlade"}),
        (2, "resource", {"chosen": {"stamina": 2, "mental": 1}}),
        (2, "statIncrease", {"chosen": "spirit"}),
        (3, "resource", {"chosen": {"stamina": 0, "mental": 3}}),
        (3, "habitat", {"type": "weather", "chosen": {"terrain": "woods", "weather": "fog"}}),
        (4, "resource", {"chosen": {"stamina": 3, "mental": 0}}),
        (4, "statIncrease", {"chosen": "spirit"}),
        (4, "statusImmunity", {"chosen": "muddled"}),
    ]
    rations = {"a": {"type": "ration"}, "b": {"type": "ration"}, "c": {"type": "ration", "modifier": "delicious"}}
    return {
        "name": name,
        "type": "traveler",
        "img": "worlds/ours/maren.webp",
        "system": {
            "abilities": _abilities(4, 6, 8, 6),
            "details": {"level": 4, "exp": {"value": 2100}},
            "advancements": {
                f"step{n}": {"level": level, "type": kind, "choice": choice}
                for n, (level, kind, choice) in enumerate(steps)
            },
            "resources": {
                "stamina": {"max": 8, "spent": 5, "bonuses": {"flat": 1, "level": None}},
                "mental": {"max": 12, "spent": 0, "bonuses": {"flat": None, "level": 1}},
            },
            "condition": {"value": 7, "travel": True, "immunities": []},
            "gold": {"value": 340},
            "fumbles": {"value": None},
            "equipped": {"weapon": "Thornknife000000", "hat": "Felthat000000000", "shield": None},
            "background": {"hometown": "<p>Saltmere</p>"},
        },
        "items": [
            _krbz_item("Herbalist", "class", identifier="healer"),
            _krbz_item("Poultices", "skill"),
            _krbz_item("Call the geese", "spell"),
            _krbz_item(
                "Thorn knife",
                "weapon",
                category={"value": "lightBlade"},
                size={"value": 1},
                price={"value": 400},
                modifiers=["orichalcum", "speaking"],
                durability={"spent": 0},
            ),
            _krbz_item("Felt hat", "hat", size={"value": 3}, modifiers=["sturdy"], durability={"spent": 2}),
            _krbz_item("Satchel", "container", size={"value": 1}, capacity={"max": 3}, rations=rations),
            _krbz_item("Waterskin", "container", capacity={"max": 1}, rations={"w": {"type": "water"}}),
            _krbz_item("Turnip", "animal", category={"value": "pack"}, capacity={"max": None}),
        ],
        "effects": [
            {"_id": "poison0000000000", "type": "status", "system": {"strength": {"value": 6}}},
            {"_id": "x", "type": "standard", "name": "Lucky day"},
        ],
    }


def krbz_monster(name="Ditch heron"):
    words = (
        '<p>Tall &amp; grey.</p><section class="secret"><p>It fears bells.</p></section><p>@UUID[a.b]{Eels} flee.</p>'
    )
    return {
        "name": name,
        "type": "monster",
        "system": {
            "abilities": _abilities(4, 8, 6, 10),
            "details": {"level": 3, "category": "phantomBeast", "dragonica": 12},
            "resources": {"stamina": {"max": 14, "spent": 3}, "mental": {"max": 20}},
            "condition": {"value": 7, "immunities": ["poison"]},
            "initiative": {"value": 9},
            "defense": {"armor": None},
            "attack": {"accuracy": {"die1": "dexterity", "die2": None, "bonus": 1}, "damage": {"die": None}},
            "environment": {"season": "spring"},
            "description": {"value": words},
        },
        "items": [_krbz_item("Spear beak", "skill", description={"value": "<p>Hits the <b>rear</b>.</p>"})],
    }


def _attributes(*faces):
    return {name: {"base": sides, "value": 2} for name, sides in zip(("str", "dex", "int", "spi"), faces, strict=True)}


def reaver_traveller(name="Íñigo", root="data"):
    """Level 2, with a choice for level 4 that does not count yet."""

    def item(name, kind, **data):
        return {"_id": name.lower(), "name": name, "type": kind, root: data}

    charm = {"name": "Hearty", root: {"hpMod": 2, "mpMod": 0}}
    return {
        "name": name,
        "type": "character",
        "img": "icons/svg/mystery-man.svg",
        root: {
            "hp": {"value": 17, "max": 8},
            "mp": {"value": 3, "max": 8},
            "attributes": _attributes("8", "6", 4, 6) | {"experience": "150", "gold": 75, "condition": {"value": 9}},
            "effects": {"injury": 4, "shock": 0},
            "levels": {
                "1": {"mastered": "polearm", "attackMastered": "lightblade"},
                "2": {"points": {"hp": 1, "mp": 2}, "stat": "str"},
                "4": {"points": {"hp": 3, "mp": 0}, "stat": "dex", "immunity": "injury"},
            },
        },
        "items": [
            item("Cazador", "class", type="attack"),
            item("Rope", "item", size=1, price=15, durability=1),
            item("Backpack", "container", size=3, price=20, canHold=5, holding=[{"id": "rope"}, {"id": "anvil"}]),
            item("Anvil", "item", size=5),
            item("Boar spear", "weapon", size=3, durability=2, equipped=True, **{"class": "polearm"}),
            item("Quilted coat", "armor", size=3, defense=1, equipped=True, enchantments=[charm]),
        ],
    }


def reaver_monster(name="Mill toad"):
    return {
        "name": name,
        "type": "monster",
        "data": {
            "hp": {"value": 2, "max": 18},
            "mp": {"value": 8, "max": 8},
            "attributes": _attributes(10, 4, 2, "4") | {"level": 2, "initiative": "5", "condition": {"value": 6}},
            "armor": 1,
            "accuracy": "1d10 + 1d4",
            "damage": "d10-1",
            "ability": {"description": "<p>Swallows a lamp.</p>", "accuracy": "2d6", "damage": ""},
            "habitat": "Swamp",
            "season": "All year",
        },
        "items": [
            {"name": "Toad wax", "type": "item", "data": {"price": 40}},
            {"name": "Lamp", "type": "item", "data": {"price": 5}},
        ],
    }


def roll_table(name, formula, *results):
    return {"_id": name, "name": name, "formula": formula, "results": list(results)}
