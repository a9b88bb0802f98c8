"""The route, as the book reads it from the log."""

from tests.web.deeds import undo
from tests.web.diary import shown


def plan(cast, origin, destination, terrain="woods", km=60, **more):
    cast.gm.do("journey.plan", origin=origin, destination_name=destination, terrain_0=terrain, km_0=km, **more)


def day(cast, weather="clear", kind="travel"):
    cast.gm.do("day.begin", kind=kind, weather=weather, meals_provided=True)
    cast.gm.do("day.finish")


def told(cast):
    return shown(cast.reader, ".journey :is(h3, li)", "book_route")


def test_every_journey_is_told_day_by_day_but_not_one_that_never_began(cast):
    plan(cast, "Here", "There", name_0="Old Wood")
    day(cast)
    day(cast, "storm", "halt")
    day(cast)
    day(cast, kind="town")
    plan(cast, "There", "Nowhere")
    plan(cast, "There", "Yonder", "grassland")
    day(cast, "cloudy")
    cast.gm.do("day.begin", kind="travel", weather="clear")

    assert told(cast) == [
        "From Here to There",
        "Day 1 Woods, clear · Old Wood · 30 km",
        "Day 2 Woods, storm · a day in camp",
        "Day 3 Woods, clear · Old Wood · 30 km The party reaches There!",
        "From There towards Yonder",
        "Day 5 Grassland, cloudy · 30 km",
        "Day 6 Grassland, clear · on the way",
    ]
    assert shown(cast.reader, ".strip text", "book_route") == ["1", "2", "3", "5", "6"]


def test_a_day_that_ends_on_another_leg_has_the_name_of_its_own_terrain(cast):
    plan(cast, "Here", "There", km=20, name_0="Old Wood", terrain_1="hills", km_1=90, name_1="Gull Pass")
    day(cast)
    day(cast)

    assert told(cast)[1:] == ["Day 1 Woods, clear · Old Wood · 30 km", "Day 2 Hills, clear · Gull Pass · 30 km"]


def test_what_was_undone_is_left_out(cast):
    plan(cast, "Here", "There")
    day(cast, "cloudy")
    undo(cast)
    undo(cast)
    assert cast.reader.get("book_route").status_code == 404

    day(cast)
    assert told(cast) == ["From Here towards There", "Day 1 Woods, clear · 30 km"]


def test_a_day_is_told_as_it_was_amended_and_on_the_journey_that_it_walked(cast):
    plan(cast, "Here", "There", km=90)
    day(cast)
    cast.gm.do("day.begin", kind="travel", weather="clear")
    cast.gm.do("day.amend", weather="cloudy", terrain="woods")
    plan(cast, "Camp", "Yonder", "grassland")
    cast.gm.do("day.finish")

    assert told(cast)[1:] == [
        "Day 1 Woods, clear · 30 km",
        "From Camp towards Yonder",
        "Day 2 Grassland, cloudy · 30 km",
    ]


def test_changes_of_course_are_told_where_they_happened(cast):
    plan(cast, "Here", "There")
    day(cast)
    cast.gm.do("journey.reroute", destination_name="Yonder", terrain_0="woods", km_0=50)
    cast.gm.do("journey.turn_back")
    day(cast)

    assert told(cast) == [
        "From Here towards Yonder, and back",
        "Day 1 Woods, clear · 30 km The route changes: 50 km to Yonder. The party turns back: 30 km to Here.",
        "Day 2 Woods, clear · 30 km The party reaches Here!",
    ]


def test_going_home_after_arriving_is_another_journey(cast):
    plan(cast, "Here", "There", km=30)
    day(cast)
    cast.gm.do("journey.turn_back")
    day(cast)

    assert told(cast)[::2] == ["From Here to There", "From There to Here"]


def test_an_arrival_that_the_gm_takes_back_is_no_arrival(cast):
    plan(cast, "Here", "There", km=30)
    day(cast)
    cast.gm.do("journey.set", value=10)
    cast.gm.do("time.pass", count=3, unit="days", meals_provided=True)
    day(cast)

    assert ["reaches" in line for line in told(cast)] == [False, False, True]
    assert shown(cast.reader, ".journey header p", "book_route") == ["40 km in 5 days"]


def test_a_long_journey_is_shared_evenly_among_strips(cast):
    plan(cast, "Here", "There", km=300)
    for _ in range(7):
        day(cast)

    assert [strip.count("Day") for strip in shown(cast.reader, ".strip ul", "book_route")] == [3, 4]


def test_many_journeys_take_several_pages_on_screen_and_are_all_in_a_copy(cast, monkeypatch):
    monkeypatch.setattr("campaign.games.ryuutama.book.chapter.JOURNEYS_A_PAGE", 2)
    for destination in "ABC":
        plan(cast, "Here", destination, km=30)
        day(cast)

    assert shown(cast.reader, ".journey h3, .journeys [href]", "book_route") == [
        "From Here to A",
        "From Here to B",
        "3–3",
    ]
    assert "From Here to C" in cast.reader.read("book_route", page=2)
    assert cast.reader.get("book_md").getvalue().count(b"From Here") == 3
