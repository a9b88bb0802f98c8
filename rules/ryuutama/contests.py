"""Opposed checks, against an NPC or another traveller (R6)."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import partial

from rules.dice import Dice, Die, Roll
from rules.frozen import replace
from rules.notes import Result, note
from rules.odds import NEVER, Odds, foresee
from rules.ryuutama.checks import NO_EFFORT, BareDice, Check, Effort, odds, possible_throws, roll_bare, roll_check
from rules.ryuutama.effects_in_force import Lasting
from rules.ryuutama.judging import RANKS, lucky, rank, spread, verdict
from rules.ryuutama.state import Table
from rules.words import Refused, Text, say


class Winner(StrEnum):
    ACTOR = "actor"
    OPPONENT = "opponent"
    TIE = "tie"


def opposed(
    table: Table,
    who: str,
    check: Check,
    opponent: BareDice | tuple[str, Check],
    dice: Dice,
    effort: Effort = NO_EFFORT,
) -> tuple[Result[Table], Winner]:
    """Against an NPC's dice, or another traveller's id and check. A tie beats an NPC, but not a traveller (R6)."""
    if not isinstance(opponent, BareDice) and opponent[0] == who:
        raise Refused("refused.own_opponent", about="opponent")
    tie = Winner.ACTOR if isinstance(opponent, BareDice) else Winner.TIE
    foresee(dice, lambda: _opposed_odds(table, who, replace(check, target=None), opponent, effort, tie))
    result, own = roll_check(table, who, replace(check, target=None), dice, effort)
    name: Text
    if isinstance(opponent, BareDice):
        name = say("check.npc")
        other = roll_bare(name, replace(opponent, target=None), dice)
        result = result.noting(note("check.bare", other, who=name))
    else:
        name = table.traveller(opponent[0]).name
        answer, other = roll_check(result.state, opponent[0], replace(opponent[1], target=None), dice)
        result = result.becoming(answer.state, *answer.notes)
    winner = _winner(rank(own), rank(other), tie)
    if winner is Winner.TIE:
        return result.noting(note("opposed.tie")), winner
    return result.noting(note("opposed.won", who=table.traveller(who).name if winner is Winner.ACTOR else name)), winner


def _winner(ours: tuple[int, int], theirs: tuple[int, int], tie: Winner) -> Winner:
    return tie if ours == theirs else Winner.ACTOR if ours > theirs else Winner.OPPONENT


def _rank_under(effects: Sequence[Lasting], thrown: Sequence[Die], total: int) -> tuple[int, int]:
    outcome = lucky(effects, Roll((), outcome=verdict(thrown, total, None))).outcome
    return RANKS.get(outcome, 0), total


def _ranks(table: Table, who: str, check: Check, effort: Effort) -> dict[tuple[int, int], Fraction]:
    """The chance of each rank that a traveller's roll can have."""
    effects = table.traveller(who).standing_effects
    return spread(possible_throws(table, who, check, effort), partial(_rank_under, effects))


def _opposed_odds(
    table: Table, who: str, check: Check, opponent: BareDice | tuple[str, Check], effort: Effort, tie: Winner
) -> Odds:
    if isinstance(opponent, BareDice):
        theirs = spread([(Fraction(1), list(opponent.sides), opponent.modifier)], partial(_rank_under, ()))
    else:
        theirs = _ranks(table, *opponent, NO_EFFORT)
    ours = _ranks(table, who, check, effort)
    wins = (p * q for a, p in ours.items() for b, q in theirs.items() if _winner(a, b, tie) is Winner.ACTOR)
    return replace(odds(table, who, check, effort), success=sum(wins, NEVER))
