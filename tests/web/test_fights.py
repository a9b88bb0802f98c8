import re

import pytest
from django.forms import ValidationError

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.combats.typed_enemies import read_groups
from campaign.core.wording import word
from tests.builders import Faces
from tests.web.pages import text_of


def wolf_form(cast):
    uuid, wolf = next(pair for pair in MONSTERS.read(cast.campaign).items() if word(pair[1].name) == "Wolf")
    form = cast.gm.get("edit_listed", "monsters", uuid).context["form"]
    return (
        uuid,
        wolf,
        {field.name: field.value() for field in form if field.value() not in (None, False) or field.value() == 0},
    )


@pytest.mark.parametrize(
    ("typed", "groups"),
    [
        ("3 × wolf", [("Wolf", 3)]),
        ("\u0301, , wolf", [("Wolf", 1)]),
        ("3x wolf", [("Wolf", 3)]),
        ("3×Wolf", [("Wolf", 3)]),
        ("wolf x2; 2 WOLVES", [("Wolf", 2), ("Wolf", 2)]),
        ("2 lobos, jabali", [("Wolf", 2), ("Moss boar", 1)]),
        ("2 lobos y un jabalí", [("Wolf", 2), ("Moss boar", 1)]),
        ("a wolf, and 3 moths", [("Wolf", 1), ("Lantern moth", 3)]),
        ("2 kettle toads + moth × 4", [("Kettle toad", 2), ("Lantern moth", 4)]),
    ],
)
def test_monsters_can_be_typed(cast, typed, groups):
    known = MONSTERS.read(cast.campaign)

    assert [(word(known[uuid].name), count) for uuid, count in read_groups(typed, known)] == groups


@pytest.mark.parametrize(
    ("typed", "message"), [("3 × dragon", "has no “3 × dragon”"), ("th", "could be: "), ("3", "has no")]
)
def test_a_name_that_is_not_clear_is_never_guessed(cast, typed, message):
    with pytest.raises(ValidationError, match=message):
        read_groups(typed, MONSTERS.read(cast.campaign))


def test_only_the_one_whose_turn_it_is_gets_actions_and_only_legal_targets(cast):
    cast.fight("2 wolf, slinger")

    assert re.findall(r'<button name="target" value="(\w+)"', cast.ana.read("table")) == ["A", "B"]
    assert "fight.act" not in cast.ben.read("table") + cast.reader.read("table")


def test_damage_lands_on_the_real_sheet(cast):
    cast.fight()
    for person in (cast.ana, cast.ben):
        person.do("fight.act", action="pass")
    assert cast.ana.send("fight.act", action="pass").status_code == 403

    cast.gm.do("fight.act", Faces(6, 6, 6, 6), action="attack", target=cast.ben.traveller)

    assert "Unconscious" in cast.ben.read("sheet", cast.ben.traveller)


def test_what_players_see_grows_with_what_they_know(cast):
    def seen():
        page = text_of(cast.ben.read("fight"))
        return [fact in page for fact in ("Wolf A", "Lean, grey and patient", "Initiative 6", "last of the pack")]

    cast.fight()
    assert seen() == [False, False, False, False]
    cast.ana.do("fight.study", character=cast.ana.traveller, who=cast.ana.traveller)
    assert seen() == [True, True, False, False]
    cast.gm.do("fight.reveal", who="A", knowledge="figures")
    assert seen() == [True, True, True, True]


def test_players_can_always_ask_to_retreat_until_figures_are_open(cast):
    cast.fight("5 wolf")
    assert "fight.retreat" in cast.ana.read("fight")
    cast.ana.do("fight.retreat", side="party")
    assert (cast.state.fighting, cast.ana.send("fight.retreat", side="enemies").status_code) == (True, 403)

    cast.set_house_rules(open_figures="on")
    assert "fight.retreat" not in cast.ana.read("fight")


def test_a_fight_can_end_in_a_parley(cast):
    cast.fight()
    cast.gm.send("fight.end", ending="parley")

    assert "parley with 2 unknown creatures" in cast.ana.read("fight")


def test_editing_a_starter_keeps_its_untouched_texts_in_both_languages(cast):
    uuid, wolf, form = wolf_form(cast)
    cast.fight()

    cast.gm.post("edit_listed", "monsters", uuid, **form | {"max_hp": 30, "ability": "Howls", "ranged": ""})

    edited = MONSTERS.read(cast.campaign)[uuid]
    assert (edited.max_hp, edited.ability, edited.name) == (30, "Howls", wolf.name)
    assert cast.state.battle.combatant("A").monster == wolf


def test_a_bad_monster_keeps_what_was_typed(cast):
    _, _, form = wolf_form(cast)

    page = cast.gm.post("new_listed", "monsters", **form | {"name": "Dragon", "max_hp": 0, "was": ""}).text

    assert ('value="Dragon"' in page, 'id="id_max_hp_error"' in page, len(MONSTERS.read(cast.campaign))) == (
        True,
        True,
        20,
    )


def test_the_bestiary_gives_no_two_monsters_one_name_in_any_language(cast):
    uuid, _, form = wolf_form(cast)

    replies = [
        cast.gm.post("new_listed", "monsters", **form),
        cast.gm.post("new_listed", "monsters", **form | {"name": "lobo", "was": ""}),
        cast.gm.post("edit_listed", "monsters", uuid, **form | {"name": "Moss boar"}),
        *(cast.gm.post("new_listed", "monsters", **form | {"name": "Cub", "level": level}) for level in (1, 2)),
    ]

    assert ["There is already" in reply.text for reply in replies] == [True, True, True, False, True]
    assert len(MONSTERS.read(cast.campaign)) == 21


def test_two_gms_never_overwrite_a_monster_unseen(cast):
    uuid, _, form = wolf_form(cast)
    cast.gm.post("edit_listed", "monsters", uuid, **form | {"max_hp": 30})

    warned = cast.gm.post("edit_listed", "monsters", uuid, **form | {"max_hp": 40})
    assert ("Someone changed this" in warned.text, MONSTERS.read(cast.campaign)[uuid].max_hp) == (True, 30)
    assert cast.gm.post("edit_listed", "monsters", uuid, **dict(warned.context["form"].data)).status_code == 302


def test_a_monster_saved_after_the_login_expired_is_there_after_signing_in(cast):
    _, _, form = wolf_form(cast)
    cast.visitor.post("new_listed", "monsters", **form | {"name": "Dragon", "was": "", "immunities": ["sick", "tired"]})
    cast.visitor.client.force_login(cast.gm.user)

    page = cast.visitor.read("new_listed", "monsters")

    assert ('value="Dragon"' in page, len(re.findall(r'name="immunities"[^>]*checked', page))) == (True, 2)


def test_a_removed_monster_can_be_restored(cast):
    uuid, _, _ = wolf_form(cast)

    cast.gm.post("remove_listed", "monsters", uuid, confirmed="yes")
    assert cast.gm.send("fight.begin", typed="wolf").status_code == 422
    cast.gm.post("restore_listed", "monsters", uuid)
    assert uuid in MONSTERS.read(cast.campaign)


def test_restoring_gives_no_two_monsters_one_name(cast):
    uuid, _, form = wolf_form(cast)
    cast.gm.post("remove_listed", "monsters", uuid, confirmed="yes")
    cast.gm.post("new_listed", "monsters", **form | {"was": ""})

    replies = cast.gm.post("restore_listed", "monsters", uuid), cast.gm.post("edit_listed", "monsters", uuid, **form)

    assert [(reply.status_code, "There is already a “Wolf”" in reply.text) for reply in replies] == [
        (409, True),
        (200, True),
    ]
    assert uuid not in MONSTERS.read(cast.campaign)
