"""What a fight's buttons, labels and sums promise is what happens."""

import pytest
from bs4 import BeautifulSoup

from campaign.catalogues.ryuutama import effects
from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.characters.ryuutama.offers import targets_of
from campaign.core.runner import announce
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from rules.frozen import replace
from rules.notes import note
from rules.ryuutama import actions, aims, lasting, powers, turns
from rules.ryuutama.actions import Action
from rules.ryuutama.attacks import Blow
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effects import Reach, Span, Spread
from rules.ryuutama.fight_state import Zone
from rules.ryuutama.monsters import Trigger
from rules.ryuutama.starters.shorthand import damage, guard, heal, shift
from rules.words import Refused, say
from tests.builders import Faces, fighter, foe, in_fight, rolls, traveller
from tests.web.pages import errors


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("damage 2 (3 rounds)", "damage_once"),
        ("2 de daño durante 3 asaltos", "damage_once"),
        ("damage d6 (3 rounds)", "damage_once"),
        ("damage +2", "lasts"),
        ("damage dealt 2 (3 rounds)", "sign"),
        ("to hit 2 (3 rounds)", "sign"),
        ("FUE 1 (1 hora)", "sign"),
        ("1 defence (this fight)", "sign"),
    ],
)
def test_an_effect_that_could_mean_its_opposite_is_refused(typed, problem):
    with pytest.raises(Refused) as refusal:
        effects.parse(typed)

    assert refusal.value.reason.code == f"notation.{problem}"


def test_damage_with_a_sign_is_still_a_bonus():
    assert effects.parse("damage +2 (3 rounds)") == (shift(RollKind.DAMAGE, 2, Span.ROUNDS, 3),)


def board():
    """Ana acts first, then Ben from the rear, then the wolf."""
    return in_fight([traveller(), traveller("ben")], fighter(), fighter("ben", 8, Zone.REAR), foe())


def passing(table):
    return actions.act(table, Action.PASS, Faces()).then(turns.settle).state


@pytest.mark.parametrize(
    ("bearer", "labels"),
    [
        ("ana", ["2 more rounds"] * 2 + ["1 more round"] * 3 + ["this round"] * 2),
        ("A", ["1 more round"] * 2 + ["this round"] * 3 + ["ends before their next turn"] * 2),
    ],
)
def test_an_effects_label_counts_its_bearers_turns(bearer, labels):
    table, shown = lasting.add(passing(board()), bearer, "laces", guard(1, Span.ROUNDS, 2)).state, []

    while lasting.on(table, bearer):
        one = table.battle.combatant(bearer) if bearer == "A" else table.traveller(bearer)
        shown.append(word(lasting.for_display(table, one)[0].lasts))
        table = passing(table)

    assert shown == labels


def test_the_board_and_the_sheet_show_that_count(cast):
    cast.fight()

    cast.gm.do("effect.impose", who=[cast.ben.traveller], effects="to hit -2 (3 rounds)")

    assert "2 more rounds" in cast.ben.read("fight")
    assert "2 more rounds" in cast.ben.read("sheet", cast.ben.traveller)


def test_no_amount_totals_less_than_nothing():
    punch = actions.act(board(), Action.ATTACK, Faces(5, 5, 1), blow=Blow("A", unarmed=True))
    salve = powers.apply(board(), "salve", [heal(4, bonus=-3)], ["ana"], Faces(1))

    assert [(roll.dice[0].face, roll.total) for roll in (rolls(punch)[-1], *rolls(salve))] == [(1, 0), (1, 0)]


def test_only_a_player_with_someone_standing_can_retreat_or_pick_a_zone(cast):
    cast.gm.do("fight.begin", typed="wolf")
    cast.gm.do("sheet.set", character=cast.ana.traveller, figure="hp", value=0)
    assert cast.ana.send("fight.place", who=cast.ana.traveller, zone="rear").status_code == 422
    cast.gm.do("fight.all_initiatives")

    reply = cast.ana.send("fight.retreat", side="party")

    assert ("still standing" in errors(reply)["__all__"], cast.state.fighting) == (True, True)
    assert ["Try to retreat" in person.read("fight") for person in (cast.ana, cast.ben)] == [False, True]


@pytest.mark.parametrize(
    ("effect", "spread", "warnings"),
    [
        (damage(6), Spread.AREA, [("Hits your own side: ana", False), ("Hits your own side: ben", True)]),
        (damage(6), Spread.ALL_AREAS, [("Hits your own side: ana and ben", False)]),
        (heal(6), Spread.AREA, [("Helps the other side: Creature A", False), ("", False)]),
    ],
)
def test_a_target_names_those_on_the_wrong_side(effect, spread, warnings):
    targets = targets_of(board(), aims.aims(board(), "ana", Reach.ANY_AREA, spread, [effect]))

    assert [(word(target.warning), target.misaimed) for target in targets] == warnings


def test_a_button_that_harms_only_friends_is_a_tap_further_away(cast):
    key = cast.listed(MONSTERS, "Wolf")
    howler = replace(MONSTERS.read(cast.campaign)[key], initiative=30, effects=(damage(6),), trigger=Trigger.ACTION)
    MONSTERS.write(cast.campaign, key, howler)
    cast.fight()

    form = BeautifulSoup(cast.gm.read("fight"), "html.parser").select_one("form[action*='fight.ability']")

    assert [button["value"] for button in form.select("details.more button")] == ["A", "B"]
    assert "Hits your own side: Creature B" in form.select_one("button.risky").text


def test_the_log_counts_enemies_as_a_story_would(cast):
    wolves = say("foe.count", count=2, name=MONSTERS.read(cast.campaign)[cast.listed(MONSTERS, "Wolf")].name)
    announce(Viewer(cast.gm.member), [note("fight.began", foes=(wolves,))])

    assert "A fight begins, against two wolves!" in cast.ana.read("log")
