"""The shop and a town's services, for one of the viewer's travellers at a time."""

from collections.abc import Mapping
from typing import Any, TypeVar
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from django_htmx.middleware import HtmxDetails

from campaign.characters import roster
from campaign.characters.ryuutama.efforts import efforts
from campaign.core.decorators import unlocked
from campaign.core.pages import page
from campaign.core.visibility import Viewer, viewer_of
from campaign.journal import visibility
from campaign.journeys.towns import browsing
from campaign.journeys.towns.commands import Buy, DealForm, Sell
from campaign.journeys.towns.shops import Shop, shop_here
from rules.ryuutama import crafts, goods, outfitting, outlook, provisions, services, skills
from rules.ryuutama import shop as rules
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.services import Service
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.ryuutama.throws import throw_of
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, fold

D = TypeVar("D", bound=DealForm)
SPARE_DAYS = (2, 4, 6)


def _customers(viewer: Viewer, table: Table, wanted: str | None) -> dict[str, Any]:
    cards = roster.cards(viewer, table.party)
    played = sorted((card for card in cards.values() if card.playable), key=lambda card: not card.mine)
    customer = next((card.sheet for card in played if card.sheet.id == wanted), played[0].sheet if played else None)
    merchants = [(one, trade.id) for one in table.awake if (trade := one.working_as(Skill.TRADE))]
    own = next((merchant for merchant, _trade in merchants if cards[merchant.id].playable), None)
    return {
        "customers": [card.sheet for card in played],
        "customer": customer,
        "fighting": table.fighting,
        "hagglers": [(one, throw_of(one, skills.skill_check(table, trade))) for one, trade in merchants],
        "haggling_efforts": efforts(table, own, RollKind.SKILL) if own else None,
    }


def _shop_heading(viewer: Viewer, here: Shop) -> dict[str, Any]:
    """Which town's shop this is and, for a GM, the others that it could be."""
    towns = visibility.places(viewer).filter(secret=False).exclude(kind="world").values_list("uuid", "name")
    return {
        "shop_town": here.town and {"uuid": here.town.uuid, "name": here.town.name},
        "trade": here.described(),
        "towns": sorted(towns, key=lambda town: fold(town[1])) if viewer.is_gm else (),
        "was": here.fingerprint,
    }


def _deal(deal: type[D], viewer: Viewer, customer: Traveller, picked: Mapping[str, Any], **options: Any) -> D:
    return deal({**dict(picked.items()), "character": customer.id}, campaign=viewer.campaign, **options)


def _for_the_road(table: Table, buyer: Traveller, here: Shop, spare: int) -> dict[str, int]:
    """Of what the town has. The till tells if there is too little of something."""
    sold_out = {ware.id for ware in here.market.wares if ware.left == 0}
    wares = {key: item for key, item in here.priced.items() if key not in sold_out}
    usual = goods.standard(wares.values())
    keys = {item.kind: key for key, item in wares.items() if item is usual.get(item.kind)}
    needed = outfitting.for_the_road(table, buyer.id, usual, spare)
    return {f"buy_{keys[kind]}": count for kind, count in needed.items()}


def _shop(request: HttpRequest, viewer: Viewer, sent: Mapping[str, Any] | None) -> HttpResponse:
    """With HTMX, a basket that is `sent` gets only the part that it asks for: the wares, or else the till."""
    table: Table = viewer.state
    context = _customers(viewer, table, sent.get("character") if sent else request.GET.get("for"))
    buyer, picked, htmx = context["customer"], sent or {}, HtmxDetails(request)
    here = shop_here(viewer)
    if sent is not None and htmx and htmx.target == "wares":
        context |= browsing.listing(here, sent, sent) | {"campaign": viewer.campaign, "browsed": True}
        return render(request, "towns/_wares.html", context)
    if sent is not None and htmx and buyer:
        return render(
            request,
            "towns/_till.html",
            {"till": _deal(Buy, viewer, buyer, sent, wares=here.catalogue).till(table, here)},
        )
    spare, too_much = next((days for days in SPARE_DAYS if str(days) == request.GET.get("road")), 0), None
    if buyer and "road" in request.GET:
        try:
            picked = _for_the_road(table, buyer, here, spare)
        except Refused as refusal:
            too_much = refusal.reason
    context |= browsing.listing(here, request.GET if sent is None else sent, picked) | {
        "browsed": False,
        "for_the_road": "road" in request.GET,
        "too_much": too_much,
        "spare": spare,
        "spare_days": SPARE_DAYS,
        **_shop_heading(viewer, here),
        "till": _deal(Buy, viewer, buyer, picked, wares=here.catalogue).till(table, here) if buyer else None,
        "short": any(outlook.of(table, supply).missing for supply in provisions.SUPPLIES if table.party),
        "on_the_road": table.on_the_road,
        "in_town": services.in_town(table),
    }
    if sent is not None:  # the basket's own address cannot be fetched again
        context["here"] = reverse("shop", args=[viewer.campaign.id]) + (f"?for={buyer.id}" if buyer else "")
    return page(request, viewer, "towns/shop.html", context)


@require_GET
def shop(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _shop(request, viewer_of(request, campaign_id), None)


@unlocked
@require_POST
def basket(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Add a basket up, or take it to other wares. It is a POST only because a basket is too long for an address."""
    return _shop(request, viewer_of(request, campaign_id), request.POST)


@require_GET
def sell(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """With HTMX, a request that names a `character` is for the till alone."""
    viewer = viewer_of(request, campaign_id)
    table: Table = viewer.state
    context = _customers(viewer, table, request.GET.get("character") or request.GET.get("for"))
    here = shop_here(viewer)
    if seller := context["customer"]:
        context["till"] = _deal(Sell, viewer, seller, request.GET).till(table, here)
        if HtmxDetails(request) and "character" in request.GET:
            return render(request, "towns/_till.html", context)
        context["rows"] = [
            (i, f"sell_{i.id}", rules.offer(table.house, here.prices.on(i.one))) for i in rules.sellable(seller)
        ]
    context |= _shop_heading(viewer, here)
    return page(request, viewer, "towns/sell.html", context | {"percent": table.house.sale_percent})


@require_GET
def town(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = viewer.state
    house = table.house
    context = _customers(viewer, table, request.GET.get("for")) | {
        "in_town": services.in_town(table),
        "services": [
            (service, services.unserved(table, service), services.tariff(house, service).items()) for service in Service
        ],
        "ailments": [
            (t, condition, severity, services.treatment_price(house, severity))
            for t in table.party
            for condition, severity in t.conditions.items()
        ],
        "damaged": [(owner, item, services.repair_price(house, item)) for owner, item in crafts.damaged(table)],
    }
    return page(request, viewer, "towns/town.html", context)
