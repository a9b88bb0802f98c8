"""The shop, a town's services, and the sheets of towns and worlds."""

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


def town(cast):
    cast.ana.tap("New town", "places", name="Saltmere")
    return cast.campaign.places.get()


def test_two_people_write_under_one_heading_at_once_and_a_double_tap_adds_once(cast):
    place = town(cast)
    opened = [(person, *form_with(person.read("place", place.uuid), "Add")) for person in (cast.ana, cast.ben)]

    for person, action, data in opened * 2:
        person.client.post(action, data | {"text": f"Cats, says {person.user.username}"})

    assert [line.text for line in place.lines.all()] == ["Cats, says ana", "Cats, says ben"]
    assert "Cats, says ben" in cast.reader.read("place", place.uuid)


def test_a_line_is_its_authors_and_the_gms_and_neither_overwrites_the_other(cast):
    place = town(cast)
    cast.ana.post("add_line", place.uuid, heading="ruler", text="A goose")
    line = place.lines.get()
    action, stale = form_with(cast.ana.read("place", place.uuid), "Save")

    assert cast.ben.post("edit_line", place.uuid, line.uuid, text="Mine").status_code == 404
    assert cast.reader.post("add_line", place.uuid, heading="ruler", text="Me").status_code == 403
    cast.gm.tap("Save", "place", place.uuid, text="Two geese")
    warned = cast.ana.client.post(action, stale | {"text": "A swan"}, headers={"HX-Request": "true"})

    line.refresh_from_db()
    assert (warned.status_code, line.text, line.author_name) == (409, "Two geese", "ana, gm")


def test_a_removed_line_and_a_removed_place_come_back(cast):
    place = town(cast)
    cast.ana.post("add_line", place.uuid, heading="ruler", text="A goose")
    cast.ana.tap("Remove", "place", place.uuid)
    assert "A goose" not in cast.ben.read("place", place.uuid)

    cast.ana.tap("Restore", "place", place.uuid)
    cast.gm.post("remove_place", place.uuid)
    cast.gm.tap("Restore", "places")

    assert "A goose" in cast.ben.read("place", place.uuid)
