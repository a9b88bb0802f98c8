"""A spreadsheet's rows as records for a catalogue's form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.catalogues.shelves import MAX_ENTRIES, Shelf
from campaign.exchange.imports import headers, values
from campaign.exchange.imports.cells import Row, Sheet
from campaign.exchange.imports.headers import Columns, Header
from campaign.exchange.imports.plans import PROBLEMS_SHOWN, Unreadable
from rules.texts import excerpt, key

COMMENTS = ("#", "```")
TOTALS = ("total", "totals", "totales", "sum", "suma")


@dataclass
class Record:
    """An entry as its file gives it. `place` and `columns` say where, for the messages."""

    place: str
    given: dict[str, Any]
    columns: Mapping[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    left: Sequence[str] = ()

    def fault(self, column: Any, cause: Any) -> None:
        where = _("%(place)s, column %(column)s") % {"place": self.place, "column": column} if self.columns else None
        self.problems.append(f"{where or f'{self.place} · {column}'}: {cause}")


def require_few(count: int, most: int = MAX_ENTRIES) -> None:
    if count > most:
        raise Unreadable(_("A catalogue holds at most %(most)s entries.") % {"most": most})


def records(shelf: Shelf[Any], columns: Columns, sheets: Sequence[Sheet]) -> tuple[list[Record], list[str]]:
    """A record for each row, and notes on the rows and columns that were passed over."""
    header, fields = headers.find(shelf, columns, sheets), shelf.form(None, None).fields
    rows, notes = _entries(header)
    if not rows:
        raise Unreadable(_("There is nothing under the header in row %(row)s.") % {"row": header.row.number})
    require_few(len(rows))
    readers = {
        at: values.reader(fields[name], [_cell(row, at) or "" for row in rows]) if name in fields else str
        for at, name in header.fields.items()
    }
    width = max(len(row.cells) for row in rows)
    unread = [at for at in range(width) if at not in readers and any(_cell(row, at) for row in rows)]
    if unread:
        notes.append(_("These columns are not read: %(names)s.") % {"names": ", ".join(map(header.heading, unread))})
    if sum(bool(sheet.title and sheet.rows) for sheet in sheets) > 1:
        notes.append(_("Only the sheet “%(name)s” is read.") % {"name": header.sheet.title})
    return [_record(header, row, readers) for row in rows], notes


def _cell(row: Row, at: int) -> str | None:
    return row.cells[at] if at < len(row.cells) else ""


def _entries(header: Header) -> tuple[list[Row], list[str]]:
    """Not a header that is repeated, a row of totals, a comment, or a lone cell that stands apart as a title does."""
    rows, notes, previous = list[Row](), list[str](), header.row
    for row in (row for row in header.sheet.rows if row.number > header.row.number):
        filled = [cell or "" for cell in row.cells if cell != ""]
        total = key(filled[0][:20]) in TOTALS and row is header.sheet.rows[-1]
        if total or (len(filled) == 1 and (row.number > previous.number + 1 or filled[0].startswith(COMMENTS))):
            note = _("Row %(row)s is no entry, and is not read: “%(text)s”.")
            notes.append(note % {"row": row.number, "text": excerpt(filled[0])})
            continue
        previous = row
        rows += [row] * (filled != [cell for cell in header.row.cells if cell])
    return rows, notes[:PROBLEMS_SHOWN]


def _record(header: Header, row: Row, readers: Mapping[int, values.Reader]) -> Record:
    columns = {name: header.heading(at) for at, name in header.fields.items()}
    record = Record(_("Row %(row)s") % {"row": row.number}, {}, columns)
    filled = [at for at, cell in enumerate(row.cells) if cell != ""]
    if len(filled) == 1:
        cause = _("The row has nothing else. Fill it in, or delete it if it is a title.")
        record.fault(header.heading(filled[0]), cause)
    elif not header.sheet.title and filled[-1] >= len(header.row.cells):
        cause = _("The row has more cells than the header. A cell that holds the separator needs quotation marks.")
        record.fault(header.heading(filled[-1]), cause)
    for at, name in () if record.problems else header.fields.items():
        try:
            if (cell := _cell(row, at)) is None:
                raise forms.ValidationError(_("Its formula has no saved result. Open the file and save it again."))
            record.given[name] = readers[at](cell)
        except forms.ValidationError as error:
            record.fault(columns[name], error.messages[0])
    return record
