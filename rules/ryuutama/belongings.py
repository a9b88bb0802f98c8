"""The ways to look up what a traveller has."""

from typing import TYPE_CHECKING

from rules.frozen import derived
from rules.ryuutama.goods import STORES, Category, Item
from rules.words import Refused


class Belongings:
    """A mixin for `Traveller`, which has the `items` field. Each list is cached until the items change."""

    if TYPE_CHECKING:

        @property
        def items(self) -> tuple[Item, ...]: ...

    def item(self, item_id: int) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise Refused("refused.item_gone")

    def contents(self, holder_id: int | None) -> tuple[Item, ...]:
        return tuple([item for item in self.items if item.inside == holder_id])

    def equipped(self, category: Category) -> Item | None:
        """The weapon, armour or shield in use. A broken one gives no benefit (R40)."""
        return next((i for i in self.worn if i.category is category and not i.broken), None)

    @derived("items")
    def worn(self) -> tuple[Item, ...]:
        return tuple([item for item in self.items if item.worn])

    @derived("items")
    def clothes(self) -> tuple[Item, ...]:
        """The clothing that is worn and not broken."""
        return tuple([item for item in self.worn if item.category is Category.CLOTHING and not item.broken])

    @derived("items")
    def special_items(self) -> tuple[Item, ...]:
        """The items that have qualities."""
        return tuple([item for item in self.items if item.qualities])

    @derived("items")
    def perishable(self) -> tuple[Item, ...]:
        return tuple([item for item in self.items if item.keeps])

    @derived("items")
    def burdens(self) -> tuple[Item, ...]:
        """The friends that they carry."""
        return tuple([item for item in self.items if item.companion])

    @derived("items")
    def stores(self) -> tuple[Item, ...]:
        """Food, water and feed."""
        return tuple([item for item in self.items if item.kind in STORES])

    @derived("items")
    def animals(self) -> tuple[Item, ...]:
        animal = Category.ANIMAL
        return tuple([item for item in self.items if item.category is animal])

    @derived("items")
    def shelters(self) -> tuple[Item, ...]:
        return tuple([item for item in self.items if item.sleepers and not item.broken])

    @derived("items")
    def seats(self) -> int:
        """How many can ride their animals."""
        return sum([item.riders for item in self.items])

    @derived("items")
    def bulk(self) -> tuple[int, int]:
        """The size of the items that are in no container: the total worn, and the total carried."""
        loose = self.contents(None)
        return sum([item.bulk for item in loose if item.worn]), sum([item.bulk for item in loose if not item.worn])
