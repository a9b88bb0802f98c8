"""The seven ailments: catching one, what it does as a turn starts, and its countdown (P32–P36)."""

from enum import StrEnum

from rules import odds
from rules.dice import Dice, Die, Outcome, Roll
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.persona.fighters import Fighter, Skill
from rules.persona.knowledge import hide_figures
from rules.persona.state import Table
from rules.persona.tables import Ailment, Stat
from rules.persona.vitals import set_hp, set_sp
from rules.words import Refused, Text, require_range, say, term

POINTS_A_TURN = 10
FLEES_UP_TO = 25
FREEZES_UP_TO = 95
DRAIN_PERCENT = 5
MAX_TURNS = 99


class Turn(StrEnum):
    ACTS = "acts"
    LOST = "lost"
    FLEES = "flees"


def duration(caster: Fighter, target: Fighter) -> int:
    return max((caster.stat(Stat.MAGIC) - target.stat(Stat.ENDURANCE)) // POINTS_A_TURN + 1, 1)


def _roll_percent(chance: int, who: Text, what: Text, dice: Dice, *, good: bool) -> tuple[bool, Note]:
    """Roll a d100, and return whether it is at or below `chance`. If `good`, the log shows that as a success."""

    def within(thrown: tuple[Die, ...]) -> bool:
        return thrown[0].face <= chance

    odds.foresee(dice, lambda: odds.Odds(odds.chance([100], within)))
    thrown = dice.roll([100], say("check.rolled", who=who, check=what))
    happens = within(thrown)
    outcome = Outcome.SUCCESS if happens == good else Outcome.FAILURE
    roll = Roll(thrown, outcome=outcome, verdict=say("value.yes" if happens else "value.no"))
    return happens, note("ill.chance", roll, who=who, what=what, chance=chance)


def inflict(table: Table, who: str, target: str, skill: Skill, dice: Dice) -> Result[Table]:
    caster, victim = table.fighter(who), table.fighter(target)
    if skill.ailment is None or not victim.hp:
        return Result.of(table)
    caught, rolled = _roll_percent(skill.chance(table.house), victim.name, term(skill.ailment), dice, good=True)
    if not caught:
        return Result.of(table, rolled)
    turns, magic, endurance = duration(caster, victim), caster.stat(Stat.MAGIC), victim.stat(Stat.ENDURANCE)
    summed = hide_figures(note("ill.sum", magic=magic, endurance=endurance, turns=turns), caster, victim)
    longest = max(turns, victim.ailments.get(skill.ailment, 0))
    return Result.of(table, rolled, summed).then(set_turns, target, skill.ailment, longest)


def set_turns(table: Table, who: str, ailment: Ailment, turns: int) -> Result[Table]:
    """Set how many turns an ailment has left. Zero cures it."""
    require_range(turns, 0, MAX_TURNS, about="turns")
    old = table.fighter(who)
    if turns and not table.combatant(who).hp:
        raise Refused("refused.illegal")
    ailments = {one: left for one, left in (old.ailments | {ailment: turns}).items() if left}
    table = table.with_fighter(replace(old, ailments=ailments))
    if not turns:
        return (
            Result.of(table, note("ill.gone", who=old.name, ailment=ailment))
            if ailment in old.ailments
            else Result.of(table)
        )
    lasts = hide_figures(note("ill.lasts", count=turns), old)
    return Result.of(table, note("ill.caught", who=old.name, ailment=ailment), lasts)


def cure(table: Table, who: str, only: Ailment | None) -> Result[Table]:
    result = Result.of(table)
    for ailment in table.fighter(who).ailments:
        if only in (None, ailment):
            result = result.then(set_turns, who, ailment, 0)
    return result


def _drain(most: int) -> int:
    return max(most * DRAIN_PERCENT // 100, 1)


def start_turn(table: Table, who: str, dice: Dice) -> tuple[Result[Table], Turn]:
    """Poison and fatigue drain first. Then fear, in whoever is still conscious, may cost the turn or the fight."""
    fighter, result = table.fighter(who), Result.of(table)
    if Ailment.FATIGUE in fighter.ailments:
        result = result.noting(note("ill.bites", who=fighter.name, ailment=Ailment.FATIGUE))
        result = result.then(set_sp, who, fighter.sp - _drain(fighter.max_sp))
    if Ailment.POISON in fighter.ailments:
        result = result.noting(note("ill.bites", who=fighter.name, ailment=Ailment.POISON))
        result = result.then(set_hp, who, fighter.hp - _drain(fighter.max_hp))
    if not result.state.fighter(who).hp:
        return result, Turn.LOST
    if Ailment.FEAR not in fighter.ailments:
        return result, Turn.ACTS
    result = result.noting(note("ill.bites", who=fighter.name, ailment=Ailment.FEAR))
    flees, rolled = _roll_percent(FLEES_UP_TO, fighter.name, say("ill.flight"), dice, good=False)
    if flees:
        return result.noting(rolled, note("ill.flees", who=fighter.name)), Turn.FLEES
    freezes, again = _roll_percent(FREEZES_UP_TO, fighter.name, say("ill.freezing"), dice, good=False)
    result = result.noting(rolled, again)
    return (result.noting(note("ill.frozen", who=fighter.name)), Turn.LOST) if freezes else (result, Turn.ACTS)


def count_down(table: Table, who: str) -> Result[Table]:
    """Take one turn off each of a fighter's ailments, after a turn of theirs, whether it was taken or lost."""
    old = table.fighter(who)
    left = {ailment: turns - 1 for ailment, turns in old.ailments.items() if turns > 1}
    ended = (note("ill.gone", who=old.name, ailment=ailment) for ailment in old.ailments if ailment not in left)
    return Result.of(table.with_fighter(replace(old, ailments=left)), *ended)
