"""A catalogue as a grid: many rows in one form, of which only those that were touched are saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.catalogues.forms import EntryForm, name_taken
from campaign.catalogues.shelves import MAX_ENTRIES, Shelf
from campaign.core.commands import digest
from campaign.core.forms import is_uuid
from campaign.core.models import Campaign
from campaign.core.picture_field import Unreadable
from campaign.core.wording import word
from rules.words import say

BLANK_ROWS = 12
MOST_ROWS = 100
MOST_FIELDS = 1_600  # in one page's form, which keeps it well within what Django accepts


@dataclass(frozen=True)
class Cell:
    """Drawn by the template, since a thousand of Django's widgets would take a second."""

    name: str
    column: str
    label: Any
    kind: str
    value: str
    choices: Any = ()
    error: str = ""


@dataclass
class Row:
    """`was` is the fingerprint of the cells as they were first shown."""

    uuid: str
    form: EntryForm
    was: str
    new: bool
    secret: bool
    removing: bool = False
    problems: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return _text(self.form["name"])

    @property
    def touched(self) -> bool:
        """A picture that could not be read changes no cell, but the GM must be told."""
        return _fingerprint(self.form) != self.was or any(isinstance(bound.data, Unreadable) for bound in self.form)

    @property
    def cells(self) -> list[Cell]:
        return [_cell(bound, self.problems.get(bound.name, "")) for bound in self.form]


def _text(bound: forms.BoundField) -> str:
    value = bound.value()
    if isinstance(bound.field, forms.BooleanField):
        return "on" if value else ""
    if isinstance(value, Decimal):
        return number_format(value)
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _cell(bound: forms.BoundField, error: str) -> Cell:
    choices = [(str(value), name) for value, name in getattr(bound.field, "choices", ())]
    return Cell(bound.html_name, bound.name, bound.label, bound.widget_type, _text(bound), choices, error)


def _fingerprint(form: EntryForm) -> str:
    return digest([_text(bound) for bound in form])[:12]


def rows_a_page(shelf: Shelf[Any]) -> int:
    return min(MOST_FIELDS // (len(shelf.form(None, None).fields) + 4) - BLANK_ROWS, MOST_ROWS)


def _row(shelf: Shelf[Any], uuid: str, entry: Any, data: QueryDict | None = None) -> Row:
    form = shelf.form(data, entry, uuid)
    secret = entry is not None and shelf.secret(entry)
    if data is None:
        return Row(uuid, form, _fingerprint(form), entry is None, secret)
    return Row(uuid, form, data.get(f"{uuid}-was", ""), entry is None, secret, f"{uuid}-remove" in data)


def fresh_rows(shelf: Shelf[Any], entries: Mapping[str, Any]) -> list[Row]:
    """A blank row gets its id here, so that saving twice adds it once."""
    blanks = (_row(shelf, str(uuid4()), None) for _each in range(BLANK_ROWS))
    return [*blanks, *(_row(shelf, uuid, entry) for uuid, entry in entries.items())]


def sent_rows(shelf: Shelf[Any], campaign: Campaign, data: QueryDict) -> list[Row]:
    entries = shelf.read_all(campaign)
    others = {str(uuid) for uuid in campaign.catalogue.exclude(kind=shelf.kind).values_list("uuid", flat=True)}
    uuids = [uuid for uuid in dict.fromkeys(data.getlist("row")) if is_uuid(uuid) and uuid not in others]
    return [_row(shelf, uuid, entries.get(uuid), data) for uuid in uuids]


def _flag_repeated_names(shelf: Shelf[Any], own: Mapping[str, Any], rows: list[Row], edited: list[Row]) -> None:
    """Entries are picked and copied by name, so no row may take a name that another is keeping."""
    going = {row.uuid for row in rows if row.removing}
    entries = {uuid: entry for uuid, entry in own.items() if uuid not in going}
    entries |= {row.uuid: row.form.entry() for row in edited}
    twins = shelf.twins(entries)
    for row in edited:
        name = shelf.name(entries[row.uuid])
        if row.uuid in twins and (row.uuid not in own or name != shelf.name(row.form.old)):
            row.problems = {"name": name_taken(word(name))}


def prepare_saving(shelf: Shelf[Any], campaign: Campaign, rows: list[Row]) -> Callable[[], int] | None:
    """Returns the function that saves the rows and counts the changes, or None after setting their `problems`."""
    touched = [row for row in rows if not row.removing and row.touched]
    own = shelf.read(campaign)
    room = MAX_ENTRIES - len(own) + sum(row.removing and row.uuid in own for row in rows)
    check = shelf.checker(campaign)
    for row in touched:
        room -= (adds := row.uuid not in own)
        if not row.form.is_valid():
            row.problems = {name: " ".join(map(str, errors)) for name, errors in row.form.errors.items()}
        elif problems := check(row.form.entry()):
            row.problems = problems
        elif adds and room < 0:
            row.problems = {"name": word(say("refused.too_many", most=MAX_ENTRIES))}
        elif not row.new and row.form.entry() != row.form.old:
            now = _fingerprint(shelf.form(None, row.form.old))
            if now != row.was:
                row.was = now
                row.problems = {"name": _("Someone changed this row too. Save again to replace their version.")}
    _flag_repeated_names(shelf, own, rows, [row for row in touched if not row.problems])
    if any(row.problems for row in touched):
        return None
    changed = {row.uuid: entry for row in touched if (entry := row.form.entry()) != row.form.old}

    def store() -> int:
        shelf.write_many(campaign, changed)
        return len(changed) + shelf.mark_removed(campaign, (row.uuid for row in rows if row.removing))

    return store
