"""The one language of dice and formulas, which docs/dice.md describes.

`parse` gives a tree of bounded size and cost. `roll` throws it, `value` works out a formula without dice, and `ways`
counts how it can fall.
"""

from rules.expressions.counting import NoOdds, ways
from rules.expressions.floors import split_floor
from rules.expressions.parsing import is_meant_as_dice, parse
from rules.expressions.rolling import roll, value
from rules.expressions.tree import Expression, Names, Pool, SheetName

__all__ = [
    "Expression",
    "Names",
    "NoOdds",
    "Pool",
    "SheetName",
    "is_meant_as_dice",
    "parse",
    "roll",
    "split_floor",
    "value",
    "ways",
]
