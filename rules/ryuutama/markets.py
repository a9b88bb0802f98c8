"""A town's own stock, prices and specialities. A town without a market sells the usual goods at the usual prices."""

from collections.abc import Mapping

from rules.frozen import replace
from rules.notes import Audience, Result, note
from rules.ryuutama.goods import Item
from rules.ryuutama.journey_state import Course
from rules.ryuutama.prices import Prices
from rules.ryuutama.state import Market, Table, Ware
from rules.trail import Place
from rules.words import Refused, Text

MAX_WARES = 200
MAX_PERCENT = 10_000
Catalogue = Mapping[str, Item]  # by id, with the unlisted


def market_of(table: Table, town: str) -> Market:
    return next((market for market in table.markets if market.id == town), Market(town))


def _with_market(table: Table, market: Market) -> Table:
    """One with nothing of its own is not kept."""
    every = {one.id: one for one in (*table.markets, market)}.values()
    return replace(table, markets=tuple(one for one in every if one != Market(one.id)))


def on_sale(market: Market, catalogue: Catalogue) -> dict[str, Item]:
    """At their usual prices. A town can stock what is on sale nowhere else."""
    return {
        key: replace(item, unlisted=False)
        for key, item in catalogue.items()
        if key in market.stock or not (market.only_its_stock or item.unlisted)
    }


def prices_of(market: Market, catalogue: Catalogue) -> Prices:
    own = ((catalogue[w.id], w.price) for w in market.wares if w.id in catalogue and w.price is not None)
    return Prices(market.percent, tuple(own))


def require_in_stock(market: Market, counts: Mapping[str, int], catalogue: Catalogue) -> None:
    for key, count in counts.items():
        if (ware := market.stock.get(key)) and ware.left is not None and count > ware.left:
            code = "refused.only_left_in_stock" if ware.left else "refused.sold_out"
            raise Refused(code, about=f"buy_{key}", item=catalogue[key].label, left=ware.left)


def take_from_stock(table: Table, town: str, counts: Mapping[str, int]) -> Result[Table]:
    market = market_of(table, town)
    wares = (w if w.left is None else replace(w, left=w.left - counts.get(w.id, 0)) for w in market.wares)
    return Result.of(_with_market(table, replace(market, wares=tuple(wares))) if market.wares else table)


def _changed(table: Table, market: Market, code: str, **params: Text | int) -> Result[Table]:
    """Only the GMs are told: the town may be a secret, and players learn its prices by going there."""
    if market == market_of(table, market.id):
        return Result.of(table)
    return Result.of(_with_market(table, market), note(code, **params).only_for(Audience.GMS))


def set_terms(table: Table, town: str, name: str, percent: int, *, only_its_stock: bool) -> Result[Table]:
    market = replace(market_of(table, town), percent=percent, only_its_stock=only_its_stock)
    return _changed(table, market, "market.terms", town=name, percent=percent)


def stock(table: Table, town: str, name: str, ware: Ware, label: Text) -> Result[Table]:
    market = market_of(table, town)
    wares = tuple((market.stock | {ware.id: ware}).values())
    if len(wares) > MAX_WARES:
        raise Refused("refused.stock_full", most=MAX_WARES)
    return _changed(table, replace(market, wares=wares), "market.stocked", town=name, item=label)


def unstock(table: Table, town: str, name: str, key: str, label: Text) -> Result[Table]:
    market = market_of(table, town)
    wares = tuple(ware for ware in market.wares if ware.id != key)
    return _changed(table, replace(market, wares=wares), "market.unstocked", town=name, item=label)


def enter(table: Table, town: str) -> Table:
    """The party is in a town that its marker does not reach. A journey gets a course, so that walking on leaves it."""
    if table.journey and table.journey.course is None:
        table = replace(table, journey=replace(table.journey, course=Course()))
    off_the_map = table.trail.off_the_map or (bool(table.trail.tracks) and not table.on_the_road)
    return replace(table, trail=replace(table.trail, place=Place(page=town), off_the_map=off_the_map))


def is_valid(market: Market) -> bool:
    """Whether one that came in an archive can be traded with."""
    figures = [figure or 0 for ware in market.wares for figure in (ware.price, ware.left)]
    return 0 < market.percent <= MAX_PERCENT and len(market.wares) <= MAX_WARES and min(figures, default=0) >= 0
