"""Drawing the sample campaigns' maps."""

from typing import Any

from campaign.core.models import Campaign
from campaign.maps.fog import Fog
from campaign.maps.geometry import Point
from campaign.maps.models import Map, Pin, Road


def parchment(campaign: Campaign, name: str, km_across: int, **more: Any) -> Map:
    return Map.objects.create(campaign=campaign, name=name, km_across=km_across, **more)


def pin(row: Map, name: str, symbol: str, x: int, y: int, **more: Any) -> Pin:
    """It opens the page of that name, if there is one."""
    topic = row.campaign.topics.filter(name=name).first()
    return Pin.objects.create(campaign=row.campaign, map=row, name=name, symbol=symbol, x=x, y=y, topic=topic, **more)


def road(start: Pin, end: Pin, *stretches: tuple[str, int | None], bends: tuple[Point, ...] = (), **more: Any) -> Road:
    """Each stretch is a terrain and its km, or None for those of the scale."""
    stretches = stretches or (("", None),) * (len(bends) + 1)
    return Road.objects.create(campaign=start.campaign, start=start, end=end, bends=bends, stretches=stretches, **more)


def clear_fog(row: Map, radius: int, *points: Point) -> None:
    row.fog, row.cleared = True, Fog.unpacked(row.cleared).brushed([points], radius).packed()
    row.save()
