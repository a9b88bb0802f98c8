"""The fog over a map: a grid of square cells, each of them covered or clear."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from PIL import Image, ImageDraw

from campaign.maps.geometry import SIDE, Line, Point

CELLS = 128  # along each side
CELL = SIDE // CELLS
SIGHT = 480  # how far the party sees from its trail, in units
CLEAR = 255


@dataclass(frozen=True)
class Fog:
    """`cells` has a byte for each cell, row by row, which is 0 where it is covered."""

    cells: bytes = bytes(CELLS * CELLS)

    @classmethod
    def unpacked(cls, text: str) -> "Fog":
        """Raises ValueError unless the text is empty, or came from `packed`."""
        if not text:
            return cls()
        return cls(Image.frombytes("1", (CELLS, CELLS), base64.b64decode(text, validate=True)).convert("L").tobytes())

    def packed(self) -> str:
        """A bit for each cell, in Base64."""
        return base64.b64encode(self.mask().convert("1").tobytes()).decode()

    def mask(self) -> Image.Image:
        return Image.frombytes("L", (CELLS, CELLS), self.cells)

    def brushed(self, lines: Iterable[Sequence[Point]], radius: int, *, clear: bool = True) -> "Fog":
        mask, reach, ink = self.mask(), radius // CELL, CLEAR * clear
        pen = ImageDraw.Draw(mask)
        for line in lines:
            cells = [(x // CELL, y // CELL) for x, y in line]
            pen.line(cells, ink, 2 * reach + 1)
            for column, row in set(cells):
                pen.ellipse((column - reach, row - reach, column + reach, row + reach), ink)
        return Fog(mask.tobytes())

    def stretched(self, across: float, down: float) -> "Fog":
        matrix = (1 / across, 0, 0, 0, 1 / down, 0)
        return Fog(self.mask().transform((CELLS, CELLS), Image.Transform.AFFINE, matrix).tobytes())

    def shows(self, point: Point) -> bool:
        """A point beyond the edge goes with the nearest cell."""
        column, row = point[0] // CELL, point[1] // CELL
        if not (0 <= column < CELLS and 0 <= row < CELLS):
            column, row = min(max(column, 0), CELLS - 1), min(max(row, 0), CELLS - 1)
        return bool(self.cells[row * CELLS + column])

    def clip(self, line: Line) -> tuple[Line, ...]:
        """The parts of a line that are in the clear. Its points must be about a cell apart, or closer."""
        parts = (tuple(points) for shown, points in groupby(line, self.shows) if shown)
        return tuple(part for part in parts if len(part) > 1)

    def covered_runs(self) -> Iterator[tuple[int, int, int]]:
        """The row, first column and length of each run of covered cells."""
        for row in range(CELLS):
            column = 0
            for clear, run in groupby(self.cells[row * CELLS : (row + 1) * CELLS]):
                count = len(list(run))
                if not clear:
                    yield row, column, count
                column += count
