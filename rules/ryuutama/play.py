"""What follows by itself from any change to the table."""

from rules.dice import Dice
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import carrying, combatants, day, fight, maxima, qualities, ryuujin, triggers, turns, wildlife
from rules.ryuutama.state import Table


def settle(table: Table, dice: Dice | None = None) -> Result[Table]:
    """Without dice, effects that are waiting to go off go on waiting."""
    if dice is None:
        return _settle(table)
    result = triggers.fire_all(table, dice).then(_settle) if table.happenings else _settle(table)
    if result.state.fighting and not result.state.battle.round:
        rolled = result.then(fight.roll_for_the_helpless, dice)
        result = result if rolled.state is result.state else rolled.then(_settle)
    for _ in range(triggers.MAX_HAPPENINGS):
        if not result.state.happenings:
            break
        result = result.then(triggers.fire_all, dice).then(_settle)
    return result


def _settle(table: Table) -> Result[Table]:
    """The sheets go first, and then the fight: once it has ended, the day that it interrupted resumes."""
    table = wildlife.forget_stale(table)
    result = qualities.settle(table).then(carrying.settle).then(turns.settle).then(day.settle).then(qualities.settle)
    return result if (lent := maxima.settle(result.state)) is result.state else result.becoming(lent)


def in_view(table: Table) -> object:
    """The table without what the GM does wholly unseen, for telling whether a change concerns the players at all."""
    battle, seen = table.fight, []
    for c in battle.combatants if battle else ():
        outline = replace(c, monster=None, hp=int(c.hp > 0), mp=0, abilities_used=())
        glimpse = combatants.glimpse(table, c, combatants.known(table, c))
        seen.append((outline, glimpse, combatants.public_picture(table, c)))
    bare = battle and replace(battle, combatants=(), lurking=())
    return replace(table, ryuujin=ryuujin.as_known(table.ryuujin), fight=bare, sighting=None, markets=()), seen
