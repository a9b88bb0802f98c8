"""The basket that the road ahead needs: the food and water that are missing, and something to carry them in."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from rules.ryuutama import provisions, shop
from rules.ryuutama.goods import Item, ItemKind
from rules.ryuutama.inventory import MAX_QUANTITY
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import overload
from rules.words import Refused

MOST_ANIMALS = 6
MOST_TRIES = 150
CARRIERS = (
    ItemKind.BELT_POUCH,
    ItemKind.BACKPACK,
    ItemKind.LARGE_BACKPACK,
    ItemKind.CHEST,
    ItemKind.PACK_ANIMAL,
)


def for_the_road(table: Table, who: str, goods: Mapping[ItemKind, Item], spare_days: int = 0) -> dict[ItemKind, int]:
    """Add one thing at a time and pack it all again, since another animal eats, and a barrel weighs.

    On a road too long for anything on sale to carry, the basket is left overloading its buyer.
    """
    supplies = [supply for supply in provisions.SUPPLIES if supply in goods]

    def trial(basket: Counter[ItemKind]) -> tuple[Table, int, int]:
        packed, spilt = shop.pack(table, who, [replace(goods[kind], quantity=n) for kind, n in basket.items()])
        return packed, spilt, overload(packed.traveller(who)) - overload(table.traveller(who))

    def next_addition(basket: Counter[ItemKind]) -> Counter[ItemKind]:
        packed, spilt, over = trial(basket)
        if spilt:
            skin, barrel = goods.get(ItemKind.WATERSKIN), goods.get(ItemKind.BARREL)
            if barrel and barrel.holds_water and (not skin or spilt * skin.size >= barrel.size):
                return Counter([barrel.kind])
            return Counter([skin.kind] if skin and skin.holds_water else [])
        missing = +Counter({s: provisions.outlook(packed, s, spare_days).missing for s in supplies})
        if missing or over <= 0:
            return missing
        options = [
            kind
            for kind in CARRIERS
            if kind in goods and (kind is not ItemKind.PACK_ANIMAL or basket[kind] < MOST_ANIMALS)
        ]
        left = {kind: max(trial(basket + Counter([kind]))[2], 0) for kind in options}
        helpful = [kind for kind in options if left[kind] < over]
        # The most relief for the gold, which makes an animal the last resort.
        return Counter([max(helpful, key=lambda k: (over - left[k]) / (goods[k].price + 1))] if helpful else [])

    basket: Counter[ItemKind] = Counter()
    with suppress(Refused):  # the sheet holds no more items, which the shop will say of this basket
        for _ in range(MOST_TRIES):
            more = next_addition(basket)
            if not more or max((basket + more).values()) > MAX_QUANTITY:
                break
            basket += more
    return dict(basket)
