"""A game's ready adventure, the steps to a first roll, and characters that players take."""

import re

import pytest
from django.conf import settings
from django.utils import translation

from campaign.characters.models import Character
from campaign.core.games import installed_games
from campaign.core.undo import redoable
from rules.markup import public_words
from tests.web.archiving import exported, imported
from tests.web.casts import Person, seat
from tests.web.deeds import undo
from tests.web.diary import save_entry, save_page, shown
from tests.web.pages import form_with, text_of

WITH_ONE = [game for game in settings.GAMES if installed_games()[game].ready_made]


def started(game):
    cast = seat(game)
    cast.gm.tap("Start with this adventure", "table")
    cast.names = [sheet.name for sheet in cast.campaign.game.characters(cast.state)]
    return cast


@pytest.fixture(params=WITH_ONE)
def evening(request, db):
    return started(request.param)


@pytest.fixture
def road(db):
    cast = started("ryuutama")
    cast.gm.tap("Play the first scene", "table")
    return cast


def in_spanish(person):
    person.client.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"
    return person


def test_the_table_leads_a_new_gm_to_a_first_roll(evening):
    gm, ana, first = evening.gm, evening.ana, evening.names[0]
    opening = public_words(str(evening.campaign.game.ready_made.scenes[0].notes["senses"]))[:30]
    ana.tap(f"Play {first}", "table")
    assert opening not in text_of(ana.read("table"))

    gm.tap("Play the first scene", "table")
    gm.tap("Ask everyone to roll", "table")
    ana.tap(first, "table")

    assert opening in text_of(ana.read("table"))
    assert evening.campaign.calls.get().answers.count() == 1
    assert 'id="first-steps"' not in gm.read("table")


def test_a_group_that_brings_a_diary_is_not_offered_a_first_evening(db):
    cast = seat("ryuutama")
    save_entry(cast.gm)

    assert 'id="first-steps"' not in cast.gm.read("table")


def test_every_scene_can_be_played(evening):
    scenes = list(evening.campaign.adventures.get().scenes.all())
    for scene in scenes:
        evening.gm.do("adventure.play", scene=scene.uuid)
        assert evening.state.fighting == bool(scene.fight)
        undo(evening)


def test_starting_twice_adds_nothing_and_one_undo_takes_the_characters_back(evening):
    evening.gm.post("copy_sample", characters=1)
    assert (evening.campaign.adventures.count(), len(evening.campaign.game.characters(evening.state))) == (1, 4)

    undo(evening)
    assert not evening.campaign.game.characters(evening.state)

    evening.gm.tap("Start with this adventure", "table")
    assert (evening.campaign.adventures.count(), len(evening.campaign.game.characters(evening.state))) == (1, 4)


def test_of_two_players_who_take_one_character_the_second_is_told(evening):
    action, data = form_with(evening.ben.read("table"), f"Play {evening.names[0]}")
    evening.ana.tap(f"Play {evening.names[0]}", "table")

    late, again = evening.ben.client.post(action, data), evening.ana.client.post(action, data)

    assert (late.status_code, again.status_code) == (409, 303)
    assert f"ana has already taken {evening.names[0]}" in late.text
    assert Character.objects.get(player__isnull=False).player == evening.ana.member


def test_a_gm_offers_any_character_and_no_other_can_be_taken(any_cast):
    gm, ben, who = any_cast.gm, any_cast.ben, any_cast.ana.character
    gm.post("hand_over", who, player="")
    assert ben.post("take_character", who).status_code == 409

    Character.objects.filter(piece__uuid=who).update(notes="Tall. {{A turncoat.}}")
    gm.post("hand_over", who, player="offered")
    assert ("Tall." in ben.read("party"), "turncoat" in ben.read("party")) == (True, False)
    ben.tap("Play Anabel", "party")

    assert Character.objects.get(piece__uuid=who).player == ben.member


def english_on(person, ready):
    """The ready adventure's English texts on each page that links lead to from the table, by address."""
    with translation.override("en"):
        english = {public_words(str(text)): text for text in ready.texts()}
    with translation.override("es"):
        english = [words for words, text in english.items() if words not in str(text)]
    start = person.url("table")
    waiting, seen, found = [start], {start}, {}
    for url in waiting:
        page = person.client.get(url, follow=True)
        if "text/html" in page["Content-Type"] and not page.streaming:
            read = text_of(re.sub(r"(?s)<textarea.*?</textarea>", "", page.text))  # an editor has what is stored
            if left := [words for words in english if words in read]:
                found[url] = left
            links = set(re.findall(rf'href="({start}[^"?#]*)', page.text)) - seen
            waiting += sorted(link for link in links if not re.search("/(edit|history|log/.+)/", link))
            seen |= links
    return found


def test_each_reader_has_it_in_their_language(road):
    ana = in_spanish(road.ana)
    ana.tap("Jugar con Maite", "table")

    assert english_on(ana, road.campaign.game.ready_made) == {}
    assert "Salinar" in ana.read("table")
    assert "Saltmere" in road.ben.read("table")


def test_the_route_names_its_ends_in_each_language_whoever_reads_it_first(road):
    ends = [shown(one, ".route figcaption b", "journey") for one in (road.ben, in_spanish(road.ana))]

    assert ends == [["Applewick", "Saltmere"], ["Pomarada", "Salinar"]]


def test_each_reader_searches_it_in_their_language(evening):
    ready, gm = evening.campaign.game.ready_made, in_spanish(evening.gm)
    texts = [page.text for page in ready.pages] + [scene.notes["senses"] for scene in ready.scenes]
    with translation.override("es"):
        phrases = [" ".join(public_words(str(text)).split()[:4]) for text in texts]

    assert [phrase for phrase in phrases if "<mark" not in gm.read("search", q=phrase)] == []


def test_a_text_that_the_gm_has_changed_is_theirs(road):
    adventure = road.campaign.adventures.get()
    road.gm.tap("Save", "edit_adventure", adventure.uuid, title="A gong for Saltmere")

    page = in_spanish(road.ana).read("adventure", adventure.uuid)

    assert ("A gong for Saltmere" in page, "Salinar" in page) == (True, True)


def test_nothing_is_translated_in_a_campaign_without_it(cast):
    page = save_page(cast.gm, kind="town", name="Saltmere")

    assert "Salinar" not in in_spanish(cast.ana).read("topic", page.uuid)


def test_it_comes_through_an_archive(road):
    copy = imported(exported(road.campaign), road.gm.user)

    assert "Salinar" in in_spanish(Person(copy, "eva", "player")).read("table")
    assert Character.objects.filter(piece__campaign=copy, offered=True).count() == 4


def test_removing_it_leaves_the_characters_that_were_taken_and_can_be_undone(road):
    def left():
        rows = (road.campaign.adventures, road.campaign.maps, road.campaign.topics)
        counts = [one.filter(removed=False).count() for one in rows]
        return counts, len(road.state.travellers), bool(road.state.journey), bool(road.state.tale)

    road.ana.tap("Play Maite", "table")
    whole = left()
    assert road.gm.send("adventure.remove_ready", htmx=False).status_code == 428

    road.gm.do("adventure.remove_ready")
    assert (left(), road.ana.get("table").status_code) == (([0, 0, 0], 1, False, False), 200)

    undo(road)
    assert left() == whole == ([1, 1, 7], 4, True, True)

    road.gm.do("redo", event=str(redoable(road.campaign).uuid))
    assert left()[0] == [0, 0, 0]


def test_undoing_its_removal_does_not_double_a_page_that_was_written_meanwhile(road):
    road.gm.do("adventure.remove_ready")
    own = save_page(road.gm, kind="town", name="Salinar")

    undo(road)

    pages = road.campaign.topics.filter(removed=False)
    assert (pages.count(), pages.get(name="Salinar")) == (7, own)


def test_a_page_that_the_campaign_already_has_is_neither_doubled_nor_removed(cast):
    save_page(cast.gm, kind="town", name="Salinar")
    cast.gm.tap("Copy our ready first adventure", "adventures")
    assert cast.campaign.topics.count() == 7

    cast.gm.do("adventure.remove_ready")

    assert [page.name for page in cast.campaign.topics.filter(removed=False)] == ["Salinar"]
