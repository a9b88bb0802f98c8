"""What an expression may cost. All of it is checked before a die is thrown, so that rolling never fails."""

from fractions import Fraction

from rules.expressions.tree import BINARY, UNARY, Applied, Expression, Node, Number, Pool, Value
from rules.words import Refused

MAX_LENGTH = 1_000
MAX_DEPTH = 10  # of brackets
MAX_DICE = 50
MAX_SIDES = 1_000
MAX_VALUE = 999_999_999  # of any step of the sum
MAX_REPEAT_CHANCE = Fraction(9, 10)
MAX_USUAL_THROWS = 200  # the average number of dice, with rerolls and explosions
MAX_THROWS = 1_000  # here dice stop repeating; the two limits above keep real dice from getting so far


def check(expression: Expression) -> None:
    pools = expression.pools
    for pool in pools:
        require_fair(pool)
    if sum(pool.count for pool in pools) > MAX_DICE:
        raise too_many_dice()
    if sum(map(_usual_throws, pools)) > MAX_USUAL_THROWS:
        raise _endless()
    bounds(expression.root)


def too_many_dice() -> Refused:
    return Refused("expression.dice_limits", dice=MAX_DICE, sides=MAX_SIDES)


def require_fair(pool: Pool) -> None:
    if pool.count < 1 or not 2 <= pool.sides <= MAX_SIDES:
        raise too_many_dice()


def _endless() -> Refused:
    return Refused("expression.endless", most=MAX_USUAL_THROWS)


def _usual_throws(pool: Pool) -> Value:
    """On average, or a little over."""
    if not pool.rerolls and not pool.explodes:
        return pool.count
    repeats = Fraction(len(pool.explodes | pool.rerolls), len(pool.results))
    if pool.rerolls_once and not pool.explodes:
        return pool.count * (1 + repeats)
    if repeats > MAX_REPEAT_CHANCE:
        raise _endless()
    return pool.count / (1 - repeats)


def bounds(node: Node) -> tuple[Value, Value]:
    """No result is outside these. Refuses what could grow too large, or divide by zero."""
    if isinstance(node, Number):
        return _within(node.value, node.value)
    if isinstance(node, Pool):
        kept = len(node.keep.ranks(node.count)) if node.keep else node.count
        most = kept + MAX_THROWS * bool(node.explodes)
        if node.successes is not None:
            return -most if node.failures else 0, most
        return _within(kept * node.results[0], most * node.results[-1])
    if isinstance(node, Applied):
        low, high = bounds(node.operand)
        return _within(*map(UNARY[node.function], (low, high, 0) if low < 0 < high else (low, high)))
    ends = bounds(node.first)
    for operation, part in node.rest:
        low, high = bounds(part)
        if operation == "/" and low <= 0 <= high:
            raise Refused("expression.zero")
        ends = _within(*(BINARY[operation](left, right) for left in ends for right in (low, high)))
    return ends


def _within(*values: Value) -> tuple[Value, Value]:
    if any(max(value, -value) > MAX_VALUE or value.denominator > MAX_VALUE for value in values):
        raise Refused("expression.too_large", most=MAX_VALUE)
    return min(values), max(values)
