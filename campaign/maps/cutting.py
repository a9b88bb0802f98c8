"""Cutting a picture into tiles. It runs as a subprocess, since the largest takes a quarter of a gigabyte to decode.

It is given the picture's path and a folder, writes `zoom-column-row.webp` there, and prints the outcome as JSON.
"""

import json
import math
import os
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps, UnidentifiedImageError

from campaign.core import pictures

TILE = 512
LEAST_DEPTH = 2  # every picture has this zoom, at which it is 2,048 px on its longer side
GREATEST_DEPTH = 4
SHORTEST, LONGEST = 300, 8_000
PAPER = "#efe6d2"  # behind whatever is transparent, and beyond the edges


def encode(image: Image.Image) -> bytes:
    return pictures.encode(image, quality=82, effort=2)  # a map has hundreds of tiles


def cut(source: Path, folder: Path) -> dict[str, Any]:
    with source.open("rb") as file, Image.open(file, formats=pictures.FORMATS) as image:
        if max(image.size) > LONGEST or min(image.size) < SHORTEST:
            return {"problem": "size", "width": image.width, "height": image.height}
        if pictures.has_too_many_scans(image, file):
            return {"problem": "unreadable"}
        image.load()
        # Pillow turns the picture and then rewrites its EXIF, which fails if a camera wrote any tag wrongly.
        with suppress(struct.error, TypeError):
            ImageOps.exif_transpose(image, in_place=True)
        depth = max(math.ceil(math.log2(max(image.size) / TILE)), LEAST_DEPTH)
        _write(image, depth, folder, 0, 0, 0)
        return {"width": image.width, "height": image.height, "depth": depth}


def _write(image: Image.Image, depth: int, folder: Path, zoom: int, column: int, row: int) -> Image.Image | None:
    """Write a tile and all those inside it. It is the average of those, so no pixel spreads beyond its own square."""
    span = max(image.size) / 2**zoom
    if column * span >= image.width or row * span >= image.height:
        return None
    if zoom == depth:
        tile = _deepest_tile(image, column * span, row * span, span)
    else:
        tile = Image.new("RGB", (TILE, TILE), PAPER)
        for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
            if inner := _write(image, depth, folder, zoom + 1, 2 * column + across, 2 * row + down):
                tile.paste(inner.reduce(2), (across * TILE // 2, down * TILE // 2))
    (folder / f"{zoom}-{column}-{row}.webp").write_bytes(encode(tile))
    return tile


def _deepest_tile(image: Image.Image, left: float, top: float, span: float) -> Image.Image:
    """A square of the picture, enlarged to a tile. No pixel spreads further than the margin that fog is cut with."""
    right, bottom = min(left + span, image.width), min(top + span, image.height)
    x, y = max(int(left) - 3, 0), max(int(top) - 3, 0)
    part = image.crop((x, y, min(int(right) + 4, image.width), min(int(bottom) + 4, image.height)))
    part = pictures.in_srgb(pictures.in_8_bits(part).convert("CMYK" if image.mode == "CMYK" else "RGBA"), image)
    size = (max(round((right - left) * TILE / span), 1), max(round((bottom - top) * TILE / span), 1))
    smoothing = Image.Resampling.BICUBIC if span >= TILE / 2 else Image.Resampling.BILINEAR
    part = part.resize(size, smoothing, (left - x, top - y, right - x, bottom - y))
    tile = Image.new("RGB", (TILE, TILE), PAPER)
    tile.paste(part, mask=part)
    return tile


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        outcome = cut(Path(sys.argv[-2]), Path(sys.argv[-1]))
    except (Image.DecompressionBombError, MemoryError):
        outcome = {"problem": "pixels"}
    except UnidentifiedImageError:
        outcome = {"problem": "unreadable"}
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:
        outcome = {"problem": "disk" if getattr(error, "errno", None) else "damaged"}
    print(json.dumps(outcome))
