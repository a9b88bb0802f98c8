"""The formulas that a table can change, and working one out (P2, P21–P26).

A formula is stored in the language of `rules.expressions`, with each name as `$key`, so that it belongs to no reader's
language. Working one out never fails.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules import expressions
from rules.dice import Dice, Die, Roll
from rules.expressions import Expression, Pool
from rules.expressions.tree import BINARY, D66, UNARY, Applied, Chain, Node, Number, Value, leaves, plain_sum
from rules.frozen import record, replace
from rules.persona.tables import Formula, Stat
from rules.words import Phrase, Refused

MARK = "$"
OF_TARGET = "target_"
OWN = (*(stat.value for stat in Stat), "level")
BOTH = (*OWN, *(OF_TARGET + key for key in OWN))
STAND_IN = 2  # what every name is worth while a formula is read
MAX_RESULT = 999_999
MAX_FACTOR = 100
MAX_STEPS = 20_000  # of counting odds; a turn asks for those of several moves
Reader = Callable[[str], Value]  # gives the figure that a key names


@dataclass(frozen=True)
class Spec:
    """A formula's default, the keys that it may name, whether it may have dice, and the limits of its result."""

    usual: str
    keys: tuple[str, ...] = BOTH
    dice: bool = False
    low: int = -MAX_RESULT
    high: int = MAX_RESULT


def _factor(usual: str) -> Spec:
    return Spec(usual, low=0, high=MAX_FACTOR)


def _damage(stat: Stat) -> Spec:
    return Spec(f"(${stat} - $target_endurance) × $multiplier + d10", (*BOTH, "multiplier"), dice=True)


SPECS = {
    Formula.SKILL_HIT: Spec("d20 + $agility", dice=True),
    Formula.DODGE: Spec("d10 + $target_agility", dice=True),
    Formula.WEAPON_HIT: Spec("d100 + $accuracy + $agility", (*BOTH, "accuracy"), dice=True),
    Formula.WEAPON_NEEDS: Spec("100 + $target_agility", dice=True),
    Formula.PHYSICAL_DAMAGE: _damage(Stat.STRENGTH),
    Formula.MAGIC_DAMAGE: _damage(Stat.MAGIC),
    Formula.CRITICAL: Spec("d100 + $luck - $target_luck", dice=True),
    Formula.CRITICAL_NEEDS: Spec("100"),
    Formula.CRITICAL_FACTOR: _factor("2"),
    Formula.KILL: Spec("$luck - $target_luck + $probability", (*BOTH, "probability")),
    Formula.KILL_WEAK: Spec("30"),
    Formula.KILL_RESISTANT: Spec("-20"),
    Formula.MAX_HP: Spec("10 + $endurance × 10", OWN, low=1),
    Formula.MAX_SP: Spec("10 + $magic × 10", OWN, low=0),
    Formula.WEAK: _factor("2"),
    Formula.NORMAL: _factor("1"),
    Formula.RESISTANT: _factor("0.5"),
    Formula.NULL: _factor("0"),
    Formula.ABSORB: _factor("1"),
    Formula.REPEL: _factor("1"),
}


@dataclass(frozen=True)
class Parsed:
    """`terms` is set if the formula is a plain sum, and gives the sign of each of its `leaves`."""

    spec: Spec
    root: Node
    leaves: tuple[Number | Pool, ...]
    terms: tuple[int, ...] | None
    is_usual: bool

    @property
    def keys(self) -> list[str]:
        return [key_of(leaf) for leaf in self.leaves if leaf.name]


def key_of(leaf: Number | Pool) -> str:
    return leaf.name[len(MARK) :]


def read(formula: Formula, stored: str) -> Node:
    """Raises `Refused` if it is not a formula of this kind."""
    spec = SPECS[formula]
    expression = expressions.parse(stored, {MARK + key: STAND_IN for key in spec.keys})
    if expression.pools and not spec.dice:
        raise Refused("expression.has_dice")
    if not {MARK + key for key in spec.keys}.issuperset(expression.names):
        raise Refused("refused.illegal")
    return expression.root


@lru_cache(maxsize=1_024)
def parsed(formula: Formula, stored: str = "") -> Parsed:
    """The default stands in for a formula that is blank, or that cannot be read."""
    spec = SPECS[formula]
    root = usual = read(formula, spec.usual)
    with suppress(Refused):
        root = read(formula, stored) if stored else usual
    parts, signed = tuple(leaves(root)), plain_sum(root)
    terms = None
    if signed is not None and not any(key_of(leaf) == "multiplier" or _is_d66(leaf) for leaf in parts):
        terms = tuple(1 if term == leaf else -1 for term, leaf in zip(signed, parts, strict=True))
    return Parsed(spec, root, parts, terms, root == usual)


def _is_d66(leaf: Number | Pool) -> bool:
    return isinstance(leaf, Pool) and leaf.sides == D66


@record
class Worked:
    """A formula's exact `value`, with what each of its leaves came to, and the roll of each of its pools."""

    formula: Parsed
    value: Value
    parts: list[Value]
    rolls: list[Roll]

    @property
    def total(self) -> int:
        return math.floor(self.value)

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple([die for roll in self.rolls for die in roll.dice])

    @property
    def is_limited(self) -> bool:
        """Whether the sum went past the formula's limits, so that `value` is one of those."""
        return self.value != _value(self.formula.root, iter(self.parts))


def work(formula: Parsed, figure: Reader, dice: Dice | None = None, purpose: Phrase | None = None) -> Worked:
    """Only a formula that may have dice needs `dice` and their `purpose`."""
    parts: list[Value] = []
    rolls = []
    for leaf in formula.leaves:
        if isinstance(leaf, Number):
            parts.append(figure(key_of(leaf)) if leaf.name else leaf.value)
            continue
        assert dice is not None
        assert purpose is not None
        if leaf.is_plain and leaf.sides != D66:  # as `expressions.roll` would, and quicker for a forecast
            rolls.append(Roll(dice.roll([leaf.sides] * leaf.count, purpose)))
        else:
            rolls.append(expressions.roll(Expression(leaf), dice, purpose))
        parts.append(rolls[-1].total)
    value, spec = _value(formula.root, iter(parts)), formula.spec
    return Worked(formula, min(max(value, spec.low), spec.high), parts, rolls)


def _value(node: Node, parts: Iterator[Value]) -> Value:
    """A division by zero gives 0. It is refused on saving, but a stat can outgrow the range that was checked."""
    if isinstance(node, Chain):
        value = _value(node.first, parts)
        for operation, part in node.rest:
            operand = _value(part, parts)
            value = BINARY[operation](value, operand) if operation != "/" or operand else 0
        return value
    return UNARY[node.function](_value(node.operand, parts)) if isinstance(node, Applied) else next(parts)


def maximum(formula: Formula, stored: str, stats: Mapping[Stat, int], level: int) -> int:
    """A fighter's maximum HP or SP."""
    return work(parsed(formula, stored), lambda key: level if key == "level" else stats[Stat(key)]).total


def with_leaves(node: Node, change: Callable[[Number | Pool], Node]) -> Node:
    if isinstance(node, Chain):
        rest = tuple((operation, with_leaves(part, change)) for operation, part in node.rest)
        return Chain(with_leaves(node.first, change), rest)
    return replace(node, operand=with_leaves(node.operand, change)) if isinstance(node, Applied) else change(node)


def filled_in(formula: Parsed, figure: Reader) -> Node:
    """The formula's tree, with each name replaced by its value."""
    return with_leaves(formula.root, lambda leaf: Number(figure(key_of(leaf))) if leaf.name else leaf)


@lru_cache(maxsize=512)
def chance_to_reach(rolled: Node, needed: Node) -> Fraction | None:
    """The chance that one total is at least the other, or None if it cannot be counted."""
    try:
        ours, theirs = (expressions.ways(Expression(node), MAX_STEPS) for node in (rolled, needed))
    except (expressions.NoOdds, ZeroDivisionError):
        return None
    reaching, reached, left = 0, 0, sorted(theirs, reverse=True)
    for total in sorted(ours):
        while left and left[-1] <= total:
            reached += theirs[left.pop()]
        reaching += ours[total] * reached
    return Fraction(reaching, ours.total() * theirs.total())
