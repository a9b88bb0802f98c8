"""What a victory leaves for the party to share out. Whatever nobody takes stays until the GM leaves it behind."""

from dataclasses import dataclass
from typing import Any, TypeVar

from rules.fights import Ending
from rules.frozen import replace
from rules.notes import Result, note
from rules.words import Refused, Text, require_range, say

MAX_LOTS = 50
MAX_QUANTITY = 999
MAX_GOLD = 9_999_999
T = TypeVar("T", bound=Any)  # a game's state, with `spoils` and a `fight`


@dataclass(frozen=True)
class Lot:
    """Some things of one kind. `key` is their id in the catalogue, for a game whose sheets hold things by it."""

    id: str
    name: Text
    quantity: int
    key: str = ""


@dataclass(frozen=True)
class Spoils:
    """`closed` is the id of the last fight whose spoils the GM has finished with."""

    id: str = "00000000-0000-4000-8000-000000000010"
    lots: tuple[Lot, ...] = ()
    gold: int = 0
    closed: str = ""

    @property
    def any_left(self) -> bool:
        return bool(self.lots or self.gold)


def are_open(table: Any) -> bool:
    won = table.fight is not None and table.fight.ending is Ending.VICTORY and table.fight.id != table.spoils.closed
    return not table.fighting and (won or table.spoils.any_left)


def changed(table: T, **changes: Any) -> T:
    if table.fighting:
        raise Refused("refused.fight_first")
    return replace(table, spoils=replace(table.spoils, **changes))


def lot_of(table: Any, lot_id: str) -> Any:
    if (lot := next((lot for lot in table.spoils.lots if lot.id == lot_id), None)) is None:
        raise Refused("spoils.taken_already")
    return lot


def _with_quantity(table: T, lot: Lot, quantity: int) -> T:
    lots = (replace(one, quantity=quantity) if one.id == lot.id else one for one in table.spoils.lots)
    return changed(table, lots=tuple(one for one in lots if one.quantity))


def add(table: T, lot: Lot) -> Result[T]:
    """More of something that is there already joins it."""
    same = next((one for one in table.spoils.lots if replace(one, id=lot.id, quantity=lot.quantity) == lot), None)
    require_range(lot.quantity, 1, MAX_QUANTITY - (same.quantity if same else 0), about="quantity")
    if same:
        return set_quantity(table, same.id, same.quantity + lot.quantity)
    if len(table.spoils.lots) >= MAX_LOTS:
        raise Refused("refused.too_many", most=MAX_LOTS)
    added = note("spoils.added", item=lot.name, quantity=lot.quantity)
    return Result.of(changed(table, lots=(*table.spoils.lots, lot)), added)


def set_quantity(table: T, lot_id: str, quantity: int) -> Result[T]:
    require_range(quantity, 0, MAX_QUANTITY)
    lot = lot_of(table, lot_id)
    if not (more := quantity - lot.quantity):
        return Result.of(table)
    said = note("spoils.added" if more > 0 else "spoils.removed", item=lot.name, quantity=abs(more))
    return Result.of(_with_quantity(table, lot, quantity), said)


def set_gold(table: T, gold: int) -> Result[T]:
    require_range(gold, 0, MAX_GOLD)
    if not (more := gold - table.spoils.gold):
        return Result.of(table)
    said = note("spoils.gold_added" if more > 0 else "spoils.gold_removed", amount=abs(more))
    return Result.of(changed(table, gold=gold), said)


def take(table: T, lot_id: str, who: Text, quantity: int) -> Result[T]:
    """Take them out of the spoils. The game then puts them on the sheet."""
    lot = lot_of(table, lot_id)
    if quantity > lot.quantity:
        raise Refused("spoils.only_left", left=lot.quantity, item=lot.name)
    require_range(quantity, 1, lot.quantity, about="quantity")
    taken = note("spoils.taken", who=who, item=lot.name, quantity=quantity)
    return Result.of(_with_quantity(table, lot, lot.quantity - quantity), taken)


def lost_by_closing(table: Any) -> list[Text]:
    left = [say("spoils.lot", quantity=lot.quantity, item=lot.name) for lot in table.spoils.lots]
    left += [say("spoils.coins", amount=table.spoils.gold)] * bool(table.spoils.gold)
    return [say("ask.spoils_left", things=tuple(left))] if left else []


def close(table: T) -> Result[T]:
    if not are_open(table):
        return Result.of(table)
    result = set_gold(table, 0)
    for lot in table.spoils.lots:
        result = result.then(set_quantity, lot.id, 0)
    return result.becoming(changed(result.state, closed=table.fight.id if table.fight else ""), note("spoils.closed"))
