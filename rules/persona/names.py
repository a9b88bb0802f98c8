"""The names of a hero's sheet, for dice and formulas."""

from rules.expressions import SheetName
from rules.persona import attributes
from rules.persona.fighters import Hero
from rules.persona.sheet import Measure
from rules.persona.state import Table
from rules.persona.tables import Stat
from rules.words import term


def of_sheet(table: Table, hero: Hero) -> list[SheetName]:
    """An attribute is what its points add to a roll. Its pending ±10 is left out: typed dice cannot use that up."""
    named = attributes.names(table.house, hero)
    return [
        *(SheetName(term(stat), hero.stat(stat)) for stat in Stat),
        *(SheetName(name, attributes.BONUS_A_POINT * hero.attributes.get(key, 0)) for key, name in named.items()),
        *(SheetName(term(measure), getattr(hero, measure)) for measure in (Measure.LEVEL, Measure.HP, Measure.SP)),
    ]
