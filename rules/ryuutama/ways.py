"""The legs of a way along a map's roads, and what it would take to travel them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.frozen import replace
from rules.ryuutama import outlook, provisions, route
from rules.ryuutama.journey_state import Journey, Leg
from rules.ryuutama.lands import MAX_TOPOGRAPHY, SHARE_OF_A_DAY, Terrains
from rules.ryuutama.provisions import SUPPLIES
from rules.ryuutama.route import MAX_LEG_KM
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Terrain

PACE = {speed: float(1 / share) for speed, share in SHARE_OF_A_DAY.items()}


def slowness(terrains: Terrains, terrain: Terrain | None) -> float:
    """How long a kilometre takes, against one of easy ground."""
    return PACE[terrains[terrain or Terrain.GRASSLAND].speed]


def hardship(terrains: Terrains, terrain: Terrain | None) -> float:
    """A kilometre's weight in the search for the gentlest way. It doubles with each point of topography."""
    return 2.0 ** min(terrains[terrain or Terrain.GRASSLAND].difficulty, MAX_TOPOGRAPHY)


def legs_of(stretches: Iterable[tuple[Terrain | None, float, str, bool]]) -> tuple[Leg, ...]:
    """Legs of whole kilometres, from each stretch's terrain, length, name and secrecy. Like neighbours are joined.

    Everything after a secret stretch is secret too, since it would tell where that one leads.
    """
    legs: list[Leg] = []
    exact, counted, secret = 0.0, 0, False
    for terrain, km, name, hidden in stretches:
        exact, secret = exact + km, secret or hidden
        leg = Leg(terrain or Terrain.GRASSLAND, max(round(exact), 1) - counted, name=name, secret=secret)
        counted += leg.km
        if legs and replace(legs[-1], km=leg.km) == leg:
            leg = replace(leg, km=leg.km + legs.pop().km)
        legs += [replace(leg, km=min(left, MAX_LEG_KM)) for left in range(leg.km, 0, -MAX_LEG_KM)]
    return tuple(legs)


@dataclass(frozen=True)
class Prospect:
    """At the best pace, in clear weather. The party eats and drinks `rations` of each, and is `short` of some."""

    km: int
    days: int
    hardest: Terrain
    topography: int
    rations: int
    short: tuple[outlook.Outlook, ...]


def prospect(table: Table, legs: Sequence[Leg]) -> Prospect:
    """A day has the terrain in which it begins (R33), so a short, hard stretch may be crossed without a roll."""
    journey = Journey("", "", "", tuple(legs))
    days = list(route.days_from(table, journey, 0))
    planned = route.plan(table, journey).state
    mouths = {terrain: len(provisions.mouths(table, terrain)) for terrain in set(days)}
    outlooks = [outlook.of(planned, supply) for supply in SUPPLIES] if table.party else []
    hardest = max(days, key=lambda terrain: table.terrains[terrain].difficulty)
    return Prospect(
        journey.km,
        len(days),
        hardest=hardest,
        topography=table.terrains[hardest].difficulty,
        rations=sum(mouths[terrain] for terrain in days),
        short=tuple(one for one in outlooks if one.missing),
    )
