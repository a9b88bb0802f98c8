"""Holding back what a secret check does to the sheets, and doing it once the GM releases the check."""

from rules.effects import When
from rules.frozen import replace
from rules.held_rolls import HeldRoll
from rules.notes import Result, note
from rules.ryuutama import checks, happenings
from rules.ryuutama.held_rolls import Cost, HeldCheck, after_paying, paid_up
from rules.ryuutama.inventory import wear
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Mark, Traveller
from rules.ryuutama.vitals import set_points


def hold(before: Table, result: Result[Table], roll: HeldRoll) -> Table:
    """The table as it was before the check, with whatever the check changed held apart."""
    fumbles, party = sum(said.text.code == checks.FUMBLED for said in result.notes), {t.id for t in before.party}
    costs = (_cost(before, result.state, old, fumbles * (old.id in party)) for old in before.travellers)
    due = tuple(cost for cost in costs if cost != Cost(cost.who))
    if not due and not fumbles:
        return before
    return replace(before, held_rolls=(*before.held_rolls, HeldCheck(roll.id, roll.roller, roll.rolls, due, fumbles)))


def _cost(before: Table, after: Table, old: Traveller, points_gained: int) -> Cost:
    new, unspent = after.traveller(old.id), paid_up(old, before.held_rolls)
    unused, durability = unspent.effects, {item.id: item.durability for item in new.items}
    return Cost(
        old.id,
        mp=unspent.mp - paid_up(new, after.held_rolls).mp,
        fumble_points=old.fumble_points + points_gained - new.fumble_points,
        favour=Mark.FAVOURED in new.marks and Mark.FAVOURED not in old.marks,
        effects=tuple((one.source, one.effect) for one in unused if one not in new.effects),
        worn_tool=next(
            (item.id for item in old.items if durability.get(item.id, item.durability) < item.durability), None
        ),
        triggers_fumble=any((one.when, one.who) == (When.FUMBLE, old.id) for one in after.happenings),
    )


def release(table: Table, held: HeldCheck) -> Result[Table]:
    """On the sheets as they are now. A traveller or a tool that has gone since is passed over."""
    result = Result.of(table)
    for cost in held.costs:
        if any(traveller.id == cost.who for traveller in table.travellers):
            result = result.then(_pay, cost)
    for _ in range(held.fumbles):
        result = result.then(checks.give_fumble_points)
    return result


def _pay(table: Table, cost: Cost) -> Result[Table]:
    old = table.traveller(cost.who)
    paid = after_paying(old, cost)
    used = [one for one in old.effects if one not in paid.effects]
    result = Result.of(
        table.with_traveller(replace(paid, mp=old.mp)),
        *[note("check.favour_used", who=old.name)] * cost.favour,
        *[note("check.point_spent", who=old.name, count=paid.fumble_points)] * (paid.fumble_points < old.fumble_points),
        *(note("effect.ended", who=old.name, source=one.source, effect=one.effect.what) for one in used),
    ).then(set_points, cost.who, mp=paid.mp)
    if cost.triggers_fumble:
        result = result.becoming(happenings.expect(result.state, When.FUMBLE, cost.who))
    tool = next((item for item in old.items if item.id == cost.worn_tool and not item.broken), None)
    return result.then(wear, cost.who, tool.id) if tool else result
