"""Exact odds, from the rules themselves: a rule is run with `Foresight` for dice, and stops where it would throw."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from rules.dice import SUCCESSES, Dice, Die, Outcome
from rules.words import Phrase, term

T = TypeVar("T", bound=Hashable)
NEVER = Fraction(0)


@dataclass(frozen=True)
class Odds:
    """None is a chance that has no meaning here, as success has none without a target. A success includes a critical.

    A `secret` one depends on figures that are the GM's, and only what is `known` of it may reach a player.
    """

    success: Fraction | None = None
    critical: Fraction | None = None
    fumble: Fraction | None = None
    names: tuple[Phrase, Phrase] = (term(Outcome.CRITICAL), term(Outcome.FUMBLE))
    secret: bool = False
    known: "Odds | None" = None

    def with_secret_target(self) -> "Odds":
        """Criticals and fumbles lie in the roller's own dice."""
        return replace(self, secret=True, known=replace(self, success=None))


def chances(sides: Sequence[int], verdict: Callable[[tuple[Die, ...]], T]) -> dict[T, Fraction]:
    """Of each verdict, over every way that these dice can fall."""
    counts = Counter(map(verdict, product(*([Die(size, face) for face in range(1, size + 1)] for size in sides))))
    return {found: Fraction(count, prod(sides)) for found, count in counts.items()}


def chance(sides: Sequence[int], happens: Callable[[tuple[Die, ...]], bool]) -> Fraction:
    return chances(sides, happens).get(True, NEVER)


def odds_of(outcomes: Mapping[Outcome | None, Fraction]) -> Odds:
    """Where some throws have no outcome, there is no target to succeed against."""
    success = None if None in outcomes else sum((outcomes.get(outcome, NEVER) for outcome in SUCCESSES), NEVER)
    critical = outcomes.get(Outcome.CRITICAL, NEVER) + outcomes.get(Outcome.EXCEPTIONAL, NEVER)
    return Odds(success, critical, outcomes.get(Outcome.FUMBLE, NEVER))


class Foreseen(Exception):
    def __init__(self, odds: Odds) -> None:
        super().__init__()
        self.odds = odds


class Foresight:
    """Dice that are never thrown."""

    def roll(self, sides: Sequence[int], purpose: Phrase) -> tuple[Die, ...]:
        raise Foreseen(Odds())


def foresee(dice: Dice, odds: Callable[[], Odds]) -> None:
    """A rule says this just before it throws. With any other dice it costs nothing."""
    if isinstance(dice, Foresight):
        raise Foreseen(odds())


def first_roll(rule: Callable[[Dice], object]) -> Odds:
    try:
        rule(Foresight())
    except Foreseen as foreseen:
        return foreseen.odds
    return Odds()
