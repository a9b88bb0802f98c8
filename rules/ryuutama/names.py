"""The names of a traveller's sheet, for dice and formulas."""

from rules.expressions import Pool, SheetName
from rules.ryuutama.figures import die
from rules.ryuutama.notation import NAMES
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Stat
from rules.ryuutama.traveller import Traveller
from rules.words import say, term

FIGURES = ("level", "hp", "max_hp", "mp", "max_mp", "health")


def of_sheet(table: Table, traveller: Traveller) -> list[SheetName]:
    """A stat is its die, at the size that it has now."""
    stats = [
        SheetName(term(stat), Pool(1, die(traveller, stat)), tuple(name for name in NAMES if NAMES[name] is stat))
        for stat in Stat
    ]
    return stats + [SheetName(say(f"figure.{figure}"), getattr(traveller, figure)) for figure in FIGURES]
