"""The items on a sheet: copying them from the game's gear, and gaining, using, dropping and giving them."""

from collections.abc import Collection
from itertools import count

from rules.frozen import replace
from rules.homebrew.definition import Definition, Enemy, Gear
from rules.homebrew.editing import item_of
from rules.homebrew.sheets import Item, Sheet
from rules.homebrew.state import Table
from rules.notes import Result, note
from rules.words import NameIndex, Refused, name_key, require_range

MAX_ITEMS = 100
MAX_COUNT = 9_999


def item_from(gear: Gear, sheet: Sheet) -> Item:
    """A copy for this sheet, with a key that is free on it."""
    taken = {item.key for item in sheet.items}
    key = next(key for number in count(1) if (key := f"{gear.key}_{number}") not in taken)
    return Item(key, gear.label, dict(gear.values), text=gear.text)


def with_gear(sheet: Sheet, *gear: Gear) -> Sheet:
    for one in gear:
        sheet = replace(sheet, items=(*sheet.items, item_from(one, sheet)))
    return sheet


def enemy_sheet(definition: Definition, enemy: Enemy) -> Sheet:
    return with_gear(enemy.sheet, *(gear for gear in definition.gear if gear.key in enemy.gear))


def packed(sheet: Sheet, item: Item) -> Sheet:
    """The sheet with this item, which joins any that is just like it."""
    for old in sheet.items:
        if replace(item, key=old.key, count=old.count, equipped=old.equipped) == old:
            require_range(old.count + item.count, 1, MAX_COUNT, about="quantity")
            return with_item(sheet, replace(old, count=old.count + item.count))
    if len(sheet.items) >= MAX_ITEMS:
        raise Refused("refused.too_many", most=MAX_ITEMS)
    return _appended(sheet, item)


def _appended(sheet: Sheet, item: Item) -> Sheet:
    taken = {old.key for old in sheet.items}
    key = item.key if item.key not in taken else next(f"item{n}" for n in count(1) if f"item{n}" not in taken)
    return replace(sheet, items=(*sheet.items, replace(item, key=key)))


def set_apart(sheet: Sheet, item: Item) -> Sheet:
    """The sheet with only one of these under their key, so that using it does not wear the others."""
    if item.count == 1 or len(sheet.items) >= MAX_ITEMS:
        return sheet
    return _appended(with_item(sheet, replace(item, count=1)), replace(item, count=item.count - 1))


def named(sheet: Sheet, name: str) -> Item | None:
    """The first item of this name."""
    return next((item for item in sheet.items if name_key(item.name) == name_key(name)), None)


def with_item(sheet: Sheet, item: Item) -> Sheet:
    """The sheet with a new version of one of its items, which is gone once its count is 0."""
    items = (item if old.key == item.key else old for old in sheet.items)
    return replace(sheet, items=tuple(one for one in items if one.count))


def gear_carried(definition: Definition, sheet: Sheet) -> list[str]:
    """The keys of the ready-made gear on a sheet. Items are copies, so they are matched by name."""
    return [one.key for one in definition.gear if any(item.name == one.label for item in sheet.items)]


def with_only_gear(definition: Definition, sheet: Sheet, keys: Collection[str]) -> Sheet:
    """The sheet with this ready-made gear and no other. Its other items stay."""
    had, lost = gear_carried(definition, sheet), {one.label for one in definition.gear if one.key not in keys}
    kept = replace(sheet, items=tuple(item for item in sheet.items if item.name not in lost))
    return with_gear(kept, *(one for one in definition.gear if one.key in keys and one.key not in had))


def gain(table: Table, who: str, item: Item) -> Result[Table]:
    gained = note("item.added", who=table.name_of(who), quantity=item.count, item=item.name)
    return Result.of(table.with_sheet(who, packed(table.sheet_of(who), item)), *table.about(who, gained))


def add(table: Table, who: str, key: str, name: str, quantity: int, *, by_gm: bool) -> Result[Table]:
    """Add an item by its name. Ready-made gear brings its figures, but secret gear does so only for a GM.

    `key` must be new, so that a form left open for an earlier item cannot change this one.
    """
    sheet, definition = table.sheet_of(who), table.definition
    gear = NameIndex((one.label, one) for one in definition.gear if by_gm or not definition.is_secret(one)).find(name)
    return gain(table, who, replace(item_from(gear, sheet) if gear else Item(key, name), key=key, count=quantity))


def add_more(table: Table, who: str, key: str, quantity: int) -> Result[Table]:
    item = item_of(table, who, key)
    require_range(item.count + quantity, 1, MAX_COUNT, about="quantity")
    sheet = with_item(table.sheet_of(who), replace(item, count=item.count + quantity))
    gained = note("item.added", who=table.name_of(who), quantity=quantity, item=item.name)
    return Result.of(table.with_sheet(who, sheet), *table.about(who, gained))


def use_up(table: Table, who: str, name: str, quantity: int = 1) -> Result[Table]:
    """Nothing happens if they have no item of this name."""
    if (item := named(table.sheet_of(who), name)) is None:
        return Result.of(table)
    sheet = with_item(table.sheet_of(who), replace(item, count=max(item.count - quantity, 0)))
    used = note("homebrew.used_up", who=table.name_of(who), item=item.name)
    return Result.of(table.with_sheet(who, sheet), *table.about(who, used))


def _taken(table: Table, who: str, key: str, quantity: int) -> tuple[Table, Item]:
    item = item_of(table, who, key)
    require_range(quantity, 1, item.count, about="quantity")
    left = with_item(table.sheet_of(who), replace(item, count=item.count - quantity))
    return table.with_sheet(who, left), replace(item, count=quantity)


def drop(table: Table, who: str, key: str, quantity: int) -> Result[Table]:
    table, item = _taken(table, who, key, quantity)
    dropped = note("item.dropped", who=table.name_of(who), quantity=quantity, item=item.name)
    return Result.of(table, *table.about(who, dropped))


def give(table: Table, who: str, key: str, quantity: int, to: str) -> Result[Table]:
    taker = table.character(to)
    if to == who:
        raise Refused("refused.illegal")
    table, item = _taken(table, who, key, quantity)
    given = note("item.given", who=table.name_of(who), quantity=quantity, item=item.name, to=taker.name)
    return Result.of(table.with_sheet(to, packed(taker.sheet, item)), given)


def equip(table: Table, who: str, key: str, *, equipped: bool) -> Result[Table]:
    item = item_of(table, who, key)
    if item.equipped == equipped:
        return Result.of(table)
    said = note("item.equipped" if equipped else "item.put_away", who=table.name_of(who), item=item.name)
    sheet = with_item(table.sheet_of(who), replace(item, equipped=equipped))
    return Result.of(table.with_sheet(who, sheet), *table.about(who, said))


def rename(table: Table, who: str, key: str, name: str) -> Result[Table]:
    item = item_of(table, who, key)
    if item.name == name:
        return Result.of(table)
    said = note("foe.renamed", before=item.name, after=name)
    sheet = with_item(table.sheet_of(who), replace(item, name=name))
    return Result.of(table.with_sheet(who, sheet), *table.about(who, said))
