"""The basket that the road ahead needs: the food and water that are missing, and something to carry them in."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.frozen import replace
from rules.ryuutama import outlook, packing, provisions, shop
from rules.ryuutama.figures import capacity, load, overload
from rules.ryuutama.goods import Category, Item, ItemKind
from rules.ryuutama.inventory import MAX_QUANTITY
from rules.ryuutama.state import Table
from rules.words import Refused

MOST_ANIMALS = 6
ANIMALS = (ItemKind.PACK_ANIMAL, ItemKind.LARGE_PACK_ANIMAL)
FOR_FOOD = (ItemKind.BELT_POUCH, ItemKind.BACKPACK, ItemKind.LARGE_BACKPACK, ItemKind.CHEST)

Basket = Counter[ItemKind]
Goods = Mapping[ItemKind, Item]


def for_the_road(table: Table, who: str, goods: Goods, spare_days: int = 0) -> dict[ItemKind, int]:
    """The basket that overloads nobody and has the fewest new animals, since in a desert each one eats and drinks.

    More of a cheaper animal are taken if only that brings it within the buyer's gold. Refused if nothing would do.
    """
    outfitter, gold = _Outfitter(table, who, goods, spare_days), table.traveller(who).gold
    kinds = sorted((kind for kind in ANIMALS if kind in goods), key=lambda kind: goods[kind].price)
    herds: list[Basket] = [Counter(), *(Counter({kind: n}) for n in range(1, MOST_ANIMALS + 1) for kind in kinds)]
    too_dear = None
    for herd in herds:
        if too_dear is not None and outfitter.price(herd) > gold:
            continue
        if (basket := outfitter.around(herd)) is None:
            continue
        if outfitter.price(basket) <= gold:
            return dict(basket)
        too_dear = basket if too_dear is None else too_dear
    if too_dear is not None:
        return dict(too_dear)
    raise Refused("refused.cannot_carry", needed=outfitter.needed(table), room=room_for_rations(table, goods))


@dataclass(frozen=True)
class _Outfitter:
    table: Table
    who: str
    goods: Goods
    spare_days: int

    def items(self, basket: Basket) -> list[Item]:
        return [replace(self.goods[kind], quantity=count) for kind, count in basket.items()]

    def price(self, basket: Basket) -> int:
        return shop.total(self.items(basket))

    def missing(self, table: Table) -> Basket:
        supplies = (supply for supply in provisions.SUPPLIES if supply in self.goods)
        return Counter({supply: outlook.of(table, supply, self.spare_days).missing for supply in supplies})

    def needed(self, table: Table) -> int:
        """The food and water that the road needs in all, counting what the party already has."""
        return self.missing(table).total() + sum(provisions.stock(table, supply) for supply in provisions.SUPPLIES)

    def pack(self, basket: Basket) -> tuple[Table, int]:
        return shop.pack(self.table, self.who, self.items(basket))

    def overload(self, basket: Basket) -> int:
        """How much the basket would add to the buyer's overload. The buyer carries whatever nobody has room for."""
        return max(overload(self.pack(basket)[0].traveller(self.who)) - overload(self.table.traveller(self.who)), 0)

    def around(self, herd: Basket) -> Basket | None:
        """A basket of these animals with the rations and containers then needed, or None if it cannot be carried.

        It is also None if the animals would eat and drink more than they hold.
        """
        try:
            grown = self.pack(herd)[0]
            needed, held = self.needed(grown), sum(animal.holds * animal.quantity for animal in self.items(herd))
            if needed - self.needed(self.table) > held or needed > room_for_rations(grown, self.goods):
                return None
            basket = herd + self.missing(grown)
            if max(basket.values(), default=0) > MAX_QUANTITY:
                return None
            basket += self._for_water(self.pack(basket)[1])
            return None if self.pack(basket)[1] else self._with_food_packed(basket)
        except Refused:  # the buyer's sheet holds no more items
            return None

    def _for_water(self, spilt: int) -> Basket:
        """Barrels, with skins for the remainder where they take less room than one more barrel."""
        skin, barrel = (self.goods.get(kind) for kind in (ItemKind.WATERSKIN, ItemKind.BARREL))
        barrels, left = divmod(spilt, barrel.holds_water) if barrel and barrel.holds_water else (0, spilt)
        if skin and skin.holds_water:
            skins = -(-left // skin.holds_water)
            if not (barrel and barrel.holds_water) or skins * skin.size < barrel.size:
                return Counter({ItemKind.BARREL: barrels, ItemKind.WATERSKIN: skins})
        return Counter({ItemKind.BARREL: barrels + bool(left and barrel)})

    def _with_food_packed(self, basket: Basket) -> Basket | None:
        """Add the container that relieves the buyer most, and then the cheapest, until they are not overloaded."""
        over = self.overload(basket)
        while over:
            tries = [basket + Counter([kind]) for kind in FOR_FOOD if kind in self.goods]
            best = min(((self.overload(one), self.price(one), n) for n, one in enumerate(tries)), default=None)
            if best is None or best[0] >= over:
                return None
            added, times = tries[best[2]] - basket, over // (over - best[0])
            several = basket + Counter(dict.fromkeys(added, times))  # a short cut, where many are needed
            left = self.overload(several)
            basket, over = (several, left) if left < best[0] else (tries[best[2]], best[0])
        return basket


def _holds_in(room: int, containers: Iterable[Item]) -> int:
    """The rations that fit in this much room, when it is filled with the roomiest containers first."""
    total = 0
    for container in containers:
        count, room = divmod(room, container.size)
        total += count * max(container.holds, container.holds_water)
    return total + room


def room_for_rations(table: Table, goods: Goods) -> int:
    """About how much food and water, together, the party and its animals could carry in the containers on sale."""
    on_sale = (goods[kind] for kind in (*FOR_FOOD, ItemKind.BARREL) if kind in goods and goods[kind].size)
    containers = sorted(on_sale, key=lambda item: -max(item.holds, item.holds_water) / item.size)
    total = sum(provisions.stock(table, supply) for supply in provisions.SUPPLIES)
    for traveller in table.party:
        total += _holds_in(max(capacity(traveller) - load(traveller), 0), containers)
        for holder in traveller.items:
            room = max(packing.room(traveller, holder, supply) for supply in provisions.SUPPLIES)
            total += _holds_in(room, containers) if holder.category is Category.ANIMAL else room
    return total
