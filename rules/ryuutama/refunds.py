"""Giving back the rations of a supper that turns out to have been eaten at someone else's table (R35, R38)."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import clock, packing, provisions
from rules.ryuutama.day_state import Portion
from rules.ryuutama.goods import Item, ItemKind
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller
from rules.words import Refused


def return_supper(table: Table, eaters: Collection[str]) -> Result[Table]:
    """Put back what these eaters had at today's supper. Returning a delicious ration takes its bonus away."""
    returned = [portion for portion in table.day.supper if portion.eater in eaters] if table.day else []
    if not returned:
        return Result.of(table)
    table = table.with_day(supper=tuple(portion for portion in table.today.supper if portion.eater not in eaters))
    counts: Counter[tuple[ItemKind, bool]] = Counter()
    for portion in returned:
        if portion.stack.kind is ItemKind.DELICIOUS_RATION:
            for eater in (traveller for traveller in table.travellers if traveller.id == portion.eater):
                table = table.with_traveller(replace(eater, rest_modifier=eater.rest_modifier - 1))
        table, fitted = _put_back(table, portion)
        counts[portion.stack.supply or portion.stack.kind, fitted] += 1
    supplies = dict.fromkeys(supply for supply, _fitted in counts)
    return Result.of(
        table,
        *(note("meal.returned", supply=s, quantity=counts[s, True] + counts[s, False]) for s in supplies),
        *(note("provisions.left_behind", supply=s, quantity=counts[s, False]) for s in supplies if counts[s, False]),
    )


def _put_back(table: Table, portion: Portion) -> tuple[Table, bool]:
    """Return a ration to where it was, or else to wherever there is room. Also returns whether it fitted."""
    aged = (table.today.hour - portion.hour) * clock.BOTTLE_SLOWS if portion.stack.keeps else 0
    ration = replace(portion.stack, id=0, quantity=1, age=portion.stack.age + aged)
    with suppress(Refused):  # its carrier or its container has gone, or is full
        return table.with_traveller(_in_its_place(table.traveller(portion.carrier), ration)), True
    table, over = provisions.store(table, ration)
    return table, not over


def _in_its_place(carrier: Traveller, ration: Item) -> Traveller:
    packing.require_fit(carrier, ration, ration.inside, about="")
    return packing.place(carrier, ration, ration.inside)
