"""The order of turns, and what happens between them: fronts close up, rounds pass and fights end (R50, R52, R63)."""

from rules.effects import When
from rules.fights import ENDING_NOTES, Ending
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import battlefield, happenings, lasting
from rules.ryuutama.combatants import (
    effects_on,
    health_of,
    helpless,
    initiative_of,
    known,
    public_name,
    standing,
    standing_on,
)
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effects import Span
from rules.ryuutama.effects_in_force import Happening, in_effect
from rules.ryuutama.fight_state import Combatant, Knowledge, Side
from rules.ryuutama.ranks import head_count, reveal_lurking
from rules.ryuutama.state import Table
from rules.words import say


def _rank(table: Table, combatant: Combatant) -> tuple[int, int, bool]:
    return -initiative_of(table, combatant), -health_of(table, combatant), combatant.monster is not None


def _ranked(table: Table) -> list[Combatant]:
    """By initiative, then health, then travellers first, then by order of joining (R52)."""
    return sorted((c for c in table.battle.combatants if c.initiative is not None), key=lambda c: _rank(table, c))


def order(table: Table) -> tuple[Combatant, ...]:
    """This round's order among those still standing. Before the first round, the order of those who have rolled."""
    fight = table.battle
    listed = map(fight.combatant, (*fight.acted, *fight.queue)) if fight.round else _ranked(table)
    return tuple(combatant for combatant in listed if standing(table, combatant))


def unrolled(table: Table) -> tuple[Combatant, ...]:
    return tuple(c for c in table.battle.combatants if c.initiative is None and standing(table, c))


def may_retreat(table: Table, side: Side) -> bool:
    """By initiative, unless an effect on one of them traps them all, or else frees them all (R63)."""
    had = [one for c in standing_on(table, side) for one in effects_on(table, c)]
    if in_effect(had, EffectKind.TRAP, EffectKind.ESCAPE):
        return not in_effect(had, EffectKind.TRAP)
    ours, theirs = (sum(initiative_of(table, c) for c in standing_on(table, s)) for s in (side, side.other))
    return ours > theirs


def end_turn(table: Table) -> Result[Table]:
    fight = table.battle
    who = fight.queue[0]
    table = table.with_fight(declared="", used_freely=())
    if who in fight.extra_turns:
        at = fight.extra_turns.index(who)
        return Result.of(table.with_fight(extra_turns=fight.extra_turns[:at] + fight.extra_turns[at + 1 :]))
    if fight.has(who) and any(map(lasting.can_be_shaken_off, lasting.on(table, who))):
        table = happenings.queued(table, Happening(None, who))
    return lasting.pass_turn(table.with_fight(queue=fight.queue[1:], acted=(*fight.acted, who)), who)


def end(table: Table, ending: Ending) -> Result[Table]:
    fight = table.battle
    foes = head_count(table, (c for c in fight.combatants if c.side is Side.ENEMIES)) or (say("foe.gone"),)
    table = count_defeated(table, everyone=ending is Ending.VICTORY).with_fight(ending=ending, declared="", lurking=())
    return Result.of(table, note(ENDING_NOTES[ending], foes=foes)).then(lasting.end_spans, Span.ROUNDS, Span.FIGHT)


def at_peace(table: Table) -> Table:
    """The table with any fight called off, so that a forecast can be made in the middle of one."""
    return end(table, Ending.CALLED_OFF).state if table.fighting else table


def count_defeated(table: Table, *, everyone: bool = False) -> Table:
    """Record the highest-level enemy defeated, for the adventure's XP.

    With `everyone`, those standing count too (R82).
    """
    for c in table.battle.combatants:
        beaten = c.side is Side.ENEMIES and (everyone or c.hp <= 0)
        if c.monster and beaten and c.monster.level > table.tally.monster_level:
            name = say("foe.nameless") if known(table, c) is Knowledge.NOTHING else c.monster.name
            table = table.with_tally(monster=name, monster_level=c.monster.level)
    return table


def settle(table: Table) -> Result[Table]:
    """Bring the fight up to date after anything at all has changed, a sheet included."""
    if table.fight is None:
        return Result.of(table)
    table = _drop_absent(table)
    if not table.fighting:
        return Result.of(table)
    if not standing_on(table, Side.ENEMIES):
        # A fight that went on against nobody would give the hidden away, so they appear.
        if table.battle.lurking and standing_on(table, Side.PARTY):
            return reveal_lurking(table).then(settle)
        return end(table, Ending.VICTORY)
    if not standing_on(table, Side.PARTY):
        return end(table, Ending.DEFEAT)
    result = battlefield.fall_back(table, Side.PARTY).then(battlefield.fall_back, Side.ENEMIES)
    if not table.battle.round and unrolled(table):
        return result
    result = result.then(battlefield.close_up, Side.PARTY).then(battlefield.close_up, Side.ENEMIES)
    return result.then(_seat_newcomers).then(_next_actor)


def _drop_absent(table: Table) -> Table:
    fight = table.fight
    assert fight is not None
    present = {traveller.id for traveller in table.present}
    combatants = tuple([c for c in fight.combatants if c.monster or c.id in present])
    ids = {combatant.id for combatant in combatants}
    if len(combatants) == len(fight.combatants) and ids.issuperset((*fight.queue, *fight.acted)):
        return table
    queue, acted = (tuple(who for who in listed if who in ids) for listed in (fight.queue, fight.acted))
    declared = fight.declared if queue[:1] == fight.queue[:1] else ""
    spent = (*fight.spent, *(who for who in fight.acted if who not in ids))
    fight = replace(fight, combatants=combatants, queue=queue, acted=acted, spent=spent, declared=declared)
    return replace(table, fight=fight)


def _seat_newcomers(table: Table) -> Result[Table]:
    """Give whoever joined mid-round a turn in this round, in initiative order among those who have yet to act."""
    fight = table.battle
    queue, acted = list(fight.queue), list(fight.acted)
    if not fight.round or len(queue) + len(acted) == len(fight.combatants):
        return Result.of(table)
    for newcomer in _ranked(table):
        if newcomer.id in queue or newcomer.id in acted:
            continue
        if newcomer.id in fight.spent:
            acted.append(newcomer.id)
            continue
        slower = (i for i, who in enumerate(queue) if i and _rank(table, fight.combatant(who)) > _rank(table, newcomer))
        queue.insert(next(slower, len(queue)), newcomer.id)
    return Result.of(table.with_fight(queue=tuple(queue), acted=tuple(acted)))


def _next_actor(table: Table) -> Result[Table]:
    """Pass over the fallen and the helpless, and start a new round in the new order when this one has run out (R57).

    It stops early if something has happened that must be followed up first.
    """
    result = Result.of(table)
    while (current := result.state.battle.current) is None or not _takes_turn(result.state, current):
        table = result.state
        if table.happenings:
            return result
        if current is None:
            result = result.then(_next_round)
            continue
        if standing(table, current):
            asleep = helpless(table, current)[0].effect.kind is EffectKind.SLEEP
            result = result.noting(note("turn.asleep" if asleep else "turn.lost", who=public_name(table, current)))
        result = result.becoming(table.with_combatant(replace(current, defending=False))).then(end_turn)
    return result.becoming(result.state.with_combatant(replace(current, defending=False)))


def _takes_turn(table: Table, combatant: Combatant) -> bool:
    """When nobody can act, turns are passed by hand, or the rounds would go by for ever."""
    if not standing(table, combatant):
        return False
    return not helpless(table, combatant) or all(helpless(table, c) for c in _ranked(table) if standing(table, c))


def _next_round(table: Table) -> Result[Table]:
    number, queue = table.battle.round + 1, tuple(combatant.id for combatant in _ranked(table))
    begun = table.with_fight(round=number, queue=queue, acted=(), spent=())
    result = Result.of(begun, note("fight.round", number=number)).then(lasting.pass_round)
    table = happenings.expect_in_fight(result.state, When.FIGHT_START) if number == 1 else result.state
    return result.becoming(happenings.expect_in_fight(table, When.EACH_ROUND))
