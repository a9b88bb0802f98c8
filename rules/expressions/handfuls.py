"""Plain dice and a modifier, which is what a random table is rolled with."""

import math
from collections import Counter
from dataclasses import dataclass

from rules.expressions.counting import ways
from rules.expressions.parsing import parse
from rules.expressions.tree import Chain, Expression, Number, Pool, bonus_of, plain_sum
from rules.words import Refused, signed


@dataclass(frozen=True)
class Handful:
    sides: tuple[int, ...]
    modifier: int = 0

    @staticmethod
    def parse(typed: str) -> "Handful":
        if (terms := plain_sum(parse(typed).root)) is None:
            raise Refused("refused.not_dice")
        sides = (term.sides for term in terms if isinstance(term, Pool) for _ in range(term.count))
        return Handful(tuple(sides), bonus_of(terms))

    @property
    def notation(self) -> str:
        dice = "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(self.sides).items())
        return dice + (signed(self.modifier) if self.modifier else "")

    @property
    def expression(self) -> Expression:
        return Expression(Chain(Number(self.modifier), tuple(("+", Pool(1, sides)) for sides in self.sides)))

    @property
    def ways(self) -> Counter[int]:
        """Counted with no limit on the work, since a random table already limits its dice."""
        return ways(self.expression, max_steps=math.inf)
