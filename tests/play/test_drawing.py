"""Every page and download, for each role, on the demo and on the untidy states that random play leads it to.

Like every test, these fail on an undefined template variable.
"""

import os
from zlib import crc32

import pytest

from campaign.core.games import installed_games
from campaign.table import demo
from tests.browser import tour
from tests.play import untidy
from tests.play.drawing import EXPORT, PUBLISHED, ROLES, Walker, open_to
from tests.web.access import ACCESS
from tests.web.deeds import undo
from tests.web.diary import upload
from tests.web.roles import IN

# They lead elsewhere, or answer with no content. A member who opens an invitation is sent to the table.
NEVER_DRAWN = {"/start/", "/poll/<token>/", "/join/<token>/", IN + "scenes/posts/<post_id>/", IN + "places/<topic_id>/"}
ONLY_RYUUTAMAS = {IN + "import/travellers/"}
BUSIEST = {
    IN + route for route in ("", "party/<character_id>/", "party/<character_id>/print/", "fight/", "declare/<who>/")
}
ALWAYS_THERE = BUSIEST - {IN + "declare/<who>/"} | {IN + "party/", IN + "log/", PUBLISHED + "book.html", EXPORT}
EVERY_VIEW = bool(os.environ.get("ANDANZAS_EVERY_VIEW"))


@pytest.fixture(params=installed_games())
def sample(request, db, monkeypatch):
    monkeypatch.setattr(demo, "installed_games", lambda: {request.param: installed_games()[request.param]})
    cast = tour.seated(demo.install("never typed"))
    cast.ana.post("new_entry", number=200, title="A sketch", text=f"![](img:{upload(cast.ana, size=(8, 8))})")
    return cast


def expected(role, game):
    routes = ACCESS.keys() & open_to(role, game)
    routes -= NEVER_DRAWN | (set() if game == "ryuutama" else ONLY_RYUUTAMAS)
    return {route for route in routes if installed_games()[game].catalogues or "<kind>" not in route}


def share_of(role, game, number, total):
    """Each role asks for each route at one of the moments, and a GM and an owner for the busiest at all of them."""
    turn = list(ROLES).index(role) + number
    return [
        route
        for route in open_to(role, game)
        if route.startswith((IN, PUBLISHED, "/tv/")) or route == "/"
        if EVERY_VIEW or (crc32(route.encode()) + turn) % total == 0 or (route in BUSIEST and role in ("GM", "owner"))
    ]


def neglect(cast):
    """What goes wrong outside the rules: a player leaves, and a blind check waits against a deadline."""
    campaign, gm = cast.campaign, cast.gm
    gm.post("remove_member", campaign.memberships.get(user__username="player3").uuid)
    gm.post("deadline", hours=24)
    gm.do("check.call", who=[one.id for one in cast.state.party], heard="blind", **cast.kit.called_check)
    assert not campaign.memberships.filter(user__username="player3").exists()
    assert campaign.waits.exclude(deadline=None).exists()


def test_every_page_is_drawn_on_the_demo_and_after_random_play(sample):
    game = sample.campaign.game_name
    walker = Walker(sample, tour.furnish(sample) | tour.of_the_site(sample.gm.user))
    for role in ROLES:
        assert expected(role, game) - walker.walk(role, open_to(role, game)) == set(), role

    neglect(sample)
    wanted, shown = set(sample.kit.untidy_fields.split()), set()
    for number, total, state in untidy.moments(sample, wanted, seed=1):
        shown |= untidy.fields_in_use(state)
        for role in ROLES:
            routes = share_of(role, game, number, total)
            assert ALWAYS_THERE & {*routes} <= walker.walk(role, routes), role
    assert shown >= wanted

    undo(sample)
    sample.campaign.catalogue.update(removed=True)  # the sheets still name their spells, skills and items
    assert walker.walk("GM", BUSIEST | {EXPORT}) >= BUSIEST & ALWAYS_THERE
