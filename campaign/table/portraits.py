"""Drawn faces, for ready-made characters and the demo."""

from PIL import Image, ImageDraw

from campaign.table.sketches import INK, LAMP, PAPER, SQUARE, blob, mixed, wash


def person(ground: str, coat: str, skin: str, hair: str, *looks: str) -> Image.Image:
    """Head and shoulders. `looks` may have bun, braid, curls, long, beard, glasses, flower, feather, cap, straw hat."""
    image, pen = wash(SQUARE, ground, PAPER)
    if "long" in looks:
        pen.rounded_rectangle((255, 300, 705, 800), 130, hair)
    pen.ellipse((130, 690, 830, 1350), coat)
    pen.polygon(((390, 700), (570, 700), (480, 860)), "#fffaef")
    pen.rounded_rectangle((420, 600, 540, 750), 55, mixed(skin, INK, 0.15))
    _hair_behind(pen, hair, looks)
    for x in (295, 665):
        pen.circle((x, 475), 38, skin)
    pen.ellipse((300, 260, 660, 680), skin)
    blob(pen, ((285, 420), (330, 250), (500, 205), (650, 270), (675, 420), (610, 350), (540, 310), (420, 365)), hair)
    if "beard" in looks:
        pen.chord((300, 340, 660, 750), 0, 180, hair)
        pen.ellipse((415, 550, 545, 630), skin)
    _face(pen, skin)
    _worn(pen, coat, looks)
    return image.reduce(2)


def _hair_behind(pen: ImageDraw.ImageDraw, hair: str, looks: tuple[str, ...]) -> None:
    pen.ellipse((265, 190, 695, 590), hair)
    if "bun" in looks:
        pen.circle((480, 170), 85, hair)
    for knot in range(5) if "braid" in looks else ():
        pen.circle((650 + knot * 12, 580 + knot * 68), 56 - knot * 4, hair)
    for across, y in ((200, 590), (235, 470), (220, 340), (150, 235), (50, 195)) if "curls" in looks else ():
        for side in (-1, 1):
            pen.circle((480 + side * across, y), 82, hair)


def _face(pen: ImageDraw.ImageDraw, skin: str) -> None:
    for x in (405, 555):
        pen.ellipse((x - 17, 436, x + 17, 482), INK)
        pen.circle((x + 5, 449), 6, "#fffaef")
        pen.arc((x - 42, 398, x + 42, 450), 225, 315, INK, 8)
        pen.circle((x + (x - 480) * 0.45, 522), 27, mixed(skin, "#d9604c", 0.3))
    pen.arc((452, 475, 508, 530), 20, 160, mixed(skin, INK, 0.4), 8)
    pen.arc((425, 530, 535, 605), 25, 155, INK, 9)


def _worn(pen: ImageDraw.ImageDraw, coat: str, looks: tuple[str, ...]) -> None:
    if "glasses" in looks:
        pen.line((463, 452, 497, 452), INK, 8)
        for x in (405, 555):
            pen.circle((x, 460), 60, None, INK, 8)
    if "flower" in looks:
        for petal in ((640, 255), (682, 285), (666, 334), (614, 334), (598, 285)):
            pen.circle(petal, 31, "#fffaef")
        pen.circle((640, 299), 22, "#e0a030")
    if "feather" in looks:
        blob(pen, ((315, 340), (225, 230), (205, 80), (305, 190)), "#f4f1ea")
        pen.line((325, 350, 230, 140), "#8b98a3", 7)
    if "cap" in looks:
        pen.rounded_rectangle((275, 170, 685, 340), 70, coat)
        pen.chord((265, 275, 695, 385), 0, 180, mixed(coat, INK, 0.6))
        pen.circle((480, 255), 30, LAMP)
    if "straw hat" in looks:
        pen.ellipse((150, 235, 810, 370), "#d9b25f")
        pen.chord((305, 115, 655, 480), 180, 360, "#e8c87a")
        pen.rounded_rectangle((305, 258, 655, 304), 14, coat)
