"""Serving an uploaded picture, with whatever is under the fog cut out.

A stored tile is compressed in blocks of 16 px, and each pixel carries a trace of the others in its block. So fog is
cut only from zooms at which a cell is a whole number of blocks, with a margin for the smoothing between blocks and for
the resampling of the upload. Wider views are put together from tiles that have been cut.
"""

import hashlib
import io
import math
from functools import lru_cache
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from PIL import Image, ImageFilter

from campaign.core.picture_replies import revalidated
from campaign.maps.cutting import LEAST_DEPTH, TILE, encode
from campaign.maps.fog import CELLS, CLEAR, Fog
from campaign.maps.geometry import SIDE
from campaign.maps.models import Tile
from campaign.maps.visibility import MapView

FOG_COLOUR = "#efe6d2"
MARGIN = 8  # px
Spot = tuple[int, int, int]  # a tile's zoom, column and row


def version(view: MapView) -> str:
    """A cache key for tiles, which changes whenever this viewer would see the picture differently."""
    cells = view.hiding.cells if view.hiding else b""
    return hashlib.sha256(view.picture.encode() + cells).hexdigest()[:12] if view.picture else ""


def serve(request: HttpRequest, campaign_id: UUID, view: MapView, spot: Spot | None = None) -> HttpResponse:
    """The tile at `spot` or, without one, the whole picture."""
    if not view.picture or (spot and not _exists(view, *spot)):
        raise Http404
    if spot is None:
        return revalidated(request, version(view), lambda: whole(campaign_id, view))
    fog = _near(view.hiding, *spot) if view.hiding else None
    tag = hashlib.sha256(view.picture.encode() + (fog.cells if fog else b"")).hexdigest()[:12]
    if fog is None:
        return revalidated(request, tag, lambda: _stored(campaign_id, view.picture, *spot))
    return revalidated(request, tag, lambda: _fogged_tile(campaign_id, view.picture, fog, spot))


def whole(campaign_id: UUID, view: MapView) -> bytes:
    """The picture as one WebP, 2,048 px on its longer side, for a map that is not panned."""
    return _whole(campaign_id, view.picture, view.hiding, view.width, view.height)


@lru_cache(maxsize=8)
def _whole(campaign_id: UUID, picture: str, fog: Fog | None, width: int, height: int) -> bytes:
    image = _joined(campaign_id, picture, fog, (0, 0, 0))
    scale = image.width / SIDE
    return encode(image.crop((0, 0, math.ceil(width * scale), math.ceil(height * scale))))


def _exists(view: MapView, zoom: int, column: int, row: int) -> bool:
    return zoom <= view.depth and column * (SIDE >> zoom) < view.width and row * (SIDE >> zoom) < view.height


def _cells(zoom: int, column: int, row: int) -> tuple[int, int, int, int]:
    """The box of a tile's cells, and one more all round."""
    span = CELLS >> zoom
    return column * span - 1, row * span - 1, (column + 1) * span + 1, (row + 1) * span + 1


def _near(fog: Fog, zoom: int, column: int, row: int) -> Fog | None:
    """Only the fog that touches a tile, so that brushing elsewhere leaves the tile as it was. None if there is none."""
    left, top, right, bottom = _cells(zoom, column, row)
    box = (max(left, 0), max(top, 0), min(right, CELLS), min(bottom, CELLS))
    mask = Image.new("L", (CELLS, CELLS), CLEAR)
    mask.paste(fog.mask().crop(box), box)
    return Fog(cells) if 0 in (cells := mask.tobytes()) else None


def _stored(campaign_id: UUID, picture: str, zoom: int, column: int, row: int) -> bytes:
    """A tile that is missing, because it is off the picture or has just been replaced, is blank."""
    found = Tile.objects.filter(campaign=campaign_id, picture=picture, zoom=zoom, column=column, row=row)
    data = found.values_list("data", flat=True).first()
    return _blank() if data is None else bytes(data)


@lru_cache(maxsize=1)
def _blank() -> bytes:
    return encode(Image.new("RGB", (TILE, TILE), FOG_COLOUR))


@lru_cache(maxsize=128)
def _fogged_tile(campaign_id: UUID, picture: str, fog: Fog, spot: Spot) -> bytes:
    if spot[0] >= LEAST_DEPTH:
        return encode(_cut(campaign_id, picture, fog, spot))
    return encode(_joined(campaign_id, picture, fog, spot).reduce(2 ** (LEAST_DEPTH - spot[0])))


def _joined(campaign_id: UUID, picture: str, fog: Fog | None, spot: Spot) -> Image.Image:
    """The area of a wide tile, from the tiles of `LEAST_DEPTH`."""
    zoom, column, row = spot
    count = 2 ** (LEAST_DEPTH - zoom)
    image = Image.new("RGB", (TILE * count, TILE * count))
    for down in range(count):
        for across in range(count):
            part = _cut(campaign_id, picture, fog, (LEAST_DEPTH, column * count + across, row * count + down))
            image.paste(part, (across * TILE, down * TILE))
    return image


def _cut(campaign_id: UUID, picture: str, fog: Fog | None, spot: Spot) -> Image.Image:
    image, clear = Image.new("RGB", (TILE, TILE), FOG_COLOUR), _clear_pixels(fog, spot) if fog else None
    if clear is None or clear.getbbox():
        with Image.open(io.BytesIO(_stored(campaign_id, picture, *spot)), formats=["WEBP"]) as stored:
            image.paste(stored.convert("RGB").crop((0, 0, TILE, TILE)), mask=clear)
    return image


def _clear_pixels(fog: Fog, spot: Spot) -> Image.Image:
    """The mask of the pixels that are in a clear cell, and at least `MARGIN` from any that is covered."""
    bordered = Image.new("L", (CELLS + 2, CELLS + 2), CLEAR)
    bordered.paste(fog.mask(), (1, 1))
    left, top, right, bottom = (edge + 1 for edge in _cells(*spot))
    steps = TILE // (CELLS >> spot[0]) // MARGIN  # how many margins make a cell
    cells = bordered.crop((left, top, right, bottom))
    shrunk = cells.resize((cells.width * steps,) * 2, Image.Resampling.NEAREST).filter(ImageFilter.MinFilter(3))
    own = shrunk.crop((steps, steps, shrunk.width - steps, shrunk.height - steps))
    return own.resize((TILE, TILE), Image.Resampling.NEAREST)
