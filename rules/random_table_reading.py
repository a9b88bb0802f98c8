"""Reading a typed table: which dice it takes, which results give each row, and what is wrong with it."""

import re
from collections.abc import Iterator
from itertools import accumulate
from math import gcd

from rules.expressions.handfuls import Handful
from rules.expressions.tree import D66, D66_RESULTS
from rules.frozen import replace
from rules.random_table_lines import OPEN, Line, is_numbered, lines_of, listed_rows, numbered_rows, with_numbers
from rules.random_tables import RandomTable, Row, check_row, spans
from rules.texts import excerpt
from rules.words import Phrase, Refused, say

MAX_LENGTH = 50_000
MAX_ROWS = 500
MAX_ROW_LENGTH = 1_000
MAX_RESULTS = 1_000  # the highest total of its dice, or the sum of its weights
MAX_DICE = 10
USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
DICE = re.compile(r"(?<!\w)[0-9]{0,2}d(?:[0-9]{1,4}|%)(?: ?\+ ?[0-9]{0,2}d[0-9]{1,4})*(?:[-+][0-9]{1,3})?(?!\w)", re.I)
WEIGHT = re.compile(
    r"^\(?(?:[x×]([0-9]{1,4})|([0-9]{1,3}) ?%)\)?:?\s+"
    r"|(?<![0-9])\s+[(\[]?(?:[x×] ?([0-9]{1,4})|([0-9]{1,3}) ?%)[)\]]?$",
    re.IGNORECASE,
)
WEIGHT_HEADING = re.compile(r"\W*(weights?|pesos?|chance|probabilidad)\W*", re.IGNORECASE)


class Unreadable(Exception):
    def __init__(self, *problems: Phrase) -> None:
        super().__init__(problems[0].code)
        self.problems = problems


def at_line(line: Line | Row, problem: Phrase) -> Phrase:
    number, numbers = (line.line, "") if isinstance(line, Row) else (line.number, line.typed_spans)
    return say("table.at_line", line=number, begins=excerpt(f"{numbers} {line.text}", 24), problem=problem)


def read(text: str) -> RandomTable:
    """Raises `Unreadable`, with every problem that it finds."""
    if len(text) > MAX_LENGTH or text.count("\n") > 10 * MAX_ROWS:
        raise Unreadable(say("table.too_long", rows=MAX_ROWS, letters=MAX_LENGTH))
    lines = lines_of(text)
    if lines and "\t" in lines[0].text and any(map(WEIGHT_HEADING.fullmatch, lines[0].text.split("\t"))):
        headings, rows = lines[:1], _weights_from_column(lines[0], lines[1:])
    elif lines and (is_numbered(lines) or _numbered_under_dice(lines)):
        headings, rows = numbered_rows(lines)
        if len(rows) > 1 and all(row.spans == ((1, 1),) for row in rows):  # Markdown lets every item be "1."
            rows = [Line(row.number, row.text) for row in rows]
    else:
        headings, rows = listed_rows(lines)
        if len(rows) > 1 and _heads_a_list(rows[0], len(rows) - 1):
            headings.append(rows.pop(0))
    if not rows:
        raise Unreadable(say("table.empty"))
    if len(rows) > MAX_ROWS:
        raise Unreadable(say("table.too_long", rows=MAX_ROWS, letters=MAX_LENGTH))
    named = next((dice for line in reversed(headings) if (dice := _dice_in(line))), None)
    table = _ranged(rows, named) if rows[0].spans else _weighted(rows, named)
    titles = (line.text for line in headings if line.text.count("\t") != 1 and not DICE.fullmatch(line.text))
    return replace(table, headings=tuple(title.replace("\t", " · ").lstrip("# ") for title in titles))


def _dice_in(line: Line) -> Handful | None:
    if not (found := DICE.search(line.text)):
        return None
    try:
        dice = Handful.parse(found[0])
    except Refused as refusal:
        raise Unreadable(at_line(line, refusal.reason)) from None
    if len(dice.sides) > MAX_DICE or sum(dice.sides) > MAX_RESULTS:
        raise Unreadable(at_line(line, say("table.too_many_results", most=MAX_RESULTS, dice=MAX_DICE)))
    return dice


def _numbered_under_dice(lines: list[Line]) -> bool:
    return len(lines) > 1 and bool(DICE.fullmatch(lines[0].text.split("\t")[0]) and with_numbers(lines[1]).spans)


def _heads_a_list(line: Line, rows: int) -> bool:
    """ "d6 Goblins" is a heading if six rows follow it. Otherwise it is a row, of some goblins."""
    found = DICE.search(line.text)
    if found is None or DICE.fullmatch(line.text.rstrip(":")):
        return found is not None or line.text.endswith(":")
    titled = found[0][0] in "dD" or f"({found[0]})" in line.text
    return titled and re.sub("^1?d", "", found[0].lower()) == str(D66 if rows == len(D66_RESULTS) else rows)


def _weights_from_column(heading: Line, lines: list[Line]) -> list[Line]:
    """The rows, with the weight in their column rewritten as "x3"."""
    column = next(at for at, cell in enumerate(heading.text.split("\t")) if WEIGHT_HEADING.fullmatch(cell))
    rows = []
    for line in lines:
        cells = line.text.split("\t")
        if len(cells) > 1:
            if column >= len(cells) or not (weight := re.fullmatch("[x×]?([0-9]{1,4}) ?%?", cells.pop(column))):
                raise Unreadable(at_line(line, say("table.bad_weight")))
            line = replace(line, text=f"x{weight[1]} " + "\t".join(cells))
        rows.append(line)
    return rows


def _weight(line: Line) -> tuple[int, Line]:
    if found := WEIGHT.search(line.text):
        return int(next(filter(None, found.groups()))), replace(line, text=WEIGHT.sub("", line.text, count=1))
    return 1, line


def _weighted(lines: list[Line], named: Handful | None) -> RandomTable:
    """Each row takes as many results as its weight, in order. A spreadsheet's last column may hold the weights."""
    if all(re.fullmatch("[^\t]+\t[0-9]{1,4}", line.text) for line in lines):
        lines = _weights_from_column(Line(0, "\tweight"), lines)
    weighed = [_weight(line) for line in lines]
    weights, lines = [weight for weight, _line in weighed], [line for _weight, line in weighed]
    problems = [at_line(line, say("table.bad_weight")) for weight, line in weighed if not weight]
    if sum(weights) > MAX_RESULTS:
        weights = [weight // gcd(*weights) for weight in weights]
    if (total := sum(weights)) > MAX_RESULTS:
        raise Unreadable(say("table.too_many_results", most=MAX_RESULTS, dice=MAX_DICE))
    dice = named or _one_die(total)
    if named is None and total == D66:
        weights, total = [2 * weight for weight in weights], 2 * total
    possible = sorted(dice.ways)
    if len(possible) != total and not problems:
        problems.append(say("table.miscounted", dice=dice.notation, results=len(possible), rows=total))
    ends = list(accumulate(weights))
    results = [tuple(possible[end - weight : end]) for weight, end in zip(weights, ends, strict=True)]
    return _table(dice, lines, results, problems)


def _one_die(sides: int) -> Handful:
    """There is no die of 66 sides, since d66 means another thing, so one of twice as many stands in for it."""
    return Handful((2 * sides if sides == D66 else sides,)) if sides > 1 else Handful((), 1)


def _implied_dice(lines: list[Line]) -> Handful:
    """The dice that these numbers are for, when no heading names them."""
    ends = [end for line in lines for span in line.spans for end in span]
    numbers = [end for end in ends if abs(end) != OPEN]
    low, high, open_above = min(numbers), max(numbers), OPEN in ends
    if low == 0:
        return replace(_one_die(high + 1), modifier=-1 if high else 0)
    if low <= 16 and high > 60 and set(numbers) <= set(D66_RESULTS):
        return Handful((D66,))
    for count in (low, 2, 3, 1) if -OPEN in ends else (low,):
        for sides in USUAL_DICE if count <= 4 else ():
            if count <= low and (count * sides == high or (open_above and count * sides > high and sides > 4)):
                return Handful((sides,) * count)
    if high > MAX_RESULTS:
        raise Unreadable(say("table.too_many_results", most=MAX_RESULTS, dice=MAX_DICE))
    return _one_die(high)


def _ranged(lines: list[Line], named: Handful | None) -> RandomTable:
    if len(lines) > 1 and lines[-1].spans == ((0, 0),):  # a last row of "0" is a d10's ten, and "00" a hundred
        lines[-1] = replace(lines[-1], spans=((highest := 10 ** len(lines[-1].typed_spans), highest),))
    dice = named or _implied_dice(lines)
    if named and lines[0].spans[0][0] == 0 and len(named.sides) == 1 and not named.modifier:
        dice = replace(named, modifier=-1)  # "00–09" to "90–99"
    if named is None and dice.sides == (2 * D66,) and max(line.spans[-1] for line in lines)[0] <= D66:
        raise Unreadable(say("table.not_d66"))
    possible = sorted(dice.ways)
    results = [tuple(one for one in possible if any(low <= one <= high for low, high in row.spans)) for row in lines]
    return _table(dice, lines, results, list(_misfits(dice, possible, lines, results)))


def _misfits(dice: Handful, possible: list[int], lines: list[Line], results: list[tuple[int, ...]]) -> Iterator[Phrase]:
    taken: dict[int, Line] = {}
    for line, own in zip(lines, results, strict=True):
        ends = [end for span in line.spans for end in span if abs(end) != OPEN]
        if any(low > high for low, high in line.spans):
            yield at_line(line, say("table.backwards"))
        elif not own or min(ends) < possible[0] or max(ends) > possible[-1]:
            yield at_line(line, say("table.out_of_reach", dice=dice.notation, numbers=line.typed_spans))
        elif twice := [one for one in own if one in taken]:
            yield at_line(line, say("table.overlap", numbers=spans(twice, possible), other=taken[twice[0]].number))
        taken = dict.fromkeys(own, line) | taken
    gap: list[int] = []
    for one in possible:
        if one not in taken:
            gap.append(one)
        elif gap:
            yield at_line(taken[one], say("table.gap_before", numbers=spans(gap, possible)))
            gap = []
    if gap:
        yield at_line(lines[-1], say("table.gap_after", numbers=spans(gap, possible), dice=dice.notation))


def _table(dice: Handful, lines: list[Line], results: list[tuple[int, ...]], problems: list[Phrase]) -> RandomTable:
    for line in lines:
        try:
            if not line.text:
                raise Refused("table.blank_row")
            if len(line.text) > MAX_ROW_LENGTH:
                raise Refused("table.long_row", most=MAX_ROW_LENGTH)
            check_row(line.text)
        except Refused as refusal:
            problems.append(at_line(line, refusal.reason))
    if problems:
        raise Unreadable(*problems)
    rows = (Row(own, line.text.replace("\t", " · "), line.number) for line, own in zip(lines, results, strict=True))
    return RandomTable(dice, tuple(sorted(rows, key=lambda row: row.results)))
