"""Uploaded maps: cutting them into tiles, and cutting out what is under the fog."""

import io
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageChops

from campaign.maps.fog import Fog
from campaign.maps.models import Tile
from tests.web.maps import as_upload, cleared, make_map, make_pin, make_road, save_map, seen

CLEARED = cleared((900, 900), (4100, 2000), radius=700)
RINGING = 10  # compressing the edge of the fog leaves a tint of 8, even on a picture that is all grey


def opened(reply):
    assert reply.status_code == 200
    return Image.open(io.BytesIO(reply.content)).convert("RGB")


def tint(image):
    """How far its most colourful pixel is from grey, towards blue. The fog's own colour leans the other way."""
    red, _green, blue = image.split()
    return ImageChops.subtract(blue, red).getextrema()[1]


@pytest.mark.parametrize("side", [640, 2304])
def test_no_trace_of_a_pixel_under_the_fog_reaches_a_player_at_any_zoom(cast, side):
    """The picture is grey where it is clear, and pure blue right up to the edge of the fog."""
    clear = Fog.unpacked(CLEARED).mask().resize((side, side), Image.Resampling.NEAREST)
    image = Image.composite(Image.new("RGB", clear.size, "#505050"), Image.new("RGB", clear.size, "blue"), clear)
    save_map(cast.gm, upload=as_upload(image.crop((0, 0, side, side // 2))), fog="on")
    cast.campaign.maps.update(cleared=CLEARED)
    row = cast.campaign.maps.get()
    spots = list(Tile.objects.values_list("zoom", "column", "row"))

    tiles = {spot: opened(cast.ana.get("map_tile", row.uuid, *spot)) for spot in spots}
    tiles["whole"] = opened(cast.ana.get("map_picture", row.uuid))

    assert {spot: tint(tile) for spot, tile in tiles.items() if tint(tile) > RINGING} == {}
    assert all(tiles[zoom, 0, 0].getpixel((56 << zoom,) * 2)[0] < 90 for zoom in range(row.depth + 1))
    assert tint(opened(cast.gm.get("map_tile", row.uuid, 0, 0, 0))) > 200


def test_a_tile_that_a_browser_holds_is_replaced_when_the_fog_comes_back(cast):
    save_map(cast.gm, upload=as_upload(Image.new("RGB", (400, 400), "blue")), fog="on")
    row = cast.campaign.maps.get()
    cast.gm.post("map_fog", row.uuid, strokes="clear 900 1000,1000")
    url = cast.ana.url("map_tile", row.uuid, 2, 0, 0)
    first = cast.ana.client.get(url)
    held = {"If-None-Match": first["ETag"]}
    assert (tint(opened(first)) > 200, first["Cache-Control"]) == (True, "private, no-cache")

    cast.gm.post("map_fog", row.uuid, strokes="clear 900 7000,7000")
    assert cast.ana.client.get(url, headers=held).status_code == 304

    cast.gm.post("map_fog", row.uuid, strokes="cover 2000 1000,1000")
    assert tint(opened(cast.ana.client.get(url, headers=held))) == 0
    assert cast.ana.get("map_tile", row.uuid, 99999, 0, 0).status_code == 404


def test_a_new_picture_keeps_pins_roads_and_fog_in_their_places(cast):
    row = make_map(cast.campaign, fog=True, cleared=cleared((4096, 6000)))
    make_road(make_pin(row, "A", 4096, 6000), make_pin(row, "B", 0, 0), "woods", "hills", bends=[(10, 3072)])
    turned = Image.Exif()
    turned[0x0112] = 6  # as a phone's photo, which is stored on its side

    for image in (as_upload(Image.new("P", (500, 500))), as_upload(Image.new("CMYK", (300, 600)), "JPEG", exif=turned)):
        save_map(cast.gm, row, upload=image, fog="on")

    row.refresh_from_db()
    assert (row.width, row.height, [pin.at for pin in seen(cast.ana, row).pins]) == (8192, 4096, [(4096, 4000)])
    assert cast.campaign.roads.get().bends == [[10, 2048]]
    assert {*Tile.objects.filter(zoom=2).values_list("picture", "column", "row")} == {
        *product([row.picture], range(4), range(2))
    }
    save_map(cast.gm, row, parchment="on")
    assert (Tile.objects.count(), row.pins.count()) == (0, 2)


def _cut_short():
    return as_upload(Image.effect_noise((400, 400), 50)).read()[:9000]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(lambda: b"<svg/>", "not a picture", id="not a picture"),
        pytest.param(_cut_short, "damaged or cut short", id="cut short"),
        pytest.param(lambda: as_upload(Image.new("1", (8001, 400))).read(), "8001 × 400 px", id="too wide"),
    ],
)
def test_a_bad_picture_is_explained_and_changes_nothing(cast, data, message):
    row = make_map(cast.campaign)

    reply = save_map(cast.gm, row, name="Renamed", upload=SimpleUploadedFile("map.png", data()))

    assert (reply.status_code, message in reply.text) == (422, True)
    assert (cast.campaign.maps.get().name, Tile.objects.count()) == ("The Vale", 0)
