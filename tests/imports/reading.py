"""What an importer makes of a file, with no campaign."""

import io
import zipfile

import openpyxl
import pytest

from campaign.exchange.imports.kinds import KINDS
from campaign.exchange.imports.plans import Unreadable


def plan(kind, data, answers=None):
    return KINDS[kind].plan(data.encode() if isinstance(data, str) else data, None, answers)


def understood(kind, data, answers=None):
    return [line.normal for line in plan(kind, data, answers).lines]


def zipped(contents):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return file.getvalue()


def refusal(kind, data):
    with pytest.raises(Unreadable) as raised:
        plan(kind, data)
    return str(raised.value)


def workbook(formats=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    book.save(file)
    return file.getvalue()
