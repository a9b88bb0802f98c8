"""Exact odds, from the rules themselves: a rule is run with `Foresight` as its dice, and stops at its first throw."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from rules.dice import SUCCESSES, Dice, Die, Outcome
from rules.frozen import replace
from rules.words import Phrase, term

T = TypeVar("T", bound=Hashable)
NEVER = Fraction(0)


@dataclass(frozen=True)
class Odds:
    """The chances of one roll. `success` includes criticals. A chance that does not apply is None.

    `secret` odds depend on figures that only the GM knows, and players may be shown only the part in `known`.
    """

    success: Fraction | None = None
    critical: Fraction | None = None
    fumble: Fraction | None = None
    names: tuple[Phrase, Phrase] = (term(Outcome.CRITICAL), term(Outcome.FUMBLE))
    secret: bool = False
    known: "Odds | None" = None
    ways: tuple[tuple[int, int], ...] = ()  # for free dice: each total, from the lowest, and in how many ways it falls
    remark: Phrase | None = None  # why free dice have no odds

    def with_secret_target(self) -> "Odds":
        """Hide the chance of success from players. Criticals and fumbles stay, as they depend on the roller alone."""
        return replace(self, secret=True, known=replace(self, success=None))


def chances(sides: Sequence[int], verdict: Callable[[tuple[Die, ...]], T]) -> dict[T, Fraction]:
    """The probability of each value that `verdict` returns, over every way that these dice can fall."""
    counts = Counter(map(verdict, product(*([Die(size, face) for face in range(1, size + 1)] for size in sides))))
    return {found: Fraction(count, prod(sides)) for found, count in counts.items()}


def chance(sides: Sequence[int], happens: Callable[[tuple[Die, ...]], bool]) -> Fraction:
    return chances(sides, happens).get(True, NEVER)


def odds_of(outcomes: Mapping[Outcome | None, Fraction]) -> Odds:
    """Add up the probabilities of outcomes.

    If some throws have none, there is no target and so no chance of success.
    """
    success = None if None in outcomes else sum((outcomes.get(outcome, NEVER) for outcome in SUCCESSES), NEVER)
    critical = outcomes.get(Outcome.CRITICAL, NEVER) + outcomes.get(Outcome.EXCEPTIONAL, NEVER)
    return Odds(success, critical, outcomes.get(Outcome.FUMBLE, NEVER))


class Foreseen(Exception):
    """Stops a rule that is being run for its odds, and carries them to `first_roll`."""

    def __init__(self, odds: Odds) -> None:
        super().__init__()
        self.odds = odds


class Foresight:
    """Dice that stop the rule instead of being thrown."""

    def roll(self, sides: Sequence[int], purpose: Phrase) -> tuple[Die, ...]:
        raise Foreseen(Odds())


def foresee(dice: Dice, odds: Callable[[], Odds]) -> None:
    """Report the odds of the coming throw, if `dice` is a `Foresight`. A rule calls this just before it throws."""
    if isinstance(dice, Foresight):
        raise Foreseen(odds())


def first_roll(rule: Callable[[Dice], object]) -> Odds:
    """The odds of the first roll that this rule would make."""
    try:
        rule(Foresight())
    except Foreseen as foreseen:
        return foreseen.odds
    return Odds()
