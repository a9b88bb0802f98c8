"""Making a hero, growing, and what the party knows of its enemies."""

import pytest

from rules.frozen import replace
from rules.persona import actions, attributes, knowledge, sheet
from rules.persona.fighters import Skill, Use, Weapon
from rules.persona.state import Table
from rules.persona.tables import Ailment, Arcana, Element, HouseRules, Stat
from tests.builders import Faces, public, refused, rolls
from tests.games.persona.builders import foe, hero, in_fight

FIRE = Skill("fire", Use.ATTACK, Element.FIRE, 1)
PICKS = sheet.Picks("Ana", {"wits": 15}, Weapon("stick"), "Echo", Arcana.FOOL, dict.fromkeys(Stat, 5), None, None, {})


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"attributes": {"wits": 16}}, "points"),
        ({"stats": dict.fromkeys(Stat, 4)}, "points"),
        ({"resistance": Element.ICE}, "affinities"),
        ({"resistance": Element.ICE, "weakness": Element.ICE}, "affinities"),
        ({"skills": dict.fromkeys("abc", FIRE)}, "pick_at_most"),
        ({"skills": {"a": replace(FIRE, level=2)}}, "too_advanced"),
    ],
)
def test_a_new_hero_keeps_to_the_limits(changes, refusal):
    sheet.check(HouseRules(), PICKS)

    with refused(refusal):
        sheet.check(HouseRules(), replace(PICKS, **changes))


@pytest.mark.parametrize(("level", "xp", "due"), [(1, 99, False), (1, 100, True), (2, 299, False), (2, 300, True)])
def test_a_level_needs_its_xp(level, xp, due):
    assert sheet.level_due(HouseRules(), hero(level=level, xp=xp)) is due


def test_a_level_gives_three_points_and_a_skill():
    table, points = Table((hero(xp=100, hp=10),)), {Stat.ENDURANCE: 2, Stat.MAGIC: 1}

    grown = sheet.level_up(table, "ana", points, {"a": replace(FIRE, level=2)}).state.character("ana")

    assert (grown.level, grown.hp, grown.max_hp, grown.sp, grown.skills) == (2, 30, 80, 70, ("a",))
    with refused("points"):
        sheet.level_up(table, "ana", {Stat.LUCK: 4}, {})


def test_a_pending_modifier_is_used_up_by_the_next_roll_of_its_own_attribute():
    table, totals = Table((hero(),)), []
    for name, face in (("wits", 24), ("charm", 50), ("wits", 60), ("wits", 100), ("wits", 60), ("wits", 60)):
        result = attributes.roll(table, "ana", f"attribute.{name}", Faces(face))
        table = result.state
        totals.append(rolls(result)[0].total)

    assert totals == [24, 50, 50, 100, 70, 60]


def test_an_affinity_is_known_once_it_has_been_tried_on_any_of_its_kind():
    shadows = [foe(mark, kind="shadow", affinities={"fire": "weak", "ice": "null"}) for mark in "AB"]
    table = in_fight(hero(), *shadows, foe("C", affinities={"fire": "weak"}))

    dodged = actions.use_skill(table, "ana", FIRE, "A", Faces(1, 10)).state
    struck = actions.use_skill(table, "ana", FIRE, "A", Faces(10, 1, 5)).state

    assert [knowledge.glimpse(dodged, one).affinities for one in dodged.foes] == [{}, {}, {}]
    assert [knowledge.glimpse(struck, one).affinities for one in struck.foes] == [{"fire": "weak"}] * 2 + [{}]


@pytest.mark.parametrize(
    ("skill", "faces"),
    [
        (FIRE, (20, 1, 5)),
        (Skill("cut", Use.ATTACK, Element.SLASH, 2), (20, 1, 5, 50)),
        (Skill("dark", Use.ATTACK, Element.DARK, probability=30), (9,)),
        (Skill("hush", Use.AFFLICT, ailment=Ailment.SILENCE), (9,)),
    ],
)
def test_what_the_table_reads_does_not_depend_on_the_enemys_stats(skill, faces):
    def read(**stats):
        return public(actions.use_skill(in_fight(hero(magic=25), foe(**stats)), "ana", skill, "A", Faces(*faces)))

    assert read(endurance=4, agility=1, luck=1) == read(endurance=20, agility=9, luck=9)


def test_by_a_house_rule_the_table_reads_the_damage():
    table = in_fight(hero(), foe(), house=HouseRules(show_damage=True))

    told = public(actions.use_skill(table, "ana", FIRE, "A", Faces(20, 1, 7)))

    assert [note.text.params["damage"] for note in told if note.text.code == "blow.dealt"] == [7]
