"""A Dodecaedro campaign, through its pages."""

import pytest
from django.utils import translation

from campaign.core.visibility import notes_of
from campaign.core.wording import word
from tests.builders import Faces
from tests.web.test_commands import errors
from tests.web.test_sheets import text_of


def roll_of(done):
    return notes_of(done.event)[0].roll


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Trepar 6\r\n\r\nSaber (mitos, ritos): 4", {"Trepar": 6, "Saber (mitos, ritos)": 4}),
        ("Espada +8, Escudo = 3; Nadar −1.", {"Espada": 8, "Escudo": 3, "Nadar": -1}),
        ("", {}),
    ],
)
def test_skills_are_freely_named(company, typed, skills):
    company.ana.tap("Save", "sheet", company.ana.hero, within="Edit the skills", skills=typed)

    assert company.state.character(company.ana.hero).skills == skills


@pytest.mark.parametrize(("typed", "message"), [("Climb", "is not a skill"), ("Climb 1, clímb 2", "is there twice")])
def test_a_line_that_is_no_skill_is_named(company, typed, message):
    assert message in errors(company.ana.send("sheet.skills", character=company.ana.hero, skills=typed))["skills"]


def test_a_text_that_changed_under_the_writer_is_shown_first(company):
    company.gm.do("sheet.write", character=company.ana.hero, part="gear", text="A rope")

    response = company.ana.send("sheet.write", character=company.ana.hero, part="gear", text="A lamp", was="older")

    assert (response.status_code, "A rope" in response.text) == (409, True)


def test_a_check_shows_each_modifier_with_its_reason(company):
    reasons = {"modifier_0": 2, "reason_0": "a rope", "modifier_1": -4, "reason_1": "rain"}

    company.ana.do("check", Faces(7), roller=f"{company.ana.hero}:Climb", against="15", **reasons)

    assert "+10 Climb +2 a rope −4 rain = 15 vs 15 Success" in text_of(company.ben.read("table"))


@pytest.mark.parametrize(("against", "number", "target"), [("", "", None), ("30", "", 30), ("number", 14, 14)])
def test_a_difficulty_is_a_step_any_number_or_left_to_the_gm(company, against, number, target):
    done = company.ana.do("check", Faces(7), roller=f"{company.ana.hero}:Climb", against=against, number=number)

    assert roll_of(done).target == target


def test_the_gm_renames_the_ladder(company):
    company.set_house_rules(ladder="a, b, c, d, e, f, g, Imposible")

    assert "Imposible · 30" in company.ana.read("table")


def test_an_opposed_check_rolls_the_other_sheet_too(company):
    company.ana.do("check", Faces(5, 7), roller=f"{company.ana.hero}:Attack", against=f"{company.ben.hero}:Parry")

    assert "Anabel gets the better of Benito." in company.ben.read("table")


def test_a_group_check_is_one_tap_and_a_skill(company):
    company.gm.tap("Roll for them all", "table", skill="climb")

    page = text_of(company.reader.read("table"))
    assert ("Anabel · Climb" in page, "Benito · climb" in page, "Successes against 15:" in page) == (True, True, True)


def test_fifty_enemies_come_in_one_step(company):
    company.gm.tap("Begin the fight", "begin_fight", name="Pikemen", count=50, ranks=5)

    page = company.ana.read("fight")
    assert (page.count('class="pawn'), page.count('class="rank"'), company.state.battle.counters) == (
        50,
        5,
        ("Wounds",),
    )


def test_a_player_marks_and_ends_only_what_is_their_own(company):
    ana, ben = company.ana, company.ben
    company.gm.do("fight.begin", name="Guards", count=3, counters="Wounds")

    refused = [
        ben.send("fight.mark", who=[ben.hero, "A1"], add="Wounds"),
        ben.send("fight.mark", who=ana.hero, status="out"),
        ben.send("fight.end_turn"),
        ben.send("check", roller="A:"),
    ]
    ana.tap("+ Wounds", "fight", who=ana.hero)
    ana.tap("End the turn", "fight")

    assert [response.status_code for response in refused] == [403] * 4
    assert (company.state.character(ana.hero).counters, company.state.battle.acted) == ({"Wounds": 1}, (ana.hero,))


def test_a_wound_outlasts_the_fight_and_heals_on_the_sheet(company):
    company.gm.do("fight.begin", name="Guards", count=3)
    company.gm.do("fight.mark", who=[company.ana.hero], add="Wounds", amount=2)
    company.gm.do("fight.end", ending="victory")

    company.ana.tap("−", "sheet", company.ana.hero)

    assert company.state.character(company.ana.hero).counters == {"Wounds": 1}


@pytest.mark.parametrize(
    ("typed", "names"),
    [("Berserks, , , Pikes", ["Berserks", "", "", "Pikes"]), (", Pikes, , , , ", ["", "Pikes", "", ""])],
)
def test_a_blank_name_skips_a_rank(company, typed, names):
    company.gm.do("fight.begin", name="Guards", count=20, ranks=4, rank_names=typed)

    assert [rank.name for rank in company.state.battle.groups[0].ranks] == names


def test_those_put_out_together_are_told_in_runs(company):
    company.gm.do("fight.begin", name="Guards", count=50)

    company.gm.do("fight.mark", who=[f"A{number}" for number in (*range(11, 31), 1, 2)], status="out")

    assert "Out of the fight: Guards 1, 2 and 11–30." in company.ana.read("fight")


def test_an_opponent_without_a_sheet_reads_well_in_spanish(company):
    done = company.ana.do("check", Faces(12, 5), roller=f"{company.ana.hero}:Attack", against="other", number=3)

    with translation.override("es"):
        assert word(notes_of(done.event)[-1].text) == "Anabel supera a su oponente."


def test_a_players_next_check_in_a_fight_starts_as_their_last(company):
    company.gm.do("fight.begin", name="Guards", count=3, skills="Attack 2, Parry 4")
    company.ana.do("check", roller=f"{company.ana.hero}:Climb", against="A:Parry")

    company.ana.tap("Roll", "fight")

    assert [(e.args["roller"][-5:], e.args["against"]) for e in company.campaign.events.all()[:2]] == [
        ("Climb", "A:Parry")
    ] * 2
