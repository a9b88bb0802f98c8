"""The fog, drawn as a bank of cloud. It hides nothing: what is under it has been left out already."""

import math
from dataclasses import dataclass
from random import Random

from campaign.maps.fog import CELL, Fog
from campaign.maps.geometry import Point
from campaign.maps.visibility import MapView

SPACING = 330  # between the large puffs
OVERHANG = 170  # how far one reaches into the clear
NEIGHBOURS = ((-CELL, 0), (CELL, 0), (0, -CELL), (0, CELL))
AROUND = [
    (round(200 * math.cos(math.tau * step / 12)), round(200 * math.sin(math.tau * step / 12))) for step in range(12)
]


@dataclass(frozen=True)
class Clouds:
    """Three SVG paths, and `curls`: the points at which small clouds are drawn."""

    shape: str
    puffs: str
    billows: str
    curls: list[Point]


def over(view: MapView, fog: Fog) -> Clouds:
    runs = [(column * CELL, row * CELL, count * CELL) for row, column, count in fog.covered_runs()]
    runs = [(x, y, width) for x, y, width in runs if x < view.width and y < view.height]
    body = "".join(f"M{x} {y}h{width}v{CELL + 2}h-{width}z" for x, y, width in runs)
    middles = ((x + step + CELL // 2, y + CELL // 2) for x, y, width in runs for step in range(0, width, CELL))
    edge = [(x, y) for x, y in middles if any(fog.shows((x + across, y + down)) for across, down in NEIGHBOURS)]
    small = {(x // (2 * CELL), y // (2 * CELL)): (x, y, 2 * CELL) for x, y in edge}  # they round off the cells' corners
    large = [_puff(fog, point) for point in _spaced(edge)]
    puffs = "".join(_circle(*puff) for puff in (*small.values(), *large))
    billows = "".join(
        f"M{x - size // 2} {y}a{size // 2} {size // 2} 0 0 1 {size * 2 // 3} -{size // 2}" for x, y, size in large[::2]
    )
    return Clouds(body + puffs, puffs, billows, _curls(view, fog))


def _spaced(points: list[Point]) -> list[Point]:
    kept: dict[Point, Point] = {}
    for x, y in points:
        column, row = x // SPACING, y // SPACING
        near = (kept.get((column + across, row + down)) for across in (-1, 0, 1) for down in (-1, 0, 1))
        if all(other is None or math.dist(other, (x, y)) >= SPACING for other in near):
            kept.setdefault((column, row), (x, y))
    return list(kept.values())


def _puff(fog: Fog, point: Point) -> tuple[int, int, int]:
    """The centre and radius of a circle on the fog's edge, moved inwards so that it overhangs only a little."""
    x, y = point
    radius = 200 + (x * 7 + y * 13) // CELL % 4 * 25
    outward = sum(complex(across, down) for across, down in AROUND if fog.shows((x + across, y + down)))
    middle = complex(x, y) - outward / (abs(outward) or 1) * (radius - OVERHANG)
    return round(middle.real), round(middle.imag), radius


def _circle(x: int, y: int, radius: int) -> str:
    """Clockwise, as the cells are, so that where they overlap is filled."""
    return f"M{x - radius} {y}a{radius} {radius} 0 0 1 {2 * radius} 0a{radius} {radius} 0 0 1 -{2 * radius} 0z"


def _curls(view: MapView, fog: Fog) -> list[Point]:
    dice = Random(view.id)
    rows, columns = range(450, view.height - 600, 800), range(450, view.width - 1000, 1000)
    spots = [(x + dice.randrange(600), y + dice.randrange(500)) for y in rows for x in columns]
    return [(x, y) for x, y in spots if not any(fog.shows((x + 2 * across, y + 2 * down)) for across, down in AROUND)]
