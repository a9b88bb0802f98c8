"""Who may act in a fight: one at a time after a roll, a whole side at once, or anyone."""

from rules.dice import Dice
from rules.homebrew import editing
from rules.homebrew.definition import Lasts
from rules.homebrew.definition import TurnOrder as Ordering
from rules.homebrew.state import Table
from rules.notes import Note, Result, note
from rules.turn_order import TurnOrder
from rules.words import Refused, say

TURNS = TurnOrder(Table.name_of, lambda table, who: who in table.battle.out)


def due(table: Table) -> list[str]:
    """Those whose turn it is. Whoever has stepped forward comes first."""
    waiting, ordering = TURNS.waiting(table), table.definition.turns.order
    if ordering is Ordering.ROLL:
        return waiting[:1]
    if ordering is Ordering.SIDES:
        foes = {foe.id for foe in table.foes}
        waiting = [who for who in waiting if (who in foes) == (waiting[0] in foes)]
    return sorted(waiting, key=lambda who: who != table.battle.spotlight)


def able(table: Table) -> list[str]:
    """Those who may act now. Where turns have no order, that includes those who have acted in this round."""
    if not table.fighting or table.definition.turns.order is not Ordering.FREE:
        return due(table)
    battle = table.battle
    everyone = dict.fromkeys((*due(table), *(who for who in battle.order if who not in battle.out)))
    return sorted(everyone, key=lambda who: who != battle.spotlight)


def require_able(table: Table, who: str) -> None:
    if who in table.battle.out:
        raise Refused("refused.is_out", who=table.name_of(who))
    if who not in able(table):
        raise Refused("turn.not_now", who=table.name_of(who))


def contested(table: Table) -> bool:
    """Whether both sides have someone in the fight. Even when one has not, only the GM ends it."""
    return all(any(one.id not in table.battle.out for one in side) for side in (table.party, table.foes))


def step_forward(table: Table, who: str) -> Result[Table]:
    require_able(table, who)
    if who == able(table)[0]:
        return Result.of(table)
    return Result.of(table.with_fight(spotlight=who), note("turn.steps_forward", who=table.name_of(who)))


def spend(table: Table, who: str) -> Result[Table]:
    """End someone's turn with no note of its own, as an attack does."""
    battle, result = table.battle, Result.of(table)
    for key in battle.expiring.get(who, ()):
        result = result.then(editing.lift, who, key)
    spotlight = "" if battle.spotlight == who else battle.spotlight
    table = result.state.with_fight(acted=tuple(dict.fromkeys((*battle.acted, who))), spotlight=spotlight)
    return result.becoming(mark_expiring(table, [who]))


def end_turn(table: Table, *ending: str) -> Result[Table]:
    for who in ending:
        require_able(table, who)
    if not ending:
        raise Refused("refused.nobody_able")
    result = Result.of(table, note("turn.done", who=tuple(map(table.name_of, ending))))
    for who in ending:
        result = result.then(spend, who)
    return result


def mark_expiring(table: Table, fighters: list[str]) -> Table:
    """List the one-turn conditions that these fighters now have, to be lifted when their next turn ends.

    It is not called for whoever is acting, so a condition gained in one's own turn lasts through the next.
    """
    brief = {one.key for one in table.definition.conditions if one.lasts is Lasts.TURN}
    if not brief:
        return table
    held = {who: tuple(key for key in table.sheet_of(who).conditions if key in brief) for who in fighters}
    return table.with_fight(expiring={who: keys for who, keys in (table.battle.expiring | held).items() if keys})


def _roll_initiative(table: Table, who: str, dice: Dice) -> Result[Table]:
    """Put a newcomer before the first whom they beat, so that a tie goes to whoever was there already."""
    turns, battle, name = table.definition.turns, table.battle, table.name_of(who)
    said = say("check.rolled", who=name, check=say("turn.initiative"))
    try:
        roll = table.figures(who).roll(turns.initiative, dice, said)
    except Refused:  # a formula that fails on one sheet must not stop the whole fight
        roll = None
    totals, sign = battle.initiative | {who: roll.total if roll else 0}, -1 if turns.lowest_first else 1
    order = [other for other in battle.order if other != who]
    beaten = (at for at, other in enumerate(order) if sign * totals.get(other, totals[who]) < sign * totals[who])
    order.insert(next(beaten, len(order)), who)
    rolled = table.about(who, Note(said, roll)) if roll else ()
    return Result.of(table.with_fight(order=tuple(order), initiative=totals), *rolled)


def settle(table: Table, dice: Dice) -> Result[Table]:
    turns, result = table.definition.turns, Result.of(table)
    sides = (table.foes, table.party) if turns.enemies_first else (table.party, table.foes)
    present = [one.id for side in sides for one in side]
    for who in present if turns.order is Ordering.ROLL else ():
        if who not in table.battle.initiative:
            result = result.then(_roll_initiative, who, dice)
    result = result.then(TURNS.settle, present)
    acting = due(result.state)
    return result.becoming(mark_expiring(result.state, [who for who in present if who not in acting]))
