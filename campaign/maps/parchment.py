"""The countryside of a map that has no picture, grown around its places and roads.

It starts from a `MapView`, so nothing that is hidden from the viewer leaves a tree or a tint behind.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from campaign.maps import geometry
from campaign.maps.geometry import Line, Point
from campaign.maps.models import Symbol
from campaign.maps.visibility import MapView, PinView

GRID = 150  # each square of this size has one drawing at most
MARGIN = 260
ROADSIDE, REACH = 105, 640  # scenery stands between these distances from its road
WATERS = {Symbol.LAKE: 430, Symbol.SEA: 1250}  # how far each spreads
LANDS = {Symbol.FOREST: ("woods", "#9dbb77"), Symbol.PEAKS: ("mountain", "#bfae8e")}
OPEN_COUNTRY = ("grassland",) * 6 + ("woods", "woods", "hills")


@dataclass(frozen=True)
class Growth:
    """How thickly a drawing stands, from 0 to 1, how large it is, and what is mixed in with it."""

    density: float = 0.42
    scale: float = 5
    mixed: str = ""


GROWTH = {
    "grassland": Growth(0.42, 5.5, "woods"),
    "wasteland": Growth(0.36, 5.5, "rocky"),
    "woods": Growth(0.86, 5, "deep_forest"),
    "hills": Growth(0.46, 5.2, "woods"),
    "deep_forest": Growth(1, 4.6),
    "swamp": Growth(0.55, 5, "wasteland"),
    "mountain": Growth(0.44, 6.4, "rocky"),
    "desert": Growth(0.3, 5),
    "jungle": Growth(0.9, 5),
    "alpine": Growth(0.42, 5.8, "deep_forest"),
    "sea": Growth(0.4, 4.6),
}
Square = tuple[int, int]


@dataclass(frozen=True)
class Countryside:
    washes: list[tuple[str, str]]  # a colour, and the path along which it is painted
    waters: str  # a path
    deeps: list[str]  # smaller and smaller paths inside it
    islands: str  # a path with a dot for each place that stands in the water
    scenery: list[tuple[str, int, int, str]]  # a drawing, its foot and its scale, from the back to the front


def countryside(view: MapView) -> Countryside:
    lines = [(stretch.terrain, stretch.line) for road in view.roads for stretch in road.stretches]
    roads = [(*view.looks.get(terrain, ("", "")), line) for terrain, line in (*lines, *view.glimpses)]
    lands = [(*LANDS[Symbol(pin.symbol)], _patch(pin)) for pin in view.pins if pin.symbol in LANDS]
    waters = [pin for pin in view.pins if pin.symbol in WATERS]
    places = [pin for pin in view.pins if pin.symbol not in WATERS and pin.symbol not in LANDS]
    washes: dict[str, list[Line]] = defaultdict(list)
    for _drawing, tint, line in (*lands, *roads):
        if tint:
            washes[tint].append(_dabbed(line))
    grown = _spread([(drawing, line) for drawing, _tint, line in (*roads, *lands)])
    taken = {square for _drawing, _tint, line in roads for square in _beside(line)} | set(_around(view.pins))
    return Countryside(
        [(tint, geometry.path(painted)) for tint, painted in washes.items()],
        _outlines(waters, 1),
        [_outlines(waters, share) for share in (0.9, 0.77, 0.6)],
        geometry.path((pin.at,) for pin in places if _inland(pin.at, waters) < 60),
        list(_scenery(view, grown, taken, waters)),
    )


def _dabbed(line: Line) -> Line:
    """A zigzag along a line, so that a broad stroke has the uneven edge of a wash."""
    inner = line[2:-2:5] or line[:1]
    return tuple((x + (x * 37 + y * 11) % 281 - 140, y + (x * 13 + y * 29) % 281 - 140) for x, y in inner)


def _patch(pin: PinView) -> Line:
    """The ridge of a range, or the heart of a forest."""
    turn = Random(pin.id).uniform(-0.5, 0.5)
    return tuple((pin.x + round(step * math.cos(turn)), pin.y + round(step * turn)) for step in range(-420, 421, 60))


def _shore_distance(pin: PinView, angle: float) -> float:
    phase = int(pin.id[:4], 16)
    ripples = ((2, 0.1), (3, 0.1), (5, 0.06), (9, 0.035), (17, 0.018), (29, 0.008))
    wobble = sum(size * math.sin(waves * (angle + phase)) for waves, size in ripples)
    return WATERS[Symbol(pin.symbol)] * (1 + wobble + 0.12 * math.cos(2 * angle))


def _outlines(waters: list[PinView], share: float) -> str:
    return "".join(geometry.path([_shore(pin, share)]) + "z" for pin in waters)


def _shore(pin: PinView, share: float) -> Line:
    angles = (math.tau * step / 160 for step in range(160))
    spokes = ((angle, share * _shore_distance(pin, angle)) for angle in angles)
    return tuple((pin.x + round(far * math.cos(angle)), pin.y + round(far * math.sin(angle))) for angle, far in spokes)


def _inland(point: Point, waters: list[PinView]) -> float:
    """How far the nearest shore is. It is negative on the water."""
    near = [pin for pin in waters if math.dist(point, pin.at) < 2 * WATERS[Symbol(pin.symbol)]]
    angles = ((pin, math.atan2(point[1] - pin.y, point[0] - pin.x)) for pin in near)
    return min((math.dist(point, pin.at) - _shore_distance(pin, angle) for pin, angle in angles), default=math.inf)


def _spread(sources: list[tuple[str, Line]]) -> dict[Square, tuple[float, str]]:
    """For each square within reach of a line, how far the nearest is, and what grows along it."""
    seeds = {(x // GRID, y // GRID): kind for kind, line in sources if kind for x, y in line[::2]}
    span = range(-(REACH // GRID), REACH // GRID + 1)
    steps = sorted((math.hypot(across, down) * GRID, across, down) for across in span for down in span)
    grown: dict[Square, tuple[float, str]] = {}
    for far, across, down in steps:
        if far <= REACH:
            for (column, row), kind in seeds.items():
                grown.setdefault((column + across, row + down), (far, kind))
    return grown


def _beside(line: Line) -> set[Square]:
    """The squares whose drawings would cover a road. A drawing rises from its square, so those just below count."""
    return {(x // GRID, (y + down) // GRID) for x, y in line for down in (0, ROADSIDE)}


def _around(pins: tuple[PinView, ...]) -> Iterator[Square]:
    """Room for each pin's drawing and name."""
    for pin in pins:
        half = min(len(pin.name) * 34, 700) + 60
        for row in range((pin.y - 60 * (pin.symbol not in LANDS)) // GRID, (pin.y + 260) // GRID + 1):
            yield from ((column, row) for column in range((pin.x - half) // GRID, (pin.x + half) // GRID + 1))


def _scenery(
    view: MapView, grown: dict[Square, tuple[float, str]], taken: set[Square], waters: list[PinView]
) -> Iterator[tuple[str, int, int, str]]:
    """Every square throws the same dice whatever is near it, so a new road changes only its own surroundings."""
    dice = Random(view.id)
    for row in range(view.height // GRID):
        for column in range(view.width // GRID):
            across, down, luck, mix, size = (dice.random() for _ in range(5))
            x, y = round((column + 0.1 + 0.8 * across) * GRID), round((row + 0.2 + 0.7 * down) * GRID)
            inside = MARGIN < x < view.width - MARGIN and MARGIN * 1.7 < y < view.height - MARGIN
            if (column, row) in taken or not inside or (view.hiding and not view.hiding.shows((x, y))):
                continue
            far, kind = grown.get((column, row), (REACH, ""))
            growth = GROWTH.get(kind, Growth())
            if luck > (growth.density * (1 - 0.8 * (far / REACH) ** 3) if kind else 0.055):
                continue
            if (inland := _inland((x, y), waters)) < -150 and luck < 0.05:
                yield "wave", x, y, "5"
            elif (inland > 170 and (kind or view.paper.open_country)) or (kind == "sea" and inland < -150):
                usual = kind or OPEN_COUNTRY[int(mix * len(OPEN_COUNTRY))]
                drawing = growth.mixed if growth.mixed and mix < 0.14 else usual
                scale = min(growth.scale, GROWTH.get(drawing, growth).scale) * (0.8 + 0.4 * size)
                yield drawing, x, y, f"{scale * (1 if kind else 0.8):.1f}"
