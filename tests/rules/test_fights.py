import pytest

from rules.fights import Ending
from rules.frozen import replace
from rules.notes import Audience
from rules.ryuutama import actions, arms, corrections, creation, fight, inventory, sheet, turns
from rules.ryuutama.actions import Action
from rules.ryuutama.attacks import Blow
from rules.ryuutama.combatants import glimpse
from rules.ryuutama.corrections import FightFigure
from rules.ryuutama.fight_state import Knowledge, Prop, Side, Zone
from rules.ryuutama.inventory import ItemFigure
from rules.ryuutama.play import settle
from rules.ryuutama.sheet import Figure
from rules.ryuutama.tables import HouseRules, Weapon
from rules.words import Refused, term
from tests.builders import (
    Always,
    Faces,
    codes,
    fighter,
    foe,
    in_fight,
    item_of,
    monster,
    party,
    public,
    rolls,
    traveller,
)

ARMED = traveller(goods=["blade"])


def act(table, action, *faces, text="", **blow):
    return actions.act(table, Action(action), Faces(*faces), blow=Blow(**blow) if blow else None, text=text).then(
        settle
    )


def next_turns(table, count):
    order = []
    for _ in range(count):
        order.append(table.battle.current.id)
        table = act(table, "pass").state
    return order


def abc():
    return in_fight(
        [ARMED], fighter(initiative=1), foe("A", initiative=9), foe("B", initiative=7), foe("C", initiative=5)
    )


def test_removing_someone_on_their_turn_passes_it_on():
    table = fight.leave(act(abc(), "pass").state, "B").then(settle).state

    assert next_turns(table, 5) == ["C", "ana", "A", "C", "ana"]


@pytest.mark.parametrize(
    ("initiative", "order"), [(20, "B D C ana D A B C ana"), (3, "B C D ana A B C D ana"), (0, "B C ana D A B C ana D")]
)
def test_someone_joining_mid_round_acts_once_in_it(initiative, order):
    table = fight.add_monsters(act(abc(), "pass").state, [monster(initiative=initiative)], Side.ENEMIES).state
    table = table.with_fight(combatants=(*table.battle.combatants[:-1], replace(table.battle.combatants[-1], id="D")))

    assert next_turns(settle(table).state, 9) == order.split()


def test_leaving_and_coming_back_gives_no_second_turn():
    table = in_fight([ARMED, traveller("ben")], fighter(), fighter("ben", 3), foe())

    back = (
        act(table, "pass")
        .then(fight.leave, "ana")
        .then(settle)
        .then(fight.add_traveller, "ana", Always(5))
        .then(settle)
    )

    assert next_turns(back.state, 4) == ["A", "ben", "ana", "A"]


def test_a_traveller_removed_from_the_campaign_leaves_the_fight():
    table = in_fight([ARMED, traveller("ben")], fighter(), fighter("ben", 3), foe())

    assert next_turns(creation.remove(table, "ana").then(settle).state, 3) == ["A", "ben", "A"]


def test_someone_woken_before_their_place_still_acts():
    table = in_fight([ARMED, traveller("ben", hp=0)], fighter(), fighter("ben", 7), foe())

    assert next_turns(table, 2) == ["ana", "A"]
    assert next_turns(sheet.set_figure(table, "ben", Figure.HP, 3).then(settle).state, 3) == ["ana", "ben", "A"]


def test_the_fight_waits_for_the_initiative_of_someone_who_wakes_in_it():
    table = in_fight([ARMED, traveller("ben", hp=0)], fighter(), fighter("ben", None), foe())

    woken = sheet.set_figure(table, "ben", Figure.HP, 3).then(settle)

    assert actions.legal(woken.state) == ()
    assert next_turns(woken.then(fight.roll_initiative, "ben", Faces(4, 4)).then(settle).state, 3) == [
        "ana",
        "ben",
        "A",
    ]


def test_the_first_round_waits_for_every_initiative():
    begun = fight.begin(party(ARMED, traveller("ben"), traveller("out", hp=0)), "f", [monster()]).then(settle)
    one = begun.then(fight.roll_initiative, "ana", Faces(2, 2)).then(settle)
    both = one.then(fight.roll_all_initiatives, Faces(5, 5)).then(settle)

    assert (one.state.battle.round, next_turns(both.state, 3)) == (0, ["ben", "A", "ana"])


@pytest.mark.parametrize(
    ("surprising", "archer", "slinger", "initiative"),
    [(None, "rear", "rear", 6), (Side.ENEMIES, "front", "rear", 7), (Side.PARTY, "rear", "front", 6)],
)
def test_the_surprised_start_in_their_front(surprising, archer, slinger, initiative):
    table = fight.begin(party(traveller(goods=["bow"])), "f", [monster(ranged=True)], surprising=surprising).state

    assert [c.zone for c in table.battle.combatants] == [archer, slinger]
    assert table.battle.combatant("A").initiative == initiative
    assert fight.may_pick_zone(table, table.battle.combatant("ana")) is (archer == "rear")


@pytest.mark.parametrize(("faces", "initiative"), [((2, 2), 9), ((6, 5), 11)])
def test_assessing_keeps_the_better_initiative_and_sheds_feints(faces, initiative):
    table = in_fight([ARMED], fighter(feints=2), foe())

    assessed = act(table, "assess", *faces).state.battle.combatant("ana")

    assert (assessed.initiative, assessed.feints) == (initiative, 0)


def test_a_changed_order_starts_with_the_next_round():
    table = in_fight([ARMED], fighter(initiative=7), foe("A", initiative=9), foe("B", initiative=5))

    assert next_turns(act(act(table, "pass").state, "assess", 6, 5).state, 4) == ["B", "ana", "A", "B"]


@pytest.mark.parametrize(("faces", "feints"), [((3, 3), 1), ((3, 2), 0)])
def test_a_feint_is_a_hit_roll_against_health(faces, feints):
    table = in_fight([replace(ARMED, xp=100)], fighter(initiative=12), foe(initiative=11, health=6))

    assert act(table, "feint", *faces, target="A").state.battle.combatant("A").feints == feints


def test_only_legal_actions_are_offered():
    alone = in_fight([ARMED], fighter(), foe())
    behind = in_fight([replace(ARMED, xp=100), traveller("ben")], fighter(zone=Zone.REAR), fighter("ben", 2), foe())

    assert actions.legal(alone) == ("attack", "defend", "assess", "search", "other", "pass")
    assert actions.legal(behind) == ("defend", "move", "assess", "search", "other", "pass")
    with pytest.raises(Refused, match="illegal"):
        act(alone, "feint", target="A")


def test_an_archer_in_the_front_can_only_fight_unarmed():
    table = in_fight([traveller(goods=["bow"])], fighter(), foe())
    archer = table.battle.combatant("ana")

    assert (arms.targets(table, archer), len(arms.targets(table, archer, unarmed=True))) == ((), 1)


def test_a_polearm_adds_to_damage_by_name_until_it_breaks():
    table = in_fight([traveller(goods=["polearm"], mastered=(Weapon.POLEARM,))], fighter(), foe())
    broken = inventory.set_figure(table, "ana", 1, ItemFigure.DURABILITY, 0).state

    whole, bare = (rolls(act(state, "attack", 4, 4, 5, target="A"))[1] for state in (table, broken))

    assert [(m.value, m.reason) for m in whole.modifiers] == [(1, item_of(table.traveller("ana"), "polearm").label)]
    assert [(m.value, m.reason) for m in bare.modifiers] == [(-2, term(Weapon.UNARMED))]


def test_a_fumbled_attack_wears_the_weapon():
    result = act(in_fight([ARMED], fighter(), foe()), "attack", 1, 1, target="A")

    assert item_of(result.state.traveller("ana"), "blade").durability == 2


@pytest.mark.parametrize(("mastered", "total"), [((Weapon.BLADE,), 5), ((Weapon.AXE,), 4)])
def test_a_nobles_training_masters_a_weapon_or_adds_to_hit(mastered, total):
    noble = replace(ARMED, mastered=mastered, trained=Weapon.BLADE)

    result = act(in_fight([noble], fighter(), foe()), "attack", 2, 2, target="A")

    assert (rolls(result)[0].total, result.state.traveller("ana").hp) == (total, 12)


def test_an_object_helps_once():
    table = in_fight([ARMED], fighter(), foe(), props=(Prop("log"),))

    result = act(table, "attack", 2, 2, target="A", prop=0)

    assert rolls(result)[0].total == 5
    with pytest.raises(Refused, match="prop_used"):
        act(act(result.state, "pass").state, "attack", target="A", prop=0)


def test_five_objects_are_named_and_more_are_searched_for():
    table = fight.name_props(in_fight([ARMED], fighter(), foe()), list("abcde")).state

    with pytest.raises(Refused, match="props_named"):
        fight.name_props(table, ["f"])
    assert len(act(table, "search", text="f").state.battle.props) == 6


def test_after_the_first_round_only_the_gm_names_objects():
    table = in_fight([ARMED], fighter(), foe()).with_fight(round=2)

    assert (fight.props_to_name(table), fight.props_to_name(table, overrule=True)) == (0, 5)


def test_defending_lasts_until_the_defenders_next_turn():
    guarded = act(act(in_fight([ARMED], fighter(), foe()), "defend").state, "attack", 5, 5, 4, target="ana").state
    open_again = act(act(guarded, "pass").state, "attack", 5, 5, 4, target="ana").state

    assert (guarded.traveller("ana").hp, open_again.traveller("ana").hp) == (9, 5)


@pytest.mark.parametrize(("least", "hp"), [(0, 10), (1, 9)])
def test_least_damage_is_a_house_rule(least, hp):
    table = replace(in_fight([ARMED], fighter(), foe(defence=9)), house=HouseRules(least_damage=least))

    assert act(table, "attack", 4, 4, 3, target="A").state.battle.combatant("A").hp == hp


def test_a_non_lethal_blow_never_kills():
    table = in_fight([traveller(hp=1, health=2)], fighter(initiative=2), foe(damage_bonus=20))

    victim = act(table, "attack", 5, 5, 6, target="ana", non_lethal=True).state.traveller("ana")

    assert (victim.hp, victim.status) == (-2, "unconscious")


def test_the_rear_moves_up_when_the_front_falls():
    table = in_fight([ARMED], fighter(), foe("A", hp=1), foe("B", Zone.REAR), foe("C", Zone.REAR))

    battle = act(table, "attack", 4, 4, 3, target="A").state.battle

    assert [battle.combatant(who).zone for who in "BC"] == [Zone.FRONT, Zone.FRONT]


def test_the_last_fall_ends_the_fight():
    won = act(in_fight([ARMED], fighter(), foe(hp=1)), "attack", 4, 4, 3, target="A")
    lost = act(in_fight([replace(ARMED, hp=1)], fighter(initiative=2), foe()), "attack", 4, 4, 3, target="ana")

    assert (won.state.fight.ending, lost.state.fight.ending) == (Ending.VICTORY, Ending.DEFEAT)


def test_an_ally_fights_on_when_the_travellers_are_down():
    table = in_fight([replace(ARMED, hp=0)], fighter(), foe("A", side=Side.PARTY, initiative=8), foe("B", hp=1))

    assert act(table, "attack", 4, 4, 3, target="B").state.fight.ending is Ending.VICTORY


@pytest.mark.parametrize(("initiative", "ending"), [(7, Ending.PARTY_RETREATED), (6, None)])
def test_retreat_needs_a_greater_sum(initiative, ending):
    result = fight.retreat(in_fight([ARMED], fighter(initiative=initiative), foe()), Side.PARTY)

    assert result.state.fight.ending is ending
    assert ending or result.notes[0].text.params == {}


def test_a_free_text_action_waits_for_the_gm():
    declared = act(in_fight([ARMED], fighter(), foe()), "other", text="I sing").state

    assert (declared.battle.current.id, actions.legal(declared)) == ("ana", ())
    assert actions.rule_on(declared, "It sways").then(settle).state.battle.current.id == "A"
    assert "attack" in actions.legal(actions.rule_on(declared, "", keeps_turn=True).state)


@pytest.mark.parametrize(("faces", "knowledge"), [((4, 4), Knowledge.ROUGH), ((4, 3), Knowledge.NOTHING)])
def test_monster_knowledge_is_one_try_against_topography(faces, knowledge):
    table = fight.study(in_fight([ARMED], fighter(), foe()), "ana", Faces(*faces)).state

    assert (table.battle.combatant("A").knowledge, fight.may_study(table)) == (knowledge, ())


def test_another_of_a_recognised_kind_is_recognised():
    table = fight.reveal(in_fight([ARMED], fighter(), foe("Z")), "Z", Knowledge.ROUGH).state

    joined = fight.add_monsters(table, [monster(), monster("bear")], Side.ENEMIES).state.battle

    assert [joined.combatant(who).knowledge for who in "AB"] == [Knowledge.ROUGH, Knowledge.NOTHING]


@pytest.mark.parametrize(("hp", "wounds"), [(10, "unhurt"), (6, "hurt"), (5, "badly_hurt"), (0, "defeated")])
def test_a_rough_picture_has_no_figures(hp, wounds):
    rough, figures = glimpse(party(), foe(hp=hp), Knowledge.ROUGH)

    assert (rough.wounds, figures, glimpse(party(), foe(hp=hp), Knowledge.NOTHING)) == (wounds, None, (None, None))


@pytest.mark.parametrize("action", ["attack", "feint"])
def test_public_notes_are_the_same_whatever_a_secret_monsters_figures(action):
    def seen(**figures):
        table = in_fight([replace(ARMED, xp=100)], fighter(initiative=12), foe(**figures))
        return public(act(table, action, 5, 5, 4, target="A"))

    assert seen() == seen(name="bear", initiative=9, health=2, defence=3, max_hp=40)


def test_a_secret_monsters_own_dice_are_the_gms():
    result = act(in_fight([ARMED], fighter(initiative=2), foe()), "attack", 5, 5, 4, target="ana")

    assert [note.text.code for note in public(result)] == ["attack.made", "attack.hit", "change.hp"]
    assert len(rolls(result)) == 2


def test_open_figures_make_every_sum_public():
    table = replace(in_fight([ARMED], fighter(), foe()), house=HouseRules(open_figures=True))

    result = act(table, "attack", 5, 5, 4, target="A")

    assert (public(result), rolls(result)[0].target) == (list(result.notes), 6)


def test_correcting_a_monster_is_secret_but_its_fall_is_not():
    result = corrections.set_figure(in_fight([ARMED], fighter(), foe()), "A", FightFigure.HP, 0).then(settle)

    assert result.notes[0].audience is Audience.GMS
    assert codes(result)[1:] == ["foe.defeated", "fight.victory"]


def test_letters_go_on_past_z():
    table = fight.begin(party(), "f", [monster()] * 28).state

    assert [c.id for c in table.battle.combatants][-3:] == ["Z", "AA", "AB"]
    assert len(turns.order(table)) == 28
