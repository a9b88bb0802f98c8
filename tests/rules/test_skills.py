"""Each class skill: its dice, its target, its cost and its effect (R13)."""

import pytest

from rules.fights import Ending
from rules.frozen import replace
from rules.ryuutama import (
    actions,
    clock,
    crafts,
    day,
    feats,
    fieldcraft,
    fight,
    figures,
    inventory,
    meals,
    provisions,
    skills,
    turns,
)
from rules.ryuutama.actions import Action
from rules.ryuutama.attacks import Blow
from rules.ryuutama.checks import BareDice, Effort
from rules.ryuutama.day_state import DayKind
from rules.ryuutama.fight_state import Side, Zone
from rules.ryuutama.goods import Category, ItemKind
from rules.ryuutama.starters.goods import HERBS
from rules.ryuutama.tables import Condition, HouseRules, Skill, Stat, Terrain, Weather
from rules.ryuutama.traveller import Song
from tests.builders import (
    Faces,
    codes,
    count_of,
    fighter,
    foe,
    in_fight,
    item,
    item_of,
    monster,
    of_class,
    on_day,
    party,
    refused,
    rolls,
    traveller,
)

MINT = HERBS["ditch_mint"]


@pytest.mark.parametrize(
    ("calling", "names"),
    [
        ("minstrel", "well_travelled lore:int+int music:dex+spi"),
        ("merchant", "well_spoken animal_keeper trade:int+spi"),
        ("hunter", "track:str+int butcher:dex+int hunt:dex+int"),
        ("healer", "heal:int+spi first_aid:int+spi gather:str+int"),
        ("farmer", "robust animal_keeper side_job"),
        ("artisan", "butcher:dex+int craft:str+dex repair:str+dex"),
        ("noble", "etiquette:dex+int learning:int+int weapon_training"),
    ],
)
def test_each_class_has_its_three_skills_and_their_dice(calling, names):
    expected = dict(name.partition(":")[::2] for name in names.split())

    assert list(skills.skills_of(of_class(calling))) == list(expected)
    for skill, stats in expected.items():
        assert not stats or "+".join(skills.skill_check(party(), Skill(skill)).stats) == stats


def test_a_skill_needs_its_class_or_a_side_job_at_minus_one():
    with refused("no_skill"):
        fieldcraft.hunt(on_day("forage", of_class("farmer")), "ana", Faces())

    result = fieldcraft.hunt(on_day("forage", of_class("farmer", side_job=Skill.HUNT)), "ana", Faces(5, 5))
    assert rolls(result)[0].total == 9


@pytest.mark.parametrize(("calling", "skill"), [("minstrel", Skill.LORE), ("noble", Skill.LEARNING)])
@pytest.mark.parametrize(("faces", "code"), [((4, 5), "skill.knows"), ((4, 4), "skill.knows_not")])
def test_lore_and_learning_go_against_the_gms_target(calling, skill, faces, code):
    assert codes(feats.recall(party(of_class(calling)), "ana", skill, "bells", 9, Faces(*faces)))[-1] == code


@pytest.mark.parametrize(("theirs", "code"), [(4, "skill.impressed"), (5, "skill.unimpressed")])
def test_etiquette_is_opposed(theirs, code):
    assert codes(feats.impress(party(of_class("noble")), "ana", BareDice((6, 6)), Faces(4, 4, 4, theirs)))[-1] == code


@pytest.mark.parametrize(
    ("faces", "bonus", "conditions"), [((4, 4), 1, {}), ((6, 6), 3, {}), ((4, 3), 0, {}), ((1, 1), 0, {"dazed": 6})]
)
def test_music_costs_1_hp_and_reaches_the_partys_next_roll_only(faces, bonus, conditions):
    table = on_day("march", of_class("minstrel", songs=(Song("", Terrain.WOODS),)), traveller("ben"))

    played = feats.play_music(table, "ana", Faces(*faces)).state
    marched = day.roll(played, "ben", Faces(4, 4))

    assert (played.traveller("ana").hp, played.traveller("ana").conditions) == (11, conditions)
    assert (rolls(marched)[0].total, marched.state.traveller("ben").effects) == (8 + bonus, ())


def test_music_needs_a_song_for_the_terrain_or_the_weather_and_one_is_learnt_an_adventure():
    table = feats.learn_song(on_day("march", of_class("minstrel")), "ana", "Drip", Weather.RAIN).state

    with refused("no_song"):
        feats.play_music(table, "ana", Faces())
    with refused("one_song"):
        feats.learn_song(table, "ana", "Oak", Terrain.WOODS)
    assert "skill.played" in codes(feats.play_music(table.with_day(weather=Weather.RAIN), "ana", Faces(5, 4)))


@pytest.mark.parametrize(
    ("faces", "plain", "delicious", "conditions"),
    [((6, 5), 3, 0, {}), ((4, 4), 0, 0, {}), ((6, 6), 0, 4, {}), ((1, 1), 0, 0, {"injured": 6})],
)
def test_hunting_fills_the_provisions_sheet(faces, plain, delicious, conditions):
    table = fieldcraft.hunt(on_day("forage", of_class("hunter")), "ana", Faces(*faces)).state

    ana = table.traveller("ana")
    assert (count_of(ana, "ration"), count_of(ana, "delicious_ration")) == (plain, delicious)
    assert (provisions.stock(table, ItemKind.RATION), ana.conditions) == (plain + delicious, conditions)


def test_a_hunter_hunts_once_a_day_and_has_no_part_in_the_camp():
    table = fieldcraft.hunt(on_day("camp", of_class("hunter"), traveller("ben")), "ana", Faces(4, 4)).state

    with refused("done_today"):
        fieldcraft.hunt(table, "ana", Faces())
    with refused("not_due"):
        day.roll(table, "ana", Faces())
    with refused("cannot_help"):
        day.roll(table, "ben", Faces(), Effort(helper="ana"))
    with refused("too_late_to_hunt"):
        fieldcraft.hunt(on_day("night", of_class("hunter")), "ana", Faces())
    with refused("not_in_town"):
        fieldcraft.hunt(on_day("forage", of_class("hunter"), kind=DayKind.TOWN), "ana", Faces())


@pytest.mark.parametrize(
    ("faces", "surprising", "damage"), [((4, 4), None, 4), ((4, 3), None, 3), ((4, 4), Side.ENEMIES, 3)]
)
def test_a_tracked_creature_takes_1_more_damage(faces, surprising, damage):
    result = fieldcraft.track(on_day("forage", of_class("hunter", goods=["blade"])), "ana", Faces(*faces))
    result = result.then(fight.begin, "fight", [monster()], surprising=surprising)
    result = result.then(fight.roll_initiative, "ana", Faces(5, 5)).then(turns.settle)

    assert rolls(result.then(actions.act, Action.ATTACK, Faces(5, 5, 3), blow=Blow("A")))[-1].total == damage


def after_a_fight(ending=Ending.VICTORY):
    table = in_fight([of_class("hunter")], fighter(), foe(hp=0, level=4, material="tusk", material_price=90), foe("B"))
    return turns.end(table, ending).state


@pytest.mark.parametrize(("faces", "taken"), [((4, 4), [("tusk", 90)]), ((4, 3), [])])
def test_butchering_is_one_try_against_twice_the_level(faces, taken):
    table = fieldcraft.butcher(after_a_fight(), "ana", "A", Faces(*faces)).state

    assert [(found.name, found.price) for found in table.traveller("ana").items] == taken
    for field in (table, after_a_fight(Ending.PARTY_RETREATED)):
        with refused("no_carcass"):
            fieldcraft.butcher(field, "ana", "A", Faces())


@pytest.mark.parametrize(
    ("faces", "herbs", "conditions"), [((4, 4), 1, {}), ((6, 6), 3, {}), ((4, 3), 0, {}), ((1, 1), 0, {"poisoned": 6})]
)
def test_gathering_herbs(faces, herbs, conditions):
    table = fieldcraft.gather(on_day("march", of_class("healer")), "ana", MINT, Faces(*faces)).state

    assert (count_of(table.traveller("ana"), "herb"), table.traveller("ana").conditions) == (herbs, conditions)
    with refused("done_today"):
        fieldcraft.gather(table, "ana", MINT, Faces())


def test_herbs_are_gathered_in_the_morning_and_where_they_grow():
    with refused("mornings_only"):
        fieldcraft.gather(on_day("camp", of_class("healer"), hour=12), "ana", MINT, Faces())
    with refused("not_growing"):
        fieldcraft.gather(on_day("march", of_class("healer"), terrain="desert"), "ana", MINT, Faces())


def healer():
    return of_class("healer", goods=[MINT, "waterskin", "water"])


@pytest.mark.parametrize(("faces", "hp"), [((3, 4), 8), ((6, 6), 12), ((1, 1), 1)])
def test_healing_uses_a_herb_and_a_water_and_restores_the_roll(faces, hp):
    table = feats.heal(party(healer(), traveller("ben", hp=1)), "ana", "ben", Faces(*faces)).state

    assert (table.traveller("ben").hp, [found.kind for found in table.traveller("ana").items]) == (hp, ["waterskin"])


def test_what_healing_needs_is_a_house_rule():
    with refused("no_herb"):
        feats.heal(party(of_class("healer")), "ana", "ana", Faces())
    with refused("no_water"):
        feats.heal(party(of_class("healer", goods=[MINT])), "ana", "ana", Faces())

    free = replace(party(of_class("healer", hp=1)), house=HouseRules(heal_needs_herb=False, heal_needs_water=False))
    assert feats.heal(free, "ana", "ana", Faces(2, 2)).state.traveller("ana").hp == 5


def test_in_a_fight_healing_is_int_alone_and_by_touch():
    sheets_ = [healer(), traveller("ben", hp=1), traveller("eva", hp=1)]
    table = in_fight(sheets_, fighter(), fighter("ben", 5), fighter("eva", 5, Zone.REAR), foe())

    assert feats.heal(table, "ana", "ben", Faces(5)).state.traveller("ben").hp == 6
    with refused("not_in_reach"):
        feats.heal(table, "ana", "eva", Faces())
    with refused("not_in_a_fight"):
        fieldcraft.gather(table, "ana", MINT, Faces())


@pytest.mark.parametrize(("faces", "sides"), [((4, 5), 6), ((4, 4), 4)])
def test_first_aid_suspends_a_condition_for_an_hour_once_a_day(faces, sides):
    table = on_day("march", healer(), traveller("ben", conditions={Condition.INJURED: 9}))

    table = feats.first_aid(table, "ana", "ben", Condition.INJURED, Faces(*faces)).state

    assert figures.die(table.traveller("ben"), Stat.DEX) == sides
    assert figures.die(clock.pass_hours(table, 1).state.traveller("ben"), Stat.DEX) == 4
    with refused("aided"):
        feats.first_aid(table, "ana", "ben", Condition.INJURED, Faces())


@pytest.mark.parametrize(
    ("price", "target"),
    [(100, 6), (101, 8), (1_000, 8), (1_001, 10), (10_000, 10), (10_001, 14), (100_000, 14), (100_001, 18)],
)
def test_the_target_by_price(price, target):
    assert crafts.target_for(item("tent", price=price)) == target


@pytest.mark.parametrize(("faces", "hours", "tents"), [((4, 4), 71, 0), ((4, 4), 72, 1), ((4, 3), 72, 0)])
def test_crafting_costs_half_the_price_and_a_day_a_point_of_size(faces, hours, tents):
    table = party(traveller(craft=Category.SHELTER, gold=100))

    ana = crafts.craft(table, "ana", item("tent"), Faces(*faces)).then(clock.elapse, hours).state.traveller("ana")

    assert (ana.gold, count_of(ana, "tent")) == (40, tents)


def test_an_artisan_makes_one_kind_of_thing_and_one_at_a_time():
    table = party(traveller(craft=Category.SHELTER, gold=130))

    with refused("unusable"):
        crafts.craft(table, "ana", item("backpack"), Faces())
    with refused("no_gold"):
        crafts.craft(table, "ana", item("large_tent"), Faces())
    busy = crafts.craft(table, "ana", item("tent"), Faces(4, 4))
    with refused("busy"):
        busy.then(crafts.craft, "ana", item("tent"), Faces())
    assert busy.then(crafts.abandon, "ana").then(clock.elapse, 99).state.traveller("ana").items == ()


@pytest.mark.parametrize(("faces", "durability"), [((4, 4), 3), ((4, 3), 0)])
def test_repairing_costs_a_tenth_a_try(faces, durability):
    table = party(traveller(gold=100), traveller("ben", goods=[item("blade", durability=0)]))

    table = crafts.repair(table, "ana", "ben", 1, Faces(*faces)).then(clock.elapse, 72).state

    assert (table.traveller("ana").gold, item_of(table.traveller("ben"), "blade").durability) == (30, durability)


def test_an_item_under_repair_stays_where_it_is():
    table = party(traveller(gold=100), traveller("ben", goods=[item("blade", durability=0)]))

    with refused("busy"):
        crafts.repair(table, "ana", "ben", 1, Faces(4, 4)).then(inventory.give, "ben", 1, "ana")


def test_water_is_not_crafted_whatever_its_price():
    assert not crafts.can_make(traveller(craft=Category.SUPPLY), item("water", price=2))


def test_a_delicious_catch_that_fits_nowhere_is_still_delicious_at_supper():
    laden = of_class("hunter", goods=[item("other", size=9)])
    hunted = fieldcraft.hunt(on_day("meals", laden), "ana", Faces(6, 6))

    table = hunted.then(meals.serve, ItemKind.RATION, ()).state

    assert (table.traveller("ana").rest_modifier, provisions.treats(table)) == (1, 0)


def test_a_lesser_tune_does_not_replace_a_critical_and_a_song_from_the_gm_is_extra():
    result = feats.learn_song(
        on_day("march", of_class("minstrel"), traveller("ben")), "ana", "", Terrain.WOODS, overrule=True
    )
    result = result.then(feats.learn_song, "ana", "", Weather.RAIN)

    table = result.then(feats.play_music, "ana", Faces(6, 6)).then(feats.play_music, "ana", Faces(4, 4)).state

    assert [one.effect.value for sheet in table.travellers for one in sheet.effects] == [1, 3]
