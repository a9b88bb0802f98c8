"""A map as one SVG, in the map's units. It needs no style sheet, and static/js/map.js pans and zooms the same one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.core.addresses import address
from campaign.maps import clouds, geometry, parchment
from campaign.maps.geometry import Point
from campaign.maps.models import Symbol
from campaign.maps.visibility import MapView, PinView

Box = tuple[int, int, int, int]  # left, top, width and height
PIXELS = 760  # the width at which marks have their natural size
LETTER, LINE, LONGEST_LABEL = 8, 17, 28  # a label's measures, at that size
AREAS = (Symbol.FOREST, Symbol.PEAKS, Symbol.LAKE, Symbol.SEA)  # on parchment these are drawn as land, not as marks


@dataclass(frozen=True)
class Mark:
    pin: PinView
    label: str
    url: str
    area: bool
    crowded: bool  # its label would cover another


def around(view: MapView, point: Point, width: int = 3600, height: int = 1800) -> Box:
    """A part of the map, with the point as near its middle as the edges allow."""
    width, height = min(width, view.width), min(height, view.height)
    left = min(max(point[0] - width // 2, 0), view.width - width)
    return left, min(max(point[1] - height // 2, 0), view.height - height), width, height


def svg(
    view: MapView,
    *,
    picture_url: str = "",
    overlay: str = "",
    box: Box | None = None,
    pixels: int = PIXELS,
    campaign_id: object = None,
) -> SafeString:
    """`picture_url` must serve `tiles.whole`, if the map has a picture. With a `campaign_id`, pins and roads are links.

    `overlay` is safe SVG, in the map's units, and goes under the pins. Whatever in it should keep its size as the map
    is zoomed goes in `<g transform="translate(x y)"><g class="map-mark" transform="scale(…)">`: see `mark_scale`.
    """
    box = box or (0, 0, view.width, view.height)
    scale = mark_scale(box[2], pixels)

    def url(thing: str) -> str:
        return address("map", campaign_id, view.id) + f"{thing}/" if campaign_id else ""

    roads = [(road, url(f"roads/{road.id}"), geometry.path(s.line for s in road.stretches)) for road in view.roads]
    context: dict[str, Any] = {
        "map": view,
        "box": " ".join(map(str, box)),
        "scale": scale,
        "picture_url": picture_url,
        "overlay": overlay,
        "linked": bool(campaign_id),
        "land": None if view.picture else parchment.countryside(view),
        "roads": roads,
        "glimpses": geometry.path(line for _terrain, line in view.glimpses),
        "marks": [
            Mark(pin, label, url(f"pins/{pin.id}"), not view.picture and pin.symbol in AREAS, crowded)
            for pin, label, crowded in _labels(view, float(scale))
        ],
        "fog": clouds.over(view, view.fog) if view.fog else None,
        "rule": _scale_bar(view),
    }
    return SafeString(render_to_string("maps/_drawing.html", context))


def mark_scale(width: int, pixels: int = PIXELS) -> str:
    """How many units a pixel is, when that `width` of the map is shown."""
    return f"{width / pixels:.2f}"


def _labels(view: MapView, scale: float) -> Iterator[tuple[PinView, str, bool]]:
    placed: list[tuple[float, float, float]] = []
    for pin in view.pins:
        label = pin.name if len(pin.name) <= LONGEST_LABEL else pin.name[: LONGEST_LABEL - 1] + "…"
        x, y, half = pin.x / scale, pin.y / scale, len(label) * LETTER / 2
        crowded = any(abs(y - top) < LINE and abs(x - middle) < half + other for middle, top, other in placed)
        if not crowded:
            placed.append((x, y, half))
        yield pin, label, crowded


def _scale_bar(view: MapView) -> dict[str, Any]:
    """A round distance, about a sixth of the map's width."""
    power = 10.0 ** math.floor(math.log10(view.km_across / 6))
    km = max(step * power for step in (1, 2, 5) if step * power <= view.km_across / 6 * 1.001)
    quarter = round(km * view.width / view.km_across / 4)
    return {"km": km, "quarter": quarter, "length": 4 * quarter}
