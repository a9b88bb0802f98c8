"""The names of a character's sheet or an enemy's, for dice and formulas."""

from rules.dodecaedro import meters
from rules.dodecaedro.state import Adventurer, Table
from rules.expressions import SheetName


def _listed(skills: dict[str, int], table: Table, counters: dict[str, int], maxima: dict[str, int]) -> list[SheetName]:
    """A later name hides an earlier one. A meter that was renamed or removed still counts, so that no roll breaks."""
    every = sorted(table.meters.every, key=lambda meter: not meter.removed)
    taken = {*skills, *(meter.name for meter in every)}
    named = [
        SheetName(meter.name, gauge.value, tuple(name for name in meter.former if name not in taken))
        for meter, gauge in zip(every, meters.read(every, counters, maxima), strict=True)
    ]
    return [*named, *(SheetName(name, value) for name, value in skills.items())]


def of_sheet(table: Table, sheet: Adventurer) -> list[SheetName]:
    return _listed(sheet.skills, table, sheet.counters, sheet.maxima)


def for_dice(table: Table, skills: dict[str, int], who: str = "") -> dict[str, int]:
    """The value of each name for a character or an enemy. With no `who`, meters have their starting values."""
    known = _listed(skills, table, *(meters.stored(table, who) if who else ({}, {})))
    return {str(name): one.value for one in known for name in (*one.also, one.name) if isinstance(one.value, int)}
