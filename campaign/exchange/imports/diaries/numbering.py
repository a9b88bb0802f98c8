"""Putting evenings in order, and giving each a number: its own if it can, or else one that keeps its place."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise

from campaign.exchange.imports.diaries.labels import Label
from campaign.journal.numbers import tidy


@dataclass(eq=False)
class Evening:
    """`group` is its file, if it `shares_file` with other evenings, or else the folder that its own file is in."""

    label: Label
    title: str
    played_on: date | None
    group: str
    shares_file: bool
    number: float | None = None


def _oldest_first(run: list[Evening]) -> list[Evening]:
    numbers = [one.label.number for one in run if one.label.number is not None]
    order = numbers or [one.played_on.toordinal() for one in run if one.played_on]
    steps = [later - earlier for earlier, later in pairwise(order)]
    return run[::-1] if sum(step < 0 for step in steps) > 2 * sum(step > 0 for step in steps) else run


def _runs(evenings: Sequence[Evening]) -> Iterator[list[Evening]]:
    """The evenings of each folder and of each long file. In a file, a new run starts wherever numbers begin again."""
    groups: dict[str, list[Evening]] = {}
    for one in evenings:
        groups.setdefault(one.group, []).append(one)
    for group in groups.values():
        run, highest = list[Evening](), 0.0
        for one in _oldest_first(group) if group[0].shares_file else group:
            if one.shares_file and (number := one.label.number) is not None:
                if number <= 1 < highest:
                    yield run
                    run, highest = [], 0
                highest = max(highest, number)
            run.append(one)
        yield run


def _seasons(evenings: Sequence[Evening]) -> list[list[Evening]]:
    """Gather runs into seasons. A run that repeats the numbers before it, as a second arc does, starts a new one."""
    seasons, seen = [list[Evening]()], set[float | None]()
    for run in _runs(evenings):
        numbers = {one.label.number for one in run} - {None}
        if len(numbers & seen) >= max(2, len(numbers) / 2):
            seasons.append([])
            seen = set()
        seasons[-1] += run
        seen |= numbers
    return seasons


def _in_order(season: list[Evening], episodes: bool) -> list[Evening]:
    """One without a number follows the one before it in its file, or else the last evening before its date."""

    def place(label: Label) -> float:
        return label.whole + int(label.part or 0) / 100 if episodes else label.number or 0

    dated = [(one.played_on, place(one.label)) for one in season if one.played_on and one.label.number is not None]
    keys: dict[Evening, tuple[float, int, str, date]] = {}
    for before, one in zip([None, *season], season, strict=False):
        if one.label.number is not None:
            keys[one] = (place(one.label), 0, one.label.suffix, one.played_on or date.max)
        elif one.shares_file and before and before.group == one.group:
            keys[one] = (keys[before][0], 1, "", date.min)
        elif one.label.is_prologue or one.shares_file:
            following = (other.label for other in season if other.group == one.group and other.label.number is not None)
            first = next(following, None) if one.shares_file else None
            keys[one] = (place(first) - 0.001 if first else -2 if one.label.is_prologue else math.inf, 1, "", date.min)
        elif one.played_on and dated:
            keys[one] = (max((at for day, at in dated if day <= one.played_on), default=-1), 1, "", one.played_on)
        else:
            keys[one] = (math.inf, 1, "", one.played_on or date.max)
    return sorted(season, key=keys.__getitem__)


def between(low: float, high: float, count: int) -> list[float]:
    """`count` numbers between two others: whole ones if they fit, or else decimals. It is empty if none fit."""
    if math.floor(low) + count < high:
        return [math.floor(low) + n for n in range(1, count + 1)]
    for step in (0.5, 0.1, 0.01):
        if tidy(low + step * count) < high:
            return [tidy(low + step * n) for n in range(1, count + 1)]
    return []


def _fill(evenings: Sequence[Evening], start: float, *, halves: bool) -> None:
    """Number the evenings that have no number yet. With `halves`, those after 3 get numbers below 4."""
    runs = [list(run) for _numbered, run in groupby(evenings, lambda one: one.number is None)]
    for at, run in enumerate(runs):
        if run[0].number is not None:
            continue
        low = runs[at - 1][-1].number if at else None
        high = (runs[at + 1][0].number or 0) if at + 1 < len(runs) else math.inf
        if low is not None:
            numbers = between(low, min(high, math.floor(low) + 1) if halves else high, len(run))
        elif high == math.inf or high >= len(run):
            numbers = between(start if high == math.inf else math.ceil(high) - len(run) - 1, high, len(run))
        else:
            numbers = [0, *between(0, high, len(run) - 1)] if high else []
        for one, number in zip(run, numbers, strict=False):
            one.number = number


def number(evenings: Sequence[Evening], taken: Mapping[float, str]) -> list[Evening]:
    """Sets their numbers, and returns them in order. `taken` has the titles of the entries that the diary has."""
    parts = [one.label.part for one in evenings if one.label.number is not None]
    episodes = any(len(part) > 1 for part in parts) and all(parts) and len(parts) > 2  # 1.9, 1.10, 2.1
    ordered, last = list[Evening](), -1.0
    for season in (_in_order(season, episodes) for season in _seasons(evenings)):
        own = [] if episodes else [(one, one.label.number) for one in season if one.label.number is not None]
        offset = math.floor(last) + (own[0][1] < 1) if own and last >= 0 else 0
        for one, written in own:
            if written + offset > last:
                one.number = last = tidy(written + offset)
        ordered += season
    if len(ordered) > 1 and (zero := next((one for one in ordered[1:] if one.number == 0), None)):
        ordered[0].number, zero.number = 0, None  # a prologue goes before session 0
    invented = [one for one in ordered if one.number is None]
    if not episodes:
        _fill([one for one in ordered if one.number is not None or one.label.number is not None], 0, halves=True)
    _fill(ordered, max(taken, default=0), halves=False)
    numbers = [one.number for one in ordered if one.number is not None]
    if len(numbers) < len(ordered) or numbers != sorted(set(numbers)):
        for n, one in enumerate(ordered, 1):
            one.number = n
    _avoid(invented, {one.number for one in set(ordered) - set(invented)}, taken)
    return ordered


def _avoid(invented: Sequence[Evening], used: set[float | None], taken: Mapping[float, str]) -> None:
    """Move made-up numbers off those that are taken. An evening with a stored entry's title gets that one's number."""
    by_title = {title: number for number, title in taken.items()}
    for one in invented:
        if (same := by_title.get(one.title)) is not None and same not in used:
            one.number = same
        else:
            while one.number in taken or one.number in used:
                one.number = tidy((one.number or 0) + 0.01)
        used.add(one.number)
