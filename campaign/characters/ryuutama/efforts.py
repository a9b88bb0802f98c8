"""What can be declared before a roll, to better it."""

from dataclasses import dataclass

from campaign.characters.roster import Named, named
from rules.ryuutama import checks
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.held_rolls import paid_up
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller


@dataclass(frozen=True)
class Efforts:
    """What a traveller can spend on a roll. `favour` is the total that the dragon's favour would give, or 0."""

    mp: int
    fumble_points: int
    helpers: list[Named]
    favour: int


def efforts(table: Table, traveller: Traveller, kind: RollKind = RollKind.ANY) -> Efforts:
    favour = table.house.favour_total * checks.favoured(table, traveller)
    if not checks.takes_effort(kind):
        return Efforts(0, 0, [], favour)
    unspent = paid_up(traveller, table.held_rolls)
    return Efforts(unspent.mp, unspent.fumble_points, [*map(named, checks.helpers(table, traveller, kind))], favour)
