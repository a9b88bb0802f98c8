"""A town's own stock, prices and specialities."""

import pytest

from campaign.catalogues.ryuutama.catalogues import GOODS
from campaign.core.undo import undoable
from rules.frozen import replace
from rules.ryuutama.goods import custom_item
from tests.builders import Always, count_of, item_of
from tests.web.casts import PICKS
from tests.web.diary import save_page
from tests.web.pages import form_with


@pytest.fixture
def town(cast):
    """The party is in it. A tent usually costs 120."""
    page = save_page(cast.gm, kind="town", name="Saltmere")
    cast.gm.tap("The party is here", "shop")
    return page


def buy(person, cast, name, count=1, **more):
    return person.send("shop.buy", character=person.traveller, **{f"buy_{cast.listed(GOODS, name)}": count}, **more)


def spent(cast, name, count=1, **more):
    before = cast.sheet(cast.ana).gold
    assert buy(cast.ana, cast, name, count, **more).status_code < 400
    return before - cast.sheet(cast.ana).gold


def test_the_town_charges_its_percentage_or_its_own_price_and_pays_half_of_that(cast, town):
    tent = cast.listed(GOODS, "tent")
    assert spent(cast, "tent") == 120
    cast.gm.tap("Save", "market", town.uuid, percent=150)
    assert spent(cast, "tent") == 180
    cast.gm.tap("Add", "market", town.uuid, name="TENT", price=40, speciality="on")
    assert spent(cast, "tent", **{f"quality_{tent}": "sturdy"}) == 120

    ana = cast.sheet(cast.ana)
    cast.ana.tap("Sell", "sell", **{f"sell_{item_of(ana, 'tent').id}": 1})

    assert (cast.sheet(cast.ana).gold - ana.gold, item_of(ana, "tent").price) == (20, 120)
    assert "The market of Saltmere" in cast.ben.read("shop")
    assert "Tent · 40 G" in cast.reader.read("topic", town.uuid)


def test_haggling_starts_from_the_towns_price(cast, town):
    merchant = cast.ana.do("traveller.create", **PICKS | {"name": "Mora", "traveller_class": "merchant"}).new_id
    cast.gm.do("market.stock", town=town.uuid, name="waterskin", price=50)
    before, waterskin = cast.sheet(cast.ana).gold, cast.listed(GOODS, "waterskin")

    cast.ana.do("shop.buy", Always(4), character=cast.ana.traveller, haggler=merchant, **{f"buy_{waterskin}": 4})

    assert before - cast.sheet(cast.ana).gold == 160


def test_the_last_one_is_sold_once_and_undo_puts_it_back(cast, town):
    cast.gm.do("market.stock", town=town.uuid, name="tent", left=1)
    assert "only 1" in buy(cast.ana, cast, "tent", 2).text

    first, second = (buy(person, cast, "tent") for person in (cast.ana, cast.ben))

    assert (first.status_code, second.status_code, "sold out" in second.text) == (303, 422, True)
    cast.gm.do("undo", event=str(undoable(cast.campaign).uuid))
    assert (count_of(cast.sheet(cast.ana), "tent"), "1 in stock" in cast.ben.read("shop", q="tent")) == (0, True)


def test_a_restock_that_did_not_see_a_sale_is_stale_and_so_is_a_basket_at_old_prices(cast, town):
    cast.gm.do("market.stock", town=town.uuid, name="tent", left=3)
    action, restock = form_with(cast.gm.read("market", town.uuid), "Remove")
    was = cast.ben.get("shop").context["was"]
    buy(cast.ana, cast, "tent")
    cast.gm.do("market.terms", town=town.uuid, percent=200)

    assert cast.gm.client.post(action, restock | {"remove": "", "price": 9}).status_code == 409
    assert buy(cast.ben, cast, "tent", was=was).status_code == 409


def test_a_town_may_sell_only_its_stock_and_that_only_while_the_party_is_there(cast, town):
    GOODS.add(cast.campaign, [replace(custom_item("Smoked herring", 1), price=7, unlisted=True)])
    cast.gm.do("market.stock", town=town.uuid, name="Smoked herring")
    cast.gm.do("market.terms", town=town.uuid, percent=100, only_its_stock=True)

    assert [row["item"].name for row in cast.ana.get("shop").context["rows"]] == ["Smoked herring"]
    assert (spent(cast, "Smoked herring"), buy(cast.ana, cast, "tent").status_code) == (7, 422)
    cast.set_out()
    cast.gm.do("day.finish")
    assert (buy(cast.ana, cast, "Smoked herring").status_code, spent(cast, "tent")) == (422, 120)


def test_a_town_beside_the_road_is_left_by_walking_on(cast):
    cast.set_out()
    town = save_page(cast.gm, kind="town", name="Saltmere")
    cast.gm.do("town.enter", town=town.uuid)
    assert "The market of Saltmere" in cast.ana.read("shop")

    cast.gm.do("day.finish")

    assert "The market of" not in cast.ana.read("shop")


def test_a_secret_towns_market_reaches_no_player_even_with_the_party_in_it(cast, town):
    GOODS.add(cast.campaign, [replace(custom_item("Black powder", 1), price=7, unlisted=True)])
    save_page(cast.gm, town, secret="on")
    before = cast.ana.revision()
    cast.gm.do("market.stock", town=town.uuid, name="Black powder", speciality=True)
    cast.gm.do("market.terms", town=town.uuid, percent=300)
    assert cast.ana.revision() == before

    read = cast.ana.read("shop", q="powder") + buy(cast.ana, cast, "Black powder", htmx=False).text

    assert ("Black powder" in read, "market of" in read, spent(cast, "tent")) == (False, False, 120)
