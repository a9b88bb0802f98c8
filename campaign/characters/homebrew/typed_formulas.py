"""Formulas as people type them, with labels for keys: on a sheet, and on the designer's pages."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from django import forms

from campaign.core.wording import label, word
from rules.homebrew import formulas
from rules.homebrew.limits import MAX_FORMULA, UNKNOWN_NAME, require_formula
from rules.words import Refused, Text, fold, say


def labelled(names: Mapping[str, Text]) -> dict[str, str]:
    """In the reader's language. Names that would read alike are numbered."""
    labels, taken = {}, set()
    for name, text in names.items():
        spellings = (word(text) + (f" {number}" if number > 1 else "") for number in count(1))
        labels[name] = next(one for one in spellings if fold(one) not in taken)
        taken.add(fold(labels[name]))
    return labels


def read(typed: str, labels: Mapping[str, str], *, dice: bool = True, dice_names: Collection[str] = ()) -> str:
    """The formula to store. A refusal speaks of labels, as they were typed."""
    formula = formulas.with_keys(typed, labels)
    try:
        require_formula(formula, labels, dice=dice, dice_names=dice_names)
    except Refused as refusal:
        code, params = refusal.reason.code, refusal.reason.params
        if code in UNKNOWN_NAME:
            refusal.reason = say("design.not_a_name", name=params["name"])
        elif isinstance(place := params.get("place"), str):
            refusal.reason = say(code, **{**params, "place": formulas.with_labels(place, labels)})
        raise
    return formula


class FormulaField(forms.CharField):
    """Typed and shown with labels, and cleaned to a formula with keys."""

    def __init__(
        self, labels: Mapping[str, str], *, dice: bool = True, dice_names: Collection[str] = (), **options: Any
    ) -> None:
        attrs = {"spellcheck": "false", "autocapitalize": "off", "placeholder": options.pop("example", "")}
        super().__init__(max_length=2 * MAX_FORMULA, widget=forms.TextInput(attrs), **{"required": False, **options})
        self.labels, self.dice, self.dice_names = labels, dice, dice_names

    def prepare_value(self, value: Any) -> str:
        return formulas.with_labels(str(value or ""), self.labels)

    def clean(self, value: Any) -> str:
        try:
            return read(super().clean(value), self.labels, dice=self.dice, dice_names=self.dice_names)
        except Refused as refusal:
            raise forms.ValidationError(label(refusal.reason)) from None
