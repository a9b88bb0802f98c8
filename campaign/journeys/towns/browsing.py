"""One page of the shop's wares, narrowed by what was typed, with the lines of the basket that lie outside it."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.template.defaultfilters import floatformat

from campaign.catalogues.ryuutama.finding import matching
from campaign.core.wording import label
from campaign.journeys.towns.commands import QUALITY_PICKS
from campaign.journeys.towns.shops import Shop
from rules.ryuutama import qualities
from rules.ryuutama.goods import Category

WARES_A_PAGE = 60
MAX_QUERY = 100


def listing(shop: Shop, asked: Mapping[str, Any], picked: Mapping[str, Any]) -> dict[str, Any]:
    """`asked` has the search `q` and the `page`, and `picked` the basket's fields."""
    wares, query = shop.priced, asked.get("q", "").strip()[:MAX_QUERY]
    shown = Paginator(matching(wares, query), WARES_A_PAGE).get_page(asked.get("page"))
    priced = {q: f"{label(q)} ×{floatformat(float(times))}" for q, times in qualities.PRICE.items()}

    def row(key: str) -> dict[str, Any]:
        return {
            "key": key,
            "item": wares[key],
            "ware": (ware := shop.market.stock.get(key)),
            "most": ware and ware.left,
            "count": picked.get(f"buy_{key}", ""),
            "qualities": [(quality, priced[quality]) for quality in qualities.possible(wares[key])],
            "picks": [(pick, picked.get(f"{pick}_{key}", "")) for pick in QUALITY_PICKS],
        }

    basket = [key for name in picked if (key := name.removeprefix("buy_")) in wares and picked[name] not in ("", "0")]
    all_open = query or shown.has_previous() or shop.market.only_its_stock
    return {
        "query": query,
        "shown": shown,
        "rows": [row(key) for key in shown.object_list],
        "other_rows": [row(key) for key in basket if key not in shown.object_list],
        "opened": set(Category) if all_open else {wares[key].category for key in basket} or {Category.SUPPLY},
    }
