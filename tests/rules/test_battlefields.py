"""Narrow fronts, separate zones, and monsters that lie in wait (R50)."""

import pytest

from rules.encounters import Group
from rules.frozen import replace
from rules.ryuutama import (
    actions,
    aims,
    arms,
    battlefield,
    carrying,
    corrections,
    encounters,
    fight,
    harm,
    play,
    turns,
)
from rules.ryuutama.actions import Action
from rules.ryuutama.battlefield import Spot
from rules.ryuutama.corrections import FightFigure
from rules.ryuutama.effects import Reach, Spread
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.fight_state import Zone
from rules.ryuutama.starters.shorthand import damage
from tests.builders import Always, Faces, fighter, foe, in_fight, monster, party, public, refused, traveller

BESTIARY = {"wolf": monster(), "bear": monster("bear", initiative=1)}


def begun(*groups, **shape):
    result = encounters.begin(party(traveller(), traveller("ben")), "fight", Encounter(groups, **shape), BESTIARY)
    return result.then(turns.settle).then(fight.roll_all_initiatives, Always(5)).then(turns.settle)


def fronts(table):
    return [c.id for c in table.battle.combatants if c.zone is Zone.FRONT and (c.hp or not c.monster)]


def test_a_narrow_front_fits_so_many_and_the_rear_moves_up_as_they_fall():
    table = begun(Group("wolf", 3), front_limit=1).state
    assert fronts(table) == ["ana", "A"]
    with refused("front_full"):
        fight.place(table, "ben", Zone.FRONT, overrule=True)

    assert fronts(harm.hurt(table, "A", 99).then(turns.settle).state) == ["ana", "B"]
    assert fronts(actions.act(table, Action.MOVE, Faces()).then(turns.settle).state) == ["ben", "A"]


@pytest.mark.parametrize(
    ("weapon", "ana", "b", "reached"),
    [("blade", 0, 1, "A"), ("blade", 1, 1, "B"), ("blade", 1, 0, ""), ("bow", 1, 0, "AB"), ("bow", 1, 1, "")],
)
def test_melee_stays_within_a_separate_zone_and_a_bow_shoots_from_one_that_is_clear(weapon, ana, b, reached):
    combatants = (fighter(ground=ana), fighter("ben"), foe("A"), replace(foe("B"), ground=b))
    table = in_fight([traveller(goods=[weapon]), traveller("ben")], *combatants, grounds=("roof",))

    assert "".join(c.id for c in arms.targets(table, table.battle.combatant("ana"))) == reached


def test_a_separate_zone_is_an_area_near_no_other_and_takes_an_action_to_reach():
    table = begun(Group("wolf", 1), grounds=("roof",)).state

    table = actions.act(table, Action.MOVE, Faces(), spot=Spot(Zone.FRONT, 1)).state

    def areas(reach):
        return [aim.who for aim in aims.aims(table, "ben", reach, Spread.AREA, [damage(6)])]

    assert table.battle.current.id == "ben"
    assert (areas(Reach.NEAR_AREA), areas(Reach.ANY_AREA)) == ([("A", "ben")], [("A", "ben"), ("ana",)])


@pytest.mark.parametrize(
    ("grounds", "spot"), [(("well", "roof"), (Zone.FRONT, 2)), (("attic",), (Zone.FRONT, 1)), ((), (Zone.REAR, 0))]
)
def test_reshaping_keeps_each_combatant_in_its_zone(grounds, spot):
    result = begun(Group("wolf", 1), grounds=("roof",)).then(fight.place, "ana", Zone.FRONT, ground=1, overrule=True)

    assert battlefield.spot_of(result.then(battlefield.reshape, 0, grounds).state.battle.combatants[0]) == Spot(*spot)


def test_a_hidden_monster_changes_nothing_that_players_see_until_it_appears():
    ambush, plain = begun(Group("wolf", 1), Group("bear", 2, hidden=True)), begun(Group("wolf", 1))
    assert (play.in_view(ambush.state), public(ambush)) == (play.in_view(plain.state), public(plain))

    table = encounters.appear(ambush.state, 0, Spot(Zone.REAR)).then(turns.settle).state

    assert (table.battle.queue, table.battle.combatant("B").zone) == (("ana", "ben", "A", "B"), Zone.REAR)
    assert encounters.dismiss(table, 0).state.battle.lurking == ()


def test_the_hidden_appear_when_the_last_enemy_in_sight_falls():
    table = begun(Group("wolf", 1), Group("bear", 1, hidden=True)).then(harm.hurt, "A", 99).then(turns.settle).state

    assert fronts(table) == ["ana", "ben", "B"]
    with refused("no_monsters"):
        begun(Group("bear", 1, hidden=True))


def test_correcting_a_secret_figure_changes_nothing_in_view_but_a_fall_does():
    table = begun(Group("wolf", 2)).state

    assert play.in_view(corrections.set_figure(table, "A", FightFigure.DEFENCE, 4).state) == play.in_view(table)
    assert play.in_view(corrections.set_figure(table, "A", FightFigure.HP, 0).state) != play.in_view(table)


def test_a_latecomer_of_a_tracked_kind_is_tracked_too():
    result = begun(Group("wolf", 1), Group("wolf", 1, hidden=True)).then(fight.set_quarry, "A", "ana", True)

    assert result.then(encounters.appear, None).state.battle.combatant("B").tracked_by == ("ana",)


def test_a_friend_is_picked_up_only_from_the_same_area():
    result = begun(Group("wolf", 1), grounds=("roof",)).then(fight.place, "ben", Zone.FRONT, ground=1, overrule=True)

    with refused("not_in_reach"):
        result.then(harm.hurt, "ben", 12).then(carrying.carry, "ana", "ben")
