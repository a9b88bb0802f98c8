"""Finding the rows in a pasted table: from a list, a spreadsheet, Markdown, or a PDF that has wrapped its lines."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rules.frozen import replace
from rules.texts import one_line

OPEN = 10**6  # stands for no upper end, as in "11+", and its negative for no lower end
_N = "[0-9]{1,4}(?![0-9])"
_UP = r"\+|(?: (?:or|o) (?:more|higher|above|m[aá]s)\b)"
_DOWN = r"[-–](?=[\s|:]|$)|(?: (?:or|o) (?:less|lower|below|menos)\b)"
SPAN = re.compile(
    rf"(?P<low>{_N})(?: *(?:[-‐‑‒–—−]|\.\.+|\bto\b|\bal?\b) *(?P<high>{_N})(?![d%])|(?P<up>{_UP})|(?P<down>{_DOWN}))?"
    rf"|(?:≤|<=) *(?P<most>{_N})|(?:≥|>=) *(?P<least>{_N})",
    re.IGNORECASE,
)
_SPAN = re.sub(r"\?P<\w+>", "?:", SPAN.pattern)
NUMBERED = re.compile(
    rf"(?:\*\*|[(\[])?(?P<spans>(?:{_SPAN})(?:, ?(?:{_SPAN})){{0,20}}?)"
    r"(?P<mark>(?:\.?\*\*|[)\]])[.:]?\s*|\.-\s*|[.:;](?![0-9])\s*|,(?! ?[0-9])\s*| *\t| +[-–—=:] +| +|$)(?P<text>.*)",
    re.IGNORECASE,
)
BULLET = re.compile(r"(?:[-*+–—] +|[•·▪◦●] *)")
RULE = re.compile(r"[-|:=_+*\s]*|```\w*")  # a blank line, a table's border, or a fence
CELL = re.compile(r"(?:\[\[[^\[\]\t]*\]\]|\|\|[^|\s][^|\t]*\|\||\\\||[^|\t])+")
MAX_HEADINGS = 3  # above rows whose numbers have only a space after them
WRAPPED_FROM = 30  # a shorter line was not cut by the width of a page


@dataclass(frozen=True)
class Line:
    """A row as it was typed. Its cells are set apart by tabs, and `spans` is empty unless it begins with numbers."""

    number: int
    text: str
    spans: tuple[tuple[int, int], ...] = ()
    typed_spans: str = ""
    bare: bool = False  # only a space follows its numbers, so they may be a part of its words
    heading: bool = False  # as Markdown marks one


def lines_of(text: str) -> list[Line]:
    found: list[Line] = []
    bordered = False  # only the first border of a Markdown table has headings above it
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        if not RULE.fullmatch(line):
            cells = (one_line(cell).replace("\\|", "|") for cell in CELL.findall(line))
            found.append(Line(number, "\t".join(filter(None, cells)), heading=bool(re.match("#+ ", line))))
        elif "|" in line and "-" in line and not bordered:
            found, bordered = [replace(above, heading=True) for above in found], True
    return found


def _span(found: re.Match[str]) -> tuple[int, int]:
    if found["most"] or found["down"]:
        return -OPEN, int(found["most"] or found["low"])
    if found["least"] or found["up"]:
        return int(found["least"] or found["low"]), OPEN
    low, high = found["low"], found["high"] or found["low"]
    return int(low), 10 ** len(high) if int(high) == 0 < int(low) else int(high)  # "96–00" ends at 100


def with_numbers(line: Line) -> Line:
    """The line with the numbers that it begins with set apart, if it has any."""
    if not (found := NUMBERED.fullmatch(line.text)):
        return line
    spans, bare = tuple(map(_span, SPAN.finditer(found["spans"]))), found["mark"] == " "
    return Line(line.number, found["text"].strip(), spans, found["spans"], bare)


def is_numbered(lines: list[Line]) -> bool:
    """Whether the numbers that lines begin with are those of rows, and not as in "3 wolves" and "12 geese"."""
    numbered = [line for line in map(with_numbers, lines) if line.spans]
    in_step = sum(_follows(one, other) for one, other in pairwise(numbered))
    if sum(not line.bare and bool(line.text) for line in numbered) >= min(2, len(lines)):
        return True
    if not numbered or numbered[0].number > lines[: MAX_HEADINGS + 1][-1].number:
        return False
    if sum(not line.typed_spans.isdecimal() or line.text[:1].isupper() for line in numbered) >= 2:
        return True
    return in_step > 0 and in_step * 2 >= len(numbered) - 1 and (numbered[0].spans[0][0] <= 1 or in_step > 2)


def _follows(one: Line, other: Line) -> bool:
    return other.spans[0][0] == one.spans[-1][1] + 1


def _continued(row: Line, text: str) -> Line:
    """A word that a hyphen broke at the end of the line is put together again."""
    broken = re.search(r"[^\W\d][-\xad]$", row.text) and text[:1].islower()
    return replace(row, text=row.text[:-1] + text if broken else f"{row.text} {text}".strip())


def numbered_rows(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines above the first row, and the rows. A line with no number goes on from the one before it."""
    read = [with_numbers(line) for line in lines]
    first = next(index for index, line in enumerate(read) if line.spans)
    rows: list[Line] = []
    for index, line in enumerate(read[first:], first):
        following = next((read[later] for later in range(index + 1, len(read)) if read[later].spans), None)
        if not line.spans or (rows and _is_wrapped(rows[-1], line, following)):
            rows[-1] = _continued(rows[-1], lines[index].text)
        else:
            rows += _side_by_side(line)
    return lines[:first], rows


def _is_wrapped(row: Line, line: Line, following: Line | None) -> bool:
    """Whether a line that begins with a number, as "3 days later" does, is the rest of this row."""
    if not line.bare or not line.text[:1].islower() or (row.bare and row.text[:1].islower()):
        return False
    return not _follows(row, line) or (following is not None and _follows(row, following))


def _side_by_side(line: Line) -> list[Line]:
    """A long table is often set in two or three columns, each with its own numbers."""
    cells = line.text.split("\t")
    others = [with_numbers(Line(line.number, "\t".join(cells[at : at + 2]))) for at in range(1, len(cells) - 1, 2)]
    if len(cells) % 2 and others and all(o.spans and not o.bare and o.spans[0] > line.spans[0] for o in others):
        return [replace(line, text=cells[0]), *others]
    return [line]


def listed_rows(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """As `numbered_rows`, for a list with no numbers. In one with bullets, only a bullet begins a row."""
    bullets = [BULLET.match(line.text) for line in lines]
    bulleted = sum(map(bool, bullets)) > 1
    starts = (at for at, line in enumerate(lines) if (bullets[at] if bulleted else not line.heading))
    first = next(starts, len(lines))
    rows: list[Line] = []
    for line, bullet in zip(lines[first:], bullets[first:], strict=True):
        if rows and not bullet and (bulleted or _breaks_off(rows[-1].text, line.text)):
            rows[-1] = _continued(rows[-1], line.text)
        else:
            rows.append(replace(line, text=line.text[bullet.end() :]) if bullet else line)
    return lines[:first], rows


def _breaks_off(row: str, text: str) -> bool:
    goes_on = text[:1].islower() and not re.match("[xd][0-9]", text)
    return goes_on and len(row) >= WRAPPED_FROM and row[0].isupper() and (row[-1].isalpha() or row[-1] in ",-;")
