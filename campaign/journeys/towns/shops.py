"""The shop of a town: its market, with the campaign's catalogues."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaign.catalogues.ryuutama import catalogues
from campaign.core.commands import digest
from campaign.core.visibility import Viewer
from campaign.journal import visibility
from campaign.journal.models import Topic
from campaign.journeys.whereabouts import page_at
from rules.ryuutama import markets
from rules.ryuutama.goods import Item
from rules.ryuutama.prices import Prices
from rules.ryuutama.state import Market

DEEPEST = 5  # how many places outwards a market is looked for


@dataclass(frozen=True)
class Shop:
    """`town` is None away from any. The `catalogue` has the unlisted goods too, so it is only for a GM's eyes."""

    town: Topic | None
    market: Market
    catalogue: dict[str, Item]

    @cached_property
    def wares(self) -> dict[str, Item]:
        """What is on sale, as it will be on a sheet."""
        return markets.on_sale(self.market, self.catalogue)

    @cached_property
    def prices(self) -> Prices:
        return markets.prices_of(self.market, self.catalogue)

    @cached_property
    def priced(self) -> dict[str, Item]:
        """What is on sale, at its price here."""
        return {key: self.prices.on(item) for key, item in self.wares.items()}

    @property
    def fingerprint(self) -> str:
        return digest({key: item.price for key, item in self.priced.items()})

    def described(self) -> dict[str, Any]:
        """What anyone who reads the town's page may know of its trade."""
        famous = [self.priced[ware.id] for ware in self.market.wares if ware.speciality and ware.id in self.wares]
        return {"specialities": famous, "percent": self.market.percent, "only_its_stock": self.market.only_its_stock}


def shop_of(viewer: Viewer, town: Topic | None) -> Shop:
    market = markets.market_of(viewer.state, str(town.uuid) if town else "")
    return Shop(town, market, catalogues.wares(viewer.campaign, unlisted=True))


def shop_here(viewer: Viewer) -> Shop:
    """Where the party is, or the nearest place around it that has a market, as an inn is in its town.

    Every purchase is in the public log, so a place that is secret from any player trades as if it were not there.
    """
    anyone = Viewer.onlooker(viewer.campaign).knowing(viewer.state)
    here, trading = page_at(anyone), {market.id for market in viewer.state.markets}
    place = here
    for _ in range(DEEPEST if trading else 0):
        if place is None:
            break
        if str(place.uuid) in trading:
            return shop_of(viewer, place)
        place = visibility.places(anyone).filter(uuid=place.parent).first() if place.parent else None
    return shop_of(viewer, here)
