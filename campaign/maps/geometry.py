"""Points and lines on a map, in its units."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

Point = tuple[int, int]
Line = tuple[Point, ...]
SIDE = 8192  # the units in a map's longer side
STEP = 48  # about how far apart the points of a course are: less than a cell of fog
SWAY, SWAY_LENGTH = 34, 620


@lru_cache(maxsize=4_096)
def course(corners: Line, *, winding: bool = False) -> tuple[Line, ...]:
    """A smooth way through these corners, as a line for each stretch. A `winding` one sways, as if drawn by hand."""
    padded = (corners[0], *corners, corners[-1])
    return tuple(_curve(padded[at : at + 4], winding) for at in range(len(corners) - 1))


def _curve(corners: Line, winding: bool) -> Line:
    """A cubic Bézier curve that leaves and arrives in the direction of its neighbours."""
    before, start, end, after = corners
    a, b = complex(*start), complex(*end)
    if not (span := abs(b - a)):
        return (start, end)
    leaving, arriving = (way / (abs(way) or 1) * span / 3 for way in (b - complex(*before), complex(*after) - a))
    steps, waves = math.ceil(span / STEP), max(round(span / SWAY_LENGTH), 1)
    sideways = (b - a) / span * 1j * min(SWAY, span / 16) * winding
    points = []
    for t in (step / steps for step in range(steps + 1)):
        at = (1 - t) ** 2 * ((1 + 2 * t) * a + 3 * t * leaving) + t**2 * ((3 - 2 * t) * b - 3 * (1 - t) * arriving)
        at += sideways * math.sin(2 * math.pi * waves * t) * math.sin(math.pi * t) ** 0.5
        points.append((round(at.real), round(at.imag)))
    return tuple(points)


def length(line: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(line))


def path(lines: Iterable[Sequence[Point]]) -> str:
    """The `d` of an SVG path. A line of one point is a dot, if the path has round caps."""
    return "".join(
        "M{} {}l".format(*line[0]) + (" ".join(f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(line)) or "0 0")
        for line in lines
    )
