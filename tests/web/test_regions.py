"""A command is answered with the regions that it changed, from one load of the game."""

from unittest.mock import patch

import pytest

from campaign.core import store
from campaign.core.models import How
from tests.web.by_post import declare
from tests.web.casts import PICKS
from tests.web.regions import OpenPage, comparable, live_routes
from tests.web.replies import MOST_BYTES, enlarge_the_party, replies_to, setting
from tests.web.walking import leaks


def edit_gold(cast, person, value):
    page = OpenPage(person, person.url("sheet", cast.ana.character))
    return page, page.send("sheet.set", character=cast.ana.character, figure="gold", value=value)


@pytest.mark.parametrize(("who", "also"), [("ana", set()), ("gm", {"undo"})])
def test_an_edit_brings_its_figure_and_its_event_however_large_the_party(cast, who, also):
    for _ in range(8):
        cast.gm.do("dice", dice="1d6")  # fills the list of latest events
    _page, few = edit_gold(cast, getattr(cast, who), 4321)
    for number in range(10):
        cast.gm.do("traveller.create", name=f"Extra {number}", **PICKS)
    page, many = edit_gold(cast, getattr(cast, who), 1234)

    assert page.sent == {"gold", str(cast.campaign.events.first().uuid)} | also
    assert len(many.content) <= min(len(few.content) + 20, 15_000)


def test_a_page_without_regions_of_its_own_is_fetched_by_a_redirect(cast):
    page = OpenPage(cast.ana, cast.ana.url("log"))

    assert page.send("dice", dice="1d6").url == page.url


def test_a_command_and_its_reply_load_the_game_once(any_cast):
    any_cast.kit.fight(any_cast)
    for route in live_routes(any_cast):
        page = OpenPage(any_cast.gm, any_cast.gm.url(*route))
        with patch.object(store, "load", wraps=store.load) as load:
            reply = page.send("dice", dice="1d6")

        assert (reply.status_code, load.call_count) == (200, 1), route


def test_declared_orders_load_it_no_more_and_the_reply_shows_what_they_did(cast):
    cast.fight()
    declare(cast.ben, move="defend")
    page = OpenPage(cast.ana, cast.ana.url("table"))
    with patch.object(store, "load", wraps=store.load) as load:
        page.send("fight.act", action="pass")

    assert (cast.campaign.events.first().how, load.call_count) == (How.DECLARED, 1)
    assert "Defending" in page.html


def test_no_partial_reply_shows_a_secret(any_cast, any_planted):
    for route in live_routes(any_cast):
        page = OpenPage(any_cast.ana, any_cast.ana.url(*route))
        for held in (page.held, {}):  # one that is up to date, and one that holds nothing
            page.held = held
            reply = page.send("dice", dice="1d6")

            assert (page.merged, leaks(reply.text)) == (True, []), route


def test_the_gms_digests_get_a_player_nothing(any_cast, any_planted):
    """A digest only ever leaves something out of what its sender would have got."""
    for route in live_routes(any_cast):
        gms, anas = (OpenPage(person, person.url(*route)) for person in (any_cast.gm, any_cast.ana))
        own, anas.held = anas.html, gms.held
        anas.refresh()

        assert comparable(anas.unfolded()) == comparable(own), route


def test_a_secret_moves_none_of_a_players_digests(any_cast):
    any_cast.kit.fight(any_cast)
    pages = [OpenPage(any_cast.ana, any_cast.ana.url(*route)) for route in live_routes(any_cast)]
    any_cast.gm.do("dice", dice="1d6", private=True)
    any_cast.gm.post("secret_notes", any_cast.ana.character, text="A changeling")
    any_cast.gm.do("check.call", who=[any_cast.ben.character], heard="blind", **any_cast.kit.called_check)
    for page in pages:
        page.refresh()

    assert [page.sent for page in pages if page.sent] == []


def test_no_edit_of_a_heavy_sheet_has_a_large_reply_or_one_that_names_the_party(any_cast):
    """The GM's replies are the larger, and so are the Spanish. The benchmark has the rest."""
    edits = next(iter(any_cast.kit.heavy_sheets.values()))(any_cast)
    enlarge_the_party(any_cast)

    sent = replies_to(any_cast, edits, any_cast.gm, "es")

    assert max(len(reply.content) for reply in sent) <= MOST_BYTES
    assert [number for number, reply in enumerate(sent) if "Companion 0" in reply.text] == []


def test_a_caster_who_faints_on_their_turn_loses_every_form_in_a_small_reply(cast):
    cast.kit.heavy_sheets["healer"](cast)
    cast.fight()
    while cast.state.battle.current.id != cast.ana.character:
        cast.gm.do("fight.act", action="pass")
    assert "do/spell.cast/" in cast.ana.read("sheet", cast.ana.character)

    sent = replies_to(cast, setting(hp=(0, 30)), cast.gm, "es")

    assert max(len(reply.content) for reply in sent) <= MOST_BYTES
    page = cast.ana.read("sheet", cast.ana.character)
    assert ("do/spell.cast/" in page, page.count("must wait for the turn of Ana")) == (False, 1)


def test_a_faint_that_ends_a_fight_has_a_small_reply(cast):
    cast.kit.heavy_sheets["healer"](cast)
    enlarge_the_party(cast)
    cast.fight()
    for other in cast.state.party[1:]:
        cast.gm.do("sheet.set", character=other.id, figure="hp", value=0)

    [reply] = replies_to(cast, setting(hp=[0]), cast.gm, "es")

    assert not cast.state.fighting
    assert len(reply.content) <= MOST_BYTES


def test_a_fold_that_changes_while_it_is_closed_comes_once_it_is_opened(cast):
    page = OpenPage(cast.ana, cast.ana.url("sheet", cast.ana.character))

    added = page.send("item.add", character=cast.ana.character, kind="compass")
    assert (added.text.count("data-stub"), "do/item.give/" in added.text) == (1, False)
    page.refresh()
    assert page.sent == set()

    assert comparable(page.unfolded()) == comparable(page.afresh())
    assert "data-stub" not in page.afresh()


def test_a_region_that_is_held_carries_only_the_changed_ones_inside_it(cast):
    page = OpenPage(cast.ana, cast.ana.url("sheet", cast.ana.character))
    page.send("sheet.set", character=cast.ana.character, figure="rest_modifier", value=2)

    assert page.sent == {"rest-modifier", str(cast.campaign.events.first().uuid)}
    assert comparable(page.html) == comparable(page.afresh())
