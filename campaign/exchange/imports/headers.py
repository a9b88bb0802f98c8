"""Finding a catalogue's header among the rows, and the field that each of its columns fills."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from campaign.catalogues.shelves import Shelf
from campaign.core.wording import wordings
from campaign.exchange.imports.cells import Row, Sheet
from campaign.exchange.imports.plans import Unreadable
from rules.texts import excerpt, key

ROWS_SEARCHED = 30
LONGEST_HEADING = 100
# What else people call the columns that several games have.
SYNONYMS = {
    "name": "item, objeto, artículo, good, monster, monstruo, spell, hechizo, conjuro, herb, hierba, enemy, enemigo, "
    "weapon, arma, skill, habilidad",
    "text": "notes, notas, texto, desc",
    "level": "level, nivel, lvl, lv, nv",
    "cost": "cost, coste, costo, mp cost, coste en pm, sp, pe",
}
Names = tuple[Mapping[str, str], Mapping[str, str]]  # the field for each of its own names, and for each other one


@dataclass(frozen=True)
class Columns:
    """What a game's spreadsheets may have besides the labels of its catalogues' fields."""

    synonyms: Mapping[str, str]  # for a field or a roll, its other headings, with commas
    # For a column that holds a whole roll, such as `d6+d8+1`: the fields of its dice, and then that of its bonus.
    rolls: Mapping[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)


@dataclass(frozen=True)
class Header:
    """`fields` has the field of each column that is known, by its position."""

    sheet: Sheet
    row: Row
    fields: Mapping[int, str]

    def heading(self, position: int) -> str:
        """As `B (Price)`."""
        text = self.row.cells[position] if position < len(self.row.cells) else ""
        return get_column_letter(position + 1) + (f" ({excerpt(text)})" if text else "")


def _names(shelf: Shelf[Any], columns: Columns) -> Names:
    fields = shelf.form(None, None).fields
    rolls = [roll for roll, parts in columns.rolls.items() if set(parts) <= set(fields)]
    synonyms = {**SYNONYMS, **columns.synonyms}
    own = {key(name): field for field in fields for name in (field, *wordings(fields[field].label))}
    return own, {key(name): field for field in (*fields, *rolls) for name in synonyms.get(field, field).split(",")}


def _fields(row: Row, names: Names) -> dict[int, str]:
    """A unit in brackets is no part of a heading. "Notes" is the description only if no column is called that."""
    headings = {at: cell[:LONGEST_HEADING] for at, cell in enumerate(row.cells) if cell}
    keys = [(at, key(part)) for at, text in headings.items() for part in (re.split(r"[(\[]", text)[0], text)]
    own, also = ({at: known[name] for at, name in keys if name in known} for known in names)
    return dict(sorted(({at: field for at, field in also.items() if field not in own.values()} | own).items()))


def _best(sheet: Sheet, names: Names) -> Header | None:
    headers = (Header(sheet, row, _fields(row, names)) for row in sheet.rows[:ROWS_SEARCHED])
    return max((h for h in headers if _breadth(h) > 1), key=_breadth, default=None)


def _breadth(header: Header) -> int:
    return len(set(header.fields.values()))


def find(shelf: Shelf[Any], columns: Columns, sheets: Iterable[Sheet]) -> Header:
    """In the sheet that has the catalogue's name, or else in the one where most columns are known."""
    names, titles = _names(shelf, columns), {key(title) for title in (shelf.kind, *wordings(shelf.title))}
    tried = [(sheet, _best(sheet, names)) for sheet in sheets]
    headers = [header for _sheet, header in tried if header]
    if not headers:
        labels = ", ".join(str(field.label) for field in list(shelf.form(None, None).fields.values())[:3])
        problem = _("No row names the columns. One must, with headings such as: %(labels)s.") % {"labels": labels}
        raise Unreadable(next((sheet.problem for sheet, _header in tried if sheet.problem), problem))
    header = max(headers, key=lambda header: (key(header.sheet.title) in titles, _breadth(header)))
    if header.sheet.problem:
        raise Unreadable(header.sheet.problem)
    _require_names(header)
    _require_distinct(header, columns.rolls)
    return header


def _require_names(header: Header) -> None:
    if "name" not in header.fields.values():
        problem = _("Row %(row)s is the header, and no column in it is called “Name”.")
        raise Unreadable(problem % {"row": header.row.number})


def _require_distinct(header: Header, rolls: Mapping[str, tuple[str, ...]]) -> None:
    first: dict[str, int] = {}
    for at, field in header.fields.items():
        for part in rolls[field][:-1] if field in rolls else (field,):
            if first.setdefault(part, at) != at:
                problem = _("Row %(row)s: columns %(first)s and %(second)s mean the same. Delete or rename one.")
                names = {"first": header.heading(first[part]), "second": header.heading(at)}
                raise Unreadable(problem % {"row": header.row.number, **names})
