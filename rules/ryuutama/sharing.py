"""Moving a victory's spoils onto the travellers' sheets."""

from collections.abc import Sequence

from rules import spoils
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import fieldcraft, packing
from rules.ryuutama.goods import Item
from rules.ryuutama.inventory import MAX_GOLD
from rules.ryuutama.state import Goods, Table
from rules.ryuutama.traveller import Traveller
from rules.shares import evenly
from rules.words import Refused, require_range


def add(table: Table, lot_id: str, item: Item, quantity: int) -> Result[Table]:
    return spoils.add(table, Goods(lot_id, item.label, quantity, item=replace(item.one, unlisted=False)))


def add_material(table: Table, lot_id: str, letter: str) -> Result[Table]:
    """The GM grants a fallen monster's material with no check, which uses up its carcass."""
    table, fallen = fieldcraft.use_carcass(table, letter)
    assert fallen.monster is not None
    return add(table, lot_id, fieldcraft.material_of(fallen.monster), 1)


def _in_party(table: Table, who: str) -> Traveller:
    if (traveller := table.traveller(who)) not in table.party:
        raise Refused("spoils.not_here", who=traveller.name)
    return traveller


def take(table: Table, who: str, lot_id: str, quantity: int) -> Result[Table]:
    traveller, lot = _in_party(table, who), spoils.lot_of(table, lot_id)
    result = spoils.take(table, lot_id, traveller.name, quantity)
    return result.becoming(
        result.state.with_traveller(packing.acquire(traveller, replace(lot.item, quantity=quantity)))
    )


def _pay(table: Table, who: str, amount: int) -> Result[Table]:
    traveller = _in_party(table, who)
    if amount > table.spoils.gold:
        raise Refused("spoils.only_gold", left=table.spoils.gold)
    require_range(amount, 1, MAX_GOLD - traveller.gold, about="amount")
    table = spoils.changed(table, gold=table.spoils.gold - amount)
    paid = table.with_traveller(replace(traveller, gold=traveller.gold + amount))
    return Result.of(paid, note("spoils.gold_taken", who=traveller.name, amount=amount))


def share_gold(table: Table, among: Sequence[str], amount: int | None = None) -> Result[Table]:
    """Some of the gold, or else all of it, in even shares. The coins left over go to the poorest."""
    if not table.spoils.gold:
        raise Refused("spoils.taken_already")
    if not among:
        raise Refused("refused.no_party")
    result, poorest_first = Result.of(table), sorted(among, key=lambda who: table.traveller(who).gold)
    for who, share in zip(poorest_first, evenly(amount or table.spoils.gold, len(among)), strict=True):
        result = result.then(_pay, who, share) if share else result
    return result
