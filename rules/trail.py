"""Where the party is, and where it has been. Every game's state has a `trail`, so undo moves the party back.

A point is in ten-thousandths of a map's width and height, so it keeps its place when the map's picture is replaced.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.frozen import replace
from rules.notes import Result

WHOLE = 10_000
Point = tuple[int, int]
T = TypeVar("T", bound=Any)  # a game's state, with a `trail` and a `fight`


def pack(points: Iterable[Point]) -> str:
    """A line as text. Every command reads the whole trail, and text is far quicker to read than lists of numbers."""
    return " ".join(f"{x},{y}" for x, y in points)


def unpack(line: str) -> tuple[Point, ...]:
    return tuple((min(int(x), WHOLE), min(int(y), WHOLE)) for x, y in re.findall(r"([0-9]{1,5}),([0-9]{1,5})", line))


@dataclass(frozen=True)
class Place:
    """The ids of a pin and of a page. Either may be empty."""

    pin: str = ""
    page: str = ""


NOWHERE = Place()


@dataclass(frozen=True)
class Track:
    """A packed line that the party walked, or one point. At its end it made `camp` on that day, or had a `fight`."""

    map: str
    line: str
    camp: int = 0
    fight: str = ""


@dataclass(frozen=True)
class Trail:
    """The party is at the end of the last track, unless it has since gone `off_the_map`.

    `ahead` is the packed line that it means to follow, which only GMs see if it is `secret`.
    """

    id: str = "00000000-0000-4000-8000-000000000020"
    tracks: tuple[Track, ...] = ()
    place: Place = NOWHERE
    off_the_map: bool = False
    ahead: str = ""
    secret: bool = False

    @property
    def map(self) -> str:
        return self.tracks[-1].map if self.tracks else ""

    @property
    def at(self) -> Point | None:
        points = unpack(self.tracks[-1].line) if self.tracks else ()
        return points[-1] if points else None


def extended(trail: Trail, map_id: str, points: tuple[Point, ...], *, camp: int = 0) -> Trail:
    """The party goes along these points. If it stays where it was, and has camped there, nothing is added."""
    stays = trail.map == map_id and set(points) == {trail.at}
    if stays and (not camp or trail.tracks[-1].camp):
        return replace(trail, off_the_map=False)
    return replace(trail, tracks=(*trail.tracks, Track(map_id, pack(points), camp)), off_the_map=False)


def move(state: T, map_id: str, points: tuple[Point, ...], place: Place) -> T:
    """Take the party to a place, along these points. With only one, it leaves no line behind."""
    trail = replace(extended(state.trail, map_id, points), place=place, ahead="", secret=False)
    return replace(state, trail=trail)


def mark_fight(state: T) -> Result[T]:
    """Mark a fight that has begun, where the party stands."""
    trail: Trail = state.trail
    if not state.fighting or any(track.fight == state.fight.id for track in reversed(trail.tracks)):
        return Result.of(state)
    if trail.off_the_map or (at := trail.at) is None:
        return Result.of(state)
    mark = Track(trail.map, pack([at]), fight=state.fight.id)
    return Result.of(replace(state, trail=replace(trail, tracks=(*trail.tracks, mark))))
