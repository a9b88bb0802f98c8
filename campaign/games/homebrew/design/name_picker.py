"""The list beside a formula's box, which types a name into it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.homebrew import formulas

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
        (title, [(formulas.with_labels(formulas.reference(name), {name: text}), text) for name, text in names])
        for title, names in grouped(labels)
    ]


class FormulaInput(forms.TextInput):
    template_name = "games/homebrew/design/_formula.html"

    def __init__(self, labels: Mapping[str, str], attrs: dict[str, Any]) -> None:
        super().__init__(attrs)
        self.labels = labels

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"names": to_insert(self.labels)}
