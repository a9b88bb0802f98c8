"""What the preview of an import says of each entry of a catalogue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

from django.utils import translation
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from campaign.catalogues.shelves import Shelf
from campaign.catalogues.spreadsheet import differences, shown
from campaign.core.wording import word
from campaign.exchange.imports.plans import Fate, Line, contrasted
from campaign.exchange.imports.tables import Record
from rules.texts import excerpt


@dataclass(frozen=True)
class Change:
    """`uuid` and `old` are those of the campaign's entry of the same name."""

    record: Record
    entry: Any
    uuid: str | None
    old: Any

    @property
    def fate(self) -> Fate:
        return Fate.NEW if self.old is None else Fate.PRESENT if self.old == self.entry else Fate.REPLACES


def note_on_defaults(shelf: Shelf[Any], record: Record) -> list[str]:
    blank = [bound for bound in shelf.form(None, None) if bound.name not in record.given and bound.field.initial]
    usual = ", ".join(f"{bound.label} {shown(bound)}" for bound in blank)
    return [_("For want of their columns, new entries get: %(values)s.") % {"values": usual}] * bool(blank)


def note_on_accents(shelf: Shelf[Any], new: Sequence[Record], own: Mapping[str, Any]) -> list[str]:
    """A name that differs from one of the campaign's only in its accents is another entry, though it may be a slip."""
    named = shelf.names(own)
    found = ((record.given["name"], named.find(record.given["name"])) for record in new)
    pairs = excerpt(", ".join(f"{name} / {word(shelf.name(own[uuid]))}" for name, uuid in found if uuid), 300)
    note = _("These names differ from yours only in their accents, and you would have both: %(names)s.")
    return [note % {"names": pairs}] * bool(pairs)


def _normal(shelf: Shelf[Any], change: Change) -> dict[str, Any]:
    """Every field that has a value, with choices as their codes and effects in English."""
    with translation.override("en"):
        values = shelf.form(None, change.entry).normal() | {"name": change.record.given["name"]}
    filled = {name: value for name, value in values.items() if value not in (None, "") and value is not False}
    return {name: float(value) if isinstance(value, Decimal) else value for name, value in filled.items()}


def _facts(shelf: Shelf[Any], change: Change) -> list[tuple[Any, str, str | None]]:
    """The facts of a new entry are its values, and those of a replacement are what it changes."""
    facts: list[tuple[Any, str, str | None]] = []
    if change.fate is Fate.NEW:
        form = shelf.form(None, change.entry)
        told = [b for b in form if b.name != "name" and shown(b) and (b.value() != 0 or b.field.initial != 0)]
        facts = [(bound.label, excerpt(shown(bound), 120), None) for bound in told]
    elif change.fate is Fate.REPLACES:
        changed = differences(shelf, change.old, change.entry)
        facts = [(label, *contrasted(now, was)) for label, now, was in changed]
    return facts


def line_of(shelf: Shelf[Any], change: Change) -> Line:
    """Each of its two descriptions builds a form, which is slow, so they wait until they are shown."""
    normal: Any = SimpleLazyObject(partial(_normal, shelf, change))
    facts: Any = SimpleLazyObject(partial(_facts, shelf, change))
    secret = shelf.gms_only or shelf.secret(change.entry)
    return Line(change.record.given["name"], change.fate, normal, facts, change.record.left, secret)
