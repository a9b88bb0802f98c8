"""The form fields for the values of a sheet, which the campaign's own definition decides."""

import re
from typing import Any

from django import forms

from campaign.characters.homebrew.typed_formulas import FormulaField, labelled
from campaign.characters.texts import prose_field
from campaign.core import codec
from campaign.core.forms import Whole, lazy_label, tick
from campaign.core.models import Campaign
from campaign.core.skills import Skills
from rules.frozen import replace
from rules.homebrew import vocabulary
from rules.homebrew.definition import PIECE_ID, Definition, Field, FieldKind
from rules.homebrew.sheets import Value
from rules.meters import MAX_VALUE
from rules.words import Text, say

PREFIX = "v-"  # of a value's form field, which keeps a GM's keys apart from the form's own names


def definition_of(campaign: Campaign) -> Definition:
    """For a form, which is made before its command has the state."""
    stored = campaign.pieces.filter(uuid=PIECE_ID, in_play=True).values_list("data", flat=True)
    return codec.parse(Definition, stored.first() or {})


class SkillList(Skills):
    """Skills within a field's bounds, or dice of its sizes, which are typed as “Climb d8”."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field, self.label = field, field.label

    def clean(self, value: Any) -> dict[str, int]:
        skills = super().clean(re.sub(r"\b1?[dD](?=[0-9])", "", value or "") if self.field.sizes else value)
        return {name: number_field(self.field).clean(number) for name, number in skills.items()}


def choices_of(field: Field) -> list[tuple[Value, Text]]:
    """What a choice, a tick or a die can be. Any other field has none."""
    if field.kind is FieldKind.CHOICE:
        return [(one.key, one.label) for one in field.options]
    if field.kind is FieldKind.TICK:
        return [(1, say("value.yes")), (0, say("value.no"))]
    return [(size, f"d{size}") for size in field.sizes]


def _select(field: Field, *, blank: bool = False, **options: Any) -> forms.Field:
    choices = [(value, text if isinstance(text, str) else lazy_label(text)) for value, text in choices_of(field)]
    coerce = str if field.kind is FieldKind.CHOICE else int
    return forms.TypedChoiceField(choices=[("", "—")] * blank + choices, coerce=coerce, empty_value=None, **options)


def number_field(field: Field, **options: Any) -> forms.Field:
    if field.sizes:
        return _select(field, **options)
    low, high = -MAX_VALUE if field.minimum is None else field.minimum, field.maximum
    return Whole(min_value=low, max_value=MAX_VALUE if high is None else high, **options)


def value_field(definition: Definition, field: Field) -> forms.Field:
    """For a character's value. It may be left blank."""
    match field.kind:
        case FieldKind.TICK:
            return tick(field.label)
        case FieldKind.CHOICE:
            return _select(field, label=field.label, required=False)
        case FieldKind.TEXT:
            return prose_field(field.label)
        case FieldKind.SKILLS:
            return SkillList(field)
        case FieldKind.DICE:
            labels = labelled(vocabulary.for_holder(definition, field.holder))
            return FormulaField(labels, dice_names=vocabulary.dice_names(definition), label=field.label)
    return number_field(field, label=field.label, required=False)


def gm_value_field(definition: Definition, field: Field) -> forms.Field:
    """For an enemy or ready-made gear, which the field's bounds do not hold. A list of options has a blank one."""
    if field.kind in (FieldKind.TICK, FieldKind.CHOICE, FieldKind.DIE):
        return _select(field, blank=True, label=field.label, required=False)
    return value_field(definition, replace(field, minimum=None, maximum=None))


def maximum_field(meter: Field) -> forms.Field:
    label = lazy_label(say("field.maximum", name=meter.label))
    return Whole(label=label, min_value=-MAX_VALUE, max_value=MAX_VALUE, required=False)
