"""Two GMs saving one form: each keeps the fields that they changed, and is told if both changed the same one.

The form's hidden `was` holds a digest of each field as it was first shown.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.formats import localize_input
from django.utils.translation import gettext as _

from campaign.core.commands import digest
from campaign.core.wording import word
from rules.words import say


def as_posted(field: forms.Field, value: Any) -> list[str]:
    """What a browser sends for a field that holds this value."""
    value = field.prepare_value(value)
    if isinstance(field, forms.BooleanField):
        return ["on"] if value else []
    if isinstance(field, forms.MultipleChoiceField):
        return sorted(map(str, value or ()))
    if isinstance(value, Decimal) and field.localize:
        value = localize_input(value)
    return ["" if value is None else str(value).replace("\r\n", "\n").strip()]


def readable(field: forms.Field, value: Any) -> str:
    """The value as a person would say it, or nothing if it is blank."""
    if isinstance(field, forms.BooleanField):
        return word(say("value.yes" if value else "value.no"))
    names = {str(choice): str(name) for choice, name in getattr(field, "choices", ())}
    return ", ".join(names.get(part, part) for part in as_posted(field, value) if part)


def fill(form: forms.Form, values: Mapping[str, Any]) -> None:
    """Put these values in a bound form that has not been validated yet, as if they had been typed."""
    data: QueryDict = form.data.copy()  # type: ignore[attr-defined]
    for name, value in values.items():
        data.setlist(name, as_posted(form.fields[name], value))
    form.data = data


def _digest(bound: forms.BoundField, value: Any) -> str:
    return digest(as_posted(bound.field, value))[:8]


def merge(form: forms.Form) -> dict[str, str]:
    """Add `was` to a form whose `initial` is what is saved now, and take in what others saved since it was opened.

    Returns a message for each field that both changed. `was` is brought up to date, so saving again goes through.
    """
    form.fields["was"] = forms.CharField(required=False, widget=forms.HiddenInput)
    fields = [form[name] for name in form.fields if name != "was"]
    now = {bound.name: _digest(bound, bound.initial) for bound in fields}
    form.initial["was"] = " ".join(f"{name}:{value}" for name, value in now.items())
    if not form.data.get("was"):
        return {}
    was = dict(part.partition(":")[::2] for part in form.data["was"].split())
    theirs, clashes = {"was": form.initial["was"]}, {}
    for bound in (bound for bound in fields if now[bound.name] != was.get(bound.name)):
        mine = _digest(bound, bound.data)
        if mine == was.get(bound.name):
            theirs[bound.name] = bound.initial
        elif mine != now[bound.name]:
            clash = _("Someone changed this too, to “%(value)s”. Save again to put yours in its place.")
            clashes[bound.name] = clash % {"value": readable(bound.field, bound.initial) or "—"}
    fill(form, theirs)
    return clashes
