"""Effects on maxima, rolls and targets, and effects that meet one another. The figures are those of `test_effects`."""

from fractions import Fraction
from itertools import product

import pytest

from campaign.catalogues.ryuutama.effects import parse
from rules.fights import Ending
from rules.frozen import replace
from rules.lists import Listed
from rules.odds import first_roll
from rules.ryuutama import abilities, actions, clock, day_start, harm, inventory, magic, play, provisions
from rules.ryuutama.actions import Action
from rules.ryuutama.attacks import Blow
from rules.ryuutama.classes import Moment, SkillEntry
from rules.ryuutama.day_state import DayKind
from rules.ryuutama.effects import Reach, Spread
from rules.ryuutama.fight_forecast import Clash
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.journey_forecast import Trip
from rules.ryuutama.sheet_lists import SheetLists
from rules.ryuutama.spells import Spell, Tier
from rules.ryuutama.starters.classes import CLASSES, SKILLS
from rules.ryuutama.tables import Skill, Weather
from tests.builders import Always, Faces, codes, fighter, foe, journey, on_day, party, traveller
from tests.rules.test_effects import BLADE, beast, begun, charm, given, hp, turn
from tests.rules.test_magic import caster


def pair():
    return [traveller(goods=BLADE), traveller("ben", goods=BLADE)]


def used(table, at, *faces):
    return abilities.take(table, 0, at, dice := Faces(*faces)).then(play.settle, dice).state


def test_a_higher_maximum_can_be_healed_into_and_is_given_back():
    raised = given(party(traveller()), "maximum HP +10 (1 hour); maximum MP -99 (1 hour); heal 20", "ana").state
    ended = clock.elapse(raised, 1).then(play.settle).state

    sheets = [table.traveller("ana") for table in (raised, ended)]
    assert [(t.hp, t.max_hp, t.max_mp) for t in sheets] == [(22, 22, 1), (12, 12, 12)]


def test_a_ring_raises_a_maximum_without_healing():
    table = party(traveller(goods=[charm("maximum HP +3 (while worn)")]))
    worn = inventory.equip(table, "ana", 1).then(play.settle).state.traveller("ana")

    assert (worn.hp, worn.max_hp) == (12, 15)


def test_a_monsters_maximum_comes_back_too():
    table = given(begun(fighter(initiative=9), foe()).state, "maximum HP -6 (1 round)", "A").state
    later = turn(turn(turn(table).state).state).state

    assert [(hp(t, "A"), t.battle.combatant("A").monster.max_hp) for t in (table, later)] == [(4, 4), (4, 10)]


def test_extra_attacks_go_round_the_chosen_targets():
    table = begun(fighter(), fighter("ben"), beast("Claws | attacks +2", initiative=20), sheets=pair()).state
    result = actions.act(table, Action.ATTACK, Always(5), blow=Blow("ana", then=("ben", "ana")))

    assert [said.text.params["target"] for said in result.notes if said.text.code == "attack.made"] == [
        table.traveller(who).name for who in ("ana", "ben", "ana")
    ]


def test_the_odds_of_rolling_twice_are_those_of_every_throw():
    table = begun(fighter(initiative=8), beast("Keen | roll to hit twice", initiative=20)).state

    def attack(dice):
        return actions.act(table, Action.ATTACK, dice, blow=Blow("ana"))

    hits = sum("attack.missed" not in codes(attack(Faces(*f, 1, 1))) for f in product(range(1, 7), repeat=4))
    assert first_roll(attack).success == Fraction(hits, 6**4)


def test_damage_is_rolled_twice_for_one_blow_only():
    table = given(begun(fighter(initiative=9), foe()).state, "roll damage dealt twice (next roll)", "ana").state
    table = turn(table, "attack", 5, 5, 1, 4, at="A").state

    assert (hp(table, "A"), table.traveller("ana").effects) == (6, ())


def test_one_blow_is_ignored():
    table = given(party(traveller()), "ignore one blow (1 hour)", "ana").state

    assert hp(harm.hurt(table, "ana", 9).then(harm.hurt, "ana", 2).state, "ana") == 10


def test_the_confused_can_only_strike_a_friend_and_do_so_once():
    table = begun(fighter(initiative=9), fighter("ben", initiative=2), foe(), sheets=pair()).state
    table = given(table, "turn on a friend (this fight)", "ana").state
    assert (actions.legal(table), actions.may_act(table, "ana")) == ((Action.ATTACK, Action.PASS), False)

    table = turn(table, "attack", 3, 3, 4, at="ben").state

    assert (hp(table, "ben"), table.traveller("ana").effects) == (8, ())


def test_an_ability_falls_on_one_enemy_at_random_and_its_odds_are_their_mean():
    roller = beast("Roll | all areas, one at random, attack roll | damage 3", initiative=20)
    table = begun(fighter(initiative=2), fighter("ben", initiative=12), roller, foe("B"), sheets=pair()).state

    assert [hp(used(table, "", 1, 4, 4), who) for who in ("ana", "ben", "B")] == [9, 12, 10]
    assert first_roll(lambda dice: abilities.take(table, 0, "", dice)).success == Fraction(35 + 1, 72)


@pytest.mark.parametrize(("face", "left"), [(2, 12), (3, 6)])
def test_a_sting_needs_a_wound(face, left):
    table = begun(fighter(initiative=2), beast("Sting | on a hit: piercing damage 5, only if it wounds")).state
    table = given(table, "defence +2 (this fight)", "ana").state

    assert hp(turn(table, "attack", 4, 4, face, at="ana").state, "ana") == left


def test_an_effect_can_wait_for_a_condition():
    spell = "piercing damage 5, only while poisoned; poisoned 6"
    once = given(party(traveller()), spell, "ana").state

    assert (hp(once, "ana"), hp(given(once, spell, "ana").state, "ana")) == (12, 7)


def test_a_miss_sets_off_what_waits_for_an_attack():
    table = begun(fighter(initiative=9), foe(initiative=20)).state
    table = given(table, "on being attacked: piercing damage 3 (this fight)", "ana").state

    assert hp(turn(table, "attack", 1, 2, at="ana").state, "A") == 7


@pytest.mark.parametrize("aimed", ["on every enemy", "only on enemies"])
def test_a_fire_that_is_set_on_the_enemies_burns_them_and_not_its_caster(aimed):
    table = begun(fighter(initiative=9), foe()).state
    table = given(table, f"each round: piercing damage 2, {aimed} (3 rounds)", "A", "ana", user="ana").state
    table = turn(turn(table).state).state

    assert (hp(table, "A"), hp(table, "ana")) == (8, 12)


def test_a_thirsty_blade_is_its_targets_and_heals_them():
    table = begun(fighter(initiative=9), fighter("ben"), foe(), sheets=[traveller(hp=1, goods=BLADE), pair()[1]]).state
    table = given(table, "on a hit: heal as much, on oneself (3 rounds)", "ana", user="ben").state

    assert hp(turn(table, "attack", 5, 5, 4, at="A").state, "ana") == 5


def test_nobody_rolls_to_shake_off_what_their_own_hits_do():
    table = begun(fighter(initiative=9), foe()).state
    table = given(table, "on a hit: sleep, STR+SPI 2 ends it (3 rounds)", "ana").state

    assert turn(table).state.traveller("ana").effects


def test_an_ability_with_an_attack_roll_is_a_hit_like_any_other_and_its_fire_is_no_weapon():
    lines = ("Breath | attack roll | damage 4, of fire", "Greed | on a hit: drain MP as much")
    table = begun(fighter(initiative=2), beast(*lines)).state
    table = given(table, "immune to weapons (3 rounds); on being hit: damage half as much (3 rounds)", "ana").state
    table = used(table, "ana", 4, 4)

    assert (hp(table, "ana"), table.traveller("ana").mp, hp(table, "A")) == (8, 8, 8)


def test_food_that_the_party_lacks_is_not_turned_into_more():
    table = party(traveller(goods=[("ration", 2)]))
    table = given(table, "lose 6 × food; make as much × delicious ration (1 hour)", "ana").state

    assert provisions.stock(table, ItemKind.RATION) == 2


def test_two_spells_of_weather_end_in_the_days_own():
    table = given(on_day("march", traveller()), "weather turns to fog (2 rounds)", "ana").state
    table = given(table, "weather turns to snow (2 rounds)", "ana").state

    assert clock.elapse(table, 1).then(play.settle, Faces()).state.today.weather is Weather.CLEAR


def test_last_nights_weather_does_not_come_back_on_a_new_day():
    table = given(on_day("night", traveller()), "weather turns to fog (2 rounds)", "ana").state

    dawn = day_start.begin(table, "next", DayKind.TRAVEL, Weather.SNOW).then(play.settle, Faces())

    assert dawn.state.today.weather is Weather.SNOW


def test_whoever_is_struck_down_asleep_does_not_come_round_asleep():
    table = given(party(replace(traveller(), hp=2)), "sleep (6 hours)", "ana").state

    assert harm.hurt(table, "ana", 2).state.traveller("ana").effects == ()


def with_skill(table, typed, **more):
    """Every traveller's class has this skill alone."""
    key, calling = Skill("skill:Own"), table.travellers[0].classes[0]
    skills = Listed([SkillEntry("Own", key, effects=parse(typed), **more)], SKILLS.stand_in)
    classes = Listed([replace(CLASSES[calling], skills=(key,))], CLASSES.stand_in)
    return table.with_lists(SheetLists(classes, skills))


def test_a_journey_forecast_uses_a_skill_once_each_day():
    table = on_day(
        "health",
        traveller(goods=["barrel", ("water", 5), ("ration", 5)]),
        terrain="grassland",
        road=journey(("grassland", 120)),
    )
    swift = with_skill(table, "day's distance +100%", moments=(Moment.MARCH,))

    assert [Trip(one).play(Always(4)).arrived for one in (table, swift)] == [4, 2]


def test_a_fight_forecast_uses_a_skill_that_can_be_paid_for():
    table = begun(fighter(initiative=9), foe(defence=99)).state
    blast = {"typed": "piercing damage 10", "moments": (Moment.FIGHT,), "reach": Reach.ANY_AREA}

    won = [Clash(with_skill(table, hp_cost=cost, **blast)).play(Always(1)).ending is Ending.VICTORY for cost in (6, 7)]

    assert won == [True, False]


def test_a_saving_roll_that_is_made_against_a_trigger_is_still_told():
    aroma = beast("Aroma | as a fight begins: dazed 6, SPI+SPI 7 avoids it, on everyone else")

    assert "save.made" in codes(begun(fighter(), aroma, dice=Always(4)))


@pytest.mark.parametrize("warded", ["", "A", "B", "AB"])
def test_the_odds_of_a_spell_leave_out_the_warded(warded):
    foes = [
        beast("Ward | untouched by magic" * (who in warded), letter=who, health=health)
        for who, health in (("A", 4), ("B", 9))
    ]
    table = begun(fighter(), *foes, sheets=[caster()]).state
    spell = Spell("spell", Tier.LOW, 2, reach=Reach.SIGHT, spread=Spread.AREA, effects=parse("damage 1"))
    at = next(aim.key for aim in magic.spell_aims(table, "ana", spell) if "A" in aim.who)

    def cast(dice):
        return magic.cast(table, "ana", {"it": spell}, "it", dice, at=at)

    worked = sum("spell.failed" not in codes(cast(Faces(*faces))) for faces in product(range(1, 7), repeat=2))
    assert (first_roll(cast).success, first_roll(cast).secret) == (Fraction(worked, 36), True)


def test_a_monsters_magic_has_no_chance_against_a_ward():
    table = begun(fighter(initiative=2), beast("Hex | damage 1")).state
    table = given(table, "untouched by magic (this fight)", "ana").state

    assert first_roll(lambda dice: abilities.take(table, 0, "ana", dice)).success == 0
