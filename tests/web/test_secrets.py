"""A marker is planted in every secret field, and every route is walked as everyone who must not see it."""

import pytest

from campaign.core.models import Membership
from tests.builders import Faces
from tests.web.bodies import body
from tests.web.pages import board_and_log
from tests.web.planting import secret_monster
from tests.web.walking import MARKER, OutsideSecrets, is_a_page, leaks, replies, urls

PRIVATE = (
    "The Long Road",
    "Anabel",
    "Public words",
    "Public adventure",
    "Public scene",
    "Public Ryuujin",
    "Public town",
    "Public person",
    "Public caption",
    "Public thread",
    "Public post",
)


@pytest.mark.parametrize("who", ["ana", "reader"])
def test_no_route_shows_a_secret_to_a_member(cast, planted, who):
    seen = list(replies(getattr(cast, who), planted))

    assert [(url, leaks(text)) for url, text in seen if leaks(text)] == []
    assert all(any(words in text for _, text in seen) for words in (*PRIVATE, "Creature A"))


@pytest.mark.parametrize("who", ["outsider", "visitor"])
def test_no_route_shows_anything_to_an_outsider_or_a_visitor(cast, planted, who):
    before = (cast.state, list(Membership.objects.values()))

    seen = list(replies(getattr(cast, who), planted))

    assert [url for url, text in seen if leaks(text) or any(words in text for words in (*PRIVATE, "WEBP"))] == []
    assert (cast.state, list(Membership.objects.values())) == before


def test_a_gm_viewing_as_a_player_sees_no_secret_and_has_a_way_back(cast, planted):
    cast.gm.post("preview", on=1)

    assert [url for url in urls(planted) if leaks(body(cast.gm.client.get(url)))] == []
    assert "Back to the GM" in cast.gm.get("bestiary").text


def test_the_gm_sees_every_marker_and_only_inside_data_secret(cast, planted):
    pages = {url: body(cast.gm.client.get(url)) for url in urls(planted)}

    assert {leak.removeprefix(MARKER).strip() for page in pages.values() for leak in leaks(page)} >= {
        *("token", "notes", "inline", "block", "removed", "beast", "description", "ability", "category", "material"),
        *("undone", "whisper", "roll", "8730", "8731", "8732", "8733"),
        *("route", "hardest", "future", "purpose", "happens", "checks", "scene", "journey", "ground", "prepared"),
        *("lurker", "draft", "blessing", "world", "line", "herbs", "goods"),
        *("past", "plot", "portrait", "hook", "person", "place", "alias", "razed", "aside", "wanted"),
        *("caption", "pixels"),
        *("behind", "retracted", "confided", "hushed", "stranger"),
    }
    outside = {url: leaks(OutsideSecrets(page).text) for url, page in pages.items() if is_a_page(url)}
    assert {url: found for url, found in outside.items() if found} == {}


def test_a_players_pages_do_not_depend_on_a_secret_monsters_figures(cast):
    """What gives a figure away indirectly, such as a target, a sum or a retreat button, would differ here."""

    def board(name, **figures):
        cast.gm.post("new_monster", **secret_monster(name, **figures))
        cast.fight(f"3 {name}")
        cast.ana.do("fight.act", Faces(5, 5, 4), action="attack", target="A")
        page = board_and_log(cast.ben)
        cast.gm.do("fight.end", ending="called_off")
        return page

    assert board("weakling", initiative=1, defence=0, max_hp=5) == board("brute", initiative=8, defence=9, level=9)
