"""The limits of a definition's lists, names and formulas, and refusals that name their place."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rules.expressions import Pool
from rules.homebrew import formulas
from rules.homebrew.definition import Formula
from rules.homebrew.formulas import Term
from rules.meters import MAX_VALUE
from rules.texts import excerpt, one_line, storable
from rules.words import Refused, Text, say

KEY = re.compile("[a-z][a-z0-9_]{0,39}")
PICTURE = re.compile("[0-9a-f]{10}")
RESERVED = ("item", "target", "ask", "roll", "carried", "equipped", "max", "new")
UNKNOWN_NAME = ("expression.name", "expression.no_names")  # refusals of a word in a formula
MAX_LABEL = 60
MAX_TEXT = 2_000
MAX_FORMULA = 400
MAX_ANSWER = 9_999  # to a roll's question
MAX_DEPTH = 12  # of values that are worked out from one another
MOST = {
    "sections": 12,
    "fields": 100,
    "checks": 60,
    "conditions": 40,
    "gear": 150,
    "enemies": 100,
    "retired": 100,
    "options": 60,
    "steps": 12,
    "array": 20,
    "asks": 6,
    "variants": 4,
    "outcomes": 10,
    "when": 4,
    "effects": 8,
    "shifts": 8,
    "values": 200,
    "skills": 60,
}


class Fault(Refused):
    """A `problem`, and the `places` that lead to it, from the outermost."""

    def __init__(self, places: tuple[Text, ...], problem: Text) -> None:
        where = places[0]
        for place in places[1:]:
            where = say("design.within", outer=where, inner=place)
        super().__init__("design.fault", place=where, problem=problem)
        self.places, self.problem, self.where = places, problem, where


@contextmanager
def at(code: str, name: str = "") -> Iterator[None]:
    """Names the place of any refusal inside it."""
    try:
        yield
    except Refused as refusal:
        place = say(f"design_part.{code}", name=excerpt(storable(name), MAX_LABEL))
        if isinstance(refusal, Fault):
            raise Fault((place, *refusal.places), refusal.problem) from None
        raise Fault((place,), refusal.reason) from None


def require_few(**lists: Collection[Any]) -> None:
    for name, parts in lists.items():
        if len(parts) > MOST[name]:
            raise Refused("design.too_many", most=MOST[name], number=len(parts), what=say(f"design_list.{name}"))


def require_within(*numbers: int | None, low: int = -MAX_VALUE, high: int = MAX_VALUE) -> None:
    if any(number is not None and not low <= number <= high for number in numbers):
        raise Refused("refused.range", low=low, high=high)


def require_label(label: str) -> None:
    if not 0 < len(label) <= MAX_LABEL or label != one_line(storable(label)):
        raise Refused("design.label", most=MAX_LABEL)


def require_text(text: str, *, public: bool = True) -> None:
    if len(text) > MAX_TEXT or text != storable(text):
        raise Refused("design.text", most=MAX_TEXT)
    if public:
        require_no_secret(text)


def require_no_secret(text: str, *, about: str = "") -> None:
    """For a text that is shown as it was typed. Only prose hides what is in double braces."""
    if "{{" in text:
        raise Refused("design.no_secrets", about=about)


def require_keys(place: str, parts: Sequence[Any], taken: set[str]) -> None:
    for part in parts:
        with at(place, part.label or part.key):
            if not KEY.fullmatch(part.key) or part.key in RESERVED:
                raise Refused("design.key", key=excerpt(storable(part.key)), reserved=RESERVED)
            if part.key in taken:
                raise Refused("design.key_taken", key=part.key)
            require_label(part.label)
            require_text(getattr(part, "text", ""), public=place != "enemy")
        taken.add(part.key)


def require_known(name: str, known: Collection[str], *, optional: bool = False) -> None:
    if name not in known and (name or not optional):
        raise Refused("design.unknown", name=excerpt(storable(name)))


def require_formula(
    formula: Formula, names: Collection[str], *, dice: bool = True, dice_names: Collection[str] = ()
) -> None:
    """It is tried with a few values for its names, since a limit may be passed with some and not with others."""
    if len(formula) > MAX_FORMULA or formula != storable(formula):
        raise Refused("expression.too_long", most=MAX_FORMULA)
    for name in formulas.names_in(formula):
        require_known(name, names)
    refusals = []
    for sample in (2, 3, 7):
        terms = {
            name: Term("", Pool(1, 6) if dice and name in dice_names else sample) for name in formulas.names_in(formula)
        }
        try:
            if formulas.expression(formula, terms.__getitem__).pools and not dice:
                raise Refused("expression.has_dice")
        except Refused as refusal:
            if refusal.reason.code == "expression.whole":
                raise
            refusals.append(refusal)
    if len(refusals) == 3:
        raise refusals[0]
