"""Effects as a GM types them, in play. A traveller has 12 HP and d6s, and a monster 10 HP and initiative 6."""

import pickle
import random

import pytest

from campaign.catalogues.ryuutama.abilities import Abilities
from campaign.catalogues.ryuutama.effects import language, parse
from campaign.core.dice import HandDice, ServerDice
from rules.frozen import replace
from rules.notes import Audience
from rules.odds import first_roll
from rules.ryuutama import (
    abilities,
    actions,
    attacks,
    clock,
    fight,
    harm,
    interlude,
    inventory,
    play,
    powers,
    route,
    turns,
)
from rules.ryuutama.actions import Action
from rules.ryuutama.attacks import Blow
from rules.ryuutama.combatants import hit_target
from rules.ryuutama.fight_forecast import Clash
from rules.ryuutama.fight_state import Fight, Side
from rules.ryuutama.figures import defence, die
from rules.ryuutama.library import Library
from rules.ryuutama.tables import Condition, Stat, Weather
from rules.ryuutama.traveller import in_force
from tests.builders import (
    Always,
    Faces,
    codes,
    count_of,
    fighter,
    foe,
    item,
    monster,
    on_day,
    party,
    refused,
    traveller,
)

BLADE = ["blade"]


def beast(*lines, letter="A", **figures):
    return replace(foe(letter, abilities=Abilities().clean("\n".join(lines)), **figures), mp=8)


def charm(typed, kind="other"):
    return item(kind, name="charm", effects=language("item").parse(typed))


def begun(*combatants, sheets=None, dice=None, **changes):
    table = party(*(sheets or [traveller(goods=BLADE)]))
    return play.settle(replace(table, fight=Fight("f", 8, combatants), **changes), dice or Faces())


def given(table, typed, *who, faces=(), user=""):
    dice = Faces(*faces)
    result = powers.apply(table, "spell", parse(typed), who, dice, user=user).then(play.settle, dice)
    assert not dice.faces
    return result


def turn(table, action="pass", *faces, at=""):
    dice = Faces(*faces)
    result = actions.act(table, Action(action), dice, blow=Blow(at)).then(play.settle, dice)
    assert not dice.faces
    return result


def hp(table, who):
    return table.battle.combatant(who).hp if who.isupper() else table.traveller(who).hp


def public(result):
    return [said.text for said in result.notes if said.audience is Audience.EVERYONE]


def test_a_ring_works_only_while_it_is_worn_and_whole_and_is_never_used_up():
    table = party(traveller(goods=[charm("defence +1 (while worn); STR +1 (while carried)")]))
    carried, worn = table.traveller("ana"), inventory.equip(table, "ana", 1).state
    broken = inventory.wear(worn, "ana", 1).state.traveller("ana")

    assert not carried.item(1).usable
    assert [(defence(t), die(t, Stat.STR)) for t in (carried, worn.traveller("ana"), broken)] == [
        (0, 8),
        (1, 8),
        (0, 6),
    ]


def test_regeneration_goes_off_once_in_each_round_that_it_lasts():
    table = begun(fighter(), foe(), sheets=[traveller(hp=1)]).state
    table, seen = given(table, "each round: heal 2 (2 rounds)", "ana").state, []
    for _ in range(4):
        table = turn(turn(table).state).state
        seen.append(hp(table, "ana"))

    assert seen == [3, 5, 5, 5]
    assert not table.traveller("ana").effects


def test_something_carried_goes_off_at_every_dawn_even_when_days_are_skipped():
    table = on_day("night", traveller(goods=[charm("each dawn: make 1 × ration (while carried)")]))

    assert count_of(clock.dawn(table).then(play.settle, Faces()).state.traveller("ana"), "ration") == 1
    passed = interlude.pass_days(table, "day", 3, Always(3), meals_provided=True).state
    assert (count_of(passed.traveller("ana"), "ration"), passed.happenings) == (3, ())


def test_a_hit_feeds_the_attacker_and_being_hit_strikes_back():
    thorns = charm("on being hit: piercing damage 2 (while carried)")
    leech = beast("Leech | on a hit: heal as much, on oneself", hp=3, initiative=20)
    table = begun(fighter(initiative=2), leech, sheets=[traveller(goods=[thorns])]).state

    table = turn(table, "attack", 3, 3, 4, at="ana").state

    assert (hp(table, "ana"), hp(table, "A")) == (8, 3 + 4 - 2)


@pytest.mark.parametrize(("unarmed", "left"), [(False, 3), (True, 9)])
def test_a_flaming_blade_is_of_fire_only_when_it_strikes(unarmed, left):
    blade = charm("attacks deal fire (while worn); on a hit: piercing damage 1", "blade")
    table = begun(fighter(), beast("weak to fire"), sheets=[traveller(goods=[blade])]).state

    assert hp(attacks.attack(table, table.battle.current, Blow("A", unarmed), Faces(5, 5, 3)).state, "A") == left


@pytest.mark.parametrize(
    ("has", "left"), [("immune to fire", 10), ("resistant to fire", 8), ("weak to fire", 0), ("immune to frost", 5)]
)
def test_kinds_of_damage_and_what_the_players_are_told_of_them(has, left):
    result = given(begun(fighter(), beast(has), foe("B")).state, "damage 5, of fire", "A")

    assert hp(result.state, "A") == left
    assert "damage.scaled" not in [said.code for said in public(result)]


@pytest.mark.parametrize(
    ("save", "faces", "left"),
    [
        ("DEX+INT 8 halves it", (4, 4), 9),
        ("DEX+INT 8 halves it", (4, 3), 5),
        ("INT+DEX 8 avoids it", (4, 4), 12),
        ("STR+STR opposed avoids it", (3, 3, 3, 3), 5),
        ("STR+STR opposed avoids it", (3, 3, 3, 4), 12),
    ],
)
def test_a_saving_roll_avoids_or_halves(save, faces, left):
    assert hp(given(party(), f"damage 7, {save}", "ana", faces=faces).state, "ana") == left


def test_effects_that_share_a_saving_roll_are_settled_by_one():
    typed = "damage 6, STR+SPI 8 halves it; poisoned 9, STR+SPI 8 avoids it"
    ana = given(party(), typed, "ana", faces=(5, 5)).state.traveller("ana")

    assert (ana.hp, ana.conditions) == (9, {})


def test_a_player_who_throws_by_hand_is_never_asked_for_a_monsters_saving_roll():
    table = begun(fighter(), foe()).state

    result = powers.apply(table, "spell", parse("damage 3, STR+SPI 8 halves it"), ["A"], HandDice("key", "", []))

    assert hp(result.state, "A") in (7, 9)


def test_a_lost_turn_is_one_turn():
    table = given(begun(fighter(), foe()).state, "lose turns (1 round)", "A").state
    skipped = turn(table)

    assert ("turn.lost" in codes(skipped), skipped.state.battle.current.id) == (True, "ana")
    assert turn(skipped.state).state.battle.current.id == "A"


def test_a_sleeper_wakes_by_its_roll_or_by_damage():
    table = given(begun(fighter(), foe()).state, "sleep, STR+SPI 6 ends it (this fight)", "A").state

    assert turn(table, "pass", 2, 3).state.battle.combatant("A").effects
    assert not turn(table, "pass", 3, 3).state.battle.combatant("A").effects
    assert "sleep.woke" in codes(harm.hurt(table, "A", 1))


def test_when_everyone_is_asleep_turns_are_passed_by_hand():
    table = given(begun(fighter(), foe()).state, "sleep (this fight)", "ana", "A").state

    assert actions.legal(table) == (Action.PASS,)
    assert not actions.may_act(table, "ana")
    assert Clash(table).play(ServerDice(random.Random(1))).ending is None


def test_a_dodge_value_stands_in_for_a_lower_initiative():
    table = given(
        begun(fighter(initiative=4), beast("dodge 11", initiative=3)).state, "dodge 9 (3 rounds)", "ana"
    ).state

    assert [hit_target(table, combatant) for combatant in table.battle.combatants] == [9, 11]


def test_extra_attacks_move_on_once_the_target_has_fallen():
    table = given(begun(fighter(), foe(hp=1), foe("B")).state, "attacks +1 (3 rounds)", "ana").state

    table = turn(table, "attack", 5, 5, 2, 5, 5, 4, at="A").state

    assert (hp(table, "A"), hp(table, "B")) == (0, 6)


def test_extra_turns_come_one_after_another():
    table, actors = given(begun(fighter(), foe()).state, "extra turns 2", "ana").state, []
    for _ in range(3):
        table = turn(table).state
        actors.append(table.battle.current.id)

    assert actors == ["ana", "ana", "A"]


def test_what_wears_off_can_leave_something_behind():
    table = given(on_day("march"), "when it wears off: tired 9 (1 hour)", "ana").state

    assert not table.traveller("ana").conditions
    assert clock.pass_hours(table, 1).then(play.settle, Faces()).state.traveller("ana").conditions == {"tired": 9}


def test_a_free_ability_keeps_the_turn_and_its_uses_run_out():
    caller = beast("Call | caster, no roll, 2 uses, 1 MP, besides its action | summon 1 × “Pup”", initiative=20)
    table = begun(fighter(), caller, library=Library({"pup": monster("Pup", initiative=1)})).state

    table = abilities.take(table, 0, "", Faces()).then(play.settle, Faces()).state

    assert (table.battle.current.id, table.battle.current.mp) == ("A", 7)
    assert [c.side for c in table.battle.combatants if c.monster] == [Side.ENEMIES] * 2
    with refused("illegal"):
        abilities.take(table, 0, "", Faces())
    spent = table.with_fight(used_freely=()).with_combatant(replace(table.battle.current, abilities_used=(0, 0)))
    assert abilities.usable(spent, spent.battle.current) == []


def test_an_ability_that_attacks_rolls_its_own_dice_against_initiative_and_gives_its_odds():
    table = begun(fighter(), beast("Bolt | attack roll, d4+d4 | piercing damage 3", initiative=20)).state

    assert first_roll(lambda dice: abilities.take(table, 0, "ana", dice)).success * 16 == 1
    assert [hp(abilities.take(table, 0, "ana", Faces(4, face)).state, "ana") for face in (3, 4)] == [12, 9]


def test_players_learn_nothing_of_a_secret_monsters_abilities_but_what_happens_to_them():
    troll = beast("SECRET knit | each round: heal 2", "SECRET stench | as a fight begins: sick 9, on every enemy", hp=1)
    result = begun(fighter(), troll)

    assert (hp(result.state, "A"), result.state.traveller("ana").conditions) == (3, {Condition.SICK: 9})
    assert [said.code for said in public(result)] == ["fight.round", "effect.triggered", "condition.gained"]
    assert "SECRET" not in repr(public(result))


@pytest.mark.parametrize(("damage", "xp"), [(10, 100), (11, 0)])
def test_the_last_enemy_still_does_what_it_does_when_defeated(damage, xp):
    table = begun(fighter(), beast("when defeated: gain 100 XP, only at exactly 0 HP, on every enemy")).state

    table = harm.hurt(table, "A", damage).then(play.settle, Faces()).state

    assert (table.traveller("ana").xp, table.fighting) == (xp, False)


def test_a_forecast_uses_every_kind_of_ability():
    lines = ("each round: heal 1", "Call | caster, no roll, 1 use | summon 2 × “Pup”", "Gaze | sleep (1 round)")
    library = Library({"pup": monster("Pup")})

    def rounds_won(enemy):
        clash = pickle.loads(pickle.dumps(Clash(begun(fighter(), enemy, library=library).state)))
        return sum(clash.play(ServerDice(random.Random(seed))).ending == "victory" for seed in range(40))

    assert rounds_won(beast(*lines)) < rounds_won(foe()) / 2


@pytest.mark.parametrize(
    ("typed", "km"),
    [("day's distance +5", 35), ("day's distance +100%, only in woods", 60), ("day's distance +50%, only in snow", 30)],
)
def test_the_days_distance_changes_once_however_many_it_is_cast_on(typed, km):
    table = given(on_day("march", traveller(), traveller("ben")), typed, "ana", "ben").state

    assert route.km_today(table) == km
    assert route.km_today(clock.dawn(table).state) == 30


def test_the_weather_changes_for_the_day_or_until_the_fight_ends():
    day = on_day("march")
    assert given(day, "weather turns to drizzle", "ana").state.topography == day.topography + 1

    table = given(begun(fighter(), foe(), day=day.day).state, "weather turns to fog (this fight)", "A").state
    assert table.today.weather is Weather.FOG
    assert harm.hurt(table, "A", 99).then(play.settle, Faces()).state.today.weather is Weather.CLEAR


def test_food_water_and_items_are_made_and_lost():
    table = on_day("march", traveller(goods=["waterskin"]))
    table = given(table, "make d4 × food; make 1 × water; make 1 × “Ladle” (2 hours)", "ana", faces=[3]).state
    ana = given(table, "lose 2 × ration", "ana").state.traveller("ana")

    assert [count_of(ana, kind) for kind in ("ration", "water", "other")] == [1, 1, 1]
    assert count_of(clock.pass_hours(table, 2).state.traveller("ana"), "other") == 0


def test_one_blow_is_survived_and_the_dead_are_revived():
    once = harm.hurt(given(party(), "survive one blow at 1 HP (1 hour)", "ana").state, "ana", 50).state
    twice = harm.hurt(once, "ana", 50).state
    back = given(twice, "revive with 50% HP", "ana").state.traveller("ana")

    assert (hp(once, "ana"), twice.traveller("ana").dead, back.hp, back.standing) == (1, True, 6, True)


@pytest.mark.parametrize(("share", "left"), [("25%", 9), ("30%", 9), ("1%", 11)])
def test_a_share_of_the_maximum_is_rounded_down_to_at_least_one(share, left):
    assert hp(given(party(), f"piercing damage {share}", "ana").state, "ana") == left


def test_immunity_and_present_health_keep_a_condition_off():
    immune = given(party(), "immune to poisoned (1 hour); poisoned 9", "ana").state.traveller("ana")
    hale = given(party(), "present health +2 (1 hour); poisoned 8", "ana").state.traveller("ana")

    assert (immune.conditions, in_force(hale, Condition.POISONED)) == ({}, False)


def test_penalties_that_add_up_do_and_others_do_not():
    def twice(typed):
        return given(given(party(), typed, "ana").state, typed, "ana").state.traveller("ana").effects[0].effect.value

    assert (twice("to hit -1, adds up (1 hour)"), twice("to hit -1 (1 hour)")) == (-2, -1)


def test_luck_makes_a_fumble_a_critical_in_the_roll_and_in_its_odds():
    table = given(
        begun(fighter(), foe(), house=replace(party().house, open_figures=True)).state,
        "fumbles are criticals (this fight)",
        "ana",
    ).state
    odds = first_roll(lambda dice: actions.act(table, Action.ATTACK, dice, blow=Blow("A")))

    assert (odds.fumble, odds.critical * 36) == (0, 2)
    assert "attack.critical" in codes(turn(table, "attack", 1, 1, 1, 1, at="A"))


def test_a_trap_stops_a_retreat_that_initiative_would_allow():
    table = begun(fighter(), foe()).state

    assert turns.may_retreat(table, Side.PARTY)
    assert codes(fight.retreat(given(table, "cannot retreat (2 rounds)", "ana").state, Side.PARTY)) == [
        "fight.no_escape"
    ]
