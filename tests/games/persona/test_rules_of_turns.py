"""Persona's turns: their order, downed and dizzy, ailments, and the all-out attack. Blows are in the rule cases."""

import pytest

from rules.fights import Ending
from rules.frozen import replace
from rules.persona import actions, ailments, fight, turns, vitals
from rules.persona.fighters import Enemy, Skill, Use, Weapon
from rules.persona.state import Table
from rules.persona.tables import Ailment, Arcana, Element, HouseRules, Stance, Stat
from tests.builders import Always, Faces, codes, refused, rolls
from tests.games.persona.builders import foe, hero, in_fight

FIRE = Skill("fire", Use.ATTACK, Element.FIRE, 1, sp_cost=4)
HEAL = Skill("heal", Use.HEAL, amount=10, sp_cost=4)


def band(count=1, agility=5, **changes):
    stats = dict.fromkeys(Stat, 5) | {Stat.AGILITY: agility}
    return fight.Band("kind", Enemy("shadow", Arcana.FOOL, 2, stats, Weapon(""), **changes), count)


def settled(result, *faces):
    return result.then(turns.settle, Faces(*faces))


def passed(table, *faces):
    return settled(actions.pass_turn(table, turns.actor(table).id, overrule=True), *faces)


@pytest.mark.parametrize(("ties", "order"), [(True, "ben ana A eva"), (False, "ben A ana eva")])
def test_turns_go_by_agility_and_the_party_wins_ties(ties, order):
    table = Table((hero("eva", agility=4), hero(), hero("ben", agility=6)), house=HouseRules(party_wins_ties=ties))

    assert settled(fight.begin(table, "fight", [band()])).state.battle.queue == tuple(order.split())


def test_enervation_changes_the_order_from_the_next_round():
    table = in_fight(hero(agility=9, ailments=["enervation"]), foe())

    assert passed(passed(table).state).state.battle.queue == ("A", "ana")


def test_newcomers_act_last_and_then_in_their_place():
    table = fight.reinforce(in_fight(hero(), foe()), [band(agility=9)]).state

    assert table.battle.queue == ("ana", "A", "B")
    for _ in range(3):
        table = passed(table).state
    assert (table.battle.round, table.battle.queue) == (2, ("B", "ana", "A"))


def test_nobody_acts_out_of_turn():
    with refused("not_your_turn"):
        actions.attack(in_fight(hero(), hero("ben"), foe()), "ben", "A", Always(9))


@pytest.mark.parametrize(("stance", "after"), [("down", "up"), ("dizzy", "down")])
def test_getting_up_a_stage_takes_ones_own_turn_or_an_allys(stance, after):
    table = in_fight(hero(), hero("ben", stance=stance), foe())

    alone, helped = passed(table).state, actions.help_up(table, "ana", "ben").state

    assert (alone.fighter("ben").stance, turns.actor(alone).id) == (after, "A")
    assert (helped.fighter("ben").stance, helped.battle.acted) == (after, ("ana",))


def test_an_ally_who_is_helped_up_keeps_their_turn():
    table = settled(actions.help_up(in_fight(hero(), hero("ben", stance="down"), foe()), "ana", "ben")).state

    assert turns.actor(table).id == "ben"


@pytest.mark.parametrize(
    ("faces", "heroes", "actor"),
    [
        pytest.param((25,), ("ana",), "A", id="25 flees"),
        pytest.param((26, 95), ("ana", "ben"), "A", id="95 loses the turn"),
        pytest.param((26, 96), ("ana", "ben"), "ben", id="96 acts"),
    ],
)
def test_fear_is_rolled_as_the_turn_starts(faces, heroes, actor):
    table = passed(in_fight(hero(), hero("ben", ailments=["fear"]), foe()), *faces).state

    assert (table.battle.heroes, turns.actor(table).id) == (heroes, actor)


def test_when_the_last_enemy_flees_the_fight_ends_with_no_xp():
    table = passed(in_fight(hero(), foe(ailments=["fear"])), 1).state

    assert (table.fight.ending, table.character("ana").xp) == (Ending.ENEMIES_RETREATED, 0)


def test_poison_and_fatigue_drain_a_twentieth_and_poison_can_win_the_fight():
    table = passed(in_fight(hero(), foe(ailments=["poison", "fatigue"]))).state
    assert (table.fighter("A").hp, table.fighter("A").sp) == (57, 57)

    assert passed(in_fight(hero(), foe(hp=3, ailments=["poison", "fear"]))).state.fight.ending is Ending.VICTORY


@pytest.mark.parametrize("ailment", [ailment for ailment in Ailment if ailment is not Ailment.FEAR])
def test_an_ailment_counts_the_sufferers_own_turns(ailment):
    table, left = in_fight(hero(ailments=[ailment]), foe(agility=1)), []
    for _ in range(6):
        table = passed(table).state
        left.append(table.fighter("ana").ailments.get(ailment))

    assert left == [2, 2, 1, 1, None, None]


@pytest.mark.parametrize(("magic", "turns_left"), [(15, 3), (35, 4)])
def test_a_repeat_keeps_the_longer_duration(magic, turns_left):
    table = in_fight(hero(magic=magic), foe(ailments=["silence"]))

    table = ailments.inflict(table, "ana", "A", Skill("hush", Use.AFFLICT, ailment=Ailment.SILENCE), Faces(70)).state

    assert table.fighter("A").ailments == {"silence": turns_left}


def test_rage_leaves_only_the_weapon():
    table = in_fight(hero(ailments=["rage"]), hero("ben", stance="down"), foe())

    for act in (
        lambda: actions.use_skill(table, "ana", FIRE, "A", Always(5)),
        lambda: actions.pass_turn(table, "ana"),
        lambda: actions.help_up(table, "ana", "ben"),
    ):
        with refused("enraged"):
            act()
    assert actions.attack(table, "ana", "A", Always(50)).state.fighter("A").hp < 60


def test_silence_stops_skills_and_not_items():
    table = in_fight(hero(hp=1, ailments=["silence"], items={"rice": 1}), foe())

    with refused("hushed"):
        actions.use_skill(table, "ana", HEAL, "ana", Faces())
    fed = actions.use_item(table, "ana", "rice", replace(HEAL, sp_cost=0), "ana", Faces()).state.fighter("ana")
    assert (fed.hp, fed.items) == (11, {})


def test_confusion_aims_blows_at_allies_and_healing_at_enemies():
    table = in_fight(confused := hero(ailments=["confusion"]), hero("ben"), foe())

    aims = [[one.id for one in actions.targets(table, confused, skill)] for skill in (None, FIRE, HEAL)]

    assert aims == [["ben"], ["ben"], ["A"]]


def test_only_reviving_reaches_the_unconscious():
    table = in_fight(hero(), hero("ben", hp=0), foe())

    with refused("not_that_target"):
        actions.use_skill(table, "ana", HEAL, "ben", Faces())
    assert actions.use_skill(table, "ana", Skill("up", Use.REVIVE), "ben", Faces()).state.fighter("ben").hp == 30


def test_a_skill_for_all_is_paid_once_and_rolled_for_each():
    table = in_fight(hero(), foe(), foe("B"))

    table = actions.use_skill(table, "ana", replace(FIRE, all_targets=True), "", Faces(1, 10, 20, 1, 7)).state

    assert (table.fighter("ana").sp, [enemy.hp for enemy in table.foes]) == (56, [60, 53])


def test_an_all_out_attack_needs_every_enemy_down():
    with refused("no_all_out"):
        actions.all_out(in_fight(hero(), foe(stance="down"), foe("B")), "ana", Always(5))


def test_everyone_able_hits_every_enemy_once_and_the_survivors_stand_up():
    party = (hero(), hero("ben"), hero("eva", stance="down"), hero("leo", ailments=["confusion"]))
    table = in_fight(*party, foe(stance="dizzy"), foe("B", stance="down", affinities={"strike": "resistant"}))

    table = actions.all_out(table, "ana", Always(6)).state

    assert [(enemy.hp, enemy.stance) for enemy in table.foes] == [(48, "up"), (54, "up")]
    assert table.battle.acted == ("ana",)


def test_the_fight_waits_for_the_party_before_the_last_enemy_stands_up():
    table = passed(in_fight(hero(), foe(stance="down"))).state
    assert (turns.actor(table), turns.declarers(table)) == (None, table.heroes)

    waived = settled(actions.waive(table)).state
    assert (waived.fighter("A").stance, waived.battle.round) == ("up", 2)


def test_called_out_of_turn_it_takes_the_declarers_next():
    table = passed(in_fight(hero(), foe(stance="down"))).state

    table = settled(actions.all_out(table, "ana", Always(6))).state
    assert turns.actor(table).id == "A"
    result = passed(table)

    assert ("turn.spent" in codes(result), turns.actor(result.state).id) == (True, "A")


@pytest.mark.parametrize(("ending", "xp"), [("victory", 40), ("party_retreated", 20), ("called_off", 0)])
def test_the_end_shares_out_xp_and_clears_stances_and_ailments(ending, xp):
    table = in_fight(hero(stance="down", ailments=["poison"]), hero("ben", hp=0), foe(hp=0), foe("B"))

    party = fight.end(table, Ending(ending)).state.party

    assert [(h.xp, h.hp, h.stance, h.ailments) for h in party] == [(xp, 60, "up", {}), (xp, 0, "up", {})]


@pytest.mark.parametrize(("percent", "hp"), [(100, 60), (25, 15), (0, 1)])
def test_leaving_the_demon_world_ends_the_fight_and_wakes_everyone(percent, hp):
    table = in_fight(hero(), hero("ben", hp=0), foe(), house=HouseRules(leaving_percent=percent))

    table = fight.leave_demon_world(table).state

    assert (table.fighting, table.character("ben").hp) == (False, hp)


def test_a_hero_who_is_set_aside_holds_nobody_up():
    table = in_fight(hero(away=True), hero("ben"), foe())

    assert turns.actor(turns.settle(table, Faces()).state).id == "ben"


def test_a_fight_has_a_limit():
    with refused("crowded"):
        fight.begin(Table((hero(),)), "fight", [band(fight.MAX_FOES + 1)])


def test_an_instant_kill_that_fails_is_not_said_to_strike():
    dark = Skill("dark", Use.ATTACK, Element.DARK, probability=30)

    result = actions.use_skill(in_fight(hero(), foe()), "ana", dark, "A", Faces(1))

    assert ("blow.normal" in codes(result), "blow.survived" in codes(result)) == (False, True)


@pytest.mark.parametrize(
    "rule",
    [
        pytest.param(lambda table: vitals.set_stance(table, "ana", Stance.DOWN), id="a stance"),
        pytest.param(lambda table: ailments.set_turns(table, "ana", Ailment.RAGE, 2), id="an ailment"),
        pytest.param(lambda table: actions.pass_turn(table, "ana"), id="passing"),
        pytest.param(lambda table: fight.dismiss(table, "ana"), id="leaving"),
    ],
)
def test_what_goes_by_turns_is_only_for_those_in_the_fight(rule):
    with refused("not_in_fight"):
        rule(fight.dismiss(in_fight(hero(), hero("ben"), foe()), "ana").state)
    with refused("no_fight"):
        rule(Table((hero(),)))


def test_only_a_skill_that_was_learnt_can_be_used():
    with refused("unknown_skill"):
        actions.use_learnt(in_fight(hero(), foe()), "ana", "fire", {"fire": FIRE}, "A", Faces())


def test_an_all_out_attack_tells_only_the_hits_that_are_unusual():
    table = in_fight(hero(), foe(stance="down"), foe("B", stance="down", affinities={"strike": "resistant"}))

    result = actions.all_out(table, "ana", Always(6))

    assert ("blow.normal" in codes(result), "blow.resistant" in codes(result)) == (False, True)
    assert [roll.verdict.code for roll in rolls(result)] == ["value.no"] * 2, "neither is critical"
