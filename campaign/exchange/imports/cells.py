"""The rows of a CSV file or of a workbook, as text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaign.exchange.imports.plans import Unreadable
from rules.texts import storable

SEPARATORS = "\t;,|"
MAX_ROWS = 10_000
MAX_COLUMNS = 200
MAX_SHEETS = 50
MAX_UNPACKED_MEGABYTES = 20
MAX_TAGS = 400_000  # of XML: a thousand monsters take about 130,000
MAX_CELLS = 500_000  # of a sheet, with the empty ones before each row's last
MAX_PARTS = 1_000


@dataclass(frozen=True)
class Row:
    """`number` is the one that a spreadsheet shows. A cell is None if it is a formula whose result was not saved."""

    number: int
    cells: Sequence[str | None]


@dataclass(frozen=True)
class Sheet:
    """Its rows that are not empty, up to the `problem` that stopped the reading, if one did."""

    title: str
    rows: Sequence[Row]
    problem: str = ""


def _sheet(title: str, lines: Iterable[Sequence[str | None]]) -> Sheet:
    rows, number, problem = [], 0, ""
    try:
        for number, cells in enumerate(lines, 1):
            if number > MAX_ROWS:
                problem = _("It has more than %(most)s rows.") % {"most": MAX_ROWS}
            elif any(cell != "" for cell in cells[MAX_COLUMNS:]):
                problem = _("Row %(row)s has more than %(most)s columns.") % {"row": number, "most": MAX_COLUMNS}
            if problem:
                break
            row = Row(number, [cell and cell.strip() for cell in cells[:MAX_COLUMNS]])
            rows += [row] * any(cell != "" for cell in row.cells)
    except csv.Error:
        problem = _("Row %(row)s has a quotation mark out of place, or a cell that never ends.") % {"row": number + 1}
    return Sheet(title, rows, problem)


def of_text(text: str) -> Iterator[Sheet]:
    """One sheet for each possible separator. The caller keeps the one in which it finds a header."""
    for separator in (separator for separator in SEPARATORS if separator in text):
        trimmed = text.rstrip(f"{separator} \n")
        sheet = _sheet("", csv.reader(io.StringIO(trimmed), delimiter=separator, skipinitialspace=True, strict=True))
        if sheet.problem and separator == "\t":  # copied cells are quoted only if they have several lines
            sheet = _sheet("", csv.reader(io.StringIO(trimmed), delimiter=separator, quoting=csv.QUOTE_NONE))
        yield sheet


def of_workbook(data: bytes) -> list[Sheet]:
    """The visible sheets of an XLSX file."""
    import openpyxl  # only now, since it takes 5 MB of each worker that loads it

    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which do not matter here
            plain = _unpacked(data)
            with (
                closing(openpyxl.load_workbook(plain, read_only=True, data_only=True, keep_links=False)) as values,
                closing(openpyxl.load_workbook(plain, read_only=True, keep_links=False)) as formulas,
            ):
                if len(values.worksheets) > MAX_SHEETS:
                    raise Unreadable(_too_large())
                shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
                return [_sheet(storable(sheet.title), _lines(sheet, formulas[sheet.title])) for sheet in shown]
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook fails in zipfile, in the XML parser or anywhere in openpyxl
        raise Unreadable(_("This is no XLSX workbook, or it is damaged. Save it again as XLSX or CSV.")) from error


def _too_large() -> str:
    return _("The workbook is too large once unpacked. Save only the sheet that you need, as CSV.")


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy without compression, so that no part can later turn out larger than it says."""
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = source.infolist()
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise Unreadable(_too_large())
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with source.open(part) as file:
                content = file.read(part.file_size)
            if (tags := tags + content.count(b"<")) > MAX_TAGS:
                raise Unreadable(_too_large())
            target.writestr(part.filename, content)
    return copy


def _lines(values: Any, formulas: Any) -> Iterator[list[str | None]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs declare too few rows, and some a million
    spanned = 0
    for cells, typed in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        if (spanned := spanned + len(cells)) > MAX_CELLS:
            raise Unreadable(_too_large())
        if len(cells) > MAX_COLUMNS:
            cells = cells[:MAX_COLUMNS] + tuple(cell for cell in cells[MAX_COLUMNS:] if cell.value is not None)[:1]
        yield [_text(cell, source) for cell, source in zip(cells, typed, strict=False)]


def _text(cell: Any, source: Any) -> str | None:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        return None if source.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return storable(unescape(str(value)))
    percent = "%" in cell.number_format
    # Six decimals hide a float's error, and cannot be taken for thousands as three could.
    return f"{value * (100 if percent else 1):.6f}".removesuffix(".000000") + "%" * percent
