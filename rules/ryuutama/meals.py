"""Serving the day's meal: what is eaten first, and who goes without (R35, R37)."""

from collections.abc import Collection, Mapping, Sequence

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama.day_state import Portion
from rules.ryuutama.goods import FOODS, GOODS, ItemKind
from rules.ryuutama.provisions import (
    DAYS_WITHOUT,
    SPARE,
    SUPPLIES,
    Mouth,
    default_without,
    eaters,
    fodder,
    mouths_today,
    shortfall,
    spare,
    stacks_of,
    stock,
    store,
    treats,
    use_up,
)
from rules.ryuutama.state import Table
from rules.words import Refused

WENT_WITHOUT = {ItemKind.RATION: "meal.hungry", ItemKind.WATER: "meal.thirsty"}


def _serve_treats(table: Table, fed: Sequence[Mouth]) -> tuple[Result[Table], list[Portion]]:
    """A delicious ration gives +1 on the next health check. Those who carry one come first.

    When they are being saved, only as many are eaten as there is nothing else for.
    """
    if not treats(table):
        return Result.of(table), []
    plain = stock(table, ItemKind.RATION) - treats(table)
    count = min(treats(table), max(len(fed) - plain, 0) if table.today.saving_treats else len(fed))
    owners = {owner.id for owner, _ in stacks_of(table, [ItemKind.DELICIOUS_RATION])}
    lucky = sorted((mouth for mouth in fed if mouth.traveller), key=lambda mouth: mouth.id not in owners)[:count]
    portions = []
    for mouth in lucky:
        if (today := table.today).spare_treats:
            table = table.with_day(spare_treats=today.spare_treats - 1, spare_food=today.spare_food - 1)
            portions.append(Portion(mouth.id, "", GOODS[ItemKind.DELICIOUS_RATION], today.hour))
        else:
            table, taken = use_up(table, [ItemKind.DELICIOUS_RATION], [mouth.id])
            portions += taken
        eater = table.traveller(mouth.id)
        table = table.with_traveller(replace(eater, rest_modifier=eater.rest_modifier + 1))
    names = tuple(mouth.name for mouth in lucky)
    return (Result.of(table, note("meal.delicious", who=names)) if lucky else Result.of(table)), portions


def _store_leftovers(table: Table, supply: ItemKind, count: int) -> tuple[Table, int]:
    delicious = min(table.today.spare_treats, count)
    table, over = store(table.with_day(spare_treats=0), replace(GOODS[ItemKind.DELICIOUS_RATION], quantity=delicious))
    table, more = store(table, replace(GOODS[supply], quantity=count - delicious))
    return table, over + more


def serve(table: Table, supply: ItemKind, without: Collection[str]) -> Result[Table]:
    """One supply's part of the day's meal. Going without adds a day to the count, and eating clears it."""
    everyone = eaters(table, supply)
    unfed = [mouth for mouth in everyone if mouth.id in without]
    fed = [] if table.today.meals_provided else [mouth for mouth in everyone if mouth.id not in without]
    if len(fed) > stock(table, supply):
        raise Refused("refused.choose_without", about=f"no_{supply}", count=shortfall(table, supply), supply=supply)
    has_feed = supply is ItemKind.RATION and not table.today.meals_provided and fodder(table)
    animals = [mouth.id for mouth in mouths_today(table) if mouth not in everyone] if has_feed else []
    table, feed = use_up(table, [ItemKind.ANIMAL_FEED], animals)
    treated, delicious = _serve_treats(table, fed) if supply is ItemKind.RATION else (Result.of(table), [])
    lucky = [portion.eater for portion in delicious]
    found, others = spare(treated.state, supply), [mouth.id for mouth in fed if mouth.id not in lucky]
    table, plain = use_up(treated.state, FOODS if supply is ItemKind.RATION else (supply,), others[found:])
    foraged = [Portion(eater, "", GOODS[supply], table.today.hour) for eater in others[:found]]
    table, wasted = table.with_day(supper=(*table.today.supper, *feed, *delicious, *foraged, *plain)), 0
    if found:
        table, wasted = _store_leftovers(table.with_day(**{SPARE[supply]: 0}), supply, found - len(foraged))
    went_without, counter = {mouth.id for mouth in unfed}, DAYS_WITHOUT[supply]
    for traveller in table.party:
        before = getattr(traveller, counter)
        if (days := before + 1 if traveller.id in went_without else 0) != before:
            table = table.with_traveller(replace(traveller, **{counter: days}))  # type: ignore[arg-type]
    notes = [note("meal.used", supply=supply, used=len(fed), left=stock(table, supply))] if fed else []
    if feed:
        notes.append(note("meal.used", supply=ItemKind.ANIMAL_FEED, used=len(feed), left=fodder(table)))
    notes += treated.notes
    if wasted:
        notes.append(note("provisions.left_behind", supply=supply, quantity=wasted))
    if unfed:
        notes.append(note(WENT_WITHOUT[supply], who=tuple(mouth.name for mouth in unfed), count=len(unfed)))
    return Result.of(table, *notes)


def serve_all(table: Table, without: Mapping[ItemKind, Collection[str]]) -> Result[Table]:
    result = Result.of(table, note("meal.provided")) if table.today.meals_provided else Result.of(table)
    for supply in SUPPLIES:
        result = result.then(serve, supply, without.get(supply, ()))
    return result


def suggested_without(table: Table, first: Collection[str] = ()) -> dict[ItemKind, tuple[str, ...]]:
    def without(supply: ItemKind) -> tuple[str, ...]:
        if not (short := shortfall(table, supply)):
            return ()
        return tuple(mouth.id for mouth in default_without(eaters(table, supply), supply, short, first))

    return {supply: () if table.today.meals_provided else without(supply) for supply in SUPPLIES}
