"""The form fields for the values of a sheet, which the campaign's own definition decides."""

import re
from typing import Any

from django import forms

from campaign.characters.homebrew import typed_formulas
from campaign.characters.texts import prose_field
from campaign.core import codec
from campaign.core.forms import Whole, lazy_label, tick
from campaign.core.models import Campaign
from campaign.core.skills import Skills
from rules.homebrew import formulas, vocabulary
from rules.homebrew.definition import PIECE_ID, Definition, Field, FieldKind
from rules.meters import MAX_VALUE
from rules.words import Refused

LINE_LENGTH = 200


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


class DiceFormula(forms.CharField):
    """Typed with the sheet's labels, and stored with their keys."""

    def __init__(self, definition: Definition, field: Field) -> None:
        super().__init__(max_length=LINE_LENGTH, required=False, label=field.label)
        self.labels = typed_formulas.labelled(vocabulary.for_holder(definition, field.holder))

    def prepare_value(self, value: Any) -> str:
        return formulas.shown(value or "", self.labels)

    def clean(self, value: Any) -> str:
        try:
            return typed_formulas.read(super().clean(value), self.labels)
        except Refused as refusal:
            raise forms.ValidationError(lazy_label(refusal.reason)) from refusal


def number_field(field: Field, **options: Any) -> forms.Field:
    if field.sizes:
        sizes = [(size, f"d{size}") for size in field.sizes]
        return forms.TypedChoiceField(choices=sizes, coerce=int, empty_value=None, **options)
    low, high = -MAX_VALUE if field.minimum is None else field.minimum, field.maximum
    return Whole(min_value=low, max_value=MAX_VALUE if high is None else high, **options)


def value_field(definition: Definition, field: Field) -> forms.Field:
    """It may be left blank."""
    match field.kind:
        case FieldKind.TICK:
            return tick(field.label)
        case FieldKind.CHOICE:
            options = [(option.key, option.label) for option in field.options]
            return forms.ChoiceField(label=field.label, choices=options, required=False)
        case FieldKind.TEXT:
            return prose_field(field.label)
        case FieldKind.SKILLS:
            return SkillList(field)
        case FieldKind.DICE:
            return DiceFormula(definition, field)
    return number_field(field, label=field.label, required=False)
