"""Values and formulas as they are read on a sheet or in the log. Unlike `formulas.with_labels`, not for typing back."""

from collections.abc import Sequence

from rules.expressions import split_floor
from rules.homebrew import formulas
from rules.homebrew.definition import Ask, Definition, Field, FieldKind, Formula
from rules.homebrew.facts import FACTS
from rules.homebrew.figures import MAX
from rules.homebrew.sheets import Value
from rules.words import JOINED, Text, say, term


def _name(definition: Definition, name: str) -> Text:
    """The same words as `vocabulary` has for it, without the cost of listing every name."""
    if name in FACTS:
        return term(FACTS[name])
    *scopes, key = name.removesuffix(MAX).split(".")
    field = definition.field.get(key)
    text: Text = part.label if (part := field or definition.condition.get(key)) else "…"
    if field and name.endswith(MAX):
        text = say("named.maximum" if field.is_meter else "named.sides", name=text)
    for scope in reversed(scopes) if part else ():
        text = say(f"named.{scope}", name=text)
    return text


def formula(definition: Definition, stored: Formula, asks: Sequence[Ask] = ()) -> Text:
    inner, least = split_floor(stored)
    if least is not None:
        return say("expression.at_least", sum=formula(definition, inner, asks), least=least)
    asked, parts = {f"ask.{ask.key}": ask.label for ask in asks}, formulas.NAME.split(stored)
    if len(parts) == 1:
        return stored
    worded = (asked.get(one) or _name(definition, one) if at % 2 else one for at, one in enumerate(parts))
    return say(JOINED, parts=tuple(worded))


def value(definition: Definition, field: Field, stored: Value) -> Text:
    if field.kind is FieldKind.TICK:
        return say("value.yes" if stored else "value.no")
    if field.kind is FieldKind.CHOICE:
        return next((option.label for option in field.options if option.key == stored), say("value.none"))
    if field.kind is FieldKind.DICE:
        return formula(definition, str(stored)) or say("value.none")
    return f"d{stored}" if field.sizes else str(stored).replace("-", "−") if isinstance(stored, int) else stored
