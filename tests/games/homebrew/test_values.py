"""A field's value is typed in several places, which accept the same things and keep secrets out of plain lines."""

import pytest
from django.utils import translation

from campaign.core.wording import word
from rules.frozen import replace
from rules.homebrew.definition import Check, CheckOutcome, Enemy, Field, FieldKind, Gear, Holder, Section
from rules.homebrew.state import PARTY
from rules.homebrew.validation import validate
from rules.words import Refused
from tests.builders import Always
from tests.games.homebrew.deeds import company_of, define, figure, values
from tests.games.homebrew.designs import DIE, game
from tests.web.casts import seat
from tests.web.diary import shown
from tests.web.pages import form_with, text_of
from tests.web.walking import MARKER

SECRET = f"Old {{{{{MARKER}}}}}"


def submit(cast, *route, query=None, **typed):
    action, fields = form_with(cast.gm.read(*route, **(query or {})), "Save")
    return cast.gm.client.post(action, fields | typed)


def test_a_secret_stays_one_when_its_text_becomes_a_field_of_dice(db):
    past = Field("past", "Past", FieldKind.TEXT)
    cast = company_of(game(past))
    cast.gm.do("sheet.write", character=cast.ana.character, part="text-past", text=SECRET)

    define(cast, fields=(replace(past, kind=FieldKind.DICE),))

    assert MARKER not in cast.ana.read("sheet", cast.ana.character)
    assert cast.state.sheet_of(cast.ana.character).values["past"] == SECRET


def test_a_text_that_everyone_reads_as_typed_takes_no_secret(db):
    fields = Field("lore", "Lore", FieldKind.TEXT, Holder.ITEMS), Field("oath", "Oath", FieldKind.TEXT, Holder.PARTY)
    cast = company_of(game(*fields, gear=(Gear("ring", "Ring"),)))
    cast.gm.do("item.add", character=cast.ana.character, name="Ring")
    ring = cast.state.sheet_of(cast.ana.character).items[0].key

    replies = [
        cast.gm.send("sheet.set", character=PARTY, figure="oath", value=SECRET),
        cast.gm.send("sheet.set", character=cast.ana.character, item=ring, figure="lore", value=SECRET),
        submit(cast, "design_part", "gear", "ring", value_lore=SECRET),
    ]

    assert ["cannot hold a secret" in text_of(reply.text) for reply in replies] == [True] * 3


def test_whatever_the_designer_gave_an_enemy_can_be_corrected_in_a_fight(db):
    fields = DIE, Field("nerve", "Nerve", maximum=3), Field("bite", "Bite", FieldKind.DICE)
    cast = company_of(game(*fields, enemies=(Enemy("boss", "Boss", values={"nerve": 5, "bite": "@{die}!"}),)))
    cast.gm.do("fight.begin", count_boss=1)

    submit(cast, "correct_enemy", query={"who": "A"}, name="Chief")

    assert (cast.state.foe("A").species, figure(cast, "A", "nerve")) == ("Chief", 5)


def test_an_enemys_skills_are_typed_as_dice_as_a_characters_are(db):
    cast = company_of(game(Field("knacks", "Knacks", FieldKind.SKILLS, steps=(4, 6, 8))))

    submit(cast, "design_part", "enemy", "new", label="Crab", skills_knacks="Pinch d8, Hide d4")

    assert [one.skills for one in cast.state.definition.enemies] == [{"knacks": {"Pinch": 8, "Hide": 4}}]


def test_a_number_that_is_left_blank_costs_the_points_of_its_start(db):
    stats = (Field(key, key, section="stats", start="2") for key in "ab")
    cast = company_of(game(*stats, sections=(Section("stats", "Stats", points=4),)))

    reply = cast.ana.send("character.create", name="Eva", **values(a=4, b=""))

    assert "adds up to 6" in text_of(reply.text)


def test_a_list_that_is_too_long_is_named_in_the_readers_language():
    outcomes = tuple(CheckOutcome(f"o{number}", "Fin") for number in range(11))
    with pytest.raises(Refused) as refusal:
        validate(replace(game(), checks=(Check("try", "Probar", dice="d6", outcomes=outcomes),)))

    with translation.override("es"):
        assert "resultados" in word(refusal.value.reason)


@pytest.mark.parametrize("preset", ["attack", "damage"])
def test_the_rules_give_a_presets_least_damage_in_words(db, preset):
    cast = seat("homebrew")
    cast.gm.do("design.start", starter="blank")
    cast.gm.do("design.preset", preset=preset)

    page = text_of(cast.ana.read("house_rules"))

    assert ("Damage (at least 1)" in page, "max(" in page) == (True, False)


def test_the_sheet_and_the_log_give_a_least_result_in_words(db):
    cast = company_of(game(checks=(Check("jab", "Jab", dice="max(1, d6 - 2)"),)))
    for face in (1, 5):
        cast.ana.do("check", Always(face), character=cast.ana.character, tap="jab")

    assert "d6 - 2 (at least 1)" in text_of(cast.ana.read("sheet", cast.ana.character))
    assert shown(cast.ana, ".roll .notation", "log") == ["d6 - 2 (at least 1)"] * 2
    assert sorted(shown(cast.ana, ".roll .modifier", "log")) == ["1 − 2 (at least 1)", "5 − 2"]
