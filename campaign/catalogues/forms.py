"""An entry of a catalogue as a form, which its page shows and which files are read through."""

from collections.abc import Iterable
from dataclasses import fields
from enum import StrEnum
from typing import Any, ClassVar

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.catalogues.layout import Group
from campaign.core import lists
from campaign.core.forms import Names, PublicLine, some_of, whole_lists
from campaign.core.wording import word, wordings
from rules.frozen import replace
from rules.words import Phrase, fold

MAX_TERMS_LENGTH = 13_000  # room for the longest names of a full list of terrains and a full list of weathers


class EntryForm(forms.Form):
    """A form whose fields are named as the entry's dataclass names them, unless `cells_of` and `build` convert them."""

    GROUPS: ClassVar[tuple[Group, ...]] = ()
    SUMMARY: ClassVar[str] = ""  # the fields that sum an entry up in its catalogue's list

    def __init__(self, data: Any, old: Any) -> None:
        super().__init__(data, initial=self.cells_of(old) if old else {})
        self.old = old

    def use_ticks(self) -> None:
        """On a page, a list of terms is ticked. In a file it is typed."""
        for name, field in list(self.fields.items()):
            if isinstance(field, Terms):
                self.fields[name] = some_of(field.members, label=field.label, help_text=field.help_text)

    def pasted(self, values: dict[str, Any]) -> dict[str, Any]:
        """A spreadsheet's row, as the fields of a page hold it."""
        terms = {name: field for name, field in self.base_fields.items() if isinstance(field, Terms)}
        return {name: terms[name].clean(value) if name in terms else value for name, value in values.items()}

    def cells_of(self, entry: Any) -> dict[str, Any]:
        values = {field.name: getattr(entry, field.name) for field in fields(entry)}
        return {name: word(value) if isinstance(value, Phrase) else value for name, value in values.items()}

    def normal(self) -> dict[str, Any]:
        """Each field's value, as the check of a file reports it."""
        return {bound.name: bound.value() for bound in self}

    def build(self, values: dict[str, Any]) -> Any:
        raise NotImplementedError

    def entry(self) -> Any:
        """The entry that the form describes. A starter's text that was not edited stays translatable."""
        values = {name: value for name, value in self.cleaned_data.items() if name != "was"}
        for name, value in values.items():
            if isinstance(old := getattr(self.old, name, None), Phrase) and value in wordings(old):
                values[name] = old
            elif isinstance(value, list):  # ticks, which come in the page's order
                values[name] = old if isinstance(old, tuple) and set(old) == set(value) else tuple(value)
        entry = self.build(values)
        return replace(entry, key=self.old.key) if hasattr(self.old, "key") else entry


def listable_name() -> forms.CharField:
    """The name of an entry that other entries list by name."""
    message = gettext_lazy("Leave out commas and semicolons, which separate names.")
    listable = RegexValidator("[,;]", message, inverse_match=True)
    return PublicLine(label=gettext_lazy("Name"), max_length=60, validators=[listable])


def name_taken(name: str) -> str:
    return _("There is already a “%(name)s”. Edit or remove that one, or use another name.") % {"name": name}


class Terms(Names):
    """A field for several enum members, typed by name in either language, or `*` for all."""

    def __init__(self, members: Iterable[StrEnum], label: Any, **options: Any) -> None:
        super().__init__(label, max_length=MAX_TERMS_LENGTH, **options)
        self.members = tuple(members)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(word, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Any, ...]:
        typed = super().clean(value)
        enums = whole_lists(self.members)
        members, offered = lists.known(*enums) or self.members, lists.offered(*enums) or self.members
        if typed == ("*",):
            return tuple(offered)
        known = {fold(name): m for m in (*members, *offered) for name in (m.value, *wordings(m))} if typed else {}
        for name in typed:
            if fold(name) not in known:
                problem = _("“%(name)s” is none of these: %(options)s.")
                raise forms.ValidationError(problem % {"name": name, "options": ", ".join(map(word, offered))})
        return tuple(dict.fromkeys(known[fold(name)] for name in typed))
