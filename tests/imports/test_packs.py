"""Foundry's spells, goods and classes, in each form that a GM may have them."""

import io
import json
import struct

import pytest

from campaign.exchange.imports import files
from campaign.exchange.imports.kinds import KINDS
from campaign.exchange.imports.plans import Unreadable
from campaign.games.ryuutama.foundry.prose import plain
from tests.imports import actors
from tests.imports.reading import plan, understood, zipped
from tests.imports.test_foundry import picked


def document(name, kind, **system):
    return {"_id": name.replace(" ", ""), "name": name, "type": kind, "system": system}


def lines(*documents):
    return "\n".join(map(json.dumps, documents))


def leveldb_log(*writes):
    """One batch of keys with their documents, or with None for a deletion. Its checksum is left blank."""

    def sized(text):
        return bytes([len(text) & 127 | 128, len(text) >> 7]) + text.encode()

    parts = (b"\1" + sized(key) + sized(json.dumps(value)) if value else b"\0" + sized(key) for key, value in writes)
    batch = struct.pack("<QI", 1, len(writes)) + b"".join(parts)
    return struct.pack("<IHB", 0, len(batch), 1) + batch


def joined(contents):
    chosen = [(name, io.BytesIO(data.encode() if isinstance(data, str) else data)) for name, data in contents.items()]
    return files.read(chosen, KINDS["foundry"].join)


SPELL = document(
    "Thorn rain",
    "spell",
    category={"value": "autumn"},
    description={"value": "<p>Thorns fall.</p>"},
    actions={"damage": {"formula": "@stats.spirit + 1d6 + 1", "properties": []}},
    spell={
        "level": "mid",
        "activation": {"cast": "ritual", "mental": 5},
        "duration": {"type": "rounds", "value": 3},
        "range": {"value": "closeArea"},
        "target": {"custom": "Up to 4 people"},
    },
)
ROPE = document("Silk rope", "item", price=40, size=1)


def test_a_krbz_spell():
    (spell,) = understood("spells", lines(SPELL))

    picked(spell, tier="middle", season="autumn", cost=5, ritual=True, reach="near_area", spread="area")
    assert spell["text"] == "Thorns fall.\nDuration: 3 rounds\nTarget: Up to 4 people"
    assert "SPI+d6" in spell["effects"]


def test_a_reaver_spell_and_a_bare_one():
    full = document("Hum", "spell", level="high", cost=10, season="fall", range="Far", target="All area", duration="")
    hum, bare = plan(
        "spells", lines(full, document("Hedge call", "spell", description={"value": "<p>Grows.</p>"}))
    ).lines

    picked(hum.normal, tier="high", cost=10, season="autumn", spread="all_areas", reach="touch")
    assert hum.left == ["Its range, which is touch here: Far"]
    picked(bare.normal, name="Hedge call", tier="low", cost=2, text="Grows.")


@pytest.mark.parametrize(
    ("item", "wanted", "left"),
    [
        (document("Rations", "item", price=12), {"name": "Food", "kind": "ration", "price": 12}, "Rations"),
        (document("Smock", "armor", armor={"defense": None}), {"kind": "light_armour", "defence": 0}, ""),
        (document("Clogs", "shoes", gear={"custom": "Swamp/Snow"}), {"kind": "shoes", "suits": "swamp, snow"}, ""),
        (document("Clogs", "shoes", gear={"custom": "Swamp/On ice"}), {"suits": "swamp"}, "On ice"),
        (document("Cowl", "traveling", equip="head", forest=True, rain2=True), {"suits": "deep_forest, hard_rain"}, ""),
        (document("Gourd", "item", canHold=2, sloshes=True), {"holds": None}, "Its capacity, 2"),
        (document("Waterskin", "container", canHold=2), {"holds_water": 2}, ""),
        (document("Gourd", "item", sloshes=True, glows=False), {}, "Fields that have no place here: sloshes"),
        (document("Sloe", "herb", description={"effect": "<p>Recupera 1d4 PM.</p>"}), {"effects": "restore MP d4"}, ""),
        (document("Sloe", "herb", description={"effect": "Recover 2 HP at dusk"}), {"effects": None}, "as text"),
        (document("Cowl", "traveling", equip="head", weather3=True), {"kind": "hat", "suits": "mist"}, ""),
        (document("Bonnet", "hat", price={"value": 9}), {"kind": "other", "price": 9}, ""),
        (document("Crate", "container", canHold=7, size=3), {"kind": "other", "holds": 7}, ""),
        (
            document("Pike", "weapon", accuracy="[INT + INT]", accuracyBonus=2, damageBonus=1, **{"class": "polearm"}),
            {"kind": "polearm", "hit_bonus": 2, "effects": None},
            "Its own stats",
        ),
        (
            document("Sorrel", "herb", terrain={"level": 1}),
            {"price": 100, "habitats": "grassland, wasteland"},
            "as text",
        ),
    ],
    ids=lambda value: value["name"] if isinstance(value, dict) and "type" in value else "",
)
def test_goods(item, wanted, left):
    (line,) = plan("foundry", lines(item)).lines

    picked(line.normal, **wanted)
    assert left in " ".join(line.left)
    assert bool(left) == bool(line.left)


def test_a_standard_skill_stays_ours_and_another_brings_its_figures():
    own = document("Hauling", "feature", stat="[STR + SPI]", capacity=2)
    calling = document("Porter", "class", features=[own, document("Robust", "feature")])

    porter, trade, hauling = plan("foundry", lines(document("Trader", "skill"), own, calling)).lines

    picked(hauling.normal, first_stat="str", second_stat="spi")
    assert "+2" in hauling.normal["passive"]
    assert (trade.name, porter.normal["skills"]) == ("Trade", "Robust")
    assert porter.left == ["Skills that you do not have yet (import it again once you do): Hauling"]


def test_an_enchantment_is_a_quality_of_ours_or_else_a_secret_good():
    gloomy = document("Gloomy", "enchantment", costMod=700, modType="1", conditionPenalty=-2, description="It sighs.")

    found = plan("foundry", lines(gloomy, document("High Quality", "enchantment", costMod=5)))

    (line,) = found.lines
    picked(line.normal, name="Gloomy", price=700, unlisted=True, text="It sighs.")
    assert "−2 (while carried)" in line.normal["effects"]
    assert found.notes == ["These enchantments are here already, as the qualities that the shop offers: High Quality."]


def test_roll_tables_are_random_tables():
    fish = actors.roll_table("Fish", "1d4", {"range": [1, 3], "text": "Eel"}, {"range": [4, 4], "description": "Pike"})
    link = {"range": [1, 2], "name": "Fish", "documentUuid": "RollTable.Fish"}
    weir, odd = actors.roll_table("Weir [old]", "1d2", link), actors.roll_table("Odd", "1d4+1", link)

    found = plan("foundry", lines(weir, fish, odd, actors.roll_table("Gap", "1d6", {"range": [1, 2], "text": "Mud"})))

    assert [dict(line.normal) for line in found.lines] == [
        {"name": "Fish", "text": "1d4\n1-3. Eel\n4. Pike"},
        {"name": "Weir old", "text": "1d2\n1-2. [[table: Fish]]"},
    ]
    assert [note.split(": ")[1] for note in found.notes] == ["Gap", "Odd"]


def test_leveldb_keeps_a_tables_rows_apart_and_what_is_not_read_is_named():
    row = {"range": [1, 2], "text": "Eel"}
    table = actors.roll_table("Fish", "1d2", "r")
    log = leveldb_log(("!tables!f", table), ("!tables.results!f.r", row), ("!journal!j", {"name": "Lore"}))

    found = plan("foundry", joined({"000003.log": log}))

    assert found.lines[0].normal["text"] == "1d2\n1-2. Eel"
    assert found.notes == ["These are of another kind, and are not read: Lore."]


def test_a_loss_that_many_share_is_said_once():
    found = plan("goods", lines(*(document(f"Bead {n}", "item") | {"img": "bead.png"} for n in range(10))))

    assert (found.notes, found.lines[0].left) == (["Not carried over, in 10 entries: Picture"], [])


def test_the_last_line_of_an_id_counts():
    edited = ROPE | {"system": {"price": 55, "size": 1}}
    pack = lines(ROPE, document("Gone", "item"), edited, {"$$deleted": True, "_id": "Gone"})

    assert [(good["name"], good["price"]) for good in understood("goods", pack)] == [("Silk rope", 55)]


def test_namesakes_are_numbered_and_one_bad_entry_stops_no_other():
    dearer = ROPE | {"_id": "b", "system": {"price": 90, "size": 1}}

    found = plan("goods", lines(ROPE, ROPE | {"_id": "a"}, dearer, document("Odd", "item", price="lots")))

    assert [line.name for line in found.lines] == ["Silk rope", "Silk rope (2)"]
    assert found.notes[0].startswith("Not imported: Odd: system.price must be a whole number")


LOG = leveldb_log(("!items!a", SPELL), ("!items!b", ROPE), ("!items!c", document("Gone", "item")), ("!items!c", None))


@pytest.mark.parametrize(
    "contents",
    [
        pytest.param({"a.json": json.dumps(SPELL), "b.json": json.dumps(ROPE).encode("utf-16")}, id="exports"),
        pytest.param({"a.db": lines(SPELL), "b.db": lines(ROPE | {"_id": SPELL["_id"]})}, id="two packs, one id"),
        pytest.param(
            {"a.zip": zipped({"s/a.json": lines(SPELL), "b.db": lines(ROPE), "en.json": "{}", "__MACOSX/a.db": "\0"})},
            id="a zip of sources",
        ),
        pytest.param({"a.zip": zipped({"packs/all/000003.log": LOG, "packs/all/LOG": "opened"})}, id="LevelDB zipped"),
        pytest.param({"000003.log": LOG, "CURRENT": "MANIFEST-000002", "LOCK": ""}, id="LevelDB loose"),
    ],
)
def test_each_form_of_a_pack(contents):
    found = plan("foundry", joined(contents))

    assert [(line.section, line.name) for line in found.lines] == [("Spells", "Thorn rain"), ("Goods", "Silk rope")]


def test_leveldb_keeps_an_actors_items_apart():
    heron = actors.krbz_monster()
    log = leveldb_log(("!actors!h", heron | {"items": ["s"]}), ("!actors.items!h.s", heron["items"][0]))

    assert understood("monsters", joined({"000003.log": log})) == understood("monsters", lines(heron))


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"000005.ldb": bytes(100)}, "That pack cannot be read."),
        ({"a.zip": zipped({"a.png": "x"})}, "There is nothing of Foundry VTT in it."),
        ({"a.zip": zipped({"a.json": '{"type": '})}, "a.zip/a.json: Line 1 is not valid JSON."),
        ({"a.csv": "a,b", "b.csv": "a,b"}, "Import one file at a time."),
    ],
    ids=["damaged", "empty", "cut short", "tables"],
)
def test_a_pack_that_cannot_be_read(contents, message):
    with pytest.raises(Unreadable, match=message):
        joined(contents)


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ('Burrs: [[/check accuracy formula="d6 + d6"]], [[/status poison 6]].', "Burrs: d6 + d6, poisoned 6."),
        ("[[/check dex int]] or [[/r d6]] or [[/damage @stats.spirit]]{its soul}", "DEX+INT or d6 or its soul"),
        ("Knows @UUID[Compendium.a.b.Item.hum] and @UUID[a.b].", "Knows Hum and (a link in Foundry VTT)."),
        ("Knows @UUID[Compendium.a.b.Item.hedgecall0000000].", "Knows hedgecall."),
        ('a<section class="secret"><section>b}}</section>c</section>{{d', "a\n{{b))\nc}}\n((d"),
        ('a<section class="secret">never closed', "a\n{{never closed}}"),
    ],
)
def test_inline_rolls_links_and_secrets_are_readable(markup, words):
    assert plain(markup, {"hum": "Hum"}) == words
