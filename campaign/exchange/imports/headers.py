"""Finding a catalogue's header among the rows, and the field that each of its columns fills."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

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
    "weapon, arma, skill, habilidad, creature, criatura, title, título",
    "text": "notes, notas, texto, desc",
    "level": "level, nivel, lvl, lv, nv, nvl",
    "cost": "cost, coste, costo, mp cost, coste en pm, coste pm, sp, pe, sp cost, coste en pe",
    "effects": "effect, efecto",
}
Names = tuple[Mapping[str, str], Mapping[str, str]]  # the field for each of its own names, and for each other one


@dataclass(frozen=True)
class Columns:
    """What a game's spreadsheets may have besides the labels of its catalogues' fields."""

    # For a field or a roll, its other headings, with commas. Those under `goods.name` hold in that catalogue alone.
    synonyms: Mapping[str, str]
    # For a column that holds a whole roll, such as `d6+d8+1`: the fields of its dice, and then that of its bonus.
    rolls: Mapping[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)
    # For a choice's value, what else a cell may call it. `choices.of_tick` says how a tick's words are listed.
    words: Mapping[str, Any] = dataclasses.field(default_factory=dict)


@dataclass(frozen=True)
class Header:
    """`fields` has the field of each column that is known, by its position."""

    sheet: Sheet
    row: Row
    fields: Mapping[int, str]

    def title(self, position: int) -> str:
        return (self.row.cells[position] or "") if position < len(self.row.cells) else ""

    def heading(self, position: int) -> str:
        """As `B (Price)`."""
        from openpyxl.utils import get_column_letter  # only now, as in `cells.of_workbook`

        text = self.title(position)
        return get_column_letter(position + 1) + (f" ({excerpt(text)})" if text else "")


def names_of(shelf: Shelf[Any], columns: Columns) -> Names:
    fields = shelf.form(None, None).fields
    rolls = [roll for roll, parts in columns.rolls.items() if set(parts) <= set(fields)]
    synonyms = {**SYNONYMS, **columns.synonyms}
    own = {key(name): field for field in fields for name in (field, *wordings(fields[field].label))}
    others = {one: f"{synonyms.get(one, one)},{synonyms.get(f'{shelf.kind}.{one}', one)}" for one in (*fields, *rolls)}
    return own, {key(name): field for field, names in others.items() for name in names.split(",")}


def _fields(row: Row, names: Names) -> dict[int, str]:
    """A unit in brackets is no part of a heading. "Notes" is the description only if no column is called that."""
    headings = {at: cell[:LONGEST_HEADING] for at, cell in enumerate(row.cells) if cell}
    keys = [(at, key(part)) for at, text in headings.items() for part in (re.split(r"[(\[]", text)[0], text)]
    own, also = ({at: known[name] for at, name in keys if name in known} for known in names)
    return dict(sorted(({at: field for at, field in also.items() if field not in own.values()} | own).items()))


def _best(sheet: Sheet, names: Names) -> Header | None:
    """A header has two headings that are known, or else "Name" and another."""
    headers = (Header(sheet, row, _fields(row, names)) for row in sheet.rows[:ROWS_SEARCHED])
    return max((h for h in headers if _breadth(h) > 1 or _has_name(h, names)), key=_breadth, default=None)


def _has_name(header: Header, names: Names) -> bool:
    named = any(names[0].get(key(header.title(at))) == "name" for at in header.fields)
    return named and sum(map(bool, header.row.cells)) > 1


def _breadth(header: Header) -> int:
    return len(set(header.fields.values()))


def find(shelf: Shelf[Any], columns: Columns, sheets: Iterable[Sheet]) -> Header:
    """In the sheet that has the catalogue's name, or else in the one where most columns are known."""
    names, titles = names_of(shelf, columns), {key(title) for title in (shelf.kind, *wordings(shelf.title))}
    tried = [(sheet, _best(sheet, names)) for sheet in sheets]
    headers = [header for _sheet, header in tried if header]
    if not headers:
        labels = ", ".join(str(field.label) for field in list(shelf.form(None, None).fields.values())[:3])
        problem = _("No row names the columns. One must, with headings such as: %(labels)s.") % {"labels": labels}
        raise Unreadable(next((sheet.problem for sheet, _header in tried if sheet.problem), problem))
    header = max(headers, key=lambda header: (key(header.sheet.title) in titles, _breadth(header)))
    if header.sheet.problem:
        raise Unreadable(header.sheet.problem)
    return header


def other_kind(header: Header, others: Iterable[tuple[Any, Names]]) -> list[str]:
    """A note, if one of these catalogues knows all the header's known columns and more. Twice as many refuse it."""
    known = [(title, set(_fields(header.row, names))) for title, names in others]
    wider = [(title, positions) for title, positions in known if positions > set(header.fields)]
    title, positions = max(wider, key=lambda pair: len(pair[1]), default=("", set()))
    if len(positions) < len(header.fields) + 2:
        return []
    names = ", ".join(excerpt(header.title(at)) for at in sorted(positions - set(header.fields)))
    note = _("This looks like a table for “%(kind)s”, by its columns %(names)s. If it is, import it there.")
    if len(positions) >= 2 * len(header.fields):
        raise Unreadable(note % {"kind": title, "names": names})
    return [note % {"kind": title, "names": names}]


def require_names(header: Header) -> None:
    if "name" not in header.fields.values():
        problem = _("Row %(row)s is the header, and no column in it is called “Name”.")
        raise Unreadable(problem % {"row": header.row.number})


def require_distinct(header: Header, rolls: Mapping[str, tuple[str, ...]]) -> None:
    first: dict[str, int] = {}
    for at, field in header.fields.items():
        for part in rolls[field][:-1] if field in rolls else (field,):
            if first.setdefault(part, at) != at:
                problem = _("Row %(row)s: columns %(first)s and %(second)s mean the same. Delete or rename one.")
                names = {"first": header.heading(first[part]), "second": header.heading(at)}
                raise Unreadable(problem % {"row": header.row.number, **names})
