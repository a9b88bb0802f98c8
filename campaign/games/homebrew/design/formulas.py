"""The form field for a formula, with its picker of names."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.homebrew.typed_formulas import read
from campaign.core.wording import label
from rules.homebrew import formulas
from rules.homebrew.limits import MAX_FORMULA
from rules.words import Refused

GROUPS = {
    "roll": _("The throw"),
    "ask": _("What the roller is asked"),
    "": _("The sheet"),
    "item": _("The item"),
    "carried": _("Added up over items"),
    "target": _("The target"),
}


def grouped(labels: Mapping[str, str]) -> list[tuple[Any, list[tuple[str, str]]]]:
    """As a select's choices."""
    groups: dict[str, list[tuple[str, str]]] = {scope: [] for scope in GROUPS}
    for name, text in labels.items():
        scope = name.partition(".")[0].replace("equipped", "carried")
        groups[scope if scope in groups else ""].append((name, text))
    return [(GROUPS[scope], names) for scope, names in groups.items() if names]


def to_insert(labels: Mapping[str, str]) -> list[tuple[Any, list[tuple[str, str]]]]:
    """For the picker of names: what it types for each, and its label."""
    return [
        (title, [(formulas.shown(formulas.reference(name), {name: text}), text) for name, text in names])
        for title, names in grouped(labels)
    ]


class FormulaInput(forms.TextInput):
    template_name = "games/homebrew/design/_formula.html"
    labels: Mapping[str, str] = {}

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"names": to_insert(self.labels)}


class FormulaField(forms.CharField):
    """Cleans to a stored formula. Its initial value is given as it is `shown`."""

    def __init__(
        self, labels: Mapping[str, str], *, dice: bool = True, dice_names: Collection[str] = (), **options: Any
    ) -> None:
        widget = FormulaInput(
            {"spellcheck": "false", "autocapitalize": "off", "placeholder": options.pop("example", "")}
        )
        widget.labels = labels
        super().__init__(max_length=2 * MAX_FORMULA, widget=widget, **{"required": False, **options})
        self.labels, self.dice, self.dice_names = labels, dice, dice_names

    def shown(self, formula: str) -> str:
        return formulas.shown(formula, self.labels)

    def clean(self, value: Any) -> str:
        try:
            return read(super().clean(value), self.labels, dice=self.dice, dice_names=self.dice_names)
        except Refused as refusal:
            raise forms.ValidationError(label(refusal.reason)) from None
