"""The GM's corrections in the middle of a fight, and the questions asked before something is lost."""

import pytest

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from tests.web.pages import errors, form_with, text_of


def correcting(people, who="A"):
    """The form as it is now, to be sent with some fields typed over."""
    action, data = form_with(people.gm.read("correct_enemy", who=who), "Save")
    return lambda **typed: people.gm.client.post(action, data | typed, headers={"HX-Request": "true"})


def test_saving_a_sheet_as_it_is_changes_nothing_and_a_stale_one_is_told(any_cast):
    people = any_cast
    people.gm.do("fight.begin", **people.kit.varied_enemies)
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


def asks(people, send, question):
    """That the first sending only asks, and a confirmed one goes through."""
    before = people.state
    assert question in text_of(send().text)
    assert people.state == before
    send(confirmed="yes")
    assert people.state != before


def sending(person, command, **args):
    return lambda **more: person.send(command, **args, **more)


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
