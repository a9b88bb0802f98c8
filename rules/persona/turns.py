"""The order of turns, and everything that goes by without anyone's choice (P30, P31, P37, P38)."""

from rules.dice import Dice
from rules.fights import Ending
from rules.frozen import replace
from rules.notes import Result, note
from rules.persona import ailments, fight, vitals
from rules.persona.ailments import Turn
from rules.persona.fighters import Fighter, Foe, Hero
from rules.persona.state import Table
from rules.persona.tables import Ailment, Stance, Stat


def ranked(table: Table) -> list[Fighter]:
    """The turn order, by current agility.

    Ties go to the party (or its enemies, by a house rule), then by joining order.
    """
    everyone: list[Fighter] = [*table.heroes, *table.foes]
    return sorted(everyone, key=lambda f: (-f.stat(Stat.AGILITY), isinstance(f, Foe) == table.house.party_wins_ties))


def actor(table: Table) -> Fighter | None:
    """Whose turn it is. None outside a fight, and while the party decides on an all-out attack."""
    return table.fighter(table.battle.queue[0]) if table.fighting and table.battle.begun else None


def all_out_attackers(table: Table) -> tuple[Hero, ...]:
    """Who would take part in an all-out attack. The confused cannot aim at an enemy."""
    if not table.foes or any(foe.stance is Stance.UP for foe in table.foes):
        return ()
    return tuple(hero for hero in table.heroes if hero.able and Ailment.CONFUSION not in hero.ailments)


def declarers(table: Table) -> tuple[Hero, ...]:
    """Who may declare an all-out attack.

    It costs a turn, which excludes the enraged and those who have spent theirs.
    """
    spent = table.battle.spent if table.fighting else ()
    return tuple(
        hero for hero in all_out_attackers(table) if hero.id not in spent and Ailment.RAGE not in hero.ailments
    )


def waiting_for(table: Table) -> tuple[Fighter, ...]:
    current = actor(table)
    return (current,) if current else declarers(table)


def as_if(table: Table, who: str) -> Table:
    """The table as it would be if this fighter were standing and their turn had begun."""
    return table.with_fighter(replace(table.fighter(who), stance=Stance.UP)).with_fight(queue=(who,), begun=True)


def end_turn(table: Table) -> Result[Table]:
    battle = table.battle
    who = battle.queue[0]
    passed = table.with_fight(queue=battle.queue[1:], acted=(*battle.acted, who), begun=False, waived=False)
    return ailments.count_down(passed, who)


def settle(table: Table, dice: Dice) -> Result[Table]:
    """Bring the fight to the next choice, after anything at all has changed."""
    result = Result.of(table)
    while result.state.fighting and (moved := _advance(result.state, dice)):
        result = result.becoming(moved.state, *moved.notes)
    return result


def _advance(table: Table, dice: Dice) -> Result[Table] | None:
    battle = table.battle
    if absent := next((who for who in battle.heroes if all(hero.id != who for hero in table.party)), None):
        return fight.take_out(table, absent)
    if not table.foes:
        return fight.end(table, Ending.VICTORY if battle.foes else Ending.ENEMIES_RETREATED)
    if not any(hero.hp for hero in table.heroes):
        return fight.end(table, Ending.DEFEAT if table.heroes else Ending.PARTY_RETREATED)
    if not battle.queue:
        number, queue = battle.round + 1, tuple(fighter.id for fighter in ranked(table))
        return Result.of(table.with_fight(round=number, queue=queue, acted=()), note("fight.round", number=number))
    current = table.fighter(battle.queue[0])
    if not current.hp:
        return end_turn(table)
    if battle.begun:
        return None if current.able else vitals.recover(table, current.id).then(end_turn)
    # An enemy would stand up now, so the party is first given its chance.
    if isinstance(current, Foe) and declarers(table) and not battle.waived:
        return None
    return _begin_turn(table, current, dice)


def _begin_turn(table: Table, current: Fighter, dice: Dice) -> Result[Table]:
    result, turn = ailments.start_turn(table, current.id, dice)
    if turn is Turn.FLEES:
        return result.then(fight.take_out, current.id)
    battle = result.state.battle
    if current.id in battle.spent:
        repaid = replace(battle, spent=tuple(who for who in battle.spent if who != current.id))
        return result.becoming(replace(result.state, fight=repaid), note("turn.spent", who=current.name)).then(end_turn)
    return result.then(end_turn) if turn is Turn.LOST else result.becoming(result.state.with_fight(begun=True))
