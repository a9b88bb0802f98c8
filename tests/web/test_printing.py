"""A printed sheet and a player's copy hold all that was written."""

import pytest

from campaign.characters.models import Character
from tests.web.archiving import files_of
from tests.web.pages import text_of
from tests.web.planting import plant


def paper(person, who):
    return person.read("print_sheet", who)


@pytest.mark.parametrize(
    ("effects", "printed"),
    [
        ("poisoned 20", "Poisoned 20 in force"),
        ("poisoned 2", "Poisoned 2 dormant"),
        ("poisoned 20; suspend poisoned (6 hours)", "Poisoned 20 suspended"),
    ],
)
def test_a_condition_is_printed_and_exported(cast, effects, printed):
    cast.gm.do("effect.impose", who=[cast.ana.traveller], effects=effects)

    assert printed in text_of(paper(cast.ana, cast.ana.traveller))
    assert printed in text_of(files_of(cast.ben.post("export").getvalue())["sheets/1-anabel.html"].decode())


@pytest.mark.parametrize(("words", "runs_on"), [(20, False), (320, False), (3_900, True)])
def test_notes_are_whole_and_long_ones_do_not_shrink_the_sheet(cast, words, runs_on):
    Character.objects.update(notes="word " * words + "The end.")

    page = paper(cast.ana, cast.ana.traveller)

    assert page.count("word " * words + "The end.") == 1
    assert ("long-notes" in page, "more than one page" in page) == (runs_on, runs_on)
    assert 'class="paper large"' in page or 'class="paper medium"' in page


def test_a_players_copy_has_the_towns_the_adventures_and_the_ryuujin(cast):
    plant(cast)
    cast.ana.post("add_line", cast.campaign.topics.get(name="Public town").uuid, heading="ruler", text="A heron")

    files = files_of(cast.reader.post("export").getvalue())
    story = (files["diary.md"] + files["story.md"]).decode()

    for words in ("# Public town", "A heron", "— ana", "# Public adventure", "## Public scene", "Public Ryuujin"):
        assert words in story
    assert "XYZZY" not in story


def test_favourite_rolls_are_printed_for_whoever_plays_the_sheet(any_cast):
    who = any_cast.ana.character
    any_cast.ana.do("sheet.save_roll", character=who, name="Lucky throw", dice="4d6kh3")

    assert ["4d6kh3" in one.read("print_sheet", who) for one in (any_cast.ana, any_cast.ben)] == [True, False]
