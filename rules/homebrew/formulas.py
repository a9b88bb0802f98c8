"""Formulas as a definition keeps them: the language of `rules.expressions`, with each name written as `@{key}`.

    might, hp.max                   a field or a condition; a meter's maximum, or a die's sides
    item.damage                     a field of the item that is being used or described
    carried.weight, equipped.armour an item's field, added up over the owner's items
    target.armour                   any of those, on the target's sheet
    ask.stat                        the answer to a question
    roll.total                      something about the throw, which `facts.py` lists

A formula is parsed once for each set of values that its names take.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules import expressions
from rules.dice import Roll
from rules.expressions import Expression, Pool
from rules.expressions.labels import replace_labels
from rules.expressions.limits import bounds
from rules.expressions.scanning import tidied
from rules.expressions.tree import Applied, Chain, Node
from rules.frozen import replace
from rules.homebrew.definition import Formula
from rules.words import Refused, say

NAME = re.compile(r"@\{([a-z][a-z0-9_.]*)\}")
WHOLE = re.compile(r"-?[0-9]{1,9}")
CACHED = 8_192


class Term(NamedTuple):
    """What a name stands for: a number, a die, or a formula to put in its place."""

    label: str
    value: int | Pool | Formula


Lookup = Callable[[str], Term]
NOTHING = Term("", 0)


@lru_cache(maxsize=CACHED)
def names_in(formula: Formula) -> tuple[str, ...]:
    return tuple(dict.fromkeys(NAME.findall(formula)))


def reference(name: str) -> Formula:
    return f"@{{{name}}}"


def prefixed(formula: Formula, prefix: str) -> Formula:
    return NAME.sub(lambda found: reference(prefix + found[1]), formula)


def figure(term: Term) -> int:
    """Where nothing is thrown, a die counts as its sides."""
    return term.value if isinstance(term.value, int) else term.value.sides if isinstance(term.value, Pool) else 0


def _in_place(formula: Formula, found: re.Match[str]) -> Formula:
    """A formula to put where a name was found, in brackets unless it plainly needs none."""
    before, after = found.string[: found.start()].rstrip()[-1:], found.string[found.end() :].lstrip()[:1]
    is_bare = re.fullmatch("[0-9]*d[0-9]+", formula) or (formula and before in "(," and after in "),")
    return formula if is_bare else f"({formula or 0})"


def with_reason(roll: Roll) -> Roll:
    """A number that is written into a formula is part of the rule, where in typed dice it is the situation's."""
    typed, fixed = say("reason.situation"), say("homebrew.fixed")
    if not any(one.reason == typed for one in roll.modifiers):
        return roll
    return replace(
        roll, modifiers=tuple(replace(one, reason=fixed) if one.reason == typed else one for one in roll.modifiers)
    )


def expression(formula: Formula, lookup: Lookup) -> Expression:
    """Ready to throw. Raises `Refused` if today's values take it past a limit."""
    terms = tuple((name, lookup(name)) for name in names_in(formula))
    if inner := {name: term.value for name, term in terms if isinstance(term.value, str)}:
        formula = NAME.sub(lambda found: _in_place(inner[found[1]], found) if found[1] in inner else found[0], formula)
        terms = tuple((name, lookup(name)) for name in names_in(formula))
    return _parsed(formula or "0", terms)


def number(formula: Formula, lookup: Callable[[str], int]) -> int:
    """The value of a formula that has no dice."""
    if WHOLE.fullmatch(formula):
        return int(formula)
    if alone := NAME.fullmatch(formula):
        return lookup(alone[1])
    return _worked_out(formula or "0", tuple((name, lookup(name)) for name in names_in(formula)))


def middling(thrown: Expression) -> int:
    """Halfway between the least and the most that it gives, or the least if it has no most."""
    low, high = bounds(thrown.root)
    return int(low // 1 if any(pool.explodes for pool in thrown.pools) else (low + high) // 2)


@lru_cache(maxsize=CACHED)
def _worked_out(formula: Formula, values: tuple[tuple[str, int], ...]) -> int:
    return expressions.value(_parsed(formula, tuple((name, Term("", value)) for name, value in values)))


@lru_cache(maxsize=CACHED)
def _parsed(formula: Formula, pairs: tuple[tuple[str, Term], ...]) -> Expression:
    terms = dict(pairs)

    def spelt_out(found: re.Match[str]) -> str:
        """The grammar takes no name inside dice, as in `5d10>=@{difficulty}` or `@{might}!`, so there it is written."""
        term, before, after = terms[found[1]], formula[: found.start()], formula[found.end() :]
        if re.search("[a-wyzA-WYZ<>=]$", before):
            return str(figure(term))
        if isinstance(term.value, Pool) and (re.match("[!<>=kr]", after) or before[-1:].isdigit()):
            return f"d{term.value.sides}"
        return found[0]

    text = NAME.sub(spelt_out, formula)
    values = {name: 0 if isinstance(term.value, str) else term.value for name, term in pairs}
    found = expressions.parse(text, values, about="", empty_pools=True)
    if found.label or found.target is not None:
        raise Refused("design.trailing", text=found.label[:40] or str(found.target))
    notation = NAME.sub(lambda name: terms[name[1]].label or str(figure(terms[name[1]])), found.notation)
    return Expression(_labelled(found.root, terms), notation)


def _labelled(node: Node, terms: Mapping[str, Term]) -> Node:
    if isinstance(node, Chain):
        return Chain(_labelled(node.first, terms), tuple((sign, _labelled(part, terms)) for sign, part in node.rest))
    if isinstance(node, Applied):
        return Applied(node.function, _labelled(node.operand, terms))
    return replace(node, name=terms.get(node.name, NOTHING).label)


def with_keys(typed: str, labels: Mapping[str, str]) -> Formula:
    """A typed formula, with its labels turned into keys. `labels` gives each key's. It is not checked here."""
    return replace_labels(typed, [(label, reference(key)) for key, label in labels.items()])


def with_labels(formula: Formula, labels: Mapping[str, str]) -> str:
    """A formula with labels for its keys, which `with_keys` reads back. They are marked only where they must be."""
    plain = NAME.sub(lambda found: labels.get(found[1], found[0]), formula)
    if plain == formula or with_keys(plain, labels) == tidied(formula):
        return plain
    return NAME.sub(lambda found: reference(labels.get(found[1], found[1])), formula)
