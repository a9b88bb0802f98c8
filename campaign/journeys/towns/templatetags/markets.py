from typing import Any
from uuid import UUID

from django import template

from campaign.core.visibility import Viewer
from campaign.journeys.towns.shops import Shop, shop_of
from rules.ryuutama import markets

register = template.Library()


@register.simple_tag
def trade_of(viewer: Viewer, town: UUID) -> dict[str, Any] | None:
    """For the page of a place that the viewer may read. None if it has no market of its own."""
    market = markets.market_of(viewer.state, str(town))
    return Shop(None, market, shop_of(viewer, None).catalogue).described() if market in viewer.state.markets else None
