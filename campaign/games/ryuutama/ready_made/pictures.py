"""The ready adventure's pictures, one for each scene."""

import math
import random

from PIL import Image, ImageDraw

from campaign.table.sketches import INK, LAMP, PAPER, WIDE, blob, glow, mixed, ridge, wash

Pen = ImageDraw.ImageDraw
RED, WOOD, WHITE, BRASS = "#c2543f", "#6b4a30", "#fffaef", "#e0b454"


def _fir(pen: Pen, x: float, y: float, height: float, colour: str) -> None:
    pen.line((x, y, x, y - height / 2), colour, round(height / 14))
    for tier in range(4):
        top, half = y - height * (1 - tier * 0.17), height * (0.11 + tier * 0.05)
        pen.polygon(((x, top), (x - half, top + height * 0.34), (x + half, top + height * 0.34)), colour)


def _cloud(pen: Pen, x: float, y: float, size: float) -> None:
    pen.rounded_rectangle((x - size * 2, y, x + size * 2, y + size * 0.8), size * 0.4, WHITE)
    for shift, radius in ((-0.9, 0.6), (0, 0.85), (0.95, 0.5)):
        pen.circle((x + shift * size, y + size * (0.75 - radius * 1.1)), size * radius, WHITE)


def _gull(pen: Pen, x: float, y: float, size: float, colour: str = WHITE) -> None:
    pen.arc((x - size * 2, y, x, y + size * 2), 220, 335, colour, 7)
    pen.arc((x - size * 0.2, y, x + size * 1.8, y + size * 2), 205, 320, colour, 7)


def _house(pen: Pen, x: float, y: float, size: float, wall: str, roof: str) -> None:
    pen.rectangle((x - size, y - size * 1.3, x + size, y), wall)
    pen.polygon(((x - size * 1.3, y - size * 1.25), (x, y - size * 2.3), (x + size * 1.3, y - size * 1.25)), roof)
    pen.rounded_rectangle((x - size * 0.25, y - size, x + size * 0.25, y - size * 0.4), size * 0.15, LAMP)


def _walker(pen: Pen, x: float, y: float, size: float, cloak: str) -> None:
    pen.line((x + size * 0.5, y, x + size * 0.58, y - size * 1.5), WOOD, round(size / 14))
    pen.rounded_rectangle((x - size * 0.55, y - size * 1.05, x, y - size * 0.45), size * 0.15, "#a9814f")
    pen.chord((x - size * 0.36, y - size * 1.1, x + size * 0.36, y + size * 1.1), 180, 360, cloak)
    pen.circle((x, y - size * 1.22), size * 0.23, "#ecc29c")
    for across in (0, 0.13):
        pen.circle((x + size * across, y - size * 1.23), size * 0.025, INK)
    pen.line((x + size * 0.1, y - size * 0.85, x + size * 0.48, y - size * 0.68), cloak, round(size / 7))
    pen.circle((x + size * 0.53, y - size * 0.67), size * 0.075, "#ecc29c")
    pen.polygon(((x - size * 0.42, y - size * 1.33), (x, y - size * 1.75), (x + size * 0.42, y - size * 1.33)), cloak)


def _goose(pen: Pen, x: float, y: float, size: float, facing: int) -> None:
    def at(across: float, down: float) -> tuple[float, float]:
        return x + across * size * facing, y + down * size

    for leg in (-0.15, 0.2):
        pen.line((at(leg, 0.3), at(leg, 0.85), at(leg + 0.22, 0.85)), "#e08a2e", round(size / 11))
    blob(pen, (at(-1.05, -0.45), at(-0.3, -0.35), at(0.55, -0.4), at(0.7, 0.2), at(0, 0.52), at(-0.65, 0.25)), WHITE)
    pen.line((at(0.5, 0), at(0.62, -0.6), at(0.6, -1.1)), WHITE, round(size * 0.3), "curve")
    pen.polygon((at(0.8, -1.27), at(1.2, -1.1), at(0.8, -1.02)), "#e08a2e")
    pen.circle(at(0.65, -1.15), size * 0.22, WHITE)
    pen.circle(at(0.71, -1.2), size * 0.045, INK)
    blob(pen, (at(-0.6, -0.15), at(0.25, -0.15), at(0.1, 0.22), at(-0.3, 0.17)), "#e4dccb")


def setting_out() -> Image.Image:
    """Four travellers leave the orchards, with the sea far off."""
    image, pen = wash(WIDE, "#9ccbdc", "#ffeec2", until=620)
    glow(image, (1900, 430), 330, "#fff6d8")
    pen.circle((1900, 430), 95, "#fffbe8")
    for x, y, size in ((420, 190, 70), (1250, 130, 50), (2150, 200, 42)):
        _cloud(pen, x, y, size)
    pen.rectangle((0, 560, *WIDE), "#86b9c9")
    pen.polygon(((1000, 620), (1230, 380), (1340, 490), (1450, 410), (1700, 620)), "#97a7b8")
    for level, colour, phase in ((640, "#b4cb8c", 1), (760, "#93b56b", 3.5), (930, "#729c54", 0.4)):
        ridge(pen, level, colour, phase)
    way = ((380, 1260), (900, 1020), (1420, 860), (1380, 750), (1640, 660), (1490, 760), (1620, 890), (1250, 1260))
    blob(pen, way, "#efd9a4")
    for x, y, size in ((200, 770, 62), (400, 800, 78), (600, 770, 50)):
        _house(pen, x, y, size, WHITE, RED)
    chance = random.Random(2)
    for x, y, size in ((770, 800, 55), (1950, 900, 80), (120, 1120, 135), (2230, 1130, 165)):
        pen.line((x, y, x, y - size * 1.3), WOOD, round(size / 4))
        for across, up in ((-0.55, 1.5), (0.55, 1.5), (0, 2)):
            pen.circle((x + across * size, y - up * size), size * 0.72, "#4c7d48")
        for apple in range(8):
            far = size * chance.uniform(0.35, 0.85)
            pen.circle(
                (x + far * math.cos(apple * 0.8), y - size * 1.65 + far * 0.7 * math.sin(apple * 0.8)), size / 10, RED
            )
    for step, cloak in reversed(list(enumerate(("#3f6f8f", RED, "#7a5a9c", "#2f5d46")))):
        _walker(pen, 850 + step * 190, 1150 - step * 75, 150 - step * 18, cloak)
    return image.reduce(2)


def wood() -> Image.Image:
    """A campfire among firs, and eyes beyond its light."""
    image, pen = wash(WIDE, "#16233f", "#4d7480")
    chance = random.Random(5)
    for _star in range(80):
        pen.circle((chance.randrange(2400), chance.randrange(450)), chance.choice((2, 3, 4)), "#fff3d0")
    glow(image, (1480, 200), 190, "#8fa5b8")
    pen.circle((1480, 200), 75, "#fff3d0")
    for colour, height, gap in (("#37586a", 480, 130), ("#213d4c", 560, 210)):
        for x in range(0, 2500, gap):
            _fir(pen, x + chance.randrange(60), 920, height * chance.uniform(0.8, 1.15), colour)
    ridge(pen, 900, "#1b3336", 1, sway=20)
    glow(image, (1200, 980), 430, "#a8743c")
    pen.polygon(((560, 1020), (790, 690), (1020, 1020)), "#e3bd7e")
    pen.polygon(((720, 1020), (790, 760), (880, 1020)), "#4a2f20")
    pen.line((1110, 1075, 1330, 1035), WOOD, 30)
    pen.line((1110, 1035, 1330, 1075), "#553823", 30)
    for size, colour in ((1, "#e8702e"), (0.6, LAMP)):
        tongue = ((0, -250), (35, -140), (85, -70), (50, 0), (-50, 0), (-85, -80), (-30, -140))
        blob(pen, [(1220 + x * size, 1040 + y * size) for x, y in tongue], colour)
    _walker(pen, 1500, 1080, 135, RED)
    for x, height in ((60, 1250), (330, 950), (2330, 1300)):
        _fir(pen, x, 1260, height, "#0f2027")
    for x, y in ((1830, 900), (2060, 960)):
        pen.ellipse((x - 85, y - 40, x + 85, y + 240), "#0f2027")
        pen.ellipse((x - 75, y - 70, x + 75, y + 60), "#0f2027")
        blob(pen, ((x - 20, y + 5), (x - 150, y + 20), (x - 140, y + 65), (x, y + 70)), "#0f2027")
        for side in (-1, 1):
            pen.polygon(((x + side * 74, y - 15), (x + side * 66, y - 135), (x + side * 12, y - 62)), "#0f2027")
            pen.ellipse((x + side * 30 - 16, y - 18, x + side * 30 + 16, y + 2), LAMP)
    return image.reduce(2)


def geese() -> Image.Image:
    image, pen = wash(WIDE, "#8fc1d4", "#f4f0d2", until=750)
    for x, y, size in ((350, 230, 80), (1350, 150, 55), (2050, 290, 70)):
        _cloud(pen, x, y, size)
    for level, colour, phase in ((600, "#bfd09a", 2), (720, "#a0bb70", 4.2), (900, "#7fa356", 1.2)):
        ridge(pen, level, colour, phase)
    chance = random.Random(3)
    for _flower in range(70):
        pen.circle((chance.randrange(2400), chance.randrange(990, 1200)), 7, chance.choice((WHITE, LAMP)))
    _walker(pen, 480, 1080, 290, "#7a5a9c")
    for x, y, size, facing in ((1750, 690, 50, 1), (1250, 790, 70, -1), (2130, 900, 100, 1), (950, 1030, 125, -1)):
        _goose(pen, x, y, size, facing)
    _goose(pen, 1560, 1010, 165, 1)
    return image.reduce(2)


def bridge() -> Image.Image:
    """A rope bridge between two cliffs, and the toll hut at its far end."""
    image, pen = wash(WIDE, "#a9c3d1", "#f6e8cd")
    for x, top, colour in ((500, 330, "#b3bccb"), (1750, 260, "#b3bccb"), (1150, 380, "#9daabd")):
        pen.polygon(((x - 750, 1200), (x, top), (x + 750, 1200)), colour)
        pen.polygon(
            ((x, top), (x - 115, top + 135), (x - 35, top + 105), (x + 15, top + 160), (x + 110, top + 130)), WHITE
        )
    for x, y, size in ((950, 1090, 130), (1500, 1120, 150), (1350, 140, 50)):
        _cloud(pen, x, y, size)
    for edge, side in ((0, 1), (2400, -1)):
        face = ((0, 640), (560, 650), (600, 760), (500, 900), (560, 1040), (470, 1200), (0, 1200))
        pen.polygon([(edge + side * x, y) for x, y in face], "#7d6a5a")
        blob(
            pen,
            [(edge + side * x, y) for x, y in ((-90, 615), (520, 620), (570, 680), (250, 705), (-90, 700))],
            "#729c54",
        )
        pen.line((edge + side * 540, 660, edge + side * 540, 480), WOOD, 24)
    deck = [(x, round(780 - 130 * ((x - 1200) / 660) ** 2)) for x in range(540, 1861, 44)]
    _walker(pen, 880, 745, 120, "#3f6f8f")
    _walker(pen, 1130, 775, 120, RED)
    pen.line([(x, y - 140) for x, y in deck], WOOD, 9, "curve")
    pen.line(deck, WOOD, 9, "curve")
    for x, y in deck:
        pen.line((x, y, x, y - 140), WOOD, 3)
        pen.rounded_rectangle((x - 18, y - 6, x + 18, y + 18), 5, "#a9814f")
    _fir(pen, 130, 650, 430, "#2f5d46")
    _fir(pen, 330, 650, 290, "#3f7050")
    _house(pen, 2230, 640, 115, "#c9a876", WOOD)
    pen.line((1990, 640, 1990, 480), WOOD, 14)
    pen.rounded_rectangle((1915, 430, 2065, 520), 8, PAPER, WOOD, 6)
    pen.text((1990, 475), "200", RED, anchor="mm", font_size=62)
    for x, y in ((760, 930), (1480, 900), (1640, 960), (700, 230)):
        _gull(pen, x, y, 36)
    return image.reduce(2)


def harbour() -> Image.Image:
    """The bell tower leans over the water, and boats wait in the fog."""
    image, pen = wash(WIDE, "#4b5a86", "#f3c7a0", until=880)
    glow(image, (700, 800), 420, "#ffe3b0")
    pen.rectangle((0, 860, *WIDE), "#587f96")
    chance = random.Random(8)
    for _ripple in range(70):
        x, y = chance.randrange(2400), chance.randrange(880, 1200)
        pen.line((x, y, x + chance.randrange(50, 170), y), "#8fb0bd", 5)
    for x, y, size in ((260, 890, 55), (1020, 910, 70), (600, 1060, 125)):
        pen.chord((x - size, y - size * 0.5, x + size, y + size * 0.5), 0, 180, "#3a3444")
        pen.polygon(((x, y - size * 1.9), (x, y - size * 0.15), (x + size * 0.9, y - size * 0.15)), WHITE)
        pen.polygon(((x - 9, y - size * 1.5), (x - 9, y - size * 0.15), (x - size * 0.7, y - size * 0.15)), RED)
        pen.circle((x - size * 0.9, y - size * 0.15), size / 9, LAMP)
    for x in range(-100, 1500, 70):
        glow(image, (x, 850), 110, "#f0e2d6")
    for x, y, size in (
        (1990, 740, 75),
        (2180, 700, 85),
        (2360, 730, 70),
        (1900, 900, 90),
        (2120, 890, 80),
        (2320, 910, 95),
    ):
        _house(pen, x, y + 60, size, mixed("#e3cdb0", "#4b5a86", 0.55 if y < 800 else 0.25), "#8f4338")
        pen.rectangle((x - size, y + 60, x + size, 1000), mixed("#e3cdb0", "#4b5a86", 0.55 if y < 800 else 0.25))
    glow(image, (1560, 380), 260, "#ffe3b0")
    pen.polygon(((1500, 980), (1440, 280), (1680, 265), (1770, 980)), "#e3cdb0")
    pen.polygon(((1400, 290), (1540, 60), (1718, 268)), "#8f4338")
    pen.rounded_rectangle((1490, 320, 1650, 530), 78, "#3a3444", corners=(True, True, False, False))
    pen.circle((1570, 492), 14, BRASS)
    blob(
        pen,
        ((1570, 360), (1603, 390), (1612, 450), (1632, 480), (1570, 482), (1508, 480), (1528, 450), (1537, 390)),
        BRASS,
    )
    pen.rounded_rectangle((1590, 660, 1630, 730), 18, LAMP)
    blob(pen, ((1330, 1060), (1480, 940), (2000, 945), (2500, 940), (2500, 1130), (1800, 1120)), "#3a3444")
    for x, y in ((1150, 300), (1280, 220), (1950, 330)):
        _gull(pen, x, y, 32)
    return image.reduce(2)
