"""A roll before it is made: its dice and its modifiers."""

from dataclasses import dataclass

from rules.dice import Modifier
from rules.ryuutama.checks import Check
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.figures import circumstances, die
from rules.ryuutama.tables import Stat
from rules.ryuutama.traveller import Traveller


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
