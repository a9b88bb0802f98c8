"""Making maps for a test."""

from campaign.maps.models import Map, Pin, Road


def make_map(campaign, name="The Vale", **fields):
    return Map.objects.create(campaign=campaign, name=name, **fields)


def make_pin(row, name, x, y, **fields):
    return Pin.objects.create(campaign=row.campaign, map=row, name=name, x=x, y=y, **fields)


def make_road(start, end, *terrains, bends=(), **fields):
    stretches = [[terrain, None] for terrain in terrains or [""] * (len(bends) + 1)]
    return Road.objects.create(
        campaign=start.campaign, start=start, end=end, bends=list(bends), stretches=stretches, **fields
    )
