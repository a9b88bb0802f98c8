"""Choosing goods on a sheet, with a catalogue of any size."""

import pytest

from campaign.catalogues.ryuutama.catalogues import GOODS
from campaign.characters.ryuutama.jobs import CRAFTS_A_PAGE
from campaign.characters.ryuutama.picking import GOODS_A_PAGE
from rules.frozen import replace
from rules.ryuutama.goods import Category
from tests.web.pages import form_with


@pytest.fixture
def stocked(cast):
    model = next(good for good in GOODS.starters if good.category is Category.SHELTER and good.price)
    GOODS.add(cast.campaign, (replace(model, name=f"Curio {number:03}", price=10) for number in range(300)))
    GOODS.add(cast.campaign, [replace(model, name="Curio of the GM", unlisted=True)])
    cast.ana.tap("Shelter", "growth", cast.ana.character)
    return cast


def find(person, within, **typed):
    url, data = form_with(person.read("sheet", person.character), "Find", within)
    return person.client.post(url, data | typed).text


def test_a_sheet_lists_one_page_of_each(stocked):
    assert stocked.ana.read("sheet", stocked.ana.character).count("Curio ") <= GOODS_A_PAGE + CRAFTS_A_PAGE


def test_without_scripts_a_good_is_found_and_added_with_what_was_typed(stocked):
    page = find(stocked.ana, "Add an item", find="curio 299", name="Lucky", qualities="cute")
    stocked.ana.client.post(*form_with(page, "Add without paying"))

    added = next(item for item in stocked.sheet(stocked.ana).items if item.name == "Lucky")
    assert list(added.qualities) == ["cute"]


def test_without_scripts_a_craft_is_found_and_rolled_for(stocked):
    stocked.ana.client.post(*form_with(find(stocked.ana, "Craft", find="curio 299"), "Curio 299"))

    assert (stocked.campaign.events.first().actor, "Curio 299" in stocked.ana.read("log")) == (stocked.ana.member, True)


@pytest.mark.parametrize("purpose", ["add", "craft"])
def test_only_a_gm_finds_what_is_unlisted(stocked, purpose):
    def found(person):
        return person.post("pick_goods", stocked.ana.character, htmx=True, purpose=purpose, find="of the gm").text

    assert "Curio of the GM" in found(stocked.gm)
    assert "Curio" not in found(stocked.ana)
    assert "No name has" in found(stocked.ana)
