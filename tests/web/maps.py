"""Making maps for a test."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.maps.cutting import encode
from campaign.maps.fog import Fog
from campaign.maps.models import Map, Pin, Road, Tile


def make_map(campaign, name="The Vale", **fields):
    return Map.objects.create(campaign=campaign, name=name, **fields)


def make_pin(row, name, x, y, **fields):
    return Pin.objects.create(campaign=row.campaign, map=row, name=name, x=x, y=y, **fields)


def make_road(start, end, *terrains, bends=(), **fields):
    stretches = [[terrain, None] for terrain in terrains or [""] * (len(bends) + 1)]
    return Road.objects.create(
        campaign=start.campaign, start=start, end=end, bends=list(bends), stretches=stretches, **fields
    )


def cleared(*points, radius=640):
    return Fog().brushed([points], radius).packed()


def give_picture(row, spot=(0, 0, 0), data=None):
    """One with a single tile."""
    row.picture, row.depth = row.uuid.hex[:10], 2
    row.save()
    spot = dict(zip(("zoom", "column", "row"), spot, strict=True))
    Tile.objects.create(
        campaign=row.campaign, picture=row.picture, data=data or encode(Image.new("RGB", (8, 8))), **spot
    )
    return spot


def one_of_each(campaign):
    """A value for each parameter of the maps' routes."""
    row = make_map(campaign)
    road = make_road(make_pin(row, "Here", 900, 900), make_pin(row, "There", 3000, 2000))
    return {"map_id": row.uuid, "pin_id": road.start.uuid, "road_id": road.uuid, **give_picture(row)}


def of_the_sample(campaign):
    """The same, from a sample campaign. Its parchment stays first, and a pictured map joins it."""
    road = campaign.roads.filter(secret=False).first()
    pictured = one_of_each(campaign)
    routes = ("/c/<campaign_id>/map/<map_id>/picture/", "/c/<campaign_id>/map/<map_id>/picture/<zoom>/<column>/<row>/")
    own = {"map_id": road.start.map.uuid, "pin_id": road.start.uuid, "road_id": road.uuid}
    return pictured | own | {(route, "map_id"): pictured["map_id"] for route in routes}


def as_upload(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return SimpleUploadedFile("map", file.getvalue())


def save_map(gm, row=None, **typed):
    fields = {"name": "The Vale", "km_across": 300, **typed}
    return gm.post("edit_map", row.uuid, htmx=True, **fields) if row else gm.post("new_map", htmx=True, **fields)


def seen(person, row):
    return person.get("map", row.uuid).context["map"]
