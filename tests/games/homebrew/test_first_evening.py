"""The ready adventure, in whichever game the GM has chosen."""

import pytest

from campaign.games.homebrew.starters import STARTERS
from tests.web.casts import seat
from tests.web.pages import text_of


def opened(starter):
    cast = seat("homebrew")
    cast.gm.do("design.start", starter=starter)
    cast.gm.tap("Start with this adventure", "table")
    cast.gm.tap("Play the first scene", "table")
    return cast


@pytest.mark.parametrize("starter", STARTERS)
def test_each_starting_point_gets_four_different_characters_and_a_first_roll(db, starter):
    cast = opened(starter)
    sheets = {str(one.sheet) for one in cast.state.party}
    cast.ana.tap("Play Alba", "table")

    cast.gm.tap("Ask everyone to roll", "table")
    cast.ana.tap("Roll for Alba", "table")

    assert (cast.state.definition.name, len(sheets)) == (STARTERS[starter]().name, 4)
    assert cast.campaign.calls.get().answers.count() == 1


def test_an_attack_is_made_with_the_weapon_that_was_picked(db):
    cast = opened("salt_and_rust")
    cast.gm.do("fight.begin", count_crab=1)

    cast.gm.tap("Hull crab A", "table")

    assert "Strike a blow (Harpoon)" in text_of(cast.ana.read("log"))


def test_a_scene_without_notes_shows_its_gm_no_empty_box(db):
    cast = opened("cloud_post")
    assert "facts notes" in cast.gm.read("table")

    cast.campaign.adventures.get().scenes.update(happens="", checks="")
    cast.campaign.touch()

    assert "facts notes" not in cast.gm.read("table")


def test_a_game_with_no_roll_says_what_is_missing(db):
    page = opened("blank").gm.read("table")

    assert ("no roll to call for" in page, "Ask everyone to roll" in page) == (True, False)
