"""What holds for every game: its own pages and commands only, and the same guards."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.core.games import installed_games
from campaign.core.models import Campaign
from tests.games.kit import kits
from tests.web.inputs import JUNK
from tests.web.pages import text_of

PAGES = "table party create_character fight begin_fight diary new_entry hooks people log members settings house_rules"


@pytest.fixture
def other(other_cast):
    """A campaign that is not Ryuutama's, in a fight."""
    other_cast.kit.fight(other_cast, 3)
    return other_cast


@pytest.mark.parametrize("game", installed_games())
def test_a_gm_picks_the_game_and_gets_its_accent(cast, game):
    page = cast.gm.client.post("/", {"name": "Another", "game": game}, follow=True).text

    assert (Campaign.objects.get(name="Another").game_name, f'data-game="{game}"' in page) == (game, True)


def test_a_game_shows_nothing_of_the_others(other):
    foreign = [word for kit in kits().values() if kit is not other.kit for word in kit.own_words]
    pages = [other.gm.get(name) for name in PAGES.split()] + [other.gm.get("sheet", other.ana.character)]

    assert {page.status_code for page in pages} == {200}
    assert [
        (p.request["PATH_INFO"], word) for p in pages for word in foreign if word.lower() in text_of(p.text).lower()
    ] == []


def test_another_games_pages_and_commands_are_not_found(other):
    foreign = set().union(*(game.commands for game in installed_games().values())) - set(other.campaign.game.commands)
    pages = [other.gm.get(name) for name in ("journey", "shop", "ryuujin")]

    assert {reply.status_code for reply in (*pages, other.gm.get("catalogue", "herbs"))} == {404}
    assert {other.gm.send(name).status_code for name in foreign} == {404}


def test_a_player_acts_for_nobody_elses_character_nor_for_an_enemy(other):
    before, commands = other.state, other.campaign.game.commands
    for who in (other.ana.character, "A"):
        args = {"character": who, "who": who, "roller": f"{who}:", "target": "A", "to": other.ben.character, "add": "x"}
        args |= {"figure": "hp", "value": 1, "count": 1, "part": "gear", "text": "x"}
        args |= {"call": other.campaign.id, "dice": "d6", "name": "x", "lot": other.campaign.id}
        args |= other.kit.valid_arguments(other)
        statuses = {name: other.ben.send(name, **args).status_code for name in set(commands) - {"character.create"}}

        assert {name: status for name, status in statuses.items() if status != 403} == {}
        assert other.state == before


@pytest.mark.parametrize(("junk", "htmx"), [*JUNK, ("0", True), (":", True), ("A1", True)], ids=lambda v: repr(v)[:9])
def test_junk_in_any_field_is_never_a_server_error(other, junk, htmx):
    hero, campaign = other.ana.character, other.campaign
    valid = {"character": hero, "who": hero, "roller": f"{hero}:", "at": "", "was": ""}
    valid |= other.kit.valid_arguments(other)
    for name, form in sorted(campaign.game.commands.items(), key=lambda pair: pair[0].startswith("character.")):
        junk_fields = dict.fromkeys([*form(campaign=campaign).fields, "next", "thrown", "face"], junk)
        for data in (junk_fields, junk_fields | valid):
            assert other.gm.send(name, htmx=htmx, **data).status_code in (200, 303, 409, 422, 428), name


@pytest.mark.parametrize("command", ["character.aside", "character.remove"])
def test_the_fight_and_its_pages_go_on_without_a_character(other, command):
    other.gm.do("fight.end", ending="called_off")
    other.kit.fight(other, 3)

    other.gm.do(command, character=other.ana.character, away=True)

    for person in (other.gm, other.ana, other.ben):
        assert "Anabel" not in person.read("fight").partition('id="board"')[2].partition("</section>")[0]
        assert person.get("table").status_code == person.get("party").status_code == 200


def test_a_board_of_fifty_takes_as_many_queries_as_one_of_five(any_cast):
    people = any_cast

    def queries(enemies):
        people.gm.do("fight.begin", **people.kit.enemies(enemies))
        counts = []
        for person in (people.gm, people.ana):
            person.read("fight")
            with CaptureQueriesContext(connection) as made:
                person.read("fight")
            counts.append(len(made))
        people.gm.do("fight.end", ending="called_off")
        return counts

    assert queries(48) == queries(3)
