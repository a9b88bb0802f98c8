import re

import pytest

from tests.builders import Always
from tests.web.pages import errors, text_of

ROUTE = {"origin": "Here", "destination_name": "There"}


def offered(person, page="table"):
    return sorted(set(re.findall(r'hx-post="[^"]*/do/((?:day|provisions)\.[a-z_]+)/"', person.read(page))))


@pytest.mark.parametrize(
    ("legs", "field"),
    [
        ({}, "km_0"),
        ({"terrain_0": "woods"}, "km_0"),
        ({"km_0": 30}, "terrain_0"),
        ({"terrain_0": "woods", "km_0": 0}, "km_0"),
        ({"terrain_0": "woods", "km_0": 30, "terrain_1": "hills", "km_1": "far"}, "km_1"),
    ],
)
def test_a_bad_leg_is_told_beside_its_field(cast, legs, field):
    assert list(errors(cast.gm.send("journey.plan", **ROUTE, **legs))) == [field]


def test_each_sees_only_the_rolls_that_are_theirs_to_make(cast):
    cast.set_out()
    assert (offered(cast.ana), offered(cast.reader)) == (["day.roll"], [])
    assert " ".join(offered(cast.gm)) == "day.amend day.finish day.finish_step day.hold day.roll day.skip day.sleepless"

    cast.ana.do("day.roll", character=cast.ana.traveller)
    assert (offered(cast.ana), "Waiting for Benito." in cast.ana.read("table")) == ([], True)


def test_any_page_says_when_the_table_waits_for_you(cast):
    cast.set_out()
    cast.ana.do("day.roll", character=cast.ana.traveller)

    assert ['class="call"' in person.read("diary") for person in (cast.ana, cast.ben, cast.gm)] == [False, True, False]


def test_direction_is_the_guides_unless_the_gm_picks_a_stand_in(cast):
    cast.set_out()
    cast.gm.do("day.finish_step")
    cast.gm.do("day.finish_step")

    assert [person.send("day.roll", character=cast.ben.traveller).status_code for person in (cast.ben, cast.gm)] == [
        422,
        303,
    ]


def test_the_picture_shows_where_the_party_is(cast):
    def marker():
        return int(re.search(r'class="party" href="#scenery-party" x="(\d+)"', cast.reader.read("journey"))[1])

    cast.set_out()
    start = marker()
    cast.gm.do("day.finish")

    assert (start, marker()) == (30, 210)
    assert "60 km to There · 2 days more" in cast.reader.read("journey")

    cast.gm.do("journey.turn_back")
    assert (marker(), "30 km to Here · 1 day more" in cast.reader.read("journey")) == (210, True)


def test_rerouting_starts_from_the_road_ahead(cast):
    cast.set_out()
    cast.gm.do("day.finish")

    assert re.search(r'name="km_0" value="60"', cast.gm.read("reroute"))


def test_the_provisions_sheet_keeps_itself_and_warns(cast):
    cast.set_out()
    cast.gm.do("day.finish")
    assert "Food 6 Each day 2 Days left 3 Days to go 2" in text_of(cast.reader.read("provisions"))
    assert "short" not in text_of(cast.reader.read("table"))

    cast.gm.do("journey.reroute", destination_name="Far", terrain_0="woods", km_0=150)
    assert "Food: 3 days left, 5 days to go. 4 rations short." in text_of(cast.reader.read("table"))


def test_the_quartermaster_edits_anyones_stock_and_others_only_their_own(cast):
    def edit(person, owner):
        return person.send("provisions.set", character=owner.traveller, supply="ration", value=2).status_code

    assert [edit(cast.ben, cast.ana), edit(cast.ana, cast.ben), edit(cast.ana, cast.ana)] == [303, 403, 303]

    cast.gm.do("sheet.set", character=cast.ben.traveller, figure="hp", value=0)
    assert edit(cast.ana, cast.ben) == 303


def test_the_quartermaster_chooses_who_goes_without(cast):
    for person, left in ((cast.ana, 1), (cast.ben, 0)):
        water = next(item for item in cast.sheet(person).items if item.kind == "water")
        person.do("provisions.set", character=person.traveller, inside=water.inside, supply="water", value=left)
    cast.set_out()
    for _ in range(3):
        cast.gm.do("day.finish_step", Always(4))
    cast.ben.do("day.supper")

    assert (offered(cast.ben), offered(cast.ana)) == (["day.eat"], [])
    assert list(errors(cast.ben.send("day.eat"))) == ["no_water"]
    cast.ben.send("day.eat", no_water=[cast.ben.traveller])
    assert "Benito 1 day without water" in text_of(cast.ana.read("provisions"))
