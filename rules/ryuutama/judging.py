"""Judging a roll, whoever makes it: success, criticals and fumbles, and the odds of each (R1, R2)."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeVar

from rules.dice import Die, Modifier, Outcome, Roll, total_of
from rules.frozen import replace
from rules.notes import Note, note
from rules.odds import NEVER, Odds, chances, odds_of
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects_in_force import Lasting, in_effect, rolls_twice

CRITICAL_FACE = 6
RANKS: dict[Outcome | None, int] = {Outcome.FUMBLE: -1, Outcome.CRITICAL: 1}

T = TypeVar("T", bound=Hashable)


def verdict(thrown: Sequence[Die], total: int, target: int | None) -> Outcome | None:
    """A critical always succeeds, a fumble always fails, and one die is never either (R2)."""
    if len(thrown) == 2:
        a, b = thrown
        if a.face == b.face == 1:
            return Outcome.FUMBLE
        if a.face == b.face == CRITICAL_FACE or (a.face == a.sides and b.face == b.sides):
            return Outcome.CRITICAL
    if target is None:
        return None
    return Outcome.SUCCESS if total >= target else Outcome.FAILURE


def judge(thrown: tuple[Die, ...], bonuses: tuple[Modifier, ...], target: int | None) -> Roll:
    return Roll(thrown, bonuses, target, verdict(thrown, total_of(thrown, bonuses), target))


def lucky(effects: Sequence[Lasting], roll: Roll) -> Roll:
    """The roll, made a critical if it is a fumble and an effect says that fumbles are criticals."""
    turned = roll.outcome is Outcome.FUMBLE and in_effect(effects, EffectKind.LUCK)
    return replace(roll, outcome=Outcome.CRITICAL) if turned else roll


def rank(roll: Roll) -> tuple[int, int]:
    """For comparing two rolls: a critical is above any other and a fumble below, and then the totals decide."""
    return RANKS.get(roll.outcome, 0), roll.total


def best_roll(effects: Sequence[Lasting], kind: RollKind, throw: Callable[[], Roll]) -> tuple[Roll, tuple[Note, ...]]:
    """A roll under these effects: a fumble may count as a critical, and it may be the better of two, as a note says."""
    if not effects:
        return throw(), ()
    roll = lucky(effects, throw())
    if not rolls_twice(effects, kind):
        return roll, ()
    worse, better = sorted((roll, lucky(effects, throw())), key=rank)
    return better, (note("check.best_of_two", total=worse.total),)


def with_luck(effects: Sequence[Lasting], kind: RollKind, found: Odds) -> Odds:
    """The odds of `best_roll`, from those of one plain throw."""
    if found.fumble and in_effect(effects, EffectKind.LUCK):
        success = None if found.success is None else found.success + found.fumble
        found = replace(found, success=success, critical=(found.critical or NEVER) + found.fumble, fumble=NEVER)
    if not rolls_twice(effects, kind):
        return found
    success, critical = (chance and 1 - (1 - chance) ** 2 for chance in (found.success, found.critical))
    return replace(found, success=success, critical=critical, fumble=found.fumble and found.fumble**2)


def spread(
    throws: Sequence[tuple[Fraction, list[int], int]], read: Callable[[Sequence[Die], int], T]
) -> dict[T, Fraction]:
    """The chance of each thing that is read from the dice and their total."""
    found: dict[T, Fraction] = defaultdict(Fraction)
    for weight, sides, bonus in throws:
        each = chances(sides, lambda thrown, bonus=bonus: read(thrown, sum([d.face for d in thrown], bonus)))  # type: ignore[misc]
        for result, share in each.items():
            found[result] += weight * share
    return found


def dice_odds(sides: Sequence[int], bonus: int, target: int | None) -> Odds:
    return odds_of(spread([(Fraction(1), list(sides), bonus)], partial(verdict, target=target)))
