"""The bestiary, and ranks with skills and a turn of their own."""

import pytest
from hypothesis import given

from campaign.catalogues import spreadsheet
from campaign.catalogues.dodecaedro.bestiary import CREATURES
from campaign.catalogues.dodecaedro.fields import Maxima, RankSkills, Weapons
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.games.dodecaedro.pacing import moves
from rules.dodecaedro import fight
from rules.dodecaedro.state import Weapon
from tests.games.dodecaedro.test_names import SIGNS, WORDS, lines, mixes, read_or_refused
from tests.web.pages import errors, text_of
from tests.web.test_catalogue_versions import bring_in
from tests.web.test_correcting_fights import correcting

PHALANX = {
    "name": "Phalanx",
    "skills": "Attack 5, Parry 6",
    "ranks": 4,
    "rank_names": ", , Pikes, Pikes",
    "rank_skills": "pikes: Attack 9, Parry 1",
}
FILE = """Nombre;Habilidades;Marcadores;Armas;Notas
Lobo;Ataque 6, Esquiva 5;Vida 8;Mordisco: Ataque, 1d6+1;Caza de noche
Bruja;Magia 10;vida 12;"Rayo: Magia, 2d6, 2 de Vida
Escoba: 1d4";
"""


@pytest.mark.parametrize(
    ("typed", "weapon"),
    [
        ("Axe: Attack, 1d8 + 2", Weapon("Axe", "Attack", "1d8 + 2")),
        ("Bite: 2d4", Weapon("Bite", "", "2d4")),
        ("Ray: Lore (old, new), max(1d6, 3), 2 de Maná", Weapon("Ray", "Lore (old, new)", "max(1d6, 3)", 2, "Maná")),
        ("Sleep: Sorcery, 4 Mana", Weapon("Sleep", "Sorcery", "", 4, "Mana")),
        ("Crush: , Might", Weapon("Crush", "", "Might")),
    ],
)
def test_a_weapon_is_read_as_it_is_typed_and_written_back(typed, weapon):
    field = Weapons()

    assert field.clean(typed) == field.clean(field.prepare_value((weapon,))) == (weapon,)


@given(typed=mixes([*SIGNS, *WORDS]))
def test_whatever_is_typed_in_an_enemys_lists_is_read_or_refused_in_words(typed):
    assert all(read_or_refused(field().clean, typed) for field in (Maxima, RankSkills, Weapons))


def test_a_spreadsheet_fills_the_bestiary_and_a_fight_is_begun_from_it_after_a_rename(company):
    company.gm.do("meter.save", name="Vida", kind="pool")
    bring_in(company, "creatures", FILE)
    company.gm.do("meter.save", meter="Vida", name="Salud", kind="pool")

    company.gm.tap("Begin the fight", "begin_fight", typed="3 lobo, bruja")

    wolves, witch = company.state.battle.groups
    assert (len(wolves.members), wolves.maxima, wolves.secret) == (3, {"Vida": 8}, True)
    assert witch.weapons == (Weapon("Rayo", "Magia", "2d6", 2, "Vida"), Weapon("Escoba", "", "1d4"))


def test_the_bestiarys_own_file_imports_back_equal(company):
    company.gm.do("meter.save", name="Life", kind="pool")
    company.gm.tap("Save", "new_listed", "creatures", maxima="Life 4", weapons="Pike: Attack, 1d6; Kick: 1", **PHALANX)
    [entry] = CREATURES.read(company.campaign).values()
    CREATURES.mark_removed(company.campaign, CREATURES.read(company.campaign))

    bring_in(company, "creatures", spreadsheet.write(CREATURES, [entry]).decode("utf-8-sig"))

    assert list(CREATURES.read(company.campaign).values()) == [entry]


@pytest.mark.parametrize(
    ("field", "typed", "problem"),
    [
        ("maxima", "Life 8", "No meter is called “Life”"),
        ("maxima", "eight", "needs a meter's name"),
        ("weapons", "Axe 1d6", "a short name and a colon"),
        ("weapons", "Axe: Attack, 1d6+Might", "Axe: “Might” is not on the sheet"),
        ("weapons", "Axe: Atack, 1d6", "“Atack”, of “Axe”, is not among their skills"),
        ("rank_skills", "Archers: Attack 2", "no rank “Archers”"),
        ("rank_turns", "5", "no rank “5”"),
    ],
)
def test_a_mistake_in_an_enemy_is_named_at_its_field(company, field, typed, problem):
    assert problem in errors(company.gm.send("fight.begin", count=8, **PHALANX | {field: typed}))[field]


def test_a_rank_defends_with_its_own_skill_and_attacks_on_its_groups_turn(company):
    company.gm.do("fight.begin", count=8, **PHALANX)

    company.ana.tap("Target Phalanx 8", "fight")
    assert "+1 Parry" in text_of(company.gm.read("fight"))

    titles = [word(move.title) for move in moves(Viewer(company.gm.member), company.state, "A")]
    assert (company.state.battle.order[2:], titles[0], titles[2]) == (("A",), "Attack", "Pikes · Phalanx · Attack")


def test_a_rank_is_given_a_turn_in_the_middle_of_a_fight_and_loses_it_when_it_is_out(company):
    company.gm.do("fight.begin", count=8, **PHALANX)
    correcting(company)(rank_turns="Pikes")
    for _ in range(3):
        company.gm.do("fight.end_turn")

    company.gm.tap("Target Anabel", "fight")
    assert lines(company)[0] == "Pikes · Phalanx · Attack"

    company.gm.do("fight.mark", who=["A5", "A6", "A7", "A8"], status="out")
    assert (fight.actor(company.state), company.state.battle.round) == (company.ana.character, 2)


def test_against_ten_characters_a_declared_turn_offers_each_ones_guard(company):
    skills = ", ".join(f"Craft{letter} 3" for letter in "abcdefg")
    for number in range(8):
        company.gm.do("character.create", name=f"Hero {number}", skills=f"{skills}, Dodge 5")
    company.gm.do("fight.begin", count=8, **PHALANX)

    targets = moves(Viewer(company.gm.member), company.state, "A")[0].targets

    assert len([target for target in targets if ":" in target.key]) == 10


def test_a_prepared_fight_begins_in_a_tap_though_its_creature_has_been_removed(company):
    company.gm.tap("Save", "new_listed", "creatures", **PHALANX)
    company.gm.tap("Save", "prepare_fight", name="At the ford", typed="2 phalanx")
    CREATURES.mark_removed(company.campaign, CREATURES.read(company.campaign))

    company.gm.tap("At the ford", "table")

    [group] = company.state.battle.groups
    assert (group.name, [rank.size for rank in group.ranks], group.skills["Parry"]) == ("Phalanx", [1, 1], 6)
