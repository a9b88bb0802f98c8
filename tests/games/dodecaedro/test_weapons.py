"""Weapons and spells: their cost, their damage, and what stays secret."""

import re

import pytest

from campaign.core.log import notes_of
from campaign.core.wording import word
from rules.dodecaedro import fight
from tests.builders import Faces
from tests.web.by_post import declare, rolling
from tests.web.deeds import undo
from tests.web.pages import board_and_log, errors, text_of


@pytest.fixture
def armed(company):
    """Life takes damage and puts out. Ana has 5 Mana, and a spell that costs 3."""
    company.gm.do("meter.save", name="Life", kind="pool", maximum=10, takes_damage=True, puts_out=True)
    company.gm.do("meter.save", name="Mana", kind="pool", maximum=5)
    spell = {"name": "Spark", "skill": "Attack", "damage": "1d6+Climb/5", "cost": 3, "meter": "Mana"}
    company.ana.tap("Add it", "sheet", company.ana.character, **spell)
    company.spark = f"{company.ana.character}#Spark"
    return company


def begin(company, **more):
    company.gm.do("fight.begin", **{"name": "Guards", "count": 3, "skills": "Parry 4", "maxima": "life 7"} | more)


def lines(company):
    return [word(note.text) for note in notes_of(company.campaign.events.first())]


def values(company):
    state = company.state
    return state.character(company.ana.character).counters, state.battle.groups[0].counters


def test_one_tap_on_a_target_pays_rolls_and_applies_damage_and_one_undo_takes_it_back(armed):
    begin(armed)
    before = armed.state

    with rolling(Faces(7, 5, 4)):
        armed.ana.tap("Target Guards 2", "fight")

    assert lines(armed) == [
        "Anabel · Spark (Attack)",
        "Guards 2 · Parry",
        "Anabel gets the better of Guards 2.",
        "Anabel · Mana: 5 → 2",
        "Anabel · damage",
        "Guards 2 · Life: 7 → 1",
    ]
    undo(armed)
    assert armed.state == before


def test_a_miss_costs_as_much_and_then_the_spell_cannot_be_paid_for(armed):
    begin(armed)

    armed.ana.do("fight.attack", Faces(2, 5), roller=armed.spark, target="A1")

    assert values(armed) == ({"Mana": 2}, {})
    assert (
        "more than Anabel can spend"
        in errors(armed.ana.send("fight.attack", roller=armed.spark, target="A1"))["__all__"]
    )


def test_a_blow_at_a_group_lands_on_its_front_and_healing_brings_them_back(armed):
    begin(armed)
    armed.gm.do("fight.mark", who=["A1"], status="out")

    armed.ana.do("fight.attack", Faces(7, 5, 6), roller=armed.spark, target="A")
    assert (armed.state.battle.out, lines(armed)[-1]) == (("A1", "A2"), "Out of the fight: Guards 2.")

    armed.gm.do("fight.mark", who=["A2"], add="Life")
    assert armed.state.battle.out == ("A1",)


def test_damage_is_only_rolled_until_the_gm_says_where_it_goes(armed):
    armed.gm.do("meter.save", meter="Life", name="Life", kind="pool")
    begin(armed)

    armed.ana.do("fight.attack", Faces(7, 5, 6), roller=armed.spark, target="A1")

    assert (lines(armed)[-1], values(armed)[1]) == ("Anabel · damage", {})


def test_a_declared_attack_applies_its_damage(armed):
    begin(armed)

    declare(armed.ana, dice=Faces(7, 5, 1), move="weapon:Spark", target="A3:Parry")

    assert (values(armed), fight.actor(armed.state)) == (({"Mana": 2}, {"A3": {"Life": 4}}), armed.ben.character)


def test_a_secret_roll_with_a_weapon_changes_no_meter_and_says_so(armed):
    before = armed.state

    armed.ana.do("check", Faces(7, 3), roller=armed.spark, against=9, private=True)

    assert (armed.state, lines(armed)[1:]) == (
        before,
        ["Anabel · damage", "A secret roll changes no meter. Apply its cost and its damage by hand."],
    )


def test_a_secret_enemys_weapon_harms_a_character_and_shows_players_only_the_harm(armed):
    begin(armed, weapons="Halberd: Parry, 1d8+1, 1 Mana", secret=True)

    armed.gm.do("fight.attack", Faces(11, 2, 3), roller="A#Halberd", target=armed.ana.character)

    page = armed.ana.read("fight")
    assert values(armed) == ({"Life": 6}, {"A1": {"Mana": 4}})
    assert "Anabel · Life: 10 → 6" in text_of(page)
    assert re.findall(r"Halberd|\b1d8\b", page) == []  # as a word, since a random key may hold those digits


def test_a_players_board_does_not_depend_on_a_secret_groups_maximum_or_its_ranks_skills(armed):
    def board(figure):
        begin(armed, count=1, maxima=f"Life {figure}", rank_skills=f"1: Parry {figure % 3}", secret=True)
        armed.gm.do("fight.mark", who=["A1"], take="Life", amount=figure - 1)
        seen = board_and_log(armed.ben)
        armed.gm.do("fight.end", ending="called_off")
        return seen

    assert board(20) == board(31)


@pytest.mark.parametrize(
    ("sent", "field", "problem"),
    [
        ({"damage": "1d6+Strength"}, "damage", "“Strength” is not on the sheet"),
        ({"name": "SPARK"}, "name", "already has"),
        ({"cost": 2}, "meter", "Choose the meter"),
    ],
)
def test_a_weapon_that_cannot_work_is_refused_at_its_field(armed, sent, field, problem):
    reply = armed.ana.send("sheet.save_weapon", character=armed.ana.character, **{"name": "Axe"} | sent)

    assert problem in errors(reply)[field]


def test_an_opponent_is_chosen_and_then_one_of_their_skills(company):
    ana, ben = company.ana.character, company.ben.character

    company.gm.tap("Roll", "table", roller=ana, against="opponent", opponent=ben)

    assert lines(company)[:2] == ["Anabel · Attack", "Benito · Parry"]
