"""The GM's corrections in the middle of a fight, and the questions asked before something is lost."""

import pytest

from campaign.catalogues.persona.catalogues import SKILLS, WEAPONS
from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.core.wording import word
from rules.persona.tables import Affinity, Element, Stat
from tests.web.pages import errors, form_with, text_of


def correcting(people, who="A"):
    """The form as it is now, to be sent with some fields typed over."""
    action, data = form_with(people.gm.read("correct_enemy", who=who), "Save")
    return lambda **typed: people.gm.client.post(action, data | typed, headers={"HX-Request": "true"})


@pytest.mark.parametrize(
    ("game", "begin"),
    [
        ("cast", {"typed": "wolf, kettle toad"}),
        ("heroes", {"typed": "late homework, rumour"}),
        ("company", {"name": "Guards", "count": 7, "ranks": 3, "rank_names": ", Pikes", "skills": "Arma a 2 manos 6"}),
    ],
)
def test_saving_a_sheet_as_it_is_changes_nothing_and_a_stale_one_is_told(request, game, begin):
    people = request.getfixturevalue(game)
    people.gm.do("fight.begin", **begin)
    before, save = people.state, correcting(people)

    assert (save().status_code, people.state) == (200, before)
    assert [save(name=name).status_code for name in ("Fang", "Claw")] == [200, 409]
    assert ("Fang" in people.gm.read("correct_enemy"), errors(save(who="Z")).keys()) == (True, {"__all__"})


def test_a_monster_is_corrected_alone_unseen_and_keeps_its_wounds(cast):
    cast.fight()
    cast.gm.do("fight.set", who="A", figure="hp", value=3)

    correcting(cast)(name="Fang", damage_die=12, level=9, max_mp=0, initiative=1, effects="poisoned 6")

    one, other = (cast.state.battle.combatant(who) for who in "AB")
    assert (one.monster.damage_die, one.monster.level, one.hp, one.mp, one.initiative) == (12, 9, 3, 0, 1)
    assert other.monster == MONSTERS.read(cast.campaign)[cast.listed(MONSTERS, "Wolf")]
    assert ["Fang" in person.read("fight") for person in (cast.gm, cast.ana)] == [True, False]


def test_the_gm_takes_back_a_feint(cast):
    cast.fight()
    cast.gm.do("sheet.set", character=cast.ana.traveller, figure="level", value=2)
    cast.ana.do("fight.act", action="feint", target="A")

    cast.gm.do("fight.set", who="A", figure="feints", value=0, was=1)

    assert cast.state.battle.combatant("A").feints == 0


def test_the_gm_corrects_the_objects_and_the_target_to_recognise_creatures(cast):
    cast.gm.do("fight.begin", typed="wolf", props="a lgo, a rock, a puddle")
    fold = "Correct an object"

    cast.gm.do("fight.topography", value=11)
    for typed in ({"name": "a log", "used": "on"}, {"index": 1, "name": ""}):
        cast.gm.tap("Save", "fight", within=fold, **typed)

    assert [(prop.name, prop.used) for prop in cast.state.battle.props] == [("a log", True), ("a puddle", False)]
    assert cast.state.battle.topography == 11
    assert cast.gm.send("fight.correct_prop", index=1, name="a stone", was="older").status_code == 409


def test_a_persona_enemy_is_corrected_with_its_figures_unseen(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    save = correcting(heroes)
    assert "has no “Nothing”" in errors(save(skills="Nothing"))["skills"]

    save(name="Essay", endurance=0, ice="repel", accuracy=55, skills="Kind word")

    [foe] = heroes.state.battle.foes
    assert (word(foe.name), foe.stats[Stat.ENDURANCE], foe.hp, foe.weapon.accuracy) == ("Essay A", 0, 10, 55)
    assert (foe.affinity(Element.ICE), foe.skills) == (Affinity.REPEL, (heroes.listed(SKILLS, "Kind word"),))
    seen = text_of(heroes.ana.read("fight"))
    assert ("is now called Essay A" in seen, "→" in seen) == (True, False)


def test_a_group_is_corrected_and_keeps_what_is_marked_on_it(company):
    company.gm.do("fight.begin", name="Gards", count=3, counters="Wounds", secret=True)
    save = correcting(company)
    company.gm.do("fight.mark", who=["A2"], add="Wounds")

    save(name="Guards", count=6, ranks=2, skills="Parry 47")

    [group] = company.state.battle.groups
    assert (group.name, [rank.size for rank in group.ranks], group.skills) == ("Guards", [3, 3], {"Parry": 47})
    assert group.counters == {"A2": {"Wounds": 1}}
    assert ["→ 47" in person.read("fight") for person in (company.gm, company.ana)] == [True, False]


def asks(people, send, question):
    """That the first sending only asks, and a confirmed one goes through."""
    before = people.state
    assert question in text_of(send().text)
    assert people.state == before
    send(confirmed="yes")
    assert people.state != before


def sending(person, command, **args):
    return lambda **more: person.send(command, **args, **more)


def test_shrinking_a_group_asks_only_about_marked_members_who_then_come_back_clean(company):
    company.gm.do("fight.begin", name="Guards", count=5, counters="Wounds")
    company.gm.do("fight.mark", who=["A3"], add="Wounds")
    company.gm.do("fight.mark", who=["A4"], status="out")
    correcting(company)(count=4)
    save = correcting(company)

    asks(company, lambda **more: save(count=2, **more), "is lost: Guards 3 and 4.")
    correcting(company)(count=5)

    assert (company.state.battle.groups[0].counters, company.state.battle.out) == ({}, ())


def test_a_group_leaves_the_fight_once_the_gm_is_sure(company):
    company.gm.do("fight.begin", name="Guards", count=5)

    asks(company, sending(company.gm, "fight.leave", who="A"), "Guards leaves the fight for good")

    assert (company.state.battle.order, "End it in victory" in company.gm.read("fight")) == (
        (company.ana.hero, company.ben.hero),
        True,
    )


@pytest.mark.parametrize(
    ("command", "args", "question"),
    [
        ("fight.leave", {"who": "A"}, "Wolf A leaves the fight for good"),
        ("fight.end", {"ending": "parley"}, "will never appear: Moss boar."),
        ("fight.retreat", {"side": "party"}, "will never appear: Moss boar."),
    ],
)
def test_ryuutamas_gm_is_asked(cast, command, args, question):
    cast.fight("wolf")
    cast.gm.do("fight.reinforce", typed="moss boar")

    asks(cast, sending(cast.gm, command, **args), question)


def test_a_retreating_player_is_told_nothing_of_an_ambush(cast):
    cast.fight("wolf")
    cast.gm.do("fight.reinforce", typed="moss boar")

    reply = cast.ana.post("do", "fight.retreat", side="party")

    assert (reply.status_code, cast.state.fighting) == (303, False)


@pytest.mark.parametrize(
    ("command", "args", "question"),
    [
        ("fight.leave", {"character": "A"}, "Nobody earns its"),
        ("fight.end", {"ending": "called_off"}, "XP of the enemies already defeated"),
        ("world.leave", {}, "The fight ends as a retreat"),
    ],
)
def test_personas_gm_is_asked(heroes, command, args, question):
    heroes.gm.do("fight.begin", typed="2 × late homework")
    heroes.gm.do("sheet.set", character="A", figure="hp", value=0)

    asks(heroes, sending(heroes.gm, command, **args), question)


def test_a_player_is_asked_before_knocking_their_own_hero_out(heroes):
    hp = {"character": heroes.ana.hero, "figure": "hp"}
    heroes.ana.send("sheet.set", **hp, value=1)
    assert heroes.state.character(heroes.ana.hero).hp == 1

    asks(heroes, sending(heroes.ana, "sheet.set", **hp, value=0), "Anabel falls unconscious")


def test_a_player_is_asked_before_putting_down_a_weapon_that_is_not_to_be_had_again(heroes):
    WEAPONS.mark_removed(heroes.campaign, [heroes.listed(WEAPONS, "Umbrella")])
    other = next(iter(WEAPONS.read(heroes.campaign)))

    asks(heroes, sending(heroes.ana, "sheet.wield", character=heroes.ana.hero, weapon=other), "Umbrella is not in")
