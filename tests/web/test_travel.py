"""Travelling by the map in Ryuutama: the ways to a pin, setting out, and the trail."""

from itertools import pairwise
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.core.undo import redoable
from campaign.core.visibility import Viewer
from campaign.journal import audiences
from campaign.journeys.whereabouts import page_at
from campaign.maps import party
from tests.builders import Always
from tests.web.archiving import exported, files_of, imported
from tests.web.deeds import undo
from tests.web.diary import save_page, send, shown, soup
from tests.web.forecasting import forecast
from tests.web.maps import cleared, make_map, make_pin, make_road
from tests.web.walking import MARKER, OutsideSecrets, leaks


@pytest.fixture
def vale(cast):
    """On a scale of 32 units to the kilometre, Ash to Cove is 120 km of woods, or 150 by way of Birch."""
    row = make_map(cast.campaign, km_across=256)
    page = save_page(cast.gm, kind="town", name="Cove")
    ash, birch = make_pin(row, "Ash", 1000, 1000), make_pin(row, "Birch", 2920, 2440)
    cove = make_pin(row, "Cove", 4840, 1000, topic=page)
    direct = make_road(ash, cove, "woods")
    make_road(ash, birch, "grassland")
    make_road(cove, birch, "mountain")
    cast.gm.do("party.move", pin=ash.uuid)
    return SimpleNamespace(row=row, ash=ash, birch=birch, cove=cove, direct=direct, page=page)


def card(person, pin):
    return soup(person, "map_pin", pin.map.uuid, pin.uuid)


def ways(person, pin):
    return shown(person, ".way > p, .way li:not(.short)", "map_pin", pin.map.uuid, pin.uuid)


def keys(person, pin):
    return [way["data-key"] for way in card(person, pin).select(".way")]


def set_out(cast, pin, number=0, **more):
    cast.gm.do("journey.follow", road=keys(cast.gm, pin)[number], **more)


def walk(cast, days=1):
    for _ in range(days):
        cast.gm.do("day.begin", kind="travel", weather="clear", meals_provided=True)
        cast.gm.do("day.finish", Always(5))


def marker(cast, row):
    return party.in_units(row, [cast.state.trail.at])[0]


def near(x, y):
    return pytest.approx((x, y), abs=45)


def town(cast):
    return page_at(Viewer(cast.ana.member))


def test_each_way_has_its_days_topography_and_rations_and_a_player_cannot_set_out(cast, vale):
    assert ways(cast.gm, vale.cove) == [
        *("The direct road", "4 days · 120 km", "Topography 8 · woods", "8 rations each of food and water"),
        *("By way of Birch", "7 days · 150 km", "Topography 10 · mountain", "14 rations each of food and water"),
    ]
    assert ways(cast.ana, vale.cove) == ways(cast.gm, vale.cove)
    assert not card(cast.ana, vale.cove).select("#ways button")


def test_the_marker_moves_each_day_leaves_camps_and_fights_and_goes_back_on_undo(cast, vale):
    set_out(cast, vale.cove)
    walk(cast, 2)
    assert marker(cast, vale.row) == near(2920, 1000)
    cast.fight()
    cast.gm.do("fight.end", ending="victory")
    page = soup(cast.ana, "maps")
    assert [len(page.select(f".map-{mark}")) for mark in ("party", "camp", "fight", "ahead")] == [1, 2, 1, 1]

    before = cast.state.trail
    walk(cast)
    assert marker(cast, vale.row) == near(3880, 1000)
    undo(cast)
    assert cast.state.trail == before


def test_arriving_puts_the_party_in_the_town_and_leaving_takes_it_out(cast, vale):
    set_out(cast, vale.cove)
    walk(cast, 3)
    assert town(cast) is None
    walk(cast)

    assert (town(cast), cast.state.day.indoors) == (vale.page, True)
    assert soup(cast.ana, "table").select_one("#party-place")["href"] == cast.ana.url("topic", vale.page.uuid)
    set_out(cast, vale.ash)
    assert town(cast) == vale.page
    walk(cast)
    assert town(cast) is None


def test_a_town_needs_no_map(cast):
    page = save_page(cast.gm, kind="town", name="Cove")
    cast.gm.do("journey.plan", origin="Here", destination_name="cove", terrain_0="woods", km_0=30)
    save_page(cast.gm, page, name="Great Cove")
    walk(cast)

    assert town(cast) == page
    assert not soup(cast.ana, "table").select("#map-inset")


def test_changing_destination_halfway_and_turning_back(cast, vale):
    set_out(cast, vale.cove)
    walk(cast)
    assert ways(cast.gm, vale.birch)[:2] == ["By way of Ash", "4 days · 105 km"]

    set_out(cast, vale.birch)
    walk(cast)
    assert (cast.state.journey.position, marker(cast, vale.row)) == (60, near(1000, 1000))
    cast.gm.do("journey.turn_back")
    walk(cast, 2)
    assert cast.state.trail.place.pin == str(vale.ash.uuid)


def test_a_journey_keeps_its_road_when_that_is_deleted_and_a_stale_way_is_refused(cast, vale):
    stale = keys(cast.gm, vale.cove)[0]
    set_out(cast, vale.cove)
    vale.direct.removed = True
    vale.direct.save()
    assert cast.gm.send("journey.follow", road=stale).status_code == 409

    walk(cast)
    assert "No known road" in card(cast.gm, vale.birch).text
    walk(cast, 3)
    assert town(cast) == vale.page


def test_typed_legs_cross_the_country_or_leave_the_map(cast, vale):
    planner = cast.gm.client.get(card(cast.gm, vale.birch).select_one("#ways a.button")["href"]).context["form"]
    assert [planner[name].value() for name in ("origin", "destination_name", "km_0")] == ["Ash", "Birch", "75"]

    cast.gm.do("journey.plan", origin="Ash", destination_name="Birch", terrain_0="hills", km_0=60)
    walk(cast)
    assert marker(cast, vale.row) == near(1960, 1720)
    cast.gm.do("journey.reroute", destination_name="The moon", terrain_0="hills", km_0=60)
    walk(cast)
    assert (cast.state.trail.off_the_map, marker(cast, vale.row)) == (True, near(1960, 1720))
    cast.gm.do("journey.reroute", destination_name="Cove", terrain_0="hills", km_0=30)
    walk(cast)
    assert (cast.state.trail.off_the_map, town(cast)) == (False, vale.page)


def test_a_journey_from_before_the_map_joins_it_when_its_route_is_saved_again(cast):
    cast.gm.do("journey.plan", origin="Ash", destination_name="Cove", terrain_0="woods", km_0=60)
    walk(cast)
    row = make_map(cast.campaign)
    make_road(make_pin(row, "Ash", 1000, 1000), cove := make_pin(row, "Cove", 3000, 1000), "woods")
    assert cast.gm.send("party.move", pin=cove.uuid).status_code == 422

    cast.gm.tap("Save the route", "reroute")
    assert marker(cast, row) == near(2000, 1000)


@pytest.mark.parametrize(("stretches", "legs"), [(15, 30), (30, None)])
def test_a_long_way_keeps_every_leg_in_the_planner_or_is_refused(cast, stretches, legs):
    row = make_map(cast.campaign, km_across=3_000)
    pins = [make_pin(row, f"Stop {number}", 500 + 1500 * number, 1000) for number in range(3 if legs else 5)]
    for start, end in pairwise(pins):
        bends = [(start.x + 45 * step, 1000) for step in range(1, stretches)]
        make_road(start, end, *(("woods", "hills") * 15)[:stretches], bends=bends, name=start.name)
    cast.gm.do("party.move", pin=pins[0].uuid)

    if legs is None:
        assert "too many legs" in card(cast.gm, pins[-1]).text
        assert cast.gm.send("journey.follow", road=keys(cast.gm, pins[-1])[0]).status_code == 422
        return
    set_out(cast, pins[-1])
    before = cast.state.journey.legs
    cast.gm.tap("Save the route", "reroute")
    assert (len(before), cast.state.journey.legs) == (legs, before)


def test_a_way_is_forecast_and_begun_from_its_forecast(cast, vale):
    key = keys(cast.gm, vale.cove)[1]
    page = forecast(cast.gm, "journey", road=key, planning="journey.follow")

    assert "150 km" in " ".join(BeautifulSoup(page.text, "html.parser").main.text.split())
    assert f'value="{key}" selected' in page.text
    assert cast.gm.url("do", "journey.follow") in page.text


def test_an_archive_carries_a_journey_on_the_map(cast, vale):
    set_out(cast, vale.cove)
    walk(cast)
    before = cast.state
    data = exported(cast.campaign)
    cast.campaign.delete()

    campaign = imported(data, cast.gm.user)
    viewer = Viewer.onlooker(campaign)
    assert (viewer.state.trail, viewer.state.journey) == (before.trail, before.journey)
    assert party.lines(viewer, campaign.maps.get())[-1][-1] == near(1960, 1000)


def test_more_roads_take_no_more_queries(cast, vale, django_assert_max_num_queries):
    card(cast.gm, vale.cove)
    with CaptureQueriesContext(connection) as few:
        card(cast.gm, vale.cove)
    for number in range(10):
        inn = make_pin(vale.row, f"Inn {number}", 2000 + 200 * number, 3000)
        make_road(vale.ash, inn, "hills")
        make_road(inn, vale.cove, "hills")

    with django_assert_max_num_queries(len(few)):
        assert len(keys(cast.gm, vale.cove)) == 3


def seen_by_a_player(cast):
    pages = [cast.ana.read(name) for name in ("table", "journey", "maps", "party_map", "journey_forecast")]
    return "".join(pages) + cast.ana.read("book_route")


def test_a_secret_way_shows_only_what_has_been_walked(cast, vale):
    lair = make_pin(vale.row, f"{MARKER} lair", 1000, 4840, secret=True)
    make_road(vale.ash, lair, "hills", "jungle", bends=[(1000, 2920)], name=f"{MARKER} path")
    cast.gm.post("open_forecasts", open=1)
    set_out(cast, lair)
    walk(cast)

    seen = seen_by_a_player(cast)
    assert (leaks(seen), 'class="map-ahead"' in seen, 'value="jungle" selected' in seen) == ([], False, False)
    assert shown(cast.ana, ".legs li", "journey") == ["Hills 30 km", "Parts unknown 90 km"]
    assert "Jungle" in cast.gm.read("journey")
    assert "Jungle" not in OutsideSecrets(str(soup(cast.gm, "journey").select_one("#route"))).text

    cast.gm.tap("Save the route", "reroute")
    cast.gm.do("journey.turn_back")
    assert shown(cast.ana, ".legs li", "journey") == ["Hills 30 km", "Parts unknown 90 km"]


def test_the_gm_can_tell_the_players_a_secret_way(cast, vale):
    lair = make_pin(vale.row, "The lair", 1000, 4840, secret=True)
    make_road(vale.ash, lair, "jungle")
    set_out(cast, lair, told=True)

    assert shown(cast.ana, ".legs li", "journey") == ["Jungle 120 km"]
    assert "The lair" in cast.ana.read("journey")
    assert not soup(cast.ana, "maps").select(".map-ahead")


def test_fog_lifts_as_the_party_goes_and_the_destination_is_named_on_arrival(cast, vale):
    vale.row.fog, vale.row.cleared = True, cleared((1000, 1000))
    vale.row.save()
    set_out(cast, vale.cove)
    walk(cast, 3)
    assert "Cove" not in cast.ana.read("maps") + cast.ana.read("journey") + cast.ana.read("party_map")

    walk(cast)
    assert "Cove" in cast.ana.read("party_map")
    assert shown(cast.ana, ".journey h3", "book_route") == ["From Ash to Cove"]
    undo(cast)
    assert "Cove" not in cast.ana.read("party_map")


def go_across_country(cast, pin):
    planner = cast.gm.client.get(card(cast.gm, pin).select_one("#ways a.button")["href"])
    assert send(cast.gm, planner.text, "Save the route", terrain_0="hills", km_0=60).status_code == 303


@pytest.mark.parametrize("under_way", [False, True])
def test_going_across_country_does_not_name_a_secret_pin(cast, vale, under_way):
    lair = make_pin(vale.row, f"{MARKER} lair", 1000, 4840, secret=True)
    if under_way:
        set_out(cast, vale.cove)
        walk(cast)
    go_across_country(cast, lair)
    walk(cast, 2)

    assert cast.state.trail.place.pin == str(lair.uuid)
    assert leaks("".join(cast.ana.read(name) for name in ("table", "journey", "log", "book_route"))) == []


def test_going_across_country_names_a_pin_under_the_fog_on_arrival(cast, vale):
    vale.row.fog, vale.row.cleared = True, cleared((1000, 1000))
    vale.row.save()
    go_across_country(cast, vale.cove)
    assert cast.state.journey.destination == "Parts unknown"

    walk(cast, 2)
    assert cast.state.journey.destination == "Cove"


@pytest.mark.parametrize(("change", "named"), [({"secret": True}, "Parts unknown"), ({"name": "Haven"}, "Haven")])
def test_a_pin_under_the_fog_is_named_as_it_is_on_arrival(cast, vale, change, named):
    vale.row.fog, vale.row.cleared = True, cleared((1000, 1000))
    vale.row.save()
    go_across_country(cast, vale.cove)
    vale.row.pins.filter(pk=vale.cove.pk).update(topic=None, **change)

    walk(cast, 2)

    assert (cast.state.journey.arrived, cast.state.journey.destination) == (True, named)


def test_a_secret_pin_stays_unnamed_through_a_forecast_and_in_a_players_copy(cast, vale):
    make_pin(vale.row, name := f"{MARKER} lair", 1000, 4840, secret=True)
    route = {"origin": "Ash", "destination_name": name, "terrain_0": "hills", "km_0": 60, "unnamed": "on"}
    page = forecast(cast.gm, "journey", planning="journey.plan", **route)
    send(cast.gm, page.text, "Save route A as the journey")

    assert cast.state.journey.destination == "Parts unknown"
    copy = files_of(b"".join(cast.ana.post("export").streaming_content))
    assert leaks(b"".join(copy.values()).decode(errors="ignore")) == []


def test_a_journey_follows_its_places_names_and_still_undoes(cast, vale):
    set_out(cast, vale.cove)
    cast.gm.tap("Save", "edit_topic", vale.page.uuid, name="Herring Cove")
    cast.gm.post("edit_pin", vale.ash.uuid, name="Ashby", symbol="town", x=12.5, y=16.67)
    assert (cast.state.road.origin, cast.state.road.destination) == ("Ashby", "Herring Cove")

    undo(cast)
    assert cast.state.journey is None
    cast.gm.do("redo", event=str(redoable(cast.campaign).uuid))
    assert cast.state.road.destination == "Herring Cove"


def test_renaming_a_pin_renames_its_page_and_changes_nothing_else_of_it(cast, vale):
    cast.gm.tap("Save", "edit_topic", vale.page.uuid, text="Herring. {{And smugglers.}}", aliases="The port")
    set_out(cast, vale.cove)
    pin = {"symbol": "town", "x": 59, "y": 17, "page": vale.page.uuid}

    cast.gm.post("edit_pin", vale.cove.uuid, name="Herring Cove", **pin)

    vale.page.refresh_from_db()
    assert (vale.page.name, vale.page.kind, vale.page.aliases) == ("Herring Cove", "town", ["The port"])
    assert (vale.page.former_names, cast.state.road.destination) == (["Cove"], "Herring Cove")
    assert ["smugglers" in one.read("topic", vale.page.uuid) for one in (cast.gm, cast.ana)] == [True, False]

    save_page(cast.gm, kind="town", name="Dunwick")
    refused = cast.gm.post("edit_pin", vale.cove.uuid, htmx=True, name="Dunwick", **pin)
    assert (refused.status_code, "already has that name" in refused.text) == (422, True)


def test_the_books_route_has_the_names_that_places_have_now(cast, vale):
    set_out(cast, vale.cove)
    walk(cast)
    cast.gm.tap("Save", "edit_topic", vale.page.uuid, name="Herring Bay")
    cast.gm.post("edit_pin", vale.ash.uuid, name="Elm", symbol="town", x=12.5, y=16.67)

    assert shown(cast.ana, ".journey header > :first-child", "book_route") == ["From Elm towards Herring Bay"]


def test_renaming_the_pin_of_a_page_for_some_players_keeps_its_readers(cast, vale):
    audiences.change(cast.gm.member, vale.page, secret=True, readers=[cast.ana.member])

    cast.gm.post("edit_pin", vale.cove.uuid, name="Den", symbol="town", x=59, y=17, page=vale.page.uuid)

    vale.page.refresh_from_db()
    assert (vale.page.name, vale.page.secret, list(vale.page.readers.all())) == ("Den", True, [cast.ana.member])


def test_the_table_plans_a_journey_on_the_map_before_the_party_is_put_on_it(cast, vale):
    undo(cast)

    assert soup(cast.gm, "table").select_one("#day a.primary")["href"].endswith("/map/")


def test_a_secret_name_never_reaches_the_journey(cast, vale):
    set_out(cast, vale.cove)

    cast.gm.tap("Save", "edit_topic", vale.page.uuid, name="Wreckers' Cove", secret=audiences.GMS)

    assert cast.state.road.destination == "Cove"
