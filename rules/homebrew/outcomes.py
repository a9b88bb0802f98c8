"""Which outcome a throw has, and the exact chance of each."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.expressions import Expression, NoOdds
from rules.homebrew import facts, formulas
from rules.homebrew.counting import throws
from rules.homebrew.definition import Check, Comparison, Sign
from rules.homebrew.facts import FACTS, OPPOSING_TALLIES

ROLL = "roll."
MAX_PAIRS = 40_000  # of a throw and an opposing one
MAX_COMPARISONS = 40_000
SIGNS = {
    Sign.AT_LEAST: operator.ge,
    Sign.AT_MOST: operator.le,
    Sign.EQUAL: operator.eq,
    Sign.ABOVE: operator.gt,
    Sign.BELOW: operator.lt,
    Sign.OTHER: operator.ne,
}
Lookup = Callable[[str], int]


def holds(comparison: Comparison, lookup: Lookup) -> bool:
    return bool(SIGNS[comparison.sign](lookup(comparison.name), formulas.number(comparison.value, lookup)))


def names_compared(*comparisons: Comparison) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for one in comparisons for name in (one.name, *formulas.names_in(one.value))))


@dataclass(frozen=True)
class Plan:
    """A check with everything known that can be before the throw. `known` are the figures that its outcomes name."""

    dice: Expression
    against: Expression
    outcomes: tuple[tuple[Comparison, ...], ...]
    known: tuple[tuple[str, int], ...]
    watched: int

    @staticmethod
    def of(check: Check, dice: Expression, against: Expression, lookup: Lookup) -> "Plan":
        outcomes = tuple(outcome.when for outcome in check.outcomes)
        names = names_compared(*(one for when in outcomes for one in when))
        known = tuple((name, lookup(name)) for name in names if not name.startswith(ROLL))
        return Plan(dice, against, outcomes, known, formulas.number(check.watched, lookup))


@dataclass(frozen=True)
class Case:
    """Throws that fit the same outcomes, by their places, of which the first happens. `totals` are those it covers."""

    fitting: tuple[int, ...]
    chance: Fraction
    totals: frozenset[int]


def cases(plan: Plan) -> tuple[Case, ...]:
    """Raises `NoOdds`."""
    if isinstance(found := _remembered(plan), NoOdds):
        raise NoOdds(found.reason.code)
    return found


@lru_cache(maxsize=1_024)
def _remembered(plan: Plan) -> tuple[Case, ...] | NoOdds:
    """The reason for having no odds is returned and not raised, so that it too is cached."""
    try:
        return _cases(plan)
    except NoOdds as reason:
        return reason.with_traceback(None)


def _cases(plan: Plan) -> tuple[Case, ...]:
    comparisons = [one for when in plan.outcomes for one in when]
    names = [name for name in names_compared(*comparisons) if name.startswith(ROLL)]
    asked = [FACTS[name] for name in names]
    own = facts.own_tallies(plan.watched)
    ours = throws(plan.dice, tuple(dict.fromkeys(own[fact] for fact in asked if fact in own)))
    theirs = throws(plan.against, tuple({OPPOSING_TALLIES[fact] for fact in asked if fact in OPPOSING_TALLIES}))
    if len(ours) * len(theirs) > MAX_PAIRS:
        raise NoOdds("expression.too_costly")
    alike, totals = Counter[tuple[int, ...]](), dict[tuple[int, ...], set[int]]()
    for one, count in ours:
        for other, times in theirs:
            read = tuple([facts.read(fact, one, other, plan.watched) for fact in asked])
            alike[read] += count * times
            totals.setdefault(read, set()).add(one.total)
    if len(alike) * len(comparisons) > MAX_COMPARISONS:
        raise NoOdds("expression.too_costly")
    counts, covered = Counter[tuple[int, ...]](), dict[tuple[int, ...], set[int]]()
    for read, count in alike.items():
        fits = fitting(plan, dict(zip(names, read, strict=True)))
        counts[fits] += count
        covered.setdefault(fits, set()).update(totals[read])
    every = counts.total()
    return tuple(Case(fits, Fraction(count, every), frozenset(covered[fits])) for fits, count in counts.items())


def fitting(plan: Plan, thrown: Mapping[str, int]) -> tuple[int, ...]:
    lookup = {**dict(plan.known), **thrown}.__getitem__
    return tuple(at for at, when in enumerate(plan.outcomes) if all(holds(one, lookup) for one in when))


def shares(plan: Plan) -> list[Fraction]:
    """The chance of each outcome, and last of none. Raises `NoOdds`."""
    chances = [Fraction(0)] * (len(plan.outcomes) + 1)
    for case in cases(plan):
        chances[case.fitting[0] if case.fitting else -1] += case.chance
    return chances
