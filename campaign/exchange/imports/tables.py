"""A spreadsheet's rows as records for a catalogue's form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.catalogues.shelves import MAX_ENTRIES, Shelf
from campaign.core.effects.fields import EffectsField
from campaign.core.forms import LongText
from campaign.exchange.imports import headers, values
from campaign.exchange.imports.cells import Row, Sheet
from campaign.exchange.imports.choices import LEFT_OUT
from campaign.exchange.imports.headers import Columns, Header
from campaign.exchange.imports.plans import PROBLEMS_SHOWN, Unreadable
from campaign.exchange.imports.questions import DESCRIBE, LEAVE_OUT, Asker
from rules.frozen import replace
from rules.texts import excerpt, key

COMMENTS = ("#", "```")
TOTALS = ("total", "totals", "totales", "sum", "suma")
RULE = re.compile(r":?-{3,}:?")  # under the header of a table in Markdown
UNIT = re.compile(
    r"(?i)[(\[][^0-9]{1,30}[)\]]|[-–—%€$#x×]|g|gp|po|mo|gold|oro|monedas|hp|mp|sp|pg|pm|pv|pe|xp|px|pex|km|m|kg|pts|d"
    r"|points|puntos|slots|huecos|units|unidades|uds\.?|die|dice|dados?|days|días|hours|horas|rounds|asaltos|turnos"
    r"|texto?|number|número|yes/no|s[ií]/no"
)
VAGUE = ("type", "tipo", "category", "categoria", "terrain", "terreno", "weather", "clima")
AS_TEXT = {DESCRIBE: gettext_lazy("Add it to the description")}


@dataclass
class Record:
    """An entry as its file gives it. `place` and `columns` say where, for the messages."""

    place: str
    given: dict[str, Any]
    columns: Mapping[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    left: Sequence[str] = ()
    may_be_skipped: bool = False  # if it has problems, since a pack cannot be edited as a table can
    waits: bool = False  # for the meaning of one of its words

    def fault(self, column: Any, cause: Any) -> None:
        where = _("%(place)s, column %(column)s") % {"place": self.place, "column": column} if self.columns else None
        self.problems.append(f"{where or f'{self.place} · {column}'}: {cause}")


def require_few(count: int, most: int = MAX_ENTRIES) -> None:
    if count > most:
        raise Unreadable(_("A catalogue holds at most %(most)s entries.") % {"most": most})


def records(
    shelf: Shelf[Any], columns: Columns, sheets: Sequence[Sheet], header: Header, asker: Asker
) -> tuple[list[Record], list[str]]:
    """A record for each row, and notes on the rows and columns that were passed over."""
    form, (rows, notes) = shelf.form(None, None), _entries(header)
    if not rows:
        raise Unreadable(_("There is nothing under the header in row %(row)s.") % {"row": header.row.number})
    require_few(len(rows))
    width = max(len(row.cells) for row in rows)
    unknown = [at for at in range(width) if at not in header.fields and any(_cell(row, at) for row in rows)]
    meant = _meanings(header, {at: [_cell(row, at) or "" for row in rows] for at in unknown}, form, columns, asker)
    read_as = _("Column %(column)s is read as “%(field)s”.")
    notes += [
        read_as % {"column": header.heading(at), "field": form[n].label} for at, n in meant.items() if n != DESCRIBE
    ]
    header = replace(header, fields={**header.fields, **{at: n for at, n in meant.items() if n in form.fields}})
    headers.require_names(header)
    headers.require_distinct(header, columns.rolls)
    readers = {
        at: values.reader(form[name], [_cell(row, at) or "" for row in rows], columns.words, header.heading(at), asker)
        for at, name in header.fields.items()
        if name in form.fields and name not in columns.rolls
    }
    if unread := [at for at in unknown if at not in meant]:
        notes.append(_("These columns are not read: %(names)s.") % {"names": ", ".join(map(header.heading, unread))})
    if sum(bool(sheet.title and sheet.rows) for sheet in sheets) > 1:
        notes.append(_("Only the sheet “%(name)s” is read.") % {"name": header.sheet.title})
    described, found = [at for at in meant if at not in header.fields], list[Record]()
    for row in rows:
        asker.row, asker.waits = row.number, False
        found.append(record := _record(header, row, readers))
        prose = [at for at in described if _cell(row, at)] + _take_prose_from_effects(record, header, form, asker)
        _describe(record, form, [f"{header.title(at)}: {_cell(row, at)}" for at in prose])
        record.waits = asker.waits
    return found, notes


def _description(form: forms.Form) -> str | None:
    """The field that takes whatever has no other. A monster's `ability` is for the GM alone."""
    return next((name for name in ("ability", "text") if isinstance(form.fields.get(name), LongText)), None)


def _describe(record: Record, form: forms.Form, lines: Sequence[str]) -> None:
    if lines and (name := _description(form)):
        record.given[name] = "\n\n".join(filter(None, (record.given.get(name), *lines)))


def _meanings(
    header: Header, unknown: Mapping[int, Sequence[str]], form: forms.Form, columns: Columns, asker: Asker
) -> dict[int, str]:
    """For each unknown column that is explained, its field or `DESCRIBE`.

    One with a vague heading is explained by its cells, if most are choices of one field.
    """

    def likely(at: int) -> str:
        vague = key(header.title(at)) in VAGUE
        fitting = [name for name in free if vague and values.mostly_known(form[name], unknown[at], columns.words)]
        return fitting[0] if len(fitting) == 1 else ""

    free = {bound.name: bound.label for bound in form if bound.name not in header.fields.values()}
    options = LEFT_OUT | (AS_TEXT if _description(form) else {}) | free
    answers = {at: asker.ask(header.title(at), "", options, likely=likely(at)) for at in unknown if header.title(at)}
    return {at: answer for at, answer in answers.items() if answer not in (None, LEAVE_OUT) and answer}


def _take_prose_from_effects(record: Record, header: Header, form: forms.Form, asker: Asker) -> list[int]:
    """A column of effects often holds prose. Takes such cells from the record, and returns those to keep as text."""
    prose = []
    for at, name in header.fields.items():
        if isinstance(effects := form.fields.get(name), EffectsField) and record.given.get(name):
            try:
                effects.clean(record.given[name])
            except forms.ValidationError as error:
                del record.given[name]
                answer = asker.ask(header.title(at), header.heading(at), AS_TEXT | LEFT_OUT, error.messages[0])
                prose += [at] * (answer == DESCRIBE)
    return prose


def _cell(row: Row, at: int) -> str | None:
    return row.cells[at] if at < len(row.cells) else ""


def _entries(header: Header) -> tuple[list[Row], list[str]]:
    """Not a repeated header, a row of units or of totals, a comment, or a lone cell that stands apart as a title."""
    rows, notes, previous = list[Row](), list[str](), header.row
    for row in (row for row in header.sheet.rows if row.number > header.row.number):
        filled = [cell or "" for cell in row.cells if cell != ""]
        total = key(filled[0][:20]) in TOTALS and row is header.sheet.rows[-1]
        title = len(filled) == 1 and (row.number > previous.number + 1 or filled[0].startswith(COMMENTS))
        units = previous is header.row and all(map(UNIT.fullmatch, filled))
        previous = row if units else previous
        if total or title or units:
            note = _("Row %(row)s is no entry, and is not read: “%(text)s”.")
            notes.append(note % {"row": row.number, "text": excerpt(filled[0])})
            continue
        previous = row
        is_repeat = filled == [cell for cell in header.row.cells if cell]
        rows += [row] * (not is_repeat and not all(map(RULE.fullmatch, filled)))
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
            record.given[name] = readers.get(at, str)(cell)
        except forms.ValidationError as error:
            record.fault(columns[name], error.messages[0])
    return record
