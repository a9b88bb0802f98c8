"""A shop of many goods, what asks before it loses something, and characters who share a name."""

import pytest

from campaign.catalogues.ryuutama.catalogues import GOODS
from campaign.catalogues.shelves import MAX_ENTRIES
from campaign.core.visibility import Viewer
from campaign.games.ryuutama.forecasts import journey_findings
from campaign.games.ryuutama.forecasts.journey_form import JourneyForm
from rules.frozen import replace
from rules.ryuutama.goods import custom_item
from tests.builders import Always, count_of, item_of
from tests.web.by_post import declare, waited
from tests.web.pages import form_with, text_of


@pytest.fixture
def bazaar(cast):
    count = MAX_ENTRIES - len(GOODS.read(cast.campaign))
    GOODS.add(cast.campaign, (replace(custom_item(f"Jarrón {n:03}", 1), price=2) for n in range(count)))
    return cast


def press(person, page, words, **typed):
    """As a browser without JavaScript does."""
    action, data = form_with(page, words)
    return person.client.post(action, data | typed)


def test_one_basket_is_filled_from_a_thousand_goods_by_paging_and_searching(bazaar):
    ana, tent, jar = bazaar.ana, bazaar.listed(GOODS, "tent"), bazaar.listed(GOODS, "Jarrón 900")
    first = ana.read("shop")
    assert first.count('name="buy_') == 60

    second = press(ana, first, "Next", **{f"buy_{tent}": 1, f"quality_{tent}": "sturdy"}).text
    found = press(ana, second, "Search", q="900 JARRON").text
    bought = press(ana, found, "Buy", **{f"buy_{jar}": 2})

    assert (">2 / 17<" in second, found.count('name="buy_'), bought.status_code) == (True, 2, 303)
    assert (bazaar.sheet(ana).gold, count_of(bazaar.sheet(ana), "other")) == (750 - 360 - 4, 2)


def test_a_reader_searches_the_shop_too(bazaar):
    page = bazaar.reader.read("shop", q="jarrón 07", page="junk")

    assert ("Jarrón 071" in page, "Jarrón 100" in page) == (True, False)


def test_the_sheet_adds_any_of_a_thousand_goods_and_the_shop_buys_it_back(bazaar):
    ana = bazaar.ana
    ana.tap("Add without paying", "sheet", ana.traveller, kind=bazaar.listed(GOODS, "Jarrón 900"))

    ana.tap("Sell", "sell", **{f"sell_{item_of(bazaar.sheet(ana), 'other').id}": 1})

    assert bazaar.sheet(ana).gold == 751


def test_the_shop_and_the_forecast_say_when_the_party_cannot_carry_what_the_road_needs(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="desert", km_0=300)
    form = JourneyForm({"road": "ahead"}, viewer=Viewer(cast.gm.member), table=cast.state)
    assert form.is_valid()
    about = form.pose()[1]

    def warnings(rations):
        run = dict.fromkeys(("arrived", "hungry", "thirsty", "collapsed", "supplied_to_the_end", "work"), 1)
        return journey_findings.report([[run | {"food": rations, "water": rations}]], about)["too_heavy"]

    assert "cannot carry that much: it needs 144" in cast.ana.read("shop", road="6")
    assert ("cannot carry the 120" in warnings(60)[0][1], warnings(20)) == (True, [])


def test_a_poor_bed_is_bought_for_a_friend_and_the_gm_sees_who_has_none(cast):
    cast.gm.do("day.begin", kind="town", weather="clear")
    cast.gm.do("day.finish")
    assert "No bed has been paid for tonight for Anabel and Benito." in cast.gm.read("table")

    cast.ana.send("town.serve", character=cast.ana.traveller, service="inn", grade="poor", guests=[cast.ben.traveller])

    assert "No bed has been paid for tonight for Anabel." in cast.gm.read("table")


def test_the_route_and_the_warning_give_one_figure_on_a_day_in_town(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=210)
    cast.gm.do("day.begin", kind="town", weather="clear")

    page = text_of(cast.ana.read("journey"))

    assert ("7 days more" in page, "7 days to go after tonight" in page) == (True, True)


def test_a_day_declared_with_more_fumble_points_than_are_held_warns_and_goes_on(cast):
    cast.set_out()
    cast.gm.do("sheet.set", character=cast.ana.traveller, figure="fumble_points", value=1)

    declare(cast.ana, fumble_point=["march", "direction"])
    assert "too few fumble points for this (1 of 2)" in cast.ana.read("table")
    declare(cast.ben)

    assert (cast.state.today.step, cast.sheet(cast.ana).fumble_points) == ("night", 0)
    assert "too few" not in cast.ben.read("table")


def test_a_turn_declared_with_a_fumble_point_that_is_not_held_warns_and_goes_on(cast):
    cast.fight()

    declare(cast.ana, move="attack", target="A", ticks="fumble_point")

    assert waited(cast) == ["Benito: a turn in round 1"]
    assert "(0 of 1)" in cast.ana.read("table")


@pytest.fixture
def laden(cast):
    """Ana has a mule that carries a barrel of 10 water and a tent, on a journey."""
    ana = {"character": cast.ana.traveller}
    for kind in ("pack_animal", "barrel"):
        cast.gm.do("item.add", kind=kind, **ana)
    cast.mule, cast.barrel = (item_of(cast.sheet(cast.ana), kind).id for kind in ("pack_animal", "barrel"))
    cast.gm.do("item.add", kind="water", quantity=10, inside=cast.barrel, **ana)
    cast.gm.do("item.add", kind="large_tent", inside=cast.mule, **ana)
    cast.set_out()
    return cast


@pytest.mark.parametrize(
    ("command", "args", "said"),
    [
        ("shop.sell", lambda c: {f"sell_{c.barrel}": 1}, "The water in it will be lost: 10."),
        ("item.drop", lambda c: {"item": c.barrel}, "The water in it will be lost: 10."),
        ("item.set", lambda c: {"item": c.barrel, "figure": "durability", "value": 0}, "will be lost: 10."),
        ("item.drop", lambda c: {"item": c.mule}, "(pack animal): barrel and large tent."),
        ("shop.sell", lambda c: {f"sell_{c.mule}": 1}, "Anabel will be overloaded"),
        ("sheet.set", lambda c: {"figure": "hp", "value": -12}, "Anabel dies"),
        ("sheet.set", lambda c: {"figure": "level", "value": 3}, "level 3 without its points"),
        (
            "journey.plan",
            lambda c: {"origin": "A", "destination_name": "B", "terrain_0": "woods", "km_0": 5},
            "replaces the journey to There",
        ),
    ],
)
def test_what_would_be_lost_is_said_before_it_is(laden, command, args, said):
    person, before = laden.gm if command == "journey.plan" else laden.ana, laden.state

    question = person.send(command, htmx=False, character=laden.ana.traveller, **args(laden))

    assert (question.status_code, said in question.text, laden.state) == (428, True, before)
    assert (press(person, question.text, "Go on").status_code, laden.state != before) == (303, True)


def test_what_loses_nothing_more_is_not_asked_about(laden):
    ana = {"character": laden.ana.traveller, "htmx": False}
    water, tent = (item_of(laden.sheet(laden.ana), kind).id for kind in ("water", "large_tent"))

    replies = [
        laden.ana.send("sheet.set", figure="hp", value=-1, **ana),
        laden.ana.send("item.drop", item=tent, **ana),
        laden.ana.send("item.set", item=water, figure="quantity", value=0, **ana),
    ]

    assert [reply.status_code for reply in replies] == [303] * 3


def test_giving_up_a_job_asks_first(cast):
    cast.gm.do("item.set", character=cast.ana.traveller, item=1, figure="durability", value=1)
    cast.ana.do("skill.use", Always(6), character=cast.ana.traveller, what="repair", target=f"{cast.ana.traveller}:1")

    assert "will lose the work" in cast.ana.send("skill.abandon", character=cast.ana.traveller).text
    assert "is repairing this" in cast.ana.send("item.drop", character=cast.ana.traveller, item=1).text


def test_a_second_character_of_one_name_is_numbered_in_every_game(any_cast):
    people = any_cast

    people.create_character(people.ben, "Anabel")

    assert [sheet.name for sheet in people.state.characters] == ["Anabel", "Benito", "Anabel (2)"]
    assert "The name Anabel is taken" in people.ben.read("log")


def test_namesakes_that_were_stored_are_told_apart_too(cast):
    piece = cast.campaign.pieces.get(uuid=cast.ben.traveller)
    piece.data["name"] = "Anabel"
    piece.save()

    assert ">Anabel (2)</option>" in cast.ana.read("sheet", cast.ana.traveller)
