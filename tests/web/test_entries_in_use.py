"""Changing or removing what is in play says whom it touches, and spoils neither sheets nor undo."""

from campaign.catalogues.ryuutama.catalogues import GOODS, MONSTERS, SPELLS
from campaign.combats.ryuutama.setups import FIGHTS
from rules.frozen import replace
from rules.ryuutama import spells
from rules.ryuutama.tables import Condition
from tests.web.deeds import undo
from tests.web.pages import text_of


def remove(cast, shelf, key):
    """Removes it, agreeing to the question. Returns the question."""
    asked = cast.gm.post("remove_listed", shelf.kind, key)
    assert (asked.status_code, key in shelf.read(cast.campaign)) == (428, True)
    cast.gm.post("remove_listed", shelf.kind, key, **dict(asked.context["sent"]))
    assert key not in shelf.read(cast.campaign)
    return text_of(asked.text)


def test_an_entry_that_nobody_uses_goes_without_a_question(cast):
    wolf = cast.listed(MONSTERS, "Wolf")

    assert 'id="touches"' not in cast.gm.read("edit_listed", "monsters", wolf)
    assert cast.gm.post("remove_listed", "monsters", wolf).status_code == 302


def test_a_removed_monster_fights_on_and_undo_and_its_prepared_fight_still_work(cast):
    wolf = cast.listed(MONSTERS, "Wolf")
    cast.gm.post("prepare_fight", key="1", name="Ambush", typed="2 wolf")
    before = cast.state
    cast.gm.do("fight.begin", typed="wolf")

    editor, question = text_of(cast.gm.read("edit_listed", "monsters", wolf)), remove(cast, MONSTERS, wolf)
    cast.gm.read("fight")
    undo(cast)
    undone = cast.state
    cast.gm.do("fight.begin_prepared", fight=cast.listed(FIGHTS, "Ambush"))

    assert "applies at once to: the prepared fight “Ambush”. Copies already in play keep their old figures" in editor
    assert "Once removed, it still works for: the fight under way and the prepared fight “Ambush”." in question
    assert (undone, sum(bool(one.monster) for one in cast.state.fight.combatants)) == (before, 2)


def test_a_removed_spell_names_its_casters_and_comes_back_to_them(cast):
    key = next(iter(spells.first_incantations(SPELLS.read(cast.campaign))))
    who = cast.create_character(cast.gm, "Maga", archetype="magic", season="spring", spells=[key])
    sheet = cast.state.traveller(who)

    question = remove(cast, SPELLS, key)
    cast.gm.read("sheet", who)
    cast.gm.post("restore_listed", "spells", key)

    assert "it is lost to: Maga." in question
    assert (cast.state.traveller(who), key in spells.known(sheet, SPELLS.read(cast.campaign))) == (sheet, True)


def test_whatever_replaces_a_good_names_those_who_carry_it(cast):
    carried = cast.sheet(cast.ana).items[0]
    key, good = next((key, good) for key, good in GOODS.read(cast.campaign).items() if good.label == carried.label)
    file = cast.gm.read("download_catalogue", "goods")
    GOODS.write(cast.campaign, key, replace(good, price=good.price + 1))

    replies = [
        cast.gm.post("import_catalogue", "goods", pasted=file),
        cast.gm.post("copy_catalogue", "goods", replace="on"),
        cast.gm.post("catalogue_versions", "goods", version=cast.campaign.catalogue.get(uuid=key).versions.get().uuid),
    ]

    assert all("keep their old figures: Anabel and Benito." in text_of(reply.text) for reply in replies)
    assert GOODS.read(cast.campaign)[key].price == good.price + 1


def test_a_house_rule_that_bears_on_a_sheet_asks_first(cast):
    cast.gm.do("condition.add", character=cast.ana.character, condition=next(iter(Condition)), severity=4)

    asked = cast.set_house_rules(conditions_by_name="on", confirmed="")

    assert (asked.status_code, "touches: Anabel." in text_of(asked.text)) == (428, True)
    assert not cast.state.house.conditions_by_name
