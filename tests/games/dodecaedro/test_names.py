"""The Dodecaedro's freely named skills: typing them and finding them."""

import pytest
from hypothesis import given

from campaign.core.log import notes_of
from campaign.core.skills import Skills
from campaign.core.wording import word
from tests.builders import Faces
from tests.web.by_post import rolling
from tests.web.pages import errors, text_of
from tests.web.test_fuzzing import SIGNS, WORDS, mixes, read_or_refused

TWO = {"Sigilo": 6, "Escalada": 4}


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Sigilo 6 Escalada 4", TWO),
        ("Sigilo: 6 Escalada: 4", TWO),
        ("Sigilo +6.\tEscalada +4.", TWO),
        ("Sigilo 6 y Escalada 4", TWO),
        ("Sigilo 6 · Escalada 4", TWO),
        ("Sigilo (6), Escalada(+4)", TWO),
        ("Sigilo - 6\nEscalada – 4", TWO),
        ("- Sigilo 6\n• Escalada 4", TWO),
        ("Saber (2) 4, Nadar -1", {"Saber (2)": 4, "Nadar": -1}),
        ("sigilo 6 armas a 2 manos −1 ñu 3", {"sigilo": 6, "armas a 2 manos": -1, "ñu": 3}),
        ("Saber (siglo 3 aC, era 2, mitos) 4", {"Saber (siglo 3 aC, era 2, mitos)": 4}),
        ("Espada 2 manos: 6", {"Espada 2 manos": 6}),
        ("2 espadas 6", {"2 espadas": 6}),
        ("Peña 1, Pena 2", {"Peña": 1, "Pena": 2}),
    ],
)
def test_skills_are_read_as_typed_and_as_shown_for_editing(typed, skills):
    fields = [Skills(), Skills(separator=", ")]

    assert [field.clean(text) for field in fields for text in (typed, field.prepare_value(skills))] == [skills] * 4


def lines(company):
    return [word(note.text) for note in notes_of(company.campaign.events.first())]


@pytest.mark.parametrize(
    ("typed", "name", "total"),
    [
        ("PEÑA", "Peña", 6),
        ("pena", "Pena", 7),
        ("percepcion", "Percepción", 8),
        ("parry", "Parry (not on the sheet)", 5),
    ],
)
def test_an_exact_skill_wins_and_a_missing_one_is_said_to_be(company, typed, name, total):
    company.ana.do("sheet.skills", character=company.ana.character, skills="Peña 1, Pena 2, Percepción 3")

    done = company.gm.do("check.group", Faces(5), who=[company.ana.character], skill=typed, difficulty=9)

    assert (lines(company)[0], notes_of(done.event)[0].roll.total) == (f"Anabel · {name}", total)


@pytest.mark.parametrize("skills", ["", "Ataque 2, Parada 1"])
def test_a_group_does_not_defend_as_one_in_an_earlier_fight_did(company, skills):
    company.gm.do("fight.begin", name="Rats", count=1, skills=skills)
    company.ana.tap("Rats", "fight", guards="A:Ataque" if skills else "A:")
    company.gm.do("fight.end", ending="victory")
    company.gm.do("fight.begin", name="Knight", count=1, skills="Ataque 3, Parada 9", secret=True)

    with rolling(Faces(7, 7)):
        company.ana.tap("Knight", "fight")

    assert "Anabel does not get the better of Knight (Parada)." in text_of(company.ana.read("fight"))


def test_one_players_choice_of_guard_is_not_anothers(company):
    company.gm.do("fight.begin", name="Knight", count=1, skills="Ataque 3, Parada 9")
    company.ana.tap("Knight", "fight", guards="A:Ataque")
    company.ana.do("fight.end_turn")

    company.ben.tap("Knight", "fight")

    assert lines(company)[1] == "Knight · Parada"


def test_a_group_defends_with_a_skill_that_it_has_just_been_given(company):
    company.gm.do("fight.begin", name="Knight", count=1)
    company.ana.tap("Knight", "fight")
    company.gm.do("fight.correct", who="A", name="Knight", count=1, skills="Parada 9")

    company.ana.tap("Knight", "fight")

    assert lines(company)[1] == "Knight · Parada"


def test_someone_who_is_out_does_not_attack(company):
    company.gm.do("fight.begin", name="Knight", count=1)
    company.gm.do("fight.mark", who=[company.ana.character], status="out")

    reply = company.ana.send("fight.attack", roller=f"{company.ana.character}:Attack", target="A")

    assert errors(reply) == {"__all__": "Anabel is already out of the fight."}


def test_whoever_is_renamed_gets_the_number(company):
    company.ana.do("sheet.write", character=company.ana.character, part="name", text="Benito")

    assert [sheet.name for sheet in company.state.characters] == ["Benito (2)", "Benito"]


@given(typed=mixes([*SIGNS, *WORDS]))
def test_whatever_is_typed_as_skills_is_read_or_refused_in_words(typed):
    assert read_or_refused(Skills().clean, typed)
