"""An entry of a catalogue as a form, which is also a row of its grid."""

from collections.abc import Iterable
from copy import copy
from dataclasses import fields
from enum import StrEnum
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.core.forms import Names
from campaign.core.wording import word, wordings
from rules.words import Phrase, fold, say


class EntryForm(forms.Form):
    """A form whose fields are named as the entry's dataclass names them, unless `cells_of` and `build` convert them."""

    def __init__(self, data: Any, old: Any, prefix: str | None = None) -> None:
        super().__init__(data, prefix=prefix, initial=self.cells_of(old) if old else {})
        self.old = old

    def cells_of(self, entry: Any) -> dict[str, Any]:
        values = {field.name: getattr(entry, field.name) for field in fields(entry)}
        return {name: word(value) if isinstance(value, Phrase) else value for name, value in values.items()}

    def build(self, values: dict[str, Any]) -> Any:
        raise NotImplementedError

    def entry(self) -> Any:
        """The entry that the form describes. A starter's text that was not edited stays translatable."""
        values = dict(self.cleaned_data)
        for name, value in values.items():
            if isinstance(old := getattr(self.old, name, None), Phrase) and value in wordings(old):
                values[name] = old
        return self.build(values)


def name_taken(name: str) -> str:
    return _("There is already a “%(name)s”. Edit or remove that row, or use another name.") % {"name": name}


def require_unchanged(form: forms.Form, was: str | None) -> None:
    """Raise a validation error if someone else has changed the entry since the form was opened.

    It also updates the form's `was`, so that the form goes through when it is sent again.
    """
    if was not in ("", now := form.initial.get("was", "")):
        form.data = copy(form.data)
        form.data["was"] = now  # type: ignore[index]
        raise forms.ValidationError(word(say("stale.sheet")))


class Terms(Names):
    """A field for several enum members, typed by name in either language."""

    def __init__(self, members: Iterable[StrEnum], label: Any, **options: Any) -> None:
        super().__init__(label, max_length=400, **options)
        self.members = tuple(members)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(word, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Any, ...]:
        typed = super().clean(value)
        known = {fold(name): m for m in self.members for name in (m.value, *wordings(m))} if typed else {}
        for name in typed:
            if fold(name) not in known:
                problem = _("“%(name)s” is none of these: %(options)s.")
                raise forms.ValidationError(problem % {"name": name, "options": ", ".join(map(word, self.members))})
        return tuple(dict.fromkeys(known[fold(name)] for name in typed))
