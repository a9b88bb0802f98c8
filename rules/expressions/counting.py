"""Exact odds: in how many equally likely ways an expression makes each total."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction

from rules.expressions.tree import BINARY, UNARY, Applied, Expression, Node, Number, Pool, Value
from rules.words import say

MAX_STEPS = 500_000  # enough for 10d100, and done in about a tenth of a second
FRACTION_STEPS = 40  # what a step with fractions costs, in steps with whole numbers
KEEPING_STEPS = 5
Ways = Mapping[Value, int]


class NoOdds(Exception):
    """The totals have no end, or would take too long to count."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.reason = say(code)


def ways(expression: Expression, max_steps: float = MAX_STEPS) -> Counter[int]:
    """Raises `NoOdds`."""
    if any(pool.explodes for pool in expression.pools):
        raise NoOdds("expression.unbounded")
    totals = Counter[int]()
    for total, count in _Counter(max_steps).of(expression.root).items():
        totals[math.floor(total)] += count
    return totals


def one_die(pool: Pool) -> dict[int, int]:
    """The ways of each result after any reroll, from the lowest."""
    if not pool.rerolls_once:
        return {result: 1 for result in pool.results if result not in pool.rerolls}
    sides = len(pool.results)
    return {result: len(pool.rerolls) + sides * (result not in pool.rerolls) for result in pool.results}


class _Counter:
    def __init__(self, steps: float) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        """Called before the work, so that none is begun that cannot be afforded."""
        self.steps -= steps
        if self.steps < 0:
            raise NoOdds("expression.too_costly")

    def of(self, node: Node) -> Ways:
        if isinstance(node, Number):
            return {node.value: 1}
        if isinstance(node, Pool):
            return self.kept(node, node.keep.ranks(node.count)) if node.keep else self.added(node)
        if isinstance(node, Applied):
            operands, totals = self.of(node.operand), defaultdict[Value, int](int)
            self.spend(len(operands) * FRACTION_STEPS)
            for operand, count in operands.items():
                totals[UNARY[node.function](operand)] += count
            return totals
        found = self.of(node.first)
        for operation, part in node.rest:
            found = self.combined(found, operation, self.of(part))
        return found

    def combined(self, left: Ways, operation: str, right: Ways) -> Ways:
        fractions = operation == "/" or Fraction in {*map(type, left), *map(type, right)}
        self.spend(len(left) * len(right) * (FRACTION_STEPS if fractions else 1))
        operate, totals = BINARY[operation], defaultdict[Value, int](int)
        for one, count in left.items():
            for other, times in right.items():
                totals[operate(one, other)] += count * times
        return totals

    def added(self, pool: Pool) -> Ways:
        scores = defaultdict[Value, int](int)
        for result, count in one_die(pool).items():
            scores[pool.score(result)] += count
        totals: Ways = scores
        for _ in range(pool.count - 1):
            totals = self.combined(totals, "+", scores)
        return totals

    def kept(self, pool: Pool, ranks: range) -> Ways:
        """Goes up through the results, choosing how many of the dice that are left show each."""
        so_far = {(0, 0): 1}  # ways, by how many dice have a result and by the total of those that are kept
        totals = defaultdict[Value, int](int)
        for result, count in one_die(pool).items():
            self.spend(KEEPING_STEPS * sum(pool.count - placed + 1 for placed, _total in so_far))
            earlier, so_far, score = so_far, defaultdict(int), pool.score(result)
            for (placed, total), times in earlier.items():
                for more in range(pool.count - placed + 1):
                    kept = max(0, min(placed + more, ranks.stop) - max(placed, ranks.start))
                    chosen = math.comb(pool.count - placed, more) * count**more
                    if placed + more == pool.count:
                        totals[total + kept * score] += times * chosen
                    else:
                        so_far[placed + more, total + kept * score] += times * chosen
        return totals
