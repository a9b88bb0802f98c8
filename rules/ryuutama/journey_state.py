"""A journey as it is stored: its legs, its line on a map, and the party's place on it."""

from dataclasses import dataclass

from rules.frozen import derived
from rules.ryuutama.tables import Terrain
from rules.trail import NOWHERE, Place

Waypoint = tuple[int, int, int]  # metres from a journey's origin, and a point of the trail


@dataclass(frozen=True)
class Leg:
    """Of one that is `secret`, players know only what they have walked."""

    terrain: Terrain
    km: int
    known: bool = False
    name: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Stop:
    day: int
    km: int


@dataclass(frozen=True)
class Course:
    """A journey's line on a map, copied from the roads as they were. The `points` may cover only a part, or none.

    `true_name` is that of a destination which players learn on arriving. Only GMs see a `secret` line ahead.
    """

    map: str = ""
    points: tuple[Waypoint, ...] = ()
    start: Place = NOWHERE
    end: Place = NOWHERE
    true_name: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Journey:
    """A road and the party's place on it. `position` and the stops are kilometres from the origin.

    With `beds`, the party sleeps indoors on arrival. A journey that is `returning` has been reversed, so its origin is
    a place that the party never reached.
    """

    id: str
    origin: str
    destination: str
    legs: tuple[Leg, ...]
    position: int = 0
    beds: bool = False
    returning: bool = False
    stops: tuple[Stop, ...] = ()
    course: Course | None = None

    @derived("legs")
    def km(self) -> int:
        return sum(leg.km for leg in self.legs)

    @property
    def km_left(self) -> int:
        return self.km - self.position

    @property
    def arrived(self) -> bool:
        return self.km_left <= 0
