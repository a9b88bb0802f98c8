"""What an expression is made of."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.words import Text

Value = int | Fraction  # exact until the end, when the total is rounded down
D66 = 66  # not one die of 66 sides, but two d6 read as tens and units
D66_RESULTS = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
FUDGE_SIDES = 3  # a Fudge die is thrown as a d3, and is worth its face less two

BINARY: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "min": min,
    "max": max,
}
UNARY: dict[str, Callable[[Value], Value]] = {
    "-": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": lambda value: max(value, -value),
}


@dataclass(frozen=True)
class Number:
    """`name` is the sheet's name for it, as typed."""

    value: Value
    name: str = ""


@dataclass(frozen=True)
class Keep:
    """Keeps the `count` highest or lowest dice, or with `drops` all but those."""

    count: int
    highest: bool
    drops: bool = False

    def ranks(self, dice: int) -> range:
        """The places of the dice that are kept, among this many sorted from the lowest."""
        kept = max(dice - self.count, 0) if self.drops else min(self.count, dice)
        return range(dice - kept, dice) if self.highest != self.drops else range(kept)


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. They are rerolled, then explode, then are kept, and last are added up or counted."""

    count: int
    sides: int
    fudge: bool = False
    rerolls: frozenset[int] = frozenset()
    rerolls_once: bool = False
    explodes: frozenset[int] = frozenset()
    compounds: bool = False  # an explosion adds to its die, and is not a die of its own
    keep: Keep | None = None
    successes: range | None = None
    failures: range = range(0)
    name: str = ""

    @property
    def results(self) -> Sequence[int]:
        """What one die can show, from the lowest."""
        return (-1, 0, 1) if self.fudge else D66_RESULTS if self.sides == D66 else range(1, self.sides + 1)

    @property
    def is_plain(self) -> bool:
        return self == Pool(self.count, self.sides, name=self.name)

    def score(self, result: int) -> int:
        """What a kept die adds to the total."""
        return result if self.successes is None else (result in self.successes) - (result in self.failures)


@dataclass(frozen=True)
class Chain:
    """`first`, then each operation of `BINARY` in turn. Being flat, a long sum makes no deep tree."""

    first: Node
    rest: tuple[tuple[str, Node], ...]


@dataclass(frozen=True)
class Applied:
    """A function of `UNARY`."""

    function: str
    operand: Node


Node = Number | Pool | Chain | Applied
Names = Mapping[str, int | Pool]  # what each of a sheet's names stands for


@dataclass(frozen=True)
class SheetName:
    """A figure or a die of a sheet. `also` are other ways to type its name."""

    name: Text
    value: int | Pool
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class Expression:
    """`notation` is what was typed, without its command, target and label."""

    root: Node
    notation: str = ""
    target: int | None = None
    label: str = ""

    @property
    def pools(self) -> list[Pool]:
        return [leaf for leaf in leaves(self.root) if isinstance(leaf, Pool)]

    @property
    def names(self) -> list[str]:
        return [leaf.name for leaf in leaves(self.root) if leaf.name]


def leaves(node: Node) -> Iterator[Number | Pool]:
    if isinstance(node, Chain):
        for part in (node.first, *(part for _operation, part in node.rest)):
            yield from leaves(part)
    elif isinstance(node, Applied):
        yield from leaves(node.operand)
    else:
        yield node


def plain_sum(node: Node, sign: int = 1) -> list[Number | Pool] | None:
    """The terms of a sum of plain dice and whole numbers, such as `2d6+d4-1`. None for anything else."""
    if isinstance(node, Number):
        return [Number(sign * node.value, node.name)] if isinstance(node.value, int) else None
    if isinstance(node, Pool):
        return [node] if sign > 0 and node.is_plain else None
    if isinstance(node, Applied):
        return plain_sum(node.operand, -sign) if node.function == "-" else None
    terms: list[Number | Pool] = []
    for operation, part in (("+", node.first), *node.rest):
        if operation not in ("+", "-") or (found := plain_sum(part, sign if operation == "+" else -sign)) is None:
            return None
        terms += found
    return terms


def bonus_of(terms: Sequence[Number | Pool]) -> int:
    return sum(int(term.value) for term in terms if isinstance(term, Number))
