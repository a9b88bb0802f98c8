"""The geometry of the route's picture: a winding road through a strip of landscape."""

import math
from dataclasses import dataclass
from functools import lru_cache

from campaign.catalogues.ryuutama import looks
from rules.ryuutama import route
from rules.ryuutama.day_state import Day, Step
from rules.ryuutama.journey_state import Journey, Leg
from rules.ryuutama.lands import Sky
from rules.ryuutama.state import Table

WIDTH, MARGIN, ROAD_Y = 600, 30, 122
SCENERY_GAP = 36
FAIR = (Sky.CLEAR, Sky.HOT, Sky.COLD, Sky.WIND)


@dataclass(frozen=True)
class Band:
    leg: Leg
    x: int
    width: int
    scenery: list[tuple[int, int]]
    here: bool


@dataclass(frozen=True)
class RoutePicture:
    journey: Journey
    bands: list[Band]
    places: tuple[str, str]
    sky: str
    road: str
    walked: str
    stops: list[tuple[int, int]]
    start: tuple[int, int]
    end: tuple[int, int]
    party: tuple[int, int]
    days_to_go: int


def on_road(x: int) -> tuple[int, int]:
    return x, round(ROAD_Y + 9 * math.sin(x / 42))


def _road(end: int) -> str:
    return " ".join("{},{}".format(*on_road(x)) for x in (*range(MARGIN, end, 8), end))


def _sky(day: Day | None) -> str:
    if day and (day.step is Step.NIGHT or looks.sky(day.weather) is Sky.DARK):
        return "night"
    return "fair" if day is None or looks.sky(day.weather) in FAIR else "grey"


def draw(table: Table) -> RoutePicture | None:
    """The picture of the route. It keeps its original direction, so a party that has turned back moves to the left.

    It is the same for everyone, with mist in place of the legs that are secret.
    """
    if table.journey is None:
        return None
    return _picture(route.as_players_know(table.road), _sky(table.day), route.days_to_go(table))


@lru_cache(maxsize=128)
def _picture(road: Journey, sky: str, days_to_go: int) -> RoutePicture:
    journey = route.reversed_journey(road) if road.returning else road

    def x_at(km: int) -> int:
        return MARGIN + round((WIDTH - 2 * MARGIN) * km / journey.km)

    bands, start = [], 0
    for leg in journey.legs:
        end = start + leg.km
        left, right = x_at(start) if start else 0, x_at(end) if end < journey.km else WIDTH
        count = max((right - left) // SCENERY_GAP, 1)
        spots = [left + round((right - left) * (index + 0.5) / count) for index in range(count)]
        scenery = sorted(
            ((x, 80 + (x * 7 + index * 13) % 22) for index, x in enumerate(spots)), key=lambda spot: spot[1]
        )
        bands.append(Band(leg, left, right - left, [] if leg.secret else scenery, start <= journey.position < end))
        start = end
    return RoutePicture(
        road,
        bands,
        places=(journey.origin, journey.destination),
        sky=sky,
        road=_road(x_at(journey.km)),
        walked=_road(x_at(journey.position)),
        stops=[on_road(x_at(stop.km)) for stop in journey.stops],
        start=on_road(x_at(0)),
        end=on_road(x_at(journey.km)),
        party=on_road(x_at(journey.position)),
        days_to_go=days_to_go,
    )
