"""A roll before it is made: its dice, its modifiers, and what can be declared to better it."""

from dataclasses import dataclass

from campaign.characters.roster import Named, named
from rules.dice import Modifier
from rules.ryuutama import checks
from rules.ryuutama.checks import Check
from rules.ryuutama.effects import RollKind
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Stat
from rules.ryuutama.traveller import Traveller, circumstances, die


@dataclass(frozen=True)
class Throw:
    """The dice as they are now, and the sum of what is already known to apply."""

    stats: tuple[Stat, ...]
    sides: tuple[int, ...]
    bonus: int
    target: int | None = None


def throw(
    traveller: Traveller,
    stats: tuple[Stat, ...],
    bonuses: tuple[Modifier, ...] = (),
    kind: RollKind = RollKind.ANY,
    target: int | None = None,
) -> Throw:
    bonus = sum(modifier.value for modifier in (*bonuses, *circumstances(traveller, kind)))
    return Throw(stats, tuple(die(traveller, stat) for stat in stats), bonus, target)


def throw_of(traveller: Traveller, check: Check) -> Throw:
    return throw(
        traveller, check.stats, check.bonuses(traveller), check.kind, None if check.secret_target else check.target
    )


@dataclass(frozen=True)
class Efforts:
    """`favour` is the total that the dragon's favour would give, or 0."""

    mp: int
    fumble_points: int
    helpers: list[Named]
    favour: int


def efforts(table: Table, traveller: Traveller, kind: RollKind = RollKind.ANY) -> Efforts:
    favour = table.house.favour_total * checks.favoured(table, traveller)
    if kind is RollKind.HEALTH:
        return Efforts(0, 0, [], favour)
    return Efforts(traveller.mp, traveller.fumble_points, [*map(named, checks.helpers(table, traveller, kind))], favour)
