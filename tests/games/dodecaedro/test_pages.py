"""A Dodecaedro campaign, through its pages."""

import pytest
from django.utils import translation

from campaign.combats.dodecaedro import attacks
from campaign.core.log import notes_of
from campaign.core.wording import word
from tests.builders import Faces
from tests.web import adventuring
from tests.web.archiving import files_of
from tests.web.by_post import rolling
from tests.web.diary import shown
from tests.web.pages import errors, text_of
from tests.web.scenes import open_scene
from tests.web.test_printing import paper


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
    company.ana.tap("Save", "sheet", company.ana.character, within="Edit the skills", skills=typed)

    assert company.state.character(company.ana.character).skills == skills


@pytest.mark.parametrize(("typed", "message"), [("Climb", "is not a skill"), ("Climb 1, CLIMB 2", "is there twice")])
def test_a_line_that_is_no_skill_is_named(company, typed, message):
    assert message in errors(company.ana.send("sheet.skills", character=company.ana.character, skills=typed))["skills"]


def test_a_check_shows_each_modifier_with_its_reason(company):
    reasons = {"modifier_0": 2, "reason_0": "a rope", "modifier_1": -4, "reason_1": "rain"}

    company.ana.do("check", Faces(7), roller=f"{company.ana.character}:Climb", against="15", **reasons)

    assert "+10 Climb +2 a rope −4 rain = 15 vs 15 Success" in text_of(company.ben.read("table"))


@pytest.mark.parametrize(("against", "number", "target"), [("", "", None), ("30", "", 30), ("number", 14, 14)])
def test_a_difficulty_is_a_step_any_number_or_left_to_the_gm(company, against, number, target):
    done = company.ana.do("check", Faces(7), roller=f"{company.ana.character}:Climb", against=against, number=number)

    assert roll_of(done).target == target


def test_the_gm_renames_the_ladder(company):
    company.set_house_rules(ladder="a, b, c, d, e, f, g, Imposible")

    assert "Imposible · 30" in company.ana.read("table")


def test_an_opposed_check_rolls_the_other_sheet_too(company):
    company.ana.do(
        "check", Faces(5, 7), roller=f"{company.ana.character}:Attack", against=f"{company.ben.character}:Parry"
    )

    assert "Anabel gets the better of Benito." in company.ben.read("table")


def test_a_group_check_is_one_tap_and_a_skill(company):
    company.gm.tap("Roll for them all", "table", skill="climb")

    page = text_of(company.reader.read("table"))
    assert ("Anabel · Climb" in page, "Benito · Climb" in page, "Successes against 15:" in page) == (True, True, True)


def test_fifty_enemies_come_in_one_step(company):
    company.gm.tap("Begin the fight", "begin_fight", name="Pikemen", count=50, ranks=5)

    page = company.ana.read("fight")
    assert (page.count('class="pawn'), page.count('class="rank"'), company.state.meters.in_use[0].name) == (
        50,
        5,
        "Wounds",
    )


def test_a_player_marks_and_ends_only_what_is_their_own(company):
    ana, ben = company.ana, company.ben
    company.gm.do("fight.begin", name="Guards", count=3, counters="Wounds")

    refused = [
        ben.send("fight.mark", who=[ben.character, "A1"], add="Wounds"),
        ben.send("fight.mark", who=ana.character, status="out"),
        ben.send("fight.end_turn"),
        ben.send("check", roller="A:"),
    ]
    ana.tap("+ Wounds", "fight", who=ana.character)
    ana.tap("End the turn", "fight")

    assert [response.status_code for response in refused] == [403] * 4
    assert (company.state.character(ana.character).counters, company.state.battle.acted) == (
        {"Wounds": 1},
        (ana.character,),
    )


def test_a_wound_outlasts_the_fight_and_heals_on_the_sheet(company):
    company.gm.do("fight.begin", name="Guards", count=3, counters="Wounds")
    company.gm.do("fight.mark", who=[company.ana.character], add="Wounds", amount=2)
    company.gm.do("fight.end", ending="victory")

    company.ana.tap("−", "sheet", company.ana.character)

    assert company.state.character(company.ana.character).counters == {"Wounds": 1}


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
    done = company.ana.do("check", Faces(12, 5), roller=f"{company.ana.character}:Attack", against="other", number=3)

    with translation.override("es"):
        assert word(notes_of(done.event)[-1].text) == "Anabel supera a su oponente."


def lines(company):
    return [word(note.text) for note in notes_of(company.campaign.events.first())]


def test_an_attack_is_a_tap_on_one_of_a_group(company):
    company.ana.do("sheet.skills", character=company.ana.character, skills="Climb 10, Attack 8")
    company.gm.do("fight.begin", name="Guards", count=9, skills="Attack 2, Parry 4")

    with rolling(Faces(7, 5)):
        company.ana.tap("Target Guards 7", "fight")

    assert lines(company) == ["Anabel · Attack", "Guards 7 · Parry", "Anabel gets the better of Guards 7."]


def test_the_next_attack_starts_as_the_last(company):
    company.gm.do("fight.begin", name="Guards", count=3, skills="Attack 2, Parry 4")
    company.ana.do("fight.attack", roller=f"{company.ana.character}:Climb", target="A1", guards=["A:Attack"])

    company.ana.tap("Target Guards 2", "fight")

    assert lines(company)[:2] == ["Anabel · Climb", "Guards 2 · Attack"]


def test_a_prepared_fight_does_not_remember_the_enemies_of_the_last(company):
    company.gm.do("fight.begin", name="Guards", count=3, skills="Attack 2, Parry 4")
    company.ana.do("fight.attack", roller=f"{company.ana.character}:Climb", target="A1", guards=["A:Attack"])
    company.gm.do("fight.end", ending="victory")
    company.gm.do("fight.begin_prepared", fight=adventuring.prepare_fight(company, "Ambush"))

    [(_event, strike, guard)] = attacks._recent_attacks(company.campaign, company.state, [str(company.ana.character)])

    assert (strike.endswith(":Climb"), guard) == (True, "")


def test_an_attack_is_refused_when_it_comes_too_late_or_from_another(company):
    company.gm.do("fight.begin", name="Guards", count=3)
    company.gm.do("fight.mark", who=["A1"], status="out")
    attack = {"roller": f"{company.ana.character}:Attack", "target": "A2"}

    sent = [
        company.ana.send("fight.attack", **attack | {"target": "A1"}),
        company.ana.send("fight.attack", **attack | {"target": "A9"}),
        company.ana.send("fight.attack", **attack, at="another turn"),
        company.ben.send("fight.attack", **attack),
    ]

    assert [response.status_code for response in sent] == [422, 422, 409, 403]
    assert errors(sent[0]) == {"__all__": "Guards 1 is already out of the fight."}
    assert ('value="A1"' in company.ana.read("fight"), 'value="A2"' in company.ana.read("fight")) == (False, True)


def test_with_every_enemy_out_the_gm_ends_it_in_a_tap(company):
    company.gm.do("fight.begin", name="Guard", count=1)
    assert "End it in victory" not in company.gm.read("fight")
    company.gm.do("fight.mark", who=["A1"], status="out")

    company.gm.tap("End it in victory", "fight")

    assert company.state.fight.ending == "victory"


def test_a_called_check_suggests_the_partys_skills(company):
    options = shown(company.gm, "#call-suggestions option", "table")

    assert len(options) == 3


def test_a_player_who_comes_back_is_told_why_they_cannot_roll(company):
    company.gm.do("character.aside", character=company.ana.character, away=True)

    assert ["Ask the GM" in person.read("table") for person in (company.ana, company.ben)] == [True, False]


def test_a_sheet_that_fits_no_page_is_printed_in_readable_type(company):
    company.ana.do("sheet.write", character=company.ana.character, part="gear", text="word " * 3_900)

    assert 'class="paper medium"' in paper(company.ana, company.ana.character)


def test_a_players_copy_names_its_files_in_any_script(company):
    company.ana.do("character.create", name="バン")
    open_scene(company.gm, "La peña")

    assert {"sheets/3-バン.html", "scenes/1-la-peña.md"} <= set(files_of(company.ana.post("export").getvalue()))


def test_too_many_enemies_are_refused_with_the_limit(company):
    company.kit.fight(company)

    reply = company.gm.send("fight.reinforce", name="Rat", count=10**9)

    assert "200" in str(errors(reply))
