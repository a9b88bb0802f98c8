"""The field for one of Persona's formulas, and its worked example."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from campaign.core.forms import lazy_label
from campaign.core.visibility import viewer_of
from campaign.core.wording import word, wordings
from rules.persona import formula_editing
from rules.persona.formula_words import NAMES, shown
from rules.persona.formulas import SPECS
from rules.persona.tables import Formula
from rules.words import Refused

HEADINGS = {  # each stands over its formula and those that follow
    Formula.SKILL_HIT: _("Hitting and dodging"),
    Formula.PHYSICAL_DAMAGE: _("Damage and criticals"),
    Formula.KILL: _("Instant kills"),
    Formula.MAX_HP: _("HP and SP"),
    Formula.WEAK: _("Each affinity's multiplier"),
}


def field_name(formula: Formula) -> str:
    return f"formula_{formula}"


@cache
def _keys(formula: Formula) -> dict[str, str]:
    """The key of each name that this formula may use, in every language."""
    return {name: key for key in SPECS[formula].keys for name in sorted(wordings(NAMES[key]))}


def _example(formula: Formula, data: Mapping[str, Any]) -> dict[str, Any]:
    """The example of the formula as it is typed in `data`, or else its mistake."""
    stored = {}
    for one in formula_editing.read_together(formula):
        try:
            stored[one] = formula_editing.to_store(one, data.get(field_name(one)) or "", _keys(one))
        except Refused as refusal:
            if one is formula:
                return {"mistake": refusal.reason, "lines": []}
    return {"mistake": None, "lines": formula_editing.example(formula, stored)}


class BoundFormula(forms.BoundField):
    """What the field's template shows beside the input."""

    field: "FormulaField"

    def is_first(self) -> bool:
        return self.field.formula is next(iter(Formula))

    def heading(self) -> Any:
        return HEADINGS.get(self.field.formula, "")

    def names(self) -> list[str]:
        return [word(NAMES[key]) for key in SPECS[self.field.formula].keys]

    def usual(self) -> str:
        return word(shown(self.field.formula))

    def saved(self) -> str:
        return word(shown(self.field.formula, self.initial))

    def is_open(self) -> bool:
        """Whether its fold is drawn open, as it is while it has an error or an unsaved change."""
        return self.form.is_bound and (bool(self.errors) or self.value() != self.saved())

    def read_with(self) -> str:
        return ",".join(map(field_name, formula_editing.read_together(self.field.formula)))

    def example(self) -> dict[str, Any]:
        return _example(self.field.formula, {name: self.form[name].value() for name in self.read_with().split(",")})


class FormulaField(forms.CharField):
    """Typed in any language and cleaned to the stored form, which is blank for the default."""

    bound_field_class = BoundFormula

    def __init__(self, formula: Formula) -> None:
        attrs = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        super().__init__(label=lazy_label(formula), required=False, widget=forms.TextInput(attrs))
        self.template_name = "catalogues/persona/_formula.html"
        self.formula = formula

    def prepare_value(self, value: Any) -> str:
        return word(shown(self.formula, value or ""))

    def clean(self, value: Any) -> str:
        try:
            return formula_editing.to_store(self.formula, super().clean(value), _keys(self.formula))
        except Refused as refusal:
            raise forms.ValidationError(word(refusal.reason)) from None


@require_GET
def example(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The example of the formula that is being typed."""
    viewer_of(request, campaign_id)
    formula = next((one for one in Formula if one == request.GET.get("formula")), Formula.SKILL_HIT)
    return render(request, "catalogues/persona/_example.html", {"example": _example(formula, request.GET)})
