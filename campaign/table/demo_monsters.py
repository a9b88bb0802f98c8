"""Pictures for the demo's monsters. Each is half a face, as polygons on a square of 100, and its mirror image."""

from collections.abc import Sequence
from typing import Any

from django.core.files.base import ContentFile
from PIL import Image, ImageDraw, ImageOps

from campaign.catalogues.shelves import Shelf
from campaign.core import illustrations, pictures
from campaign.core.visibility import Viewer
from campaign.table.staging import Stage
from rules.frozen import replace
from rules.words import Phrase

SCALE = 9
Shapes = Sequence[tuple[str, str]]  # a colour, and the x and y of each corner

WOLF = (
    ("#4c5563", "50 30 18 52 8 100 50 100"),
    ("#7d8794", "50 26 38 27 23 9 19 40 10 60 24 63 20 72 38 76 50 90"),
    ("#3a3038", "25 18 33 30 23 37"),
    ("#e9e4da", "50 50 43 58 22 58 33 73 43 85 50 87"),
    ("#5b6471", "50 27 43 30 44 52 45 68 50 68"),
    ("#f3cd6e", "28 44 41 50 33 53"),
    ("#221c26", "34 46 37 48 36 52 34 52"),
    ("#221c26", "50 67 43 68 45 74 50 77"),
)
MASK = (
    ("#f4eee0", "50 14 32 17 21 31 20 54 30 76 42 88 50 90"),
    ("#221c26", "26 43 34 36 44 47 34 46"),
    ("#b0407a", "50 18 45 26 50 36"),
    ("#b0407a", "50 67 40 66 29 58 36 73 44 79 50 80"),
    ("#221c26", "50 71 40 69 45 75 50 76"),
)
SOLDIER = (
    ("#b5392a", "50 76 24 82 14 100 50 100"),
    ("#f3cd6e", "32 79 18 82 14 92 30 88"),
    ("#efc9a4", "50 44 31 44 31 64 39 77 50 80"),
    ("#22283a", "50 10 29 12 31 43 26 50 50 52"),
    ("#f3cd6e", "50 20 43 28 50 38"),
    ("#221c26", "38 55 43 55 43 60 38 60"),
    ("#5c3d22", "50 65 44 65 35 70 45 71 50 69"),
)


def drawn(stage: Stage, shapes: Shapes, background: str) -> str:
    """Upload the picture as the GM, and return its code."""
    image = Image.new("RGB", (100 * SCALE, 100 * SCALE), background)
    for colour, corners in shapes:
        ImageDraw.Draw(image).polygon([int(number) * SCALE for number in corners.split()], colour)
    image.paste(ImageOps.mirror(image.crop((0, 0, 50 * SCALE, 100 * SCALE))), (50 * SCALE, 0))
    return illustrations.add(Viewer(stage.gm), ContentFile(pictures.encode(image.reduce(3))))


def illustrate(stage: Stage, shelf: Shelf[Any], starter: str, picture: str) -> None:
    """Give a picture to the entry whose name's code ends in `starter`."""
    for uuid, entry in shelf.read(stage.campaign).items():
        if isinstance(entry.name, Phrase) and entry.name.code.endswith(f".{starter}"):
            shelf.write(stage.campaign, uuid, replace(entry, picture=picture))
