"""Reading the formula that a GM types, and trying it on an example."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules import expressions
from rules.dice import Die
from rules.expressions import Pool, limits
from rules.expressions.labels import replace_labels
from rules.expressions.scanning import tidied
from rules.expressions.tree import Chain, Node, Number, Value
from rules.frozen import replace
from rules.persona import formulas
from rules.persona.formula_words import plain, whole_sum
from rules.persona.formulas import MARK, OF_TARGET, OWN, SPECS, Parsed
from rules.persona.tables import MAX_FIGURE, MAX_LEVEL, Formula
from rules.words import Phrase, Refused, Text, say

MAX_LENGTH = 200
MAX_EXAMPLE = 9_999
EXAMPLE_DAMAGE = 15
EXAMPLE: dict[str, Value] = {
    **dict(zip(OWN, (9, 8, 5, 6, 7, 3), strict=True)),
    **dict(zip((OF_TARGET + key for key in OWN), (6, 3, 4, 5, 2, 2), strict=True)),
    "accuracy": 80,
    "multiplier": Fraction(3, 2),
    "probability": 30,
}
RANGES = {"level": (1, MAX_LEVEL), "multiplier": (0, 99), "probability": (0, 100)}  # any other is 0 to MAX_FIGURE
DAMAGES = (Formula.PHYSICAL_DAMAGE, Formula.MAGIC_DAMAGE)
KILL_BONUSES = (Formula.KILL_WEAK, Formula.KILL_RESISTANT)
TO_HIT = (Formula.SKILL_HIT, Formula.WEAPON_HIT)
CONTESTS = {  # a roll, and what it must reach
    "formula.skill_hits": (Formula.SKILL_HIT, Formula.DODGE),
    "formula.weapon_hits": (Formula.WEAPON_HIT, Formula.WEAPON_NEEDS),
    "formula.is_critical": (Formula.CRITICAL, Formula.CRITICAL_NEEDS),
}


def to_store(formula: Formula, typed: str, keys: Mapping[str, str]) -> str:
    """What was typed, as it is stored: blank if it is the default. `keys` has the key of each name, in any language.

    Raises `Refused` for a mistake, a possible division by zero, or a wild result.
    """
    if not (typed := tidied(typed)):
        return ""
    if len(typed) > MAX_LENGTH:
        raise Refused("formula.too_long", most=MAX_LENGTH)
    try:
        stored = _with_keys(typed, keys)
        formulas.read(formula, stored)
        found = formulas.parsed(formula, stored)
        limits.bounds(formulas.with_leaves(found.root, _any_value))
    except Refused as refusal:
        raise _reworded(refusal) from None
    # A player throws an attack's first die by hand. If that were its damage, being asked would tell them of the hit.
    if formula in TO_HIT and not any(isinstance(leaf, Pool) for leaf in found.leaves):
        raise Refused("formula.needs_dice")
    _require_tame(formula, found)
    return "" if found.is_usual else stored


def _with_keys(typed: str, keys: Mapping[str, str]) -> str:
    expression = expressions.parse(typed, dict.fromkeys(keys, formulas.STAND_IN))
    if expression.label:  # a roll may end in any words, but here they are a name that was mistyped
        raise Refused("formula.unknown", name=expression.label)
    if expression.target is not None:
        raise Refused("formula.no_target")
    stored = replace_labels(expression.notation, [(label, MARK + key) for label, key in keys.items()])
    if stored.count(MARK) > len(expression.names):  # the parser does not report the name in `(level)d6`
        raise Refused("formula.fixed_dice")
    return stored


def _reworded(refusal: Refused) -> Refused:
    """Reword the parser's refusals that speak of rolls and sheets, so that they speak of a formula."""
    code, params = refusal.reason.code, refusal.reason.params
    if code == "expression.name":
        return Refused("formula.unknown", name=params["name"])
    return Refused("formula.zero") if code == "expression.zero" else refusal


def _any_value(leaf: Number | Pool) -> Node:
    """Replace a name with a d2 that gives its lowest or its highest value, so that `bounds` covers every fighter."""
    if not leaf.name:
        return leaf
    low, high = RANGES.get(formulas.key_of(leaf).removeprefix(OF_TARGET), (0, MAX_FIGURE))
    coin = Chain(Pool(1, 2), (("-", Number(1)),))
    return Chain(Chain(coin, (("*", Number(high - low)),)), (("+", Number(low)),))


def _example_range(found: Parsed) -> tuple[Value, Value]:
    """The lowest and the highest result for the example's fighters, if no die explodes."""
    filled = formulas.filled_in(found, EXAMPLE.__getitem__)
    return limits.bounds(
        formulas.with_leaves(
            filled, lambda leaf: replace(leaf, explodes=frozenset()) if isinstance(leaf, Pool) else leaf
        )
    )


def _require_tame(formula: Formula, found: Parsed) -> None:
    low, high = _example_range(found)
    least, most = max(found.spec.low, -MAX_EXAMPLE), min(found.spec.high, MAX_EXAMPLE)
    if low < least or high > most:
        raise Refused("formula.wild", result=plain(low if low < least else high), low=least, high=most)
    if (formula in DAMAGES and high < 1) or (formula is Formula.NORMAL and not high):
        raise Refused("formula.harmless")


class _ExampleDice:
    """Fixed dice for an example: the first shows just over half its sides, and each later one a face more."""

    def __init__(self) -> None:
        self.thrown = 0

    def roll(self, sides: Sequence[int], purpose: Phrase) -> tuple[Die, ...]:
        first, self.thrown = self.thrown, self.thrown + len(sides)
        return tuple(Die(size, (size // 2 + nth) % size + 1) for nth, size in enumerate(sides, first))


def read_together(formula: Formula) -> tuple[Formula, ...]:
    """The formulas that this one's example reads."""
    if formula in KILL_BONUSES:
        return formula, Formula.KILL
    return next((pair for pair in CONTESTS.values() if formula in pair), (formula,))


def _chance(code: str, stored: Mapping[Formula, str]) -> Fraction | None:
    both = (formulas.parsed(one, stored.get(one, "")) for one in CONTESTS[code])
    return formulas.chance_to_reach(*(formulas.filled_in(found, EXAMPLE.__getitem__) for found in both))


def example(formula: Formula, stored: Mapping[Formula, str]) -> list[Text]:
    """The formula's sum for two ordinary fighters, and what that means for them."""
    found = formulas.parsed(formula, stored.get(formula, ""))
    worked = formulas.work(found, EXAMPLE.__getitem__, _ExampleDice(), say("check.damage"))
    lines: list[Text] = [whole_sum(worked)] if worked.rolls or found.keys or len(found.leaves) > 1 else []
    for code, pair in CONTESTS.items():
        if formula in pair:
            chance = _chance(code, stored)
            lines.append(say("formula.no_odds") if chance is None else say(code, chance=plain(100 * chance)))
    if formula in DAMAGES and not any(isinstance(leaf, Pool) and leaf.explodes for leaf in found.leaves):
        low, high = (max(math.floor(end), 0) for end in _example_range(found))
        lines.append(say("formula.damage_range", low=low, high=high))
    if SPECS[formula].high == formulas.MAX_FACTOR:
        after = math.floor(EXAMPLE_DAMAGE * worked.value)
        lines.append(
            say("formula.heals" if formula is Formula.ABSORB else "formula.scales", before=EXAMPLE_DAMAGE, after=after)
        )
    if formula in KILL_BONUSES:
        before = formulas.work(formulas.parsed(Formula.KILL, stored.get(Formula.KILL, "")), EXAMPLE.__getitem__).total
        lines.append(say("formula.shifts", before=before, after=before + worked.total))
    return lines or [whole_sum(worked)]


def never_hitting(stored: Mapping[Formula, str]) -> list[Formula]:
    """The rolls to hit that cannot succeed in the example."""
    return [pair[0] for code, pair in CONTESTS.items() if pair[0] in TO_HIT and _chance(code, stored) == 0]
