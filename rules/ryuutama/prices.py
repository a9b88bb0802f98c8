"""What a town charges for an item."""

from dataclasses import dataclass
from math import prod

from rules.frozen import replace
from rules.ryuutama import qualities
from rules.ryuutama.goods import Item


@dataclass(frozen=True)
class Prices:
    """A `percent` of the usual prices, except for the catalogue's items that are in `own`, each with its price.

    An item on a sheet keeps its usual price, wherever it was bought, so that the next town can put its own on it.
    """

    percent: int = 100
    own: tuple[tuple[Item, int], ...] = ()

    def on(self, item: Item) -> Item:
        """The item at its price here, rounded down. A percentage makes nothing free."""
        for listed, price in self.own:
            if (listed.kind, listed.name, listed.suits) == (item.kind, item.name, item.suits):
                added = (qualities.PRICE[quality] for quality in item.qualities if quality not in listed.qualities)
                return replace(item, price=int(price * prod(added)))
        return replace(item, price=max(item.price * self.percent // 100, min(item.price, 1)))


USUAL_PRICES = Prices()
