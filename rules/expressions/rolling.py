"""Throwing an expression, and writing down how its total was reached."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.dice import Dice, Die, DieMark, Outcome, Roll, Working, modifiers
from rules.expressions import limits
from rules.expressions.tree import (
    BINARY,
    D66,
    UNARY,
    Applied,
    Expression,
    Node,
    Number,
    Pool,
    Value,
    bonus_of,
    plain_sum,
)
from rules.frozen import replace
from rules.words import Phrase, Refused, say

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
SYMBOLS = {DieMark.EXPLODED: "!", DieMark.SUCCESS: "✓", DieMark.FAILURE: "✗"}
LEFT_OUT = (DieMark.DROPPED, DieMark.REROLLED)


def value(expression: Expression) -> int:
    """Of a formula without dice, rounded down."""
    if expression.pools:
        raise Refused("expression.has_dice")
    return math.floor(_worked(expression.root, iter(()))[0])


class Face(NamedTuple):
    """What one die showed after any reroll and before any explosion, and the most that it could have shown."""

    value: int
    top: int
    kept: bool = True


def roll(expression: Expression, dice: Dice, purpose: Phrase) -> Roll:
    """Its dice are thrown together, and then any that repeat. A plain sum is a `Roll` like any game's."""
    return _written_down(expression, _thrown(expression.pools, dice, purpose))


def roll_with_faces(expression: Expression, dice: Dice, purpose: Phrase) -> tuple[Roll, list[Face]]:
    pools = expression.pools
    settled = _thrown(pools, dice, purpose)
    faces = [
        Face(one.first, pool.results[-1], one.mark is not DieMark.DROPPED)
        for pool, results in zip(pools, settled, strict=True)
        for one in results
        if one.first is not None
    ]
    return _written_down(expression, settled), faces


def _thrown(pools: Sequence[Pool], dice: Dice, purpose: Phrase) -> list[list["_Result"]]:
    thrower = _Thrower(dice, say("expression.fudge", purpose=purpose) if any(p.fudge for p in pools) else purpose)
    first = iter(thrower.throw([pool for pool in pools for _ in range(pool.count)]))
    return [thrower.settle(pool, [next(first) for _ in range(pool.count)]) for pool in pools]


def _written_down(expression: Expression, settled: list[list["_Result"]]) -> Roll:
    every = [one for results in settled for one in results]
    thrown = tuple(die for one in every for die in one.dice)
    if (terms := plain_sum(expression.root)) is not None:
        named = [(int(term.value), term.name) for term in terms if isinstance(term, Number) and term.name]
        unnamed = bonus_of([term for term in terms if not term.name])
        rolled = Roll(thrown, modifiers(*named, (unnamed, say("reason.situation"))))
    else:
        total, text = _worked(expression.root, iter(settled))
        marks = tuple(one.mark for one in every for _die in one.dice)
        left_out = tuple(one.value for one in every if one.mark in LEFT_OUT)
        rolled = Roll(thrown, working=Working(expression.notation, text, math.floor(total), marks, left_out))
    if expression.target is None:
        return rolled
    outcome = Outcome.SUCCESS if rolled.total >= expression.target else Outcome.FAILURE
    return replace(rolled, target=expression.target, outcome=outcome)


@dataclass
class _Result:
    """What one die came to. It takes several `dice` if it is a d66, or if its explosions add to it."""

    value: int
    dice: list[Die]
    mark: DieMark | None = None
    first: int | None = None  # its face, unless it was rerolled or came of an explosion


class _Thrower:
    def __init__(self, dice: Dice, purpose: Phrase) -> None:
        self.dice, self.purpose, self.count = dice, purpose, 0

    def throw(self, pools: Sequence[Pool]) -> list[_Result]:
        """One die of each."""
        self.count += len(pools)
        sides = [size for pool in pools for size in ((6, 6) if pool.sides == D66 else (pool.sides,))]
        thrown = iter(self.dice.roll(sides, self.purpose) if sides else ())
        results = []
        for pool in pools:
            die = next(thrown)
            if pool.sides == D66:
                tens = replace(die, label=say("die.tens"), worth=10)
                units = replace(next(thrown), label=say("die.units"))
                results.append(_Result(10 * tens.face + units.face, [tens, units]))
            else:
                label = say("die.fudge") if pool.fudge else say("die.named", name=pool.name) if pool.name else None
                results.append(_Result(pool.results[die.face - 1], [replace(die, label=label) if label else die]))
        return results

    def settle(self, pool: Pool, results: list[_Result]) -> list[_Result]:
        """With the dice that were thrown again, and each one's mark."""
        chains = [[one] for one in results]  # each first die, with those that followed from it
        moving = chains
        while self.count < limits.MAX_THROWS and (moving := [chain for chain in moving if _repeats(pool, chain)]):
            for chain, one in zip(moving, self.throw([pool] * len(moving)), strict=True):
                chain.append(one)
        for chain in chains:
            standing = next((one for one in chain if one.mark is not DieMark.REROLLED), chain[-1])
            standing.first = standing.value
        results = [one for chain in chains for one in (_compounded(chain) if pool.compounds else chain)]
        live = sorted((one for one in results if one.mark is not DieMark.REROLLED), key=lambda one: one.value)
        kept = pool.keep.ranks(len(live)) if pool.keep else range(len(live))
        for rank, one in enumerate(live):
            if rank not in kept:
                one.mark = DieMark.DROPPED
            elif pool.successes is not None and (score := pool.score(one.value)):
                one.mark = DieMark.SUCCESS if score > 0 else DieMark.FAILURE
        return results


def _repeats(pool: Pool, chain: list[_Result]) -> bool:
    """Whether its last die calls for another. If so, that die is marked."""
    last, is_reroll = chain[-1], len(chain) > 1 and chain[-2].mark is DieMark.REROLLED
    if last.value in pool.rerolls and not (pool.rerolls_once and is_reroll):
        last.mark = DieMark.REROLLED
    elif last.value in pool.explodes:
        last.mark = DieMark.EXPLODED
    return last.mark is not None


def _compounded(chain: list[_Result]) -> list[_Result]:
    parts = [one for one in chain if one.mark is not DieMark.REROLLED]
    thrown = [die for one in parts for die in one.dice]
    whole = _Result(sum(one.value for one in parts), thrown, parts[0].mark, parts[0].first)
    return [*(one for one in chain if one.mark is DieMark.REROLLED), whole]


def _written(number: Value) -> str:
    text = str(number) if isinstance(number, int) else f"{float(number):f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def _worked(node: Node, settled: Iterator[list[_Result]], *, inner: bool = False) -> tuple[Value, str]:
    """Its value, and its sum with the dice filled in. An `inner` sum is put in brackets if it has several parts."""
    if isinstance(node, Number):
        return node.value, f"{_written(node.value)} {node.name}".strip()
    if isinstance(node, Pool):
        kept = [one for one in next(settled) if one.mark not in LEFT_OUT]
        parts = [_written(one.value) + (SYMBOLS[one.mark] if one.mark else "") for one in kept]
        total = sum(node.score(one.value) for one in kept)
        if node.successes is not None:
            return total, f"({', '.join(parts)})"
        text = " + ".join(parts).replace("+ −", "− ")
        return total, f"({text})" if inner and len(parts) > 1 else text
    if isinstance(node, Applied):
        operand, text = _worked(node.operand, settled, inner=node.function == "-")
        return UNARY[node.function](operand), f"−{text}" if node.function == "-" else f"{node.function}({text})"
    kind = node.rest[0][0]
    result, text = _worked(node.first, settled, inner=kind in ("*", "/"))
    for operation, part in node.rest:
        operand, written = _worked(part, settled, inner=operation in ("-", "*", "/"))
        result = BINARY[operation](result, operand)
        text += f" {SIGNS[operation]} {written}" if operation in SIGNS else f", {written}"
    return result, f"{kind}({text})" if kind not in SIGNS else f"({text})" if inner else text
