"""In how many ways a throw gives each total, together with what its faces show.

`rules.expressions.ways` counts only totals, with less work, so it is used whenever they are enough.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from rules.expressions import Expression, NoOdds, Pool, ways
from rules.expressions.counting import one_die
from rules.expressions.rolling import Face
from rules.expressions.tree import BINARY, UNARY, Applied, Node, Number, Value
from rules.homebrew.facts import Numbers, Tally, Throw, tallied

MAX_STEPS = 80_000  # about a fifth of a second
NEGLIGIBLE = 10**7  # an exploding die is followed until its chance of going on is less than one in this many
Seen = tuple[Numbers, ...]  # for each tally
Ways = Mapping[tuple[Value, Seen], int]


@lru_cache(maxsize=256)
def throws(expression: Expression, tallies: tuple[Tally, ...]) -> list[tuple[Throw, int]]:
    """Raises `NoOdds`."""
    if not tallies and not any(pool.explodes for pool in expression.pools):
        return [(Throw(total, {}), count) for total, count in ways(expression).items()]
    found = _Counter(tallies).of(expression.root).items()
    return [(Throw(math.floor(total), dict(zip(tallies, seen, strict=True))), count) for (total, seen), count in found]


class _Counter:
    def __init__(self, tallies: tuple[Tally, ...]) -> None:
        self.tallies, self.steps = tallies, MAX_STEPS
        self.nothing: Seen = ((),) * len(tallies)

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise NoOdds("expression.too_costly")

    def seen(self, *faces: Face) -> Seen:
        return tuple(tallied(tally, faces) for tally in self.tallies)

    def joined(self, earlier: Seen, later: Seen) -> Seen:
        parts = zip(self.tallies, earlier, later, strict=True)
        return tuple([tally.shorten(one + other) if other else one for tally, one, other in parts])

    def of(self, node: Node) -> Ways:
        if isinstance(node, Number):
            return {(node.value, self.nothing): 1}
        if isinstance(node, Pool):
            return self.kept(node) if node.keep else self.added(node)
        if isinstance(node, Applied):
            changed = defaultdict[tuple[Value, Seen], int](int)
            for (total, seen), count in self.of(node.operand).items():
                changed[UNARY[node.function](total), seen] += count
            return changed
        found = self.of(node.first)
        for operation, part in node.rest:
            found = self.combined(found, operation, self.of(part))
        return found

    def combined(self, left: Ways, operation: str, right: Ways) -> Ways:
        self.spend(len(left) * len(right))
        operate, found = BINARY[operation], defaultdict[tuple[Value, Seen], int](int)
        for (one, earlier), count in left.items():
            for (other, later), times in right.items():
                found[operate(one, other), self.joined(earlier, later)] += count * times
        return found

    def die(self, pool: Pool) -> Mapping[tuple[int, int], int]:
        """The ways of each face with what follows from it: its sum if it is one die, or else the score of them all."""
        plain = one_die(pool)
        worth = (lambda face: face) if pool.compounds or pool.keep else pool.score
        every, again = sum(plain.values()), sum(plain.get(face, 0) for face in pool.explodes)
        depth = math.ceil(math.log(NEGLIGIBLE, every / again)) if again else 0
        following, size = {0: 1}, 1
        found = defaultdict[tuple[int, int], int](int)
        for _ in range(depth + 1):
            self.spend(len(plain) + len(following) * len(pool.explodes))
            found = defaultdict(int)
            for face, count in plain.items():
                for more, times in following.items() if face in pool.explodes else ((0, size),):
                    found[worth(face) + more, face] += count * times
            following, size = defaultdict(int), size * every
            for (total, _face), count in found.items():
                following[total] += count
        return found

    def added(self, pool: Pool) -> Ways:
        one = defaultdict[tuple[Value, Seen], int](int)
        for (total, face), count in self.die(pool).items():
            one[pool.score(total) if pool.compounds else total, self.seen(Face(face, pool.results[-1]))] += count
        found: Ways = one
        for _ in range(pool.count - 1):
            found = self.combined(found, "+", one)
        return found

    def kept(self, pool: Pool) -> Ways:
        """Throws one die at a time, remembering only the best so far."""
        if pool.explodes and not pool.compounds:
            raise NoOdds("expression.unbounded")
        assert pool.keep is not None
        ranks, top = pool.keep.ranks(pool.count), pool.results[-1]
        best = slice(len(ranks)) if ranks.start == 0 else slice(-len(ranks), None)
        one = [(die, self.seen(Face(die[1], top, kept=False)), count) for die, count in self.die(pool).items()]
        so_far: dict[tuple[tuple[tuple[int, int], ...], Seen], int] = {((), self.nothing): 1}
        for _ in range(pool.count):
            self.spend(len(so_far) * len(one))
            earlier, so_far = so_far, defaultdict(int)
            for (held, seen), times in earlier.items():
                for die, shown, count in one:
                    so_far[tuple(sorted((*held, die))[best]), self.joined(seen, shown)] += times * count
        found = defaultdict[tuple[Value, Seen], int](int)
        for (held, seen), times in so_far.items():
            of_kept = self.seen(*(Face(face, top) for _total, face in held))
            both = tuple(of_kept[at] if tally.kept_only else seen[at] for at, tally in enumerate(self.tallies))
            found[sum(pool.score(total) for total, _face in held), both] += times
        return found
