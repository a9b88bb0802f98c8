"""Any dice at the table, with a sheet's names and its favourite rolls."""

import pytest
from django.utils import translation

from campaign.core import sums
from campaign.core.log import notes_of
from campaign.core.wording import word
from rules.free_dice import MAX_FAVOURITES
from tests.builders import Faces
from tests.web.pages import errors
from tests.web.scenes import open_scene, say
from tests.web.test_inline_dice import rolls
from tests.web.test_odds import told


def sheet_of(cast):
    return next(sheet for sheet in cast.campaign.game.characters(cast.state) if sheet.id == cast.ana.character)


def test_dropped_dice_are_shown_on_the_page_and_in_notices(cast):
    [line] = notes_of(cast.ana.do("dice", Faces(6, 1, 5, 4), dice="/r 4d6kh3 # Strength").event)

    assert word(line.text).endswith("· Strength")
    assert 'class="thrown die-dropped"><b class="die d6">1</b>' in cast.ben.read("table")
    assert sums.result(line.roll) == "4d6kh3: 6 + 5 + 4 (dropped: 1) = 15"


def test_every_name_of_a_sheet_is_understood_in_both_languages(any_cast):
    names = any_cast.campaign.game.sheet_names(any_cast.state, sheet_of(any_cast))
    assert names
    for language in ("en", "es"):
        with translation.override(language):
            typed = "+".join(["d2", *(word(one.name) for one in names)])
        [line] = notes_of(any_cast.ana.do("dice", dice=typed).event)
        numbers = [one.value for one in names if isinstance(one.value, int)]
        assert sum(one.value for one in line.roll.modifiers) == sum(numbers)
        assert len(line.roll.dice) == 1 + len(names) - len(numbers)


def test_a_favourite_is_saved_replaced_rolled_and_removed(any_cast):
    ana, who = any_cast.ana, any_cast.ana.character
    ana.do("sheet.save_roll", character=who, dice="d4 # <i>Luck")
    ana.do("sheet.save_roll", character=who, name="<i>Luck", dice="2d20kh1")

    assert "&lt;i&gt;Luck" in ana.read("sheet", who)
    assert notes_of(ana.do("dice", Faces(3, 17), character=who, favourite="<i>Luck").event)[0].roll.total == 17
    assert any_cast.ben.send("sheet.remove_roll", character=who, name="<i>Luck").status_code == 403
    assert "▸" in errors(ana.send("sheet.save_roll", character=who, dice="2d6+"))["dice"]
    ana.do("sheet.remove_roll", character=who, name="<i>Luck")
    assert ana.send("dice", character=who, favourite="<i>Luck").status_code == 422
    assert sheet_of(any_cast).favourite_rolls == ()


def test_a_sheet_keeps_only_so_many(cast):
    for sides in range(2, MAX_FAVOURITES + 2):
        cast.ana.do("sheet.save_roll", character=cast.ana.character, dice=f"d{sides}")

    assert cast.ana.send("sheet.save_roll", character=cast.ana.character, dice="d100").status_code == 422


@pytest.mark.parametrize(
    ("typed", "answer"), [("2d6 vs 8", "42%"), ("4d6kh3", "12.24"), ("d6!", "no highest"), ("50d999", "too many")]
)
def test_odds_beside_the_field(cast, typed, answer):
    assert answer in str(told(cast.ana, "dice", dice=typed))


def test_a_characters_post_rolls_with_their_names(cast):
    scene = open_scene(cast.gm)
    say(cast.ana, scene, "I try [[(2d2kh1+nivel)*0]]")

    [shown] = rolls(cast.ben, scene)
    assert "+ 1 nivel) × 0 (dropped: " in shown
