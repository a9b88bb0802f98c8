"""The ways to a pin along the roads that one viewer knows, from a pin or from anywhere on a road."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from campaign.maps import geometry
from campaign.maps.geometry import Line, Point
from campaign.maps.visibility import MapView, PinView, RoadView, Stretch
from rules import pathfinding
from rules.frozen import replace

NEAR = 24  # a point within this many units of a road or a pin is on it
HERE = PinView("here", "", 0, 0, "")  # stands for a party that is between two pins
SHUNNED = 1_000  # how many times longer a secret road counts, when looking for a way that avoids them
Weight = Callable[[Any], float]  # of a kilometre, by its terrain


@dataclass(frozen=True)
class Way:
    """Its roads are turned to run from its start to its end."""

    roads: tuple[RoadView, ...]

    @property
    def line(self) -> Line:
        return tuple(point for road in self.roads for stretch in road.stretches for point in stretch.line)

    @property
    def via(self) -> list[PinView]:
        return [road.end for road in self.roads[:-1]]

    @property
    def secret(self) -> bool:
        return any(road.secret for road in self.roads)

    @property
    def hidden(self) -> bool:
        """Whether players cannot see all of it."""
        return any(road.secret or road.fogged for road in self.roads)


def _weighed(road: RoadView, weight: Weight) -> float:
    return sum(stretch.km * weight(stretch.terrain) for stretch in road.stretches)


def _turned(road: RoadView) -> RoadView:
    stretches = tuple(replace(stretch, line=stretch.line[::-1]) for stretch in reversed(road.stretches))
    return replace(road, start=road.end, end=road.start, stretches=stretches)


def pin_at(view: MapView, point: Point) -> PinView | None:
    return next((pin for pin in view.pins if math.dist(pin.at, point) <= NEAR), None)


def ways(
    view: MapView, start: PinView | Point, goal: PinView, slowness: Weight = lambda terrain: 1, *others: Weight
) -> list[Way]:
    """The quickest way, then the quickest that avoids secret roads, then the best by each weight in `others`."""
    roads = {road.id: road for road in view.roads}
    if not isinstance(start, PinView):
        point, start = start, pin_at(view, start) or HERE
        if start is HERE and (halves := _halves(view.roads, point)):
            del roads[halves[0].id]
            roads |= {f"half {index}": half for index, half in enumerate(halves)}
    links = [pathfinding.Link(key, road.start.id, road.end.id, _weighed(road, slowness)) for key, road in roads.items()]

    def by(weight: Weight) -> pathfinding.Cost:
        return lambda link: _weighed(roads[link.id], weight)

    preferences = [lambda link: link.cost * (SHUNNED if roads[link.id].secret else 1), *map(by, others)]
    return [
        Way(tuple(_turned(roads[hop.link.id]) if hop.backwards else roads[hop.link.id] for hop in way))
        for way in pathfinding.find(links, start.id, goal.id, preferences)
    ]


def _distance(point: Point, start: Point, end: Point) -> float:
    """The distance from a point to a segment."""
    along, off = complex(*end) - complex(*start), complex(*point) - complex(*start)
    share = min(max((off / along).real, 0), 1) if along else 0
    return abs(off - along * share)


def _beside(roads: Iterable[RoadView], point: Point) -> Iterator[tuple[float, RoadView, int, int]]:
    """Each segment that is near the point: how far it is, its road, and which stretch and segment of that it is."""
    (x, y), reach = point, 3 * geometry.STEP
    for road in roads:
        for number, stretch in enumerate(road.stretches):
            for index, (start, end) in enumerate(pairwise(stretch.line)):
                close = abs(start[0] - x) < reach and abs(start[1] - y) < reach
                if close and (far := _distance(point, start, end)) <= NEAR:
                    yield far, road, number, index


def _halves(roads: Iterable[RoadView], point: Point) -> Sequence[RoadView]:
    """The road that a point is on, cut in two there. Nothing, if it is on none."""
    if not (nearest := min(_beside(roads, point), key=lambda found: found[0], default=None)):
        return ()
    _far, road, number, index = nearest
    cut = road.stretches[number]
    before, after = (*cut.line[: index + 1], point), (point, *cut.line[index + 1 :])
    whole = geometry.length(before) + geometry.length(after) or 1

    def part(line: Line) -> Stretch:
        return replace(cut, km=cut.km * geometry.length(line) / whole, line=line)

    return (
        replace(road, end=HERE, stretches=(*road.stretches[:number], part(before))),
        replace(road, start=HERE, stretches=(part(after), *road.stretches[number + 1 :])),
    )
