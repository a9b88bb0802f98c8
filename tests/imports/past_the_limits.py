"""Run by test_limits.py: reads files past each limit under a cap on memory and time, and prints each refusal."""

import io
import json
import resource
import zipfile

import django

MEGABYTE = 2**20
MOST_MEMORY = 700 * MEGABYTE
MOST_SECONDS = 30
HEADER = b"name,price,size\n"
SHEET = "xl/worksheets/sheet1.xml"


def with_part(name, pieces, claims=None):
    from tests.imports.reading import workbook

    file = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(workbook(A=[["name", "price", "size"]])))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for other in set(source.namelist()) - {name}:
            target.writestr(other, source.read(other))
        with target.open(name, "w") as part:
            part.writelines(pieces)
        target.getinfo(name).file_size = claims or target.getinfo(name).file_size
    return file.getvalue()


def sheet(rows, prologue=b""):
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return with_part(SHEET, [prologue, start, rows, b"</sheetData></worksheet>"])


def cases():
    entities = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(12))
    yield "size", "goods", bytes(11 * MEGABYTE)
    yield "rows", "goods", HEADER + b"a,1,1\n" * 1_000_000
    yield "entries", "goods", HEADER + b"a,1,1\n" * 1_001
    yield "columns", "goods", HEADER + b"," * 5_000_000 + b"a"
    yield "cell", "goods", HEADER + b"a" * 5_000_000 + b",1,1"
    yield "unpacked", "goods", with_part(SHEET, [bytes(MEGABYTE)] * 30)
    yield "false size", "goods", with_part(SHEET, [bytes(MEGABYTE)] * 30, claims=100)
    yield "tags", "goods", with_part("xl/styles.xml", [b"<xf/>" * 1_000_000])
    yield "far row", "goods", sheet(b'<row r="999999999"><c r="A999999999"><v>1</v></c></row>')
    yield "far columns", "goods", sheet(b"".join(b'<row><c r="XFD%d"/></row>' % (n + 1) for n in range(9_000)))
    yield "entities", "goods", sheet(b"&e12;", b'<!DOCTYPE w [<!ENTITY e0 "ha">' + entities + b"]>")
    yield "deep", "travellers", b"[" * 100_000
    yield "just too deep", "travellers", b"[" * 50 + b"]" * 50
    yield "values", "monsters", b"[" + b"{}," * 3_000_000 + b"{}]"


def main():
    django.setup()
    from campaign.exchange.imports import files
    from campaign.exchange.imports.kinds import KINDS
    from campaign.exchange.imports.plans import Unreadable

    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    for name, kind, data in cases():
        try:
            KINDS[kind].plan(files.read([(name, io.BytesIO(data))], KINDS[kind].join), None)
        except Unreadable as error:
            ran_out = isinstance(error.__cause__, MemoryError)
            print(json.dumps([name, "out of memory" if ran_out else str(error)]))


if __name__ == "__main__":
    main()
