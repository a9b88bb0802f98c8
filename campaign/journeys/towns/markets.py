"""The GM's page for a town's market, its commands, and saying which town the party is in."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from campaign.catalogues.ryuutama import catalogues
from campaign.core.commands import CommandForm, Play, digest, require_same
from campaign.core.forms import PublicLine, Whole, hidden, tick
from campaign.core.models import Event
from campaign.core.pages import page
from campaign.core.visibility import gm_of
from campaign.core.wording import label
from campaign.journal import audiences, visibility
from campaign.journal.models import Topic
from campaign.journeys.towns.shops import shop_of
from campaign.maps import visibility as maps
from campaign.maps.party import MoveParty
from rules.notes import Result, note
from rules.ryuutama import markets
from rules.ryuutama.inventory import MAX_GOLD, MAX_QUANTITY
from rules.ryuutama.prices import Prices
from rules.ryuutama.state import Market, Table, Ware
from rules.words import Refused, say


def _terms(market: Market) -> list[Any]:
    return [market.percent, market.only_its_stock]


class TownForm(CommandForm):
    gm_only = True

    town = forms.UUIDField(widget=forms.HiddenInput)

    def find_town(self, play: Play[Table]) -> Topic:
        if (found := visibility.places(play.viewer).filter(uuid=self.cleaned_data["town"]).first()) is None:
            raise Refused("refused.gone")
        self.place = found
        return found

    def saved(self, play: Play[Table], event: Event) -> None:
        audiences.touch_readers(self.place)


class SetTerms(TownForm):
    was = hidden(required=False)
    percent = Whole(label=_("Prices, as a percentage of the usual"), min_value=1, max_value=markets.MAX_PERCENT)
    only_its_stock = tick(_("It sells only its own stock"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, town = self.cleaned_data, self.find_town(play)
        require_same(data["was"], _terms(markets.market_of(play.state, str(town.uuid))))
        only = data["only_its_stock"]
        return markets.set_terms(play.state, str(town.uuid), town.name, data["percent"], only_its_stock=only)


class Stock(TownForm):
    """Adds something from the catalogues by its `name`, or changes or removes the `ware` with that id."""

    was = hidden(required=False)
    ware = hidden(required=False)
    remove = hidden(required=False)
    name = PublicLine(label=_("Name"), max_length=200, required=False)
    price = Whole(label=_("Price"), min_value=0, max_value=MAX_GOLD, required=False)
    left = Whole(label=_("How many"), min_value=0, max_value=MAX_QUANTITY, required=False)
    speciality = tick(_("Speciality"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, town = self.cleaned_data, self.find_town(play)
        shop = shop_of(play.viewer, town)
        key = data["ware"] or catalogues.GOODS.names(shop.catalogue).find(data["name"])
        present = shop.market.stock.get(key) if key else None
        if data["ware"] and present is None:
            raise Refused("refused.gone")
        if key is None:
            raise Refused("spoils.unknown_item", about="name", name=data["name"])
        named = shop.catalogue[key].label if key in shop.catalogue else say("market.deleted")
        if present and not data["ware"]:
            raise Refused("refused.stocked_already", about="name", item=named)
        if data["remove"]:
            return markets.unstock(play.state, shop.market.id, town.name, key, named)
        require_same(data["was"], present and asdict(present))
        ware = Ware(key, data["price"], data["left"], data["speciality"])
        return markets.stock(play.state, shop.market.id, town.name, ware, named)


class Enter(TownForm):
    """Say which town the party is in, without a journey. If the town has a pin, the party's marker goes there."""

    def apply(self, play: Play[Table]) -> Result[Table]:
        table, town = play.state, self.find_town(play)
        if town.secret:
            raise Refused("refused.secret_town")
        pin = town.pins.filter(removed=False, map__in=maps.maps(play.viewer)).first()
        if pin and not table.on_the_road and (move := MoveParty({"pin": pin.uuid}, campaign=self.campaign)).is_valid():
            return move.apply(play)
        return Result.of(markets.enter(table, str(town.uuid)), note("party.moved", place=town.name))


@require_GET
def market(request: HttpRequest, campaign_id: UUID, topic_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    town = get_object_or_404(visibility.places(viewer), uuid=topic_id)
    shop = shop_of(viewer, town)
    terms = {"percent": shop.market.percent, "only_its_stock": shop.market.only_its_stock}
    context = {
        "town": town,
        "form": SetTerms(campaign=viewer.campaign, initial=terms),
        "was": digest(_terms(shop.market)),
        "rows": [
            {
                "ware": ware,
                "label": item.label if (item := shop.catalogue.get(ware.id)) else say("market.deleted"),
                "unlisted": item and item.unlisted,
                "usual": Prices(shop.market.percent).on(item).price if item else "",
                "was": digest(asdict(ware)),
            }
            for ware in shop.market.wares
        ],
        "blank": Ware(""),
        "names": [label(item.label) for key, item in shop.catalogue.items() if key not in shop.market.stock],
    }
    return page(request, viewer, "towns/market.html", context)
