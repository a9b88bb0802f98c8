"""Buying and selling, with a merchant's haggling (R13, R40)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.dice import Dice
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import inventory, losses, packing
from rules.ryuutama.checks import NO_EFFORT, Effort, roll_check
from rules.ryuutama.figures import capacity, load
from rules.ryuutama.goods import Category, Item, ItemKind
from rules.ryuutama.inventory import MAX_GOLD, MAX_QUANTITY, paying
from rules.ryuutama.prices import USUAL_PRICES, Prices
from rules.ryuutama.skill_effects import after
from rules.ryuutama.skills import require_skill, skill_check
from rules.ryuutama.state import Table
from rules.ryuutama.tables import HouseRules, Skill
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text, require_range, say

HAGGLE_QUANTITY = 4
HAGGLE_PERCENT = ((18, 80), (14, 60), (10, 40), (8, 20))
LEAST_PERCENT = 10


def total(basket: Sequence[Item]) -> int:
    return sum(item.price * item.quantity for item in basket)


def in_bulk(item: Item, among: Sequence[Item]) -> bool:
    """Whether there are four or more of this item `among` the goods, which is what haggling needs."""
    same = (other.quantity for other in among if (other.kind, other.name) == (item.kind, item.name))
    return item.price > 0 and sum(same) >= HAGGLE_QUANTITY


def pack(table: Table, who: str, basket: Sequence[Item]) -> tuple[Table, int]:
    """Put a basket away, and say how much of its water fits nowhere.

    Provisions that would overload the buyer go to whoever else has room, and so do containers bought with them.
    """
    spilt, carriers = 0, dict.fromkeys((who, *(traveller.id for traveller in table.party)))
    provisioning = any(item.category is Category.SUPPLY for item in basket)
    for item in (unit for line in packing.packing_order(basket) for unit in packing.units(line)):
        left = item.quantity
        container = item.category is Category.CONTAINER and not item.holds_herbs
        for carrier in carriers if item.category is Category.SUPPLY or (container and provisioning) else ():
            packed, left = packing.stow(table.traveller(carrier), replace(item, quantity=left), overload=False)
            table = table.with_traveller(packed)
            if not left:
                break
        if item.kind is ItemKind.WATER:
            spilt += left
        elif left:
            table = table.with_traveller(packing.acquire(table.traveller(who), replace(item, quantity=left)))
    return table, spilt


def _haggle(table: Table, haggler: str, goods: Sequence[Item], dice: Dice, effort: Effort) -> tuple[Result[Table], int]:
    """Roll to haggle, and return the percentage won.

    After a failure it is 0, and the deal goes on at the usual price.
    """
    if not haggler:
        return Result.of(table), 0
    merchant = table.traveller(haggler)
    if (trade := merchant.working_as(Skill.TRADE)) is None:
        raise Refused("refused.no_skill", who=merchant.name, skill=Skill.TRADE)
    require_skill(table, merchant, trade.id)
    if merchant.away or not any(in_bulk(item, goods) for item in goods):
        raise Refused("refused.haggle_needs", about="haggler", least=HAGGLE_QUANTITY)
    result, roll = roll_check(table, haggler, skill_check(table, trade.id), dice, effort)
    result = after(result, haggler, trade, roll, dice)
    if not roll.succeeded:
        return result.noting(note("shop.no_deal")), 0
    percent = next((percent for least, percent in HAGGLE_PERCENT if roll.total >= least), LEAST_PERCENT)
    return result.noting(note("shop.haggled", who=merchant.name, percent=percent)), percent


def _require_dealing(table: Table, goods: Sequence[Item]) -> None:
    if table.fighting:
        raise Refused("refused.not_in_a_fight")
    if not goods:
        raise Refused("refused.empty_basket")


def buy(
    table: Table,
    who: str,
    basket: Sequence[Item],
    dice: Dice,
    *,
    haggler: str = "",
    effort: Effort = NO_EFFORT,
    prices: Prices = USUAL_PRICES,
) -> Result[Table]:
    """Buy the whole basket, or nothing. The buyer must be able to pay the full price before any haggling."""
    _require_dealing(table, basket)
    for item in basket:
        require_range(item.quantity, 1, MAX_QUANTITY)
    priced = [prices.on(item) for item in basket]
    paying(table.traveller(who), total(priced))
    if pack(table, who, basket)[1]:
        raise Refused("refused.water_loose")
    result, percent = _haggle(table, haggler, priced, dice, effort)  # before the basket weighs on the roll
    result = result.becoming(pack(result.state, who, basket)[0])
    costs = [total([item]) * (100 - percent * in_bulk(item, priced)) // 100 for item in priced]
    buyer = paying(result.state.traveller(who), sum(costs))
    bought = (
        note("item.bought" if cost else "item.added", who=buyer.name, item=i.label, quantity=i.quantity, cost=cost)
        for i, cost in zip(basket, costs, strict=True)
    )
    return result.becoming(result.state.with_traveller(buyer), *bought)


def offer(house: HouseRules, item: Item, percent: int = 0) -> int:
    """What a shop pays for it, after `percent` won by haggling. It pays nothing for what is broken."""
    return 0 if item.broken else total([item]) * house.sale_percent * (100 + percent) // 10_000


def sellable(traveller: Traveller) -> list[Item]:
    return [item for item in traveller.items if item.price and item.kind is not ItemKind.COMPANION]


def _for_sale(table: Table, who: str, counts: Mapping[int, int]) -> list[Item]:
    seller = table.traveller(who)
    for item_id, count in counts.items():
        if (item := seller.item(item_id)) not in sellable(seller):
            raise Refused("refused.unusable", item=item.label)
        require_range(count, 1, item.quantity, about=f"sell_{item_id}")
    goods = [replace(seller.item(item_id), quantity=count) for item_id, count in counts.items()]
    _require_dealing(table, goods)
    return goods


def _hand_over(table: Table, who: str, goods: Sequence[Item], percent: int, prices: Prices) -> Result[Table]:
    result, name = Result.of(table), table.traveller(who).name
    for item in sorted(goods, key=lambda item: (item.is_holder, not item.stacks)):  # emptying one may merge stacks
        paid = offer(table.house, prices.on(item), percent * in_bulk(item, goods))
        sold = note("shop.sold", who=name, item=item.label, quantity=item.quantity, paid=paid)
        result = result.noting(sold).then(inventory.part_with, who, item.id, item.quantity)
        richer = result.state.traveller(who)
        result = result.becoming(result.state.with_traveller(replace(richer, gold=min(richer.gold + paid, MAX_GOLD))))
    return result


def sell(
    table: Table,
    who: str,
    counts: Mapping[int, int],
    dice: Dice,
    *,
    haggler: str = "",
    effort: Effort = NO_EFFORT,
    prices: Prices = USUAL_PRICES,
) -> Result[Table]:
    """`counts` is how many to sell of each item, by its id. What a sold container held stays with the seller."""
    goods = _for_sale(table, who, counts)
    result, percent = _haggle(table, haggler, goods, dice, effort)
    return result.then(_hand_over, who, goods, percent, prices)


@dataclass(frozen=True)
class Till:
    """What a deal would leave a traveller with, before any haggling. `shared` names those who would carry some."""

    gold: int
    load: int
    capacity: int
    goods: Sequence[Item] = ()
    total: int = 0
    lacking: int = 0
    shared: tuple[str, ...] = ()
    problem: Text = ""
    losses: tuple[Text, ...] = ()

    @property
    def lines(self) -> list[Text]:
        return [item.counted_label for item in self.goods]

    @property
    def bulk(self) -> bool:
        return any(in_bulk(item, self.goods) for item in self.goods)


def empty_till(traveller: Traveller, problem: Text = "") -> Till:
    return Till(traveller.gold, load(traveller), capacity(traveller), problem=problem)


def quote_purchase(table: Table, who: str, basket: Sequence[Item], prices: Prices = USUAL_PRICES) -> Till:
    """What buying this basket would do. One that is too dear, or whose water fits nowhere, is still added up."""
    packed, spilt = pack(table, who, basket)
    priced = [prices.on(item) for item in basket]
    price, gold = total(priced), table.traveller(who).gold
    return replace(
        empty_till(packed.traveller(who), say("refused.water_loose") if spilt else ""),
        gold=max(gold - price, 0),
        goods=priced,
        total=price,
        lacking=max(price - gold, 0),
        shared=tuple(t.name for t in table.party if t.id != who and packed.traveller(t.id) != t),
    )


def after_sale(table: Table, who: str, counts: Mapping[int, int], prices: Prices = USUAL_PRICES) -> Table:
    """The table as it would be after this sale, without haggling."""
    return _hand_over(table, who, _for_sale(table, who, counts), 0, prices).state


def quote_sale(table: Table, who: str, counts: Mapping[int, int], prices: Prices = USUAL_PRICES) -> Till:
    before = table.traveller(who)
    if not counts:
        return empty_till(before)
    goods = _for_sale(table, who, counts)
    sold = after_sale(table, who, counts, prices)
    after, lost = sold.traveller(who), tuple(losses.of_parting(table, sold, who, counts))
    return replace(empty_till(after), goods=goods, total=after.gold - before.gold, losses=lost)
