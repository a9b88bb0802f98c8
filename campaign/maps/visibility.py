"""What a viewer may see of a map. Pages, drawings and tiles are all made from a `MapView`, and from nothing else."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaign.core import lists
from campaign.core.games import MapPaper
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journal import visibility as journal
from campaign.maps import geometry
from campaign.maps.fog import SIGHT, Fog
from campaign.maps.geometry import Line, Point
from campaign.maps.models import Map, Road
from rules.frozen import replace


@dataclass(frozen=True)
class PinView:
    """`secret` is true if some player could not see it even without fog. `page` and `opens` are ids, or empty."""

    id: str
    name: str
    x: int
    y: int
    symbol: str
    page: str = ""
    opens: str = ""
    secret: bool = False
    fogged: bool = False

    @property
    def at(self) -> Point:
        return self.x, self.y


@dataclass(frozen=True)
class Stretch:
    """`terrain` is one of the game's, or None. `typed` says that the GM gave the `km`, and not the scale."""

    terrain: Any
    km: float
    typed: bool
    line: Line


@dataclass(frozen=True)
class RoadView:
    """Its stretches run from `start` to `end`. It is `secret` if it is so itself, or if either end is."""

    id: str
    name: str
    start: PinView
    end: PinView
    stretches: tuple[Stretch, ...]
    secret: bool = False
    fogged: bool = False

    @property
    def km(self) -> float:
        return round(sum(stretch.km for stretch in self.stretches), 1)


@dataclass(frozen=True)
class MapView:
    """`roads` are seen from end to end. Of one that runs into the fog, a player gets only `glimpses`: the terrain
    and line of each part that is in the clear. A GM gets everything, and the `fog` only to draw it.
    """

    id: str
    name: str
    width: int
    height: int
    km_across: int
    picture: str
    depth: int
    secret: bool
    fog: Fog | None
    sees_through_fog: bool
    looks: Mapping[str, tuple[str, str]]  # the drawing and the colour of each terrain
    paper: MapPaper
    pins: tuple[PinView, ...] = ()
    roads: tuple[RoadView, ...] = ()
    glimpses: tuple[tuple[Any, Line], ...] = ()

    @property
    def hiding(self) -> Fog | None:
        """The fog, if it hides anything from this viewer."""
        return None if self.sees_through_fog else self.fog

    def pin(self, pin_id: object) -> PinView | None:
        return next((pin for pin in self.pins if pin.id == str(pin_id)), None)

    def road(self, road_id: object) -> RoadView | None:
        return next((road for road in self.roads if road.id == str(road_id)), None)


def maps(viewer: Viewer) -> QuerySet[Map]:
    found = viewer.campaign.maps.filter(removed=False)
    return found if viewer.is_gm else found.filter(secret=False)


def listed(viewer: Viewer) -> list[Map]:
    """The viewer's maps. Call it through `viewer.once`, so that a request reads them once."""
    return list(maps(viewer))


def find(viewer: Viewer, map_id: object) -> Map | None:
    return next((one for one in viewer.once(listed) if str(one.uuid) == str(map_id)), None)


def fog_of(viewer: Viewer, row: Map) -> Fog | None:
    """What the GM has brushed away, and what the party has seen from its trail, which undo takes back."""
    if not row.fog:
        return None
    return Fog.unpacked(row.cleared).brushed(viewer.campaign.game.trail(viewer, row), SIGHT)


def terrains_of(viewer: Viewer) -> dict[str, Any]:
    """The terrains that a road may have, by their stored keys."""
    standard: Any = viewer.campaign.game.terrains
    return {str(terrain): terrain for terrain in lists.of(viewer.campaign).by_enum.get(standard, standard)}


def bare_view(viewer: Viewer, row: Map, *, with_fog: bool = True) -> MapView:
    """The map without its pins and roads, which is enough for serving its picture."""
    game = viewer.campaign.game
    looks = {key: game.terrain_look(terrain) for key, terrain in terrains_of(viewer).items()}
    fog = fog_of(viewer, row) if with_fog else None
    size = (row.width, row.height, row.km_across)
    return MapView(
        str(row.uuid),
        word(row.name),
        *size,
        row.picture,
        row.depth,
        row.secret,
        fog,
        viewer.is_gm,
        looks,
        game.map_paper,
    )


def view(viewer: Viewer, row: Map) -> MapView:
    """The map as this viewer may see it. `row` must be one of the viewer's `maps`."""
    bare = bare_view(viewer, row)
    pins = dict(_pins(viewer, row, bare.fog))
    roads = list(_roads(viewer, row, pins, bare.fog))
    if (fog := bare.hiding) is None:
        return replace(bare, pins=tuple(pins.values()), roads=tuple(roads))
    partly = (stretch for road in roads if road.fogged for stretch in road.stretches)
    return replace(
        bare,
        pins=tuple(pin for pin in pins.values() if not pin.fogged),
        roads=tuple(road for road in roads if not road.fogged),
        glimpses=tuple((stretch.terrain, part) for stretch in partly for part in fog.clip(stretch.line)),
    )


def _pins(viewer: Viewer, row: Map, fog: Fog | None) -> Iterator[tuple[int, PinView]]:
    found = row.pins.filter(removed=False)
    if not viewer.is_gm:
        found = found.filter(secret=False, topic=None) | found.filter(secret=False, topic__in=journal.topics(viewer))
    others = {one.pk: str(one.uuid) for one in viewer.once(listed)}
    columns = ("pk", "uuid", "name", "x", "y", "symbol", "opens", "secret")
    for pin in found.values(*columns, "topic__uuid", "topic__name", "topic__secret", "topic__removed"):
        page: UUID | None = None if pin["topic__removed"] else pin["topic__uuid"]
        yield (
            pin["pk"],
            PinView(
                str(pin["uuid"]),
                word(pin["topic__name"] or pin["name"]),
                pin["x"],
                pin["y"],
                pin["symbol"],
                page=str(page or ""),
                opens=others.get(pin["opens"], ""),
                secret=viewer.is_gm and bool(pin["secret"] or pin["topic__secret"] or pin["topic__removed"]),
                fogged=fog is not None and not fog.shows((pin["x"], pin["y"])),
            ),
        )


def _roads(viewer: Viewer, row: Map, pins: Mapping[int, PinView], fog: Fog | None) -> Iterator[RoadView]:
    found = Road.objects.filter(start__map=row, removed=False)
    terrains = terrains_of(viewer)
    for road in found if viewer.is_gm else found.filter(secret=False):
        if not ((start := pins.get(road.start_id)) and (end := pins.get(road.end_id))):
            continue
        corners = (start.at, *((x, y) for x, y in road.bends), end.at)
        lines = geometry.course(corners, winding=not row.picture)
        stretches = tuple(
            Stretch(terrains.get(terrain), km or scaled(row, math.dist(*ends)), bool(km), line)
            for (terrain, km), ends, line in zip(road.stretches, pairwise(corners), lines, strict=True)
        )
        fogged = fog is not None and not all(all(map(fog.shows, line)) for line in lines)
        secret = road.secret or start.secret or end.secret
        yield RoadView(str(road.uuid), word(road.name), start, end, stretches, secret, fogged)


def scaled(row: Map, units: float) -> float:
    """A length in whole kilometres, or in tenths on a map of a small place."""
    km = units * row.km_across / row.width
    return max(round(km), 1) if row.km_across >= 50 else max(round(km, 1), 0.1)


def places_of(viewer: Viewer, page_id: object) -> list[tuple[MapView, PinView]]:
    """Where a page is pinned, on each map where the viewer may see that."""
    pinned = maps(viewer).filter(pins__topic__uuid=str(page_id), pins__removed=False).distinct()
    seen = (view(viewer, row) for row in pinned)
    return [(one, pin) for one in seen for pin in one.pins if pin.page == str(page_id)]
