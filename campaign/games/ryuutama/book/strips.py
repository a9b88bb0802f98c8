"""The geometry of a journey's picture: strips of landscape, with a panel for each day.

Colours are attributes, so that a strip is also a picture by itself, with no style sheet.
"""

import math
from dataclasses import dataclass

from campaign.catalogues.ryuutama import looks
from campaign.games.ryuutama.book.route import Stage, Travelled
from campaign.journeys.picture import FAIR, MARGIN, SCENERY_GAP, WIDTH, on_road
from rules.ryuutama.lands import Sky

DAYS_A_STRIP = 6
FAIR_SKY, GREY_SKY, DARK_SKY = ("#d8e8e6", "#a8730f"), ("#c3ccd0", "#46555f"), ("#33446b", "#f5efd8")


@dataclass(frozen=True)
class Panel:
    """`sky` is its colour, and that of the weather's sign."""

    stage: Stage
    x: int
    width: int
    sky: tuple[str, str]
    land: str
    scenery: list[tuple[int, int]]
    stop: tuple[int, int]


@dataclass(frozen=True)
class Strip:
    """The first of a journey has the `town` that it left."""

    panels: list[Panel]
    road: str
    walked: str
    town: tuple[int, int] | None


def _panel(stage: Stage, left: int, right: int) -> Panel:
    count = max((right - left) // SCENERY_GAP, 1)
    spots = (left + round((right - left) * (index + 0.5) / count) for index in range(count))
    scenery = sorted(((x, 92 + (x * 7 + stage.number * 5) % 17) for x in spots), key=lambda spot: spot[1])
    look = looks.sky(stage.weather)
    sky = DARK_SKY if look is Sky.DARK else FAIR_SKY if look in FAIR else GREY_SKY
    return Panel(
        stage, left, right - left, sky, looks.colour_in_a_picture(stage.terrain), scenery, on_road(right - MARGIN)
    )


def _road(start: int, end: int) -> str:
    return " ".join("{},{}".format(*on_road(x)) for x in (*range(start, end, 12), end))


def _strip(stages: list[Stage], *, first: bool, last: bool) -> Strip:
    edges = [WIDTH * index // len(stages) for index in range(len(stages) + 1)]
    panels = [_panel(stage, *edges[index : index + 2]) for index, stage in enumerate(stages)]
    start, end = MARGIN if first else 0, panels[-1].stop[0] if last else WIDTH
    road = _road(start, end if stages[-1].reached else WIDTH)
    return Strip(panels, road, _road(start, end), on_road(MARGIN) if first else None)


def draw(journey: Travelled) -> list[Strip]:
    """The days are shared out evenly, so that no strip is left with one."""
    days = len(journey.stages)
    count = math.ceil(days / DAYS_A_STRIP)
    cuts = [days * index // count for index in range(count + 1)]
    return [
        _strip(journey.stages[cuts[index] : cuts[index + 1]], first=index == 0, last=index == count - 1)
        for index in range(count)
    ]
