"""The shop, and a town's services."""

from campaign.catalogues.ryuutama.catalogues import GOODS
from rules.ryuutama import provisions
from tests.builders import count_of, item_of
from tests.web.casts import PICKS
from tests.web.pages import form_with


def test_the_till_shows_gold_and_load_before_anything_is_bought(cast):
    before, tent = cast.state, cast.listed(GOODS, "tent")

    till = cast.ana.post("basket", htmx=True, character=cast.ana.traveller, **{f"buy_{tent}": 2}).text
    page = cast.ana.post("basket", character=cast.ana.traveller, **{f"buy_{tent}": 7}).text

    assert ("510 G left" in till, "Load 11/12" in till, cast.state) == (True, True, before)
    assert ("90 G short" in page, form_with(page, "Buy")[1][f"buy_{tent}"]) == (True, ["7"])


def test_the_till_says_what_is_wrong_with_a_sale_as_with_a_purchase(cast):
    sale = {"character": cast.ana.traveller, "sell_1": "some"}

    till = cast.ana.client.get(cast.ana.url("sell"), sale, headers={"HX-Request": "true"}).text

    assert ("Enter a whole number." in till, "750 G" in till) == (True, True)


def test_buying_with_qualities_and_selling_again(cast):
    tent = cast.listed(GOODS, "tent")
    cast.ana.tap("Buy", "shop", **{f"buy_{tent}": 1, f"quality_{tent}": "sturdy", f"also_{tent}": "ugly"})
    bought = item_of(cast.sheet(cast.ana), "tent")
    assert (cast.sheet(cast.ana).gold, bought.durability) == (750 - 288, 6)
    sale = {"character": cast.ana.traveller, f"sell_{bought.id}": 1}
    assert "Total 144 G" in cast.ana.client.get(cast.ana.url("sell"), sale, headers={"HX-Request": "true"}).text

    cast.ana.tap("Sell", "sell", **sale)

    assert (cast.sheet(cast.ana).gold, count_of(cast.sheet(cast.ana), "tent")) == (750 - 144, 0)


def test_the_basket_for_the_route_is_bought_in_one_tap(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0="woods", km_0=270)
    assert "Buy what this route needs" in cast.ana.read("provisions")

    cast.ana.client.post(*form_with(cast.ana.read("shop", road=""), "Buy"))

    assert [provisions.stock(cast.state, supply) for supply in provisions.SUPPLIES] == [18, 18]
    assert "Buy what this route needs" not in cast.ana.read("provisions") + cast.ana.read("shop")


def test_a_friend_haggles_but_only_their_player_spends_their_mp(cast):
    merchant = cast.ben.do("traveller.create", name="Oria", **PICKS | {"traveller_class": "merchant"}).new_id
    basket = {f"buy_{cast.listed(GOODS, 'food')}": 4}

    assert cast.ana.tap("Haggle and buy", "shop", mind="on", **basket).status_code == 403
    assert cast.ana.tap("Haggle and buy", "shop", **basket).status_code == 200
    assert ("Oria · Trade" in cast.ana.read("table"), cast.state.traveller(merchant).mp) == (True, 12)


def test_nobody_pays_a_price_that_they_did_not_see_or_spends_anothers_gold(cast):
    action, basket = form_with(cast.ana.read("shop"), "Buy")
    basket[f"buy_{cast.listed(GOODS, 'sleeping bag')}"] = 1
    cast.set_house_rules(sleeping_bag_price=99)

    assert cast.ana.client.post(action, basket).status_code == 409
    assert cast.ben.client.post(action, basket).status_code == 403
    assert cast.sheet(cast.ana).gold == 750


def test_meals_beds_treatment_repairs_and_gifts_of_gold(cast):
    ben = cast.ben.traveller
    cast.gm.do("condition.add", character=ben, condition="sick", severity=5)
    cast.gm.do("item.set", character=ben, item=1, figure="durability", value=0)

    for button in ("Good 60", "Good 150", "Cure", "Repair"):
        assert cast.ana.tap(button, "town").status_code == 200
    cast.ana.tap("Give", "sheet", cast.ana.traveller, within="Give gold", amount=50)

    ana, ben = cast.sheet(cast.ana), cast.sheet(cast.ben)
    assert (ana.gold, ana.rest_modifier) == (750 - 60 - 150 - 100 - 140 - 50, 2)
    assert (ben.gold, ben.conditions, ben.item(1).durability) == (800, {}, 3)


def test_a_wretched_bed_is_not_forced_on_another_player(cast):
    assert cast.ana.tap("Wretched", "town", guests=[cast.ben.traveller]).status_code == 403
