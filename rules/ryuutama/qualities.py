"""What an item's qualities do to its price and its figures."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama.goods import Category, Item, Quality
from rules.ryuutama.state import Table
from rules.ryuutama.vitals import put
from rules.words import Refused

PRICE = {
    Quality.CUTE: Fraction(2),
    Quality.BEAUTIFUL: Fraction(2),
    Quality.UGLY: Fraction(4, 5),
    Quality.SMELLY: Fraction(7, 10),
    Quality.USED: Fraction(4, 5),
    Quality.STURDY: Fraction(3),
    Quality.BROKEN: Fraction(1, 2),
    Quality.CURSED: Fraction(1, 2),
    Quality.HIGH: Fraction(5),
    Quality.MYTHRIL: Fraction(10),
    Quality.ORICHALCUM: Fraction(50),
}
DURABILITY = {Quality.USED: Fraction(4, 5), Quality.STURDY: Fraction(2)}
STORY_ONLY = (Quality.CUTE, Quality.BEAUTIFUL, Quality.UGLY, Quality.SMELLY)
CLASHES = ({Quality.MYTHRIL, Quality.ORICHALCUM}, {Quality.BROKEN, Quality.ORICHALCUM})
MYTHRIL_LIGHTER = 2
MYTHRIL_DURABILITY = 5
ORICHALCUM_POINTS = 2


def _improved(item: Item) -> Item:
    if item.category is Category.WEAPON:
        return replace(item, hit_bonus=item.hit_bonus + 1)
    if item.category in (Category.ARMOUR, Category.SHIELD):
        return replace(item, defence=item.defence + 1)
    return replace(item, bonus=item.bonus + 1) if item.gives_bonus else item


def possible(item: Item) -> tuple[Quality, ...]:
    """The qualities that an item can have: none for provisions and herbs, and only cosmetic ones for an animal.

    High quality needs a figure to improve.
    """
    if not item.wears_out:
        return STORY_ONLY if item.category is Category.ANIMAL else ()
    return tuple(quality for quality in Quality if quality is not Quality.HIGH or _improved(item) != item)


def with_qualities(item: Item, wanted: Iterable[Quality]) -> Item:
    """The item with these qualities added. Price and durability are multiplied, then rounded down once."""
    chosen = set(wanted) - set(item.qualities)
    if not chosen:
        return item
    if not chosen <= set(possible(item)) or any(clash <= chosen for clash in CLASHES):
        raise Refused("refused.quality", item=item.label)
    sound = MYTHRIL_DURABILITY if Quality.MYTHRIL in chosen else item.sound
    sound = max(int(sound * prod(DURABILITY.get(quality, 1) for quality in chosen)), 1)
    if Quality.MYTHRIL in chosen:
        item = replace(item, size=max(item.size - MYTHRIL_LIGHTER, 1), hindrance=max(item.hindrance - 1, 0))
    if item.wears_out:
        item = replace(item, full_durability=sound, durability=0 if Quality.BROKEN in chosen else sound)
    return replace(
        _improved(item) if Quality.HIGH in chosen else item,
        price=int(item.price * prod(PRICE[quality] for quality in chosen)),
        qualities=(*item.qualities, *(quality for quality in Quality if quality in chosen)),
    )


def mended(item: Item) -> Item:
    """The item at full durability. One that was bought broken gets its full price back."""
    price = int(item.price / PRICE[Quality.BROKEN]) if Quality.BROKEN in item.qualities else item.price
    kept = tuple(quality for quality in item.qualities if quality is not Quality.BROKEN)
    return replace(item, durability=item.sound, price=price, qualities=kept)


def settle(table: Table) -> Result[Table]:
    """Each orichalcum item lends 2 to max HP and to max MP for as long as it is worn."""
    result = Result.of(table)
    for t in [t for t in table.travellers if t.special_items or t.lent_points]:
        due = ORICHALCUM_POINTS * sum(item.worn and Quality.ORICHALCUM in item.qualities for item in t.items)
        if change := due - t.lent_points:
            hp, mp = max(t.max_hp + change, 1), max(t.max_mp + change, 1)
            lent = replace(t, lent_points=due, max_hp=hp, max_mp=mp, hp=min(t.hp, hp), mp=min(t.mp, mp))
            result = result.then(put, lent)
    return result
