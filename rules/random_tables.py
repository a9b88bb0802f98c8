"""Random tables: each row's chance, and rolling one with the dice and the tables that its rows hold."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from rules import expressions
from rules.dice import Dice, Roll
from rules.expressions.handfuls import Handful
from rules.frozen import replace
from rules.notes import Audience, Note, note
from rules.words import JOINED, Phrase, Refused, Text, say

MAX_DEPTH = 5  # tables inside tables, counting the one that is rolled
MAX_ROLLS = 50  # of tables and of dice, in one roll
REFERENCE = re.compile(r"\[\[ *(?:table|tabla) *:([^\[\]{}|\n]{1,200})\]\]", re.IGNORECASE)
_DIE = r"[0-9]{0,6}d(?:[0-9]{1,6}|%)"
_SUM = rf"{_DIE}(?: ?\+ ?{_DIE}|(?: ?\+ ?|[-−])[0-9]{{1,6}}(?![0-9d]))*"
_TIMES = r"(?: ?[x×*] ?(?P<times>[0-9]{1,3}(?:[.,][0-9]{3})+|[0-9]{1,6}))?"
# Finds plain dice among words, bare or in brackets. Any other expression needs double brackets, as a link does.
# Code, links and addresses are matched only so that the dice in them are left alone.
MARK = re.compile(
    rf"(?P<opens>\{{\{{)|(?P<closes>\}}{{2,}})|(?P<table>{REFERENCE.pattern})"
    rf"|(?:(?P<double>\[\[ *(?:/r(?:oll)? +)?)|(?P<single>\[)|(?<![\w/]))(?P<dice>{_SUM}){_TIMES}"
    r"(?(double) *\]\]|(?(single)\]|(?!\w)))"
    r"|`[^`{}]*`|\[\[(?P<link>[^\[\]{}]*)\]\]|https?://[^\s{}]+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Row:
    """`results` are the totals that give it. A starter's text is a phrase, with any dice and tables as parameters."""

    results: tuple[int, ...]
    text: Text
    line: int


@dataclass(frozen=True)
class RandomTable:
    """`headings` are the titles that stood above the rows. A table of one result has no dice."""

    dice: Handful
    rows: tuple[Row, ...]
    headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Passage:
    text: Text
    secret: bool = False


@dataclass(frozen=True)
class Rolled:
    """A note for each throw, and what the rows came to say."""

    notes: tuple[Note, ...]
    passages: tuple[Passage, ...]


Finder = Callable[[str], tuple[Text, RandomTable]]  # a table's present name and its rows, by the name in a row


def chances(table: RandomTable) -> list[Fraction]:
    ways = table.dice.ways
    return [Fraction(sum(ways[result] for result in row.results), ways.total()) for row in table.rows]


def spans(results: Collection[int], possible: Collection[int]) -> str:
    """As "1–3, 5". A span passes over what the dice cannot make, as 17 to 20 on a d66."""
    runs = [list(run) for within, run in groupby(sorted(possible), set(results).__contains__) if within]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def expression_in(mark: re.Match[str]) -> expressions.Expression | None:
    """None for double brackets that cannot be rolled, which are a link."""
    try:
        return expressions.parse(mark["link"]) if expressions.is_meant_as_dice(mark["link"] or "") else None
    except Refused:
        return None


def check_row(text: str) -> None:
    """Refuse dice that cannot be rolled, and a secret that is left open, which would be published."""
    secret = False
    for mark in MARK.finditer(text):
        if mark["dice"]:
            expressions.parse(mark["dice"])
        if (mark["closes"] and not secret) or (mark["opens"] and secret):
            raise Refused("table.open_secret")
        secret = bool(mark["opens"]) or (secret and not mark["closes"])
    if secret:
        raise Refused("table.open_secret")


def check_nesting(holds: Mapping[str, Collection[str]], names: Mapping[str, Text], first: str) -> None:
    """Refuse a loop, or too long a chain. `holds` gives the tables that each rolls. Both are by id."""
    longest: dict[str, tuple[str, ...]] = {}

    def chain_from(table: str, above: tuple[str, ...]) -> tuple[str, ...]:
        if table in above:
            raise Refused("table.loop", path=_path([names[one] for one in (*above[above.index(table) :], table)]))
        if table not in longest:
            below = (chain_from(inner, (*above, table)) for inner in holds[table])
            longest[table] = (table, *max(below, key=len, default=()))
        return longest[table]

    deepest = max((chain_from(table, ()) for table in (first, *holds)), key=len)
    if len(deepest) > MAX_DEPTH:
        raise Refused("table.too_deep", most=MAX_DEPTH, path=_path([names[one] for one in deepest]))


def _path(names: list[Text]) -> Text:
    return joined([part for name in names for part in (" → ", name)][1:])


def joined(parts: list[Text]) -> Text:
    """One text, which is a plain string unless some part is worded for each reader."""
    merged: list[Text] = []
    for part in filter(None, parts):
        if merged and isinstance(part, str) and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    return say(JOINED, parts=tuple(merged)) if len(merged) > 1 else next(iter(merged), "")


def pick(name: Text, table: RandomTable, dice: Dice) -> tuple[Row, Roll | None]:
    if not table.dice.sides:
        return table.rows[0], None
    thrown = expressions.roll(table.dice.expression, dice, say("table.rolled", table=name))
    return next(row for row in table.rows if thrown.total in row.results), thrown


def roll(name: Text, table: RandomTable, find: Finder, dice: Dice) -> Rolled:
    """Only GMs read the throws on inner tables, whose names may be secrets, and those inside a `{{secret}}`."""
    roller = _Roller(find, dice)
    passages = tuple(roller.table(name, table, depth=1, secret=False))
    return Rolled(tuple(roller.notes), passages)


class _Roller:
    def __init__(self, find: Finder, dice: Dice) -> None:
        self.find, self.dice = find, dice
        self.notes: list[Note] = []

    def keep(self, throw: Note, *, secret: bool) -> None:
        if len(self.notes) == MAX_ROLLS:
            raise Refused("table.too_many_rolls", most=MAX_ROLLS)
        self.notes.append(throw.only_for(Audience.GMS) if secret else throw)

    def table(self, name: Text, table: RandomTable, depth: int, secret: bool) -> Iterator[Passage]:
        if depth > MAX_DEPTH:
            raise Refused("table.too_deep", most=MAX_DEPTH, path=name)
        row, thrown = pick(name, table, self.dice)
        self.keep(note("table.rolled", thrown, table=name), secret=secret or depth > 1)
        if isinstance(row.text, Phrase):
            yield from self.phrase(row.text, depth, secret)
        else:
            yield from self.text(row.text, depth, secret)

    def phrase(self, phrase: Phrase, depth: int, secret: bool) -> Iterator[Passage]:
        """Any secret in its parameters comes after it."""
        filled = {name: list(self.text(str(param), depth, secret)) for name, param in phrase.params.items()}
        shown = {name: joined([p.text for p in parts if p.secret == secret]) for name, parts in filled.items()}
        yield Passage(replace(phrase, params=dict(shown)), secret)
        yield from (part for parts in filled.values() for part in parts if part.secret != secret)

    def text(self, text: str, depth: int, in_secret: bool) -> Iterator[Passage]:
        done, secret = 0, in_secret
        for mark in MARK.finditer(text):
            yield Passage(text[done : mark.start()], secret)
            done = mark.end()
            if mark["opens"] or mark["closes"]:
                secret = in_secret or bool(mark["opens"])
            elif mark["table"]:
                yield from self.table(*self.find(REFERENCE.findall(mark["table"])[0]), depth + 1, secret)
            elif mark["dice"]:
                label = say("table.dice", dice=mark["dice"] + (f" × {mark['times']}" if mark["times"] else ""))
                thrown = expressions.roll(expressions.parse(mark["dice"]), self.dice, label)
                self.keep(Note(label, thrown), secret=secret)
                yield Passage(str(thrown.total * int(re.sub("[.,]", "", mark["times"] or "1"))), secret)
            elif expression := expression_in(mark):
                label = say("table.dice", dice=expression.notation)
                thrown = expressions.roll(expression, self.dice, label)
                self.keep(Note(label, thrown), secret=secret)
                yield Passage(str(thrown.total), secret)
            else:
                yield Passage(mark[0], secret)
        yield Passage(text[done:], secret)
