"""Warnings of what an action would destroy besides the thing that it names, for the user to confirm first."""

from collections.abc import Iterable, Iterator

from rules.ryuutama.figures import overload
from rules.ryuutama.goods import Category, ItemKind
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller
from rules.words import Phrase, say


def _water(traveller: Traveller) -> int:
    return sum(item.quantity for item in traveller.items if item.kind is ItemKind.WATER)


def of_parting(before: Table, after: Table, who: str, item_ids: Iterable[int]) -> Iterator[Phrase]:
    """Warnings for selling, dropping or breaking these items: spilt water, a dropped load, a wasted repair."""
    old, new = before.traveller(who), after.traveller(who)
    items = [old.item(item_id) for item_id in item_ids]
    kept = {item.id: item for item in new.items}
    meant = sum(i.quantity - (kept[i.id].quantity if i.id in kept else 0) for i in items if i.kind is ItemKind.WATER)
    if (spilt := _water(old) - _water(new) - meant) > 0:
        yield say("ask.water_lost", count=spilt)
    for holder in (item for item in items if not new.contents(item.id)):
        if load := [i for i in old.contents(holder.id) if i.kind is not ItemKind.WATER and i not in items]:
            yield say("ask.unloaded", holder=holder.label, who=old.name, items=tuple(i.counted_label for i in load))
    if overload(new) > overload(old):
        yield say("ask.overloaded", who=old.name, over=overload(new))
    for artisan in before.travellers:
        if (work := artisan.work) and work.owner == who and work.item.id not in kept:
            yield say("ask.repair_lost", who=artisan.name, item=work.item.label)


def of_dropping(before: Table, after: Table, who: str, item_id: int) -> Iterator[Phrase]:
    """Warnings for dropping an item. An animal always gets one, and so does a stack, since only one may be meant."""
    item = before.traveller(who).item(item_id)
    if item.category is Category.ANIMAL or item.quantity > 1:
        yield say("ask.dropped", who=before.traveller(who).name, item=item.counted_label)
    yield from of_parting(before, after, who, [item_id])


def of_new_journey(table: Table) -> Iterator[Phrase]:
    if table.on_the_road:
        road = table.road
        yield say("ask.journey_lost", destination=road.destination, walked=road.position, left=road.km_left)


def of_editing(before: Table, after: Table, who: str) -> Iterator[Phrase]:
    """Warnings for editing a figure by hand: that the traveller would die, or gain a level without its choices."""
    old, new = before.traveller(who), after.traveller(who)
    if new.dead and not old.dead:
        yield say("ask.dies", who=old.name, hp=new.hp, health=new.morning_health)
    if new.level > old.level and new.levels_due <= 0 and old.levels_due >= 0:
        yield say("ask.level_unearned", who=old.name, level=new.level)


def of_abandoning(artisan: Traveller) -> Iterator[Phrase]:
    if artisan.work:
        yield say("ask.work_lost", who=artisan.name, item=artisan.work.item.label)
