"""Pictures for the demo and the ready adventures. Each is drawn at twice its size, then reduced to smooth its lines."""

import math
import random
from collections.abc import Sequence

from PIL import Image, ImageColor, ImageDraw, ImageOps

INK, PAPER, LAMP = "#3b2d20", "#efe0bb", "#ffd98a"
WIDE, SQUARE = (2400, 1200), (960, 960)


def mixed(one: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def wash(size: tuple[int, int], top: str, bottom: str, *, until: int = 0) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """One colour fading into another, which it reaches at the foot or at the height `until`."""
    image = Image.new("RGB", size, bottom)
    image.paste(ImageOps.colorize(Image.linear_gradient("L").resize((size[0], until or size[1])), top, bottom))
    return image, ImageDraw.Draw(image)


def glow(image: Image.Image, centre: tuple[int, int], radius: int, colour: str) -> None:
    fading = Image.radial_gradient("L").point(lambda far: round(230 * max(1 - far / 180, 0) ** 1.5))
    image.paste(colour, (centre[0] - radius, centre[1] - radius), fading.resize((radius * 2, radius * 2)))


def blob(pen: ImageDraw.ImageDraw, corners: Sequence[tuple[float, float]], colour: str) -> None:
    """A polygon whose corners are cut off, again and again, until it is round."""
    for _pass in range(4):
        sides = zip(corners, (*corners[1:], corners[0]), strict=True)
        corners = [(x + (u - x) * cut, y + (v - y) * cut) for (x, y), (u, v) in sides for cut in (0.2, 0.8)]
    pen.polygon(corners, colour)


def ridge(pen: ImageDraw.ImageDraw, level: int, colour: str, phase: float, sway: int = 55) -> None:
    """Rolling ground, from one side of a wide picture to the other."""
    crest = [(x, level + sway * math.sin(x / 360 + phase)) for x in range(0, WIDE[0] + 20, 20)]
    pen.polygon([*crest, WIDE, (0, WIDE[1])], colour)


def hills(sky: str, horizon: str, land: str) -> Image.Image:
    """Ridge behind ridge under a low sun, with firs on the nearest."""
    image, pen = wash(WIDE, sky, horizon)
    pen.circle((1650, 470), 150, "#fff3d0")
    for far in range(4):
        colour = mixed(horizon, land, 0.3 + far * 0.23)
        crest = [
            (x, 560 + far * 140 + 60 * math.sin(x / 330 + far * 2.1) + 25 * math.sin(x / 140 + far))
            for x in range(0, 2420, 20)
        ]
        pen.polygon([*crest, WIDE, (0, WIDE[1])], colour)
        for x, y in crest[far * 7 :: 9 + far * 2] if far > 1 else ():
            for tier in range(3):
                top, half = y - far * (56 - tier * 14), far * (10 + tier * 4)
                pen.polygon(((x, top), (x - half, top + far * 30), (x + half, top + far * 30)), colour)
    return image.reduce(2)


def town(sky: str, horizon: str, walls: str, *, seed: int = 1) -> Image.Image:
    """Roofs along the water under the moon, with their windows lit."""
    image, pen = wash(WIDE, sky, horizon)
    chance = random.Random(seed)
    for _star in range(70):
        pen.circle((chance.randrange(2400), chance.randrange(480)), chance.choice((2, 3, 4)), "#fff3d0")
    pen.circle((560, 380), 105, "#fff3d0")
    shore = 900
    for colour, tallest, lit in ((mixed(horizon, walls, 0.5), 380, 0.0), (mixed(horizon, walls, 1), 270, 0.45)):
        left = -40
        while left < WIDE[0]:
            width, top = chance.randrange(130, 220), shore - chance.randrange(130, tallest)
            roof = ((left - 14, top), (left + width / 2, top - width * 0.45), (left + width + 14, top))
            pen.rectangle((left, top, left + width, shore), colour)
            pen.polygon(roof, colour)
            for x in range(left + 28, left + width - 36, 54):
                for y in range(top + 24, shore - 50, 72):
                    if chance.random() < lit:
                        pen.rounded_rectangle((x, y, x + 22, y + 34), 6, LAMP)
            left += width + 6
    mirrored = ImageOps.flip(image.crop((0, 2 * shore - WIDE[1], WIDE[0], shore)))
    image.paste(Image.blend(mirrored, Image.new("RGB", mirrored.size, sky), 0.6), (0, shore))
    for _ripple in range(60):
        x, y = chance.randrange(2400), chance.randrange(shore + 20, WIDE[1])
        pen.line((x, y, x + chance.randrange(50, 170), y), mixed(sky, horizon, 0.45), 4)
    return image.reduce(2)


def mule() -> Image.Image:
    image, pen = wash(SQUARE, "#b9d3b0", PAPER)
    pen.ellipse((230, 640, 730, 1300), "#7d6a5a")
    for x in (350, 610):
        pen.ellipse((x - 62, 60, x + 62, 400), "#8f7b69")
        pen.ellipse((x - 28, 115, x + 28, 350), "#e3bfae")
    pen.rounded_rectangle((315, 270, 645, 780), 160, "#8f7b69")
    pen.ellipse((320, 590, 640, 850), "#e8dccb")
    pen.polygon(((410, 270), (480, 225), (550, 270), (520, 370), (480, 330), (440, 380)), INK)
    pen.line((316, 575, 644, 575), "#c2543f", 26)
    for side in (-1, 1):
        pen.circle((480 + side * 88, 470), 20, INK)
        pen.circle((480 + side * 58, 695), 15, "#7d6a5a")
    pen.arc((410, 715, 550, 795), 25, 155, INK, 9)
    return image.reduce(2)


def key(ground: str) -> Image.Image:
    """A brass key with a label tied to it."""
    image, pen = wash((1440, 960), ground, INK)
    brass = "#e0b454"
    pen.line(((330, 560), (380, 720), (560, 770)), "#c2543f", 10, joint="curve")
    pen.polygon(((540, 770), (610, 690), (930, 690), (930, 850), (610, 850)), PAPER)
    for y, end in ((740, 880), (795, 800)):
        pen.line([(x, y + 9 * math.sin(x / 7)) for x in range(640, end, 3)], INK, 5)
    pen.circle((340, 410), 165, None, brass, 52)
    pen.rounded_rectangle((490, 385, 1240, 437), 26, brass)
    pen.rounded_rectangle((545, 355, 590, 467), 18, brass)
    for x, length in ((1030, 120), (1100, 70), (1165, 140)):
        pen.rectangle((x, 420, x + 45, 437 + length), brass)
    return image.reduce(2)
