"""Knowing and casting spells, and the effects that spells, herbs and abilities share (R44, R70–R73)."""

import pytest

from rules.fights import Ending
from rules.frozen import replace
from rules.ryuutama import (
    abilities,
    actions,
    aims,
    clock,
    day,
    figures,
    lasting,
    magic,
    powers,
    remedies,
    spells,
    turns,
)
from rules.ryuutama.actions import Action
from rules.ryuutama.attacks import Blow
from rules.ryuutama.checks import Effort
from rules.ryuutama.combatants import hit_target, monster_die
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effect_limits import TIMED
from rules.ryuutama.effects import Reach, Span, Spread
from rules.ryuutama.fight_state import Side, Zone
from rules.ryuutama.growth import xp_for
from rules.ryuutama.monsters import Trigger
from rules.ryuutama.spells import Spell, Tier
from rules.ryuutama.starters.goods import HERBS
from rules.ryuutama.starters.monsters import MONSTERS
from rules.ryuutama.starters.shorthand import afflict, cure, damage, guard, heal, piercing, restore, shift, silence
from rules.ryuutama.starters.spells import SPELLS
from rules.ryuutama.tables import Archetype, Condition, HouseRules, Season, Stat, Terrain
from tests.builders import (
    Always,
    Faces,
    codes,
    count_of,
    fighter,
    foe,
    in_fight,
    item,
    item_of,
    on_day,
    party,
    public,
    refused,
    rolls,
    traveller,
)


def caster(**changes):
    return traveller(**{"seasons": (Season.SPRING,), "incantations": ("it",), "goods": ["grimoire"]} | changes)


def cast(table, faces, *effects, at="", effort=Effort(), npc_health=None, **figures):  # noqa: B008
    spell = replace(Spell("spell", Tier.LOW, 2, reach=Reach.SIGHT, effects=effects), **figures)
    return magic.cast(table, "ana", {"it": spell}, "it", Faces(*faces), at=at, effort=effort, npc_health=npc_health)


def board(ana=None, **changes):
    """Ana in the rear, Ben and A in the fronts, and B in the other rear."""
    combatants = (fighter(zone=Zone.REAR), fighter("ben", 8), foe("A"), foe("B", Zone.REAR, health=9))
    return in_fight([ana or caster(), traveller("ben")], *combatants, **changes)


def hp_of(table):
    return [c.hp if c.monster else table.traveller(c.id).hp for c in table.fight.combatants]


@pytest.mark.parametrize(
    ("level", "seasonal", "incantations", "picks"),
    [(1, 2, 8, 2), (3, 2, 8, 6), (4, 4, 14, 8), (6, 4, 14, 12), (7, 5, 20, 14), (10, 5, 20, 20)],
)
@pytest.mark.parametrize("season", Season)
def test_lists_open_at_levels_1_4_and_7_and_the_starters_fill_them(season, level, seasonal, incantations, picks):
    ana = caster(seasons=(season,), incantations=(), xp=xp_for(level))

    assert [spell.season for spell in spells.known(ana, SPELLS).values()] == [season] * seasonal
    assert (len(spells.learnable(ana, SPELLS)), spells.picks_left(ana, SPELLS)) == (incantations, picks)


def test_the_starters_cover_every_level_season_and_terrain():
    assert {monster.level for monster in MONSTERS.values()} == set(range(1, 11))
    assert {monster.season for monster in MONSTERS.values()} == {*Season, None}
    assert {monster.habitat for monster in MONSTERS.values()} == set(Terrain)
    assert {terrain for herb in HERBS.values() for terrain in herb.habitats} == set(Terrain)


def test_a_caster_learns_only_as_many_open_incantations_as_are_due():
    table = party(caster(incantations=()))

    for keys in (["kettle_burst"], ["rising_sap"]):
        with refused("cannot_learn"):
            spells.learn(table, "ana", SPELLS, keys)
    with refused("pick_at_most"):
        spells.learn(table, "ana", SPELLS, ["darning", "bark_coat", "dry_corner"])
    table = spells.learn(table, "ana", SPELLS, ["darning", "bark_coat"]).state
    assert spells.picks_left(table.traveller("ana"), SPELLS) == 0
    assert spells.picks_left(spells.forget(table, "ana", SPELLS, "darning").state.traveller("ana"), SPELLS) == 1


@pytest.mark.parametrize(
    ("ana", "reason"),
    [
        (caster(archetypes=(Archetype.ATTACK,)), "not_a_caster"),
        (caster(incantations=()), "spell_unknown"),
        (caster(goods=[]), "no_grimoire"),
        (caster(goods=[item("grimoire", "broken")]), "no_grimoire"),
        (caster(mp=1), "no_mp"),
        (caster(hp=0), "not_standing"),
        (lasting.add(party(caster()), "ana", "gag", silence(2)).state.traveller("ana"), "silenced"),
    ],
)
def test_what_stops_a_spell(ana, reason):
    with refused(reason):
        cast(party(ana), (), at="ana")


def test_a_grimoire_on_an_animal_is_not_at_hand_and_a_seasonal_spell_needs_none():
    ana = caster(goods=["pack_animal", "grimoire"])
    assert "spell.works_on" in codes(cast(party(ana), (3, 3), at="ana"))
    table = party(ana.with_item(replace(item_of(ana, "grimoire"), inside=item_of(ana, "pack_animal").id)))

    with refused("no_grimoire"):
        cast(table, (), at="ana")
    assert "spell.works_on" in codes(cast(table, (3, 3), at="ana", season=Season.SPRING))


def test_the_cost_is_paid_before_concentration_and_the_caster_faints_after_the_spell():
    assert cast(party(caster(mp=7)), (3, 3), at="ana", effort=Effort(mind=True)).state.traveller("ana").mp == 2

    spent = cast(party(caster(mp=2), traveller("ben", hp=1)), (3, 3), heal(bonus=4), at="ben")
    assert (spent.state.traveller("ben").hp, codes(spent)[-1]) == (5, "status.fainted")


@pytest.mark.parametrize(
    ("faces", "health", "must_exceed", "works"),
    [
        ((1, 2), None, False, True),
        ((1, 1), None, False, False),
        ((3, 4), 7, False, True),
        ((3, 3), 7, False, False),
        ((3, 4), 7, True, False),
        ((4, 4), 7, True, True),
        ((6, 6), 20, True, True),
    ],
)
def test_only_a_fumble_or_an_unwilling_npc_stops_a_spell(faces, health, must_exceed, works):
    table = replace(party(caster()), house=HouseRules(spells_must_exceed=must_exceed))

    result = cast(table, faces, at=aims.ELSEWHERE, npc_health=health)

    assert ("spell.works" in codes(result), result.state.traveller("ana").mp) == (works, 10)


def test_a_ritual_takes_an_hour_and_is_never_cast_in_a_fight():
    assert cast(on_day("forage", caster(), hour=6), (3, 3), at="ana", ritual=True).state.today.hour == 7
    with refused("ritual_in_combat"):
        cast(board(), (), at="ana", ritual=True)


@pytest.mark.parametrize(
    ("reach", "spread", "touched"),
    [
        ("caster", "one", [{"ana"}]),
        ("touch", "one", [{"ana"}]),
        ("near_area", "one", [{"A"}, {"ana"}, {"ben"}]),
        ("any_area", "one", [{"A"}, {"B"}, {"ana"}, {"ben"}]),
        ("sight", "one", [{"A"}, {"B"}, {"ana"}, {"ben"}]),
        ("caster", "area", [{"ana"}]),
        ("near_area", "area", [{"A", "ben"}, {"ana"}]),
        ("any_area", "area", [{"A", "ben"}, {"B"}, {"ana"}]),
        ("sight", "all_areas", [{"A", "B", "ana", "ben"}]),
    ],
)
def test_range_and_targets_from_the_rear(reach, spread, touched):
    found = aims.aims(board(), "ana", Reach(reach), Spread(spread), [damage(6)])

    assert [set(aim.who) for aim in found] == touched


def test_a_target_out_of_range_is_refused():
    with refused("not_in_reach"):
        cast(board(), (), damage(6), at="B", reach=Reach.NEAR_AREA)


def test_an_area_hits_friend_and_foe_and_each_enemy_resists_with_its_own_health():
    assert hp_of(cast(board(), (4, 3, 5), damage(6), at="front", spread=Spread.AREA).state) == [12, 7, 5, 10]
    assert hp_of(cast(board(), (4, 3, 5), damage(6), spread=Spread.ALL_AREAS).state) == [7, 7, 5, 10]


def test_a_secret_monsters_health_and_defence_stay_out_of_the_public_notes():
    result = cast(board(), (4, 3, 5), damage(6), at="A")

    assert [note.roll.target for note in public(result) if note.roll] == [None, None]
    assert "attack.sum" in set(codes(result)) - {note.text.code for note in public(result)}


def test_a_spell_takes_the_turn_and_one_that_is_all_text_waits_for_the_gm():
    def turn(*effects):
        return actions.as_action(board(), "ana", lambda table: cast(table, (4, 4), *effects, at="A")).state.battle

    assert (turn(piercing(bonus=1)).current.id, turn().current.id, turn().declared) == ("ben", "ana", "spell")
    with refused("not_your_turn"):
        actions.as_action(board(), "ben", lambda table: None)


@pytest.mark.parametrize(
    ("effect", "hp", "mp", "conditions"),
    [
        (damage(Stat.SPI, bonus=1), 1, 5, {"injured": 4}),
        (piercing(Stat.SPI, bonus=1), 0, 5, {"injured": 4}),
        (heal(6), 9, 5, {"injured": 4}),
        (heal(6, 6), 12, 5, {"injured": 4}),
        (restore(bonus=9), 5, 12, {"injured": 4}),
        (afflict(Condition.DAZED, 6), 5, 5, {"injured": 4, "dazed": 6}),
        (cure(Condition.DAZED), 5, 5, {"injured": 4}),
        (cure(), 5, 5, {}),
    ],
)
def test_effects_that_happen_at_once(effect, hp, mp, conditions):
    table = party(traveller(hp=5, mp=5, conditions={Condition.INJURED: 4}, goods=["light_armour"]))

    ana = powers.apply(table, "it", [effect], ["ana"], Always(4)).state.traveller("ana")

    assert (ana.hp, ana.mp, ana.conditions) == (hp, mp, conditions)


def test_the_unconscious_are_spared_harm_and_the_dead_are_past_help():
    table = party(traveller(hp=-1), traveller("ben", hp=-9, dead=True))

    result = powers.apply(table, "it", [piercing(bonus=9), heal(bonus=3)], ["ana", "ben"], Faces())

    assert [sheet.hp for sheet in result.state.travellers] == [2, -9]


def test_effects_modify_a_stat_a_roll_and_defence_and_one_source_never_adds_up():
    effects = [shift(Stat.STR, 1, Span.HOURS, 1), shift(RollKind.JOURNEY, 2, Span.DAWN), guard(1, Span.FIGHT)]
    result = powers.apply(on_day("march"), "ox", effects * 2, ["ana"], Faces())
    result = result.then(powers.apply, "bark", [guard(2, Span.FIGHT)], ["ana"], Faces())

    ana = result.state.traveller("ana")
    assert (figures.die(ana, Stat.STR), figures.defence(ana), ana.max_hp) == (8, 3, 12)
    assert rolls(day.roll(result.state, "ana", Faces(8, 1)))[0].total == 11


def test_an_effect_for_the_next_roll_waits_for_a_roll_of_its_kind():
    table = lasting.add(on_day("march"), "ana", "needle", shift(RollKind.DIRECTION, 2, Span.NEXT_ROLL)).state

    result = day.roll(table, "ana", Faces(4, 4)).then(day.settle).then(day.roll, "ana", Faces(4, 4))

    assert ([roll.total for roll in rolls(result)], result.state.traveller("ana").effects) == ([8, 10], ())


@pytest.mark.parametrize("passes", range(4))
def test_an_effect_of_two_rounds_covers_two_turns_of_everyone_whenever_it_begins(passes):
    def passing(table):
        return actions.act(table, Action.PASS, Faces()).then(turns.settle).state

    table, covered = board(), []
    for _ in range(passes):
        table = passing(table)
    table = passing(lasting.add(table, "A", "laces", guard(1, Span.ROUNDS, 2)).state)
    while table.battle.combatant("A").effects:
        covered.append(table.battle.current.id)
        table = passing(table)

    assert sorted(covered) == ["A", "A", "B", "B", "ana", "ana", "ben", "ben"]


@pytest.mark.parametrize(
    ("time", "left"),
    [
        (lambda table: turns.end(replace(table, fight=board().fight), Ending.PARLEY), "hours days dawn adventure"),
        (lambda table: clock.pass_hours(table, 1), "hours days dawn adventure"),
        (lambda table: clock.pass_hours(table, 2), "days dawn adventure"),
        (clock.dawn, "days adventure"),
        (lambda table: clock.dawn(table).then(clock.dawn), "adventure"),
    ],
)
def test_each_effect_ends_by_itself(time, left):
    table = on_day("march", traveller(), traveller("ben"))
    for span in set(TIMED) - {Span.NEXT_ROLL}:
        table = lasting.add(table, "ana", span.value, guard(1, span, 2)).state

    assert {one.source for one in time(table).state.traveller("ana").effects} == set(left.split())


def test_conditions_and_effects_move_a_monsters_dice_unless_it_is_immune_or_too_healthy():
    table = in_fight([caster()], fighter(), foe("A"), foe("B", health=9), foe("C", immunities=(Condition.SICK,)))

    table = powers.apply(table, "it", [afflict(Condition.SICK, 8)], "ABC", Faces()).state

    assert [monster_die(table.battle.combatant(who), Stat.DEX) for who in "ABC"] == [4, 6, 6]


def test_a_herb_is_used_up_and_a_second_dose_waits_for_tomorrow():
    table = on_day("march", traveller(goods=[replace(HERBS["ditch_mint"], quantity=2), "herb_bottle"], hp=3))
    herb = item_of(table.traveller("ana"), "herb").id

    table = remedies.use(table, "ana", herb, "ana", Faces(4)).state

    assert (table.traveller("ana").hp, count_of(table.traveller("ana"), "herb")) == (7, 1)
    with refused("dosed"):
        remedies.use(table, "ana", herb, "ana", Faces(4))
    assert clock.dawn(table).state.traveller("ana").doses == ()


def test_a_monsters_ability_costs_mp_and_spares_its_user():
    hag = replace(foe("A", effects=(piercing(4),), ability_cost=5, spread=Spread.AREA), mp=8)
    table = in_fight([traveller(), traveller("ben", health=9)], hag, fighter(initiative=1), fighter("ben", 1))

    table = abilities.use(table, "A", "front", Faces(4, 4, 3)).state

    assert (hp_of(table), table.battle.combatant("A").mp) == ([10, 9, 12], 3)
    assert abilities.aims_of(table, table.battle.combatant("A")) == ()


@pytest.mark.parametrize(
    ("trigger", "faces", "poisoned"),
    [
        ("hit", (4, 4, 1), True),
        ("hit", (1, 2), False),
        ("critical", (4, 4, 1), False),
        ("critical", (6, 6, 1, 1), True),
    ],
)
def test_an_ability_can_follow_a_hit_or_a_critical(trigger, faces, poisoned):
    adder = foe(effects=(afflict(Condition.POISONED, 6),), trigger=Trigger(trigger))
    table = in_fight([traveller()], adder, fighter(initiative=5))

    result = actions.act(table, Action.ATTACK, Faces(*faces), blow=Blow("ana"))

    assert bool(result.state.traveller("ana").conditions) is poisoned


def test_an_allied_creature_resists_only_what_would_harm_it():
    table = in_fight([caster()], fighter(), foe("A"), foe("B", side=Side.PARTY, hp=5, health=20))

    assert hp_of(cast(table, (2, 2), heal(bonus=2), at="B").state)[-1] == 7
    assert hp_of(cast(table, (2, 2), piercing(bonus=2), at="B").state)[-1] == 5


def test_a_caster_who_pays_their_last_mp_is_still_caught_in_their_own_area():
    assert hp_of(cast(board(caster(mp=2)), (4, 3, 5), damage(6), spread=Spread.ALL_AREAS).state)[0] == 7


def test_what_the_gm_imposes_reaches_the_unconscious():
    assert (
        powers.impose(party(traveller(hp=0)), "fall", [piercing(bonus=20)], ["ana"], Faces()).state.travellers[0].dead
    )


@pytest.mark.parametrize(("mp", "after"), [(5, ([7, 8], 0)), (4, ([3, 8], 4))])
def test_an_ability_on_a_hit_keeps_its_range_and_its_cost(mp, after):
    leech = foe(hp=3, effects=(heal(bonus=4),), trigger=Trigger.HIT, reach=Reach.CASTER, ability_cost=5)
    table = in_fight([traveller()], replace(leech, mp=mp), fighter(initiative=5))

    table = actions.act(table, Action.ATTACK, Faces(4, 4, 4), blow=Blow("ana")).state

    assert (hp_of(table), table.battle.combatant("A").mp) == after


def test_an_effect_on_initiative_counts_once_for_as_long_as_it_lasts():
    slow = powers.apply(board(), "mud", [shift(RollKind.INITIATIVE, -3, Span.FIGHT)], ["ana", "A"], Faces())
    assessed = slow.then(actions.act, Action.ASSESS, Faces(5, 5)).state

    assert [hit_target(slow.state, c) for c in slow.state.battle.combatants] == [6, 8, 3, 6]
    assert hit_target(assessed, assessed.battle.combatant("ana")) == 7


def test_a_secret_monsters_immunity_is_told_to_the_gm_alone():
    table = in_fight([caster()], fighter(), foe(immunities=(Condition.SICK,)))

    result = powers.apply(table, "it", [afflict(Condition.SICK, 8)], "A", Faces())

    assert (codes(result), public(result)) == (["condition.immune"], [])
