"""The names of a character's sheet, for dice and formulas."""

from rules.dodecaedro.state import Adventurer, Table
from rules.expressions import SheetName


def of_sheet(table: Table, sheet: Adventurer) -> list[SheetName]:
    return [SheetName(name, value) for name, value in (sheet.counters | sheet.skills).items()]
