"""A formula, and the sum that it came to, as text for a reader of any language."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from rules.dice import Roll
from rules.expressions import Pool
from rules.expressions.rolling import SIGNS
from rules.expressions.tree import Applied, Node, Number, Value
from rules.persona.formulas import MARK, OF_TARGET, SPECS, Worked, key_of
from rules.persona.tables import Formula, Stat
from rules.words import JOINED, Phrase, Text, say, term

_OWN_NAMES = {stat.value: term(stat) for stat in Stat} | {"level": say("measure.level")}
NAMES = {
    **_OWN_NAMES,
    **{OF_TARGET + key: say("formula.of_target", figure=name) for key, name in _OWN_NAMES.items()},
    "accuracy": say("blow.accuracy"),
    "multiplier": say("formula.multiplier"),
    "probability": say("formula.probability"),
}


def plain(number: Decimal | Fraction | int) -> Text:
    """A number with at most two decimal places, as text with the decimal mark of the reader's language."""
    whole, _point, part = f"{float(number):.2f}".rstrip("0").replace("-", "−").partition(".")
    return say("value.decimal", whole=whole, part=part) if part else whole


def _joined(*parts: Text) -> Phrase:
    return say(JOINED, parts=tuple(part for part in parts if part))


def shown(formula: Formula, stored: str = "") -> Phrase:
    """The formula as someone would type it. A blank one is the default."""
    pieces = re.split(rf"{re.escape(MARK)}(\w+)", (stored or SPECS[formula].usual).replace("*", "×"))
    return _joined(*(NAMES.get(piece, piece) if index % 2 else piece for index, piece in enumerate(pieces)))


def whole_sum(worked: Worked) -> Phrase:
    """Every figure and die, and what they come to."""
    parts = _written(worked.formula.root, iter(worked.parts), iter(worked.rolls))
    if worked.is_limited:
        return say("formula.limited", sum=_joined(*parts), limit=plain(worked.value))
    return _joined(*parts) if len(parts) == 1 else _joined(*parts, " = ", plain(worked.value))


def _written(node: Node, values: Iterator[Value], rolls: Iterator[Roll], *, inner: bool = False) -> list[Text]:
    """An `inner` sum is put in brackets if it has several parts."""
    if isinstance(node, Number):
        return [NAMES[key_of(node)], " ", plain(next(values))] if node.name else [plain(next(values))]
    if isinstance(node, Pool):
        next(values)
        sides = "F" if node.fudge else node.sides
        return [f"{node.count if node.count > 1 else ''}d{sides} (", _faces(next(rolls)), ")"]
    if isinstance(node, Applied):
        operand = _written(node.operand, values, rolls, inner=node.function == "-")
        return ["−", *operand] if node.function == "-" else [f"{node.function}(", *operand, ")"]
    kind = node.rest[0][0]
    parts = _written(node.first, values, rolls, inner=kind in ("*", "/"))
    for operation, part in node.rest:
        parts.append(f" {SIGNS[operation]} " if operation in SIGNS else "; ")
        parts += _written(part, values, rolls, inner=operation in ("-", "*", "/"))
    return [f"{kind}(", *parts, ")"] if kind not in SIGNS else ["(", *parts, ")"] if inner else parts


def _faces(roll: Roll) -> Text:
    if roll.working is None:
        return " + ".join(str(die.face * die.worth) for die in roll.dice)
    if dropped := ", ".join(map(str, roll.working.left_out)):
        return say("expression.left_out", sum=roll.working.sum, dice=dropped)
    return roll.working.sum
