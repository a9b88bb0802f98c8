"""What the table puts at hand during an evening, so that nobody has to look for it."""

import pytest

from campaign.catalogues.ryuutama.catalogues import SPELLS
from campaign.characters.ryuutama.growth import has_choices
from rules.ryuutama import outlook, provisions
from tests.web.casts import PICKS


def every_choice(cast, *spells):
    keys = [cast.listed(SPELLS, name) for name in ("Hearth spark", "Bark coat", *spells)]
    return PICKS | {"name": "Olmo", "seasons": "winter", "side_job": "hunt", "craft": "", "spells": keys}


def test_a_traveller_leaves_creation_with_nothing_to_choose(cast):
    picks = every_choice(cast) | {"traveller_class": "farmer", "archetype": "magic"}

    cast.ana.do("traveller.create", **picks)

    olmo = cast.state.travellers[-1]
    assert (olmo.seasons, olmo.side_job, len(olmo.incantations)) == (("winter",), "hunt", 2)
    assert not has_choices(cast.campaign, olmo)


def test_picks_left_ticked_for_another_class_or_archetype_do_not_count(cast):
    cast.ana.do("traveller.create", **every_choice(cast) | {"traveller_class": "hunter"})

    olmo = cast.state.travellers[-1]
    assert (olmo.seasons, olmo.side_job, olmo.incantations) == ((), None, ())


def test_the_preview_outlasts_the_ticking_of_incantations(cast):
    assert (
        "MP 16"
        in cast.ana.client.get(cast.ana.url("preview_character"), every_choice(cast) | {"archetype": "magic"}).text
    )


def test_one_incantation_too_many_makes_no_traveller(cast):
    reply = cast.ana.send("traveller.create", **every_choice(cast, "Steady hand") | {"archetype": "magic"})

    assert (reply.status_code, 'data-about="spells"' in reply.text, len(cast.state.travellers)) == (422, True, 2)


@pytest.mark.parametrize(("site", "warned"), [("http://127.0.0.1:8000", True), ("http://192.168.1.7:8000", False)])
def test_an_invitation_that_no_phone_can_open_says_so(cast, settings, site, warned):
    settings.PUBLIC_URL = site

    assert ("--host 0.0.0.0" in cast.gm.read("table")) is warned


def test_a_traveller_set_aside_is_told_and_comes_back_from_the_table(cast):
    cast.gm.tap("Set aside while", "sheet", cast.ana.traveller)
    assert ["Anabel is set aside. Ask" in person.read("table") for person in (cast.ana, cast.ben)] == [True, False]

    cast.gm.tap("Bring back", "table")

    assert not cast.sheet(cast.ana).away


def test_only_the_gm_has_prepared_fights_on_the_table(cast):
    cast.gm.post("prepare_fight", name="Under the bridge", typed="wolf", key="k")
    assert "Under the bridge" not in cast.ana.read("table")

    reply = cast.gm.tap("Under the bridge", "table")

    assert (cast.state.fighting, reply.headers["HX-Redirect"]) == (True, cast.gm.url("table"))


def test_short_provisions_are_told_before_the_day_begins(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=300)

    assert "rations short" in cast.gm.read("table").partition('id="day"')[0]


@pytest.mark.parametrize(("road", "days"), [("", 5), ("4", 9), ("junk", 5)])
def test_the_basket_for_the_road_allows_for_days_to_spare(cast, road, days):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=150)
    rows = cast.ana.get("shop", road=road).context["rows"]

    cast.ana.do("shop.buy", character=cast.ana.traveller, **{f"buy_{row['key']}": row["count"] for row in rows})

    assert [outlook.of(cast.state, supply).days_left for supply in provisions.SUPPLIES] == [days, days]


def test_a_check_can_be_called_and_answered_on_the_fight_page(cast):
    cast.fight()
    assert "Call for a check" in cast.gm.read("fight")

    cast.gm.do("check.call", who=[cast.ben.traveller], tap="str+dex", target=8)

    assert "/do/check.answer/" in cast.ben.read("fight")
