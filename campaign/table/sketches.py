"""The demo's pictures. Each is drawn at twice its size and then reduced, which smooths its lines."""

import math
import random

from PIL import Image, ImageColor, ImageDraw, ImageOps

INK, PAPER, LAMP = "#3b2d20", "#efe0bb", "#ffd98a"
WIDE, SQUARE = (2400, 1200), (960, 960)


def _mixed(one: str, other: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)


def _wash(size: tuple[int, int], top: str, bottom: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = ImageOps.colorize(Image.linear_gradient("L").resize(size), top, bottom)
    return image, ImageDraw.Draw(image)


def hills(sky: str, glow: str, land: str) -> Image.Image:
    """Ridge behind ridge under a low sun, with firs on the nearest."""
    image, pen = _wash(WIDE, sky, glow)
    pen.circle((1650, 470), 150, "#fff3d0")
    for ridge in range(4):
        colour = _mixed(glow, land, 0.3 + ridge * 0.23)
        crest = [
            (x, 560 + ridge * 140 + 60 * math.sin(x / 330 + ridge * 2.1) + 25 * math.sin(x / 140 + ridge))
            for x in range(0, 2420, 20)
        ]
        pen.polygon([*crest, WIDE, (0, WIDE[1])], colour)
        for x, y in crest[ridge * 7 :: 9 + ridge * 2] if ridge > 1 else ():
            for tier in range(3):
                top, half = y - ridge * (56 - tier * 14), ridge * (10 + tier * 4)
                pen.polygon(((x, top), (x - half, top + ridge * 30), (x + half, top + ridge * 30)), colour)
    return image.reduce(2)


def town(sky: str, glow: str, walls: str, *, seed: int = 1) -> Image.Image:
    """Roofs along the water under the moon, with their windows lit."""
    image, pen = _wash(WIDE, sky, glow)
    chance = random.Random(seed)
    for _star in range(70):
        pen.circle((chance.randrange(2400), chance.randrange(480)), chance.choice((2, 3, 4)), "#fff3d0")
    pen.circle((560, 380), 105, "#fff3d0")
    shore = 900
    for colour, tallest, lit in ((_mixed(glow, walls, 0.5), 380, 0.0), (_mixed(glow, walls, 1), 270, 0.45)):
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
        pen.line((x, y, x + chance.randrange(50, 170), y), _mixed(sky, glow, 0.45), 4)
    return image.reduce(2)


def person(ground: str, coat: str, skin: str, hair: str, *, cap: bool = False, beard: bool = False) -> Image.Image:
    """Head and shoulders. Whoever has no `cap` wears their hair in a bun."""
    image, pen = _wash(SQUARE, ground, PAPER)
    pen.ellipse((130, 690, 830, 1350), coat)
    pen.polygon(((390, 700), (570, 700), (480, 860)), "#fffaef")
    pen.rounded_rectangle((420, 600, 540, 750), 55, _mixed(skin, INK, 0.15))
    if not cap:
        pen.circle((480, 170), 85, hair)
    pen.ellipse((265, 190, 695, 590), hair)
    for x in (295, 665):
        pen.circle((x, 475), 38, skin)
    pen.ellipse((300, 260, 660, 680), skin)
    pen.chord((290, 215, 670, 480), 180, 360, hair)
    if beard:
        pen.chord((300, 340, 660, 750), 0, 180, hair)
    for x in (405, 555):
        pen.circle((x, 455), 15, INK)
        pen.arc((x - 42, 398, x + 42, 450), 215, 325, INK, 9)
        pen.circle((x + (x - 480) * 0.45, 515), 27, _mixed(skin, "#d9604c", 0.3))
    pen.arc((452, 475, 508, 530), 20, 160, _mixed(skin, INK, 0.4), 8)
    pen.arc((420, 535, 540, 610), 25, 155, INK, 9)
    if cap:
        pen.rounded_rectangle((275, 170, 685, 340), 70, coat)
        pen.chord((265, 275, 695, 385), 0, 180, _mixed(coat, INK, 0.6))
        pen.circle((480, 255), 30, LAMP)
    return image.reduce(2)


def mule() -> Image.Image:
    image, pen = _wash(SQUARE, "#b9d3b0", PAPER)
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
    image, pen = _wash((1440, 960), ground, INK)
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
