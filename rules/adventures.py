"""An adventure as the table plays it: begun, played scene by scene, and closed or put aside."""

from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from rules.frozen import replace
from rules.notes import Result, note
from rules.words import Refused


@dataclass(frozen=True)
class Played:
    id: str
    title: str


@dataclass(frozen=True)
class Tale:
    """An adventure that has begun, as the players know it. Its `id` is that of the GM's notes, if there are any."""

    id: str
    title: str
    goal: str = ""
    scenes: tuple[Played, ...] = ()
    number: int = 0  # its place among those closed, or 0 while it is under way


A = TypeVar("A", bound=Tale)
T = TypeVar("T", bound="Adventuring[Any]")


class Adventuring(Generic[A]):
    """A mixin for a state with `tales`."""

    tales: tuple[A, ...]
    fighting: Any

    @property
    def tale(self) -> A | None:
        """The adventure under way."""
        return next((tale for tale in self.tales if not tale.number), None)

    @property
    def tales_told(self) -> tuple[A, ...]:
        return tuple(sorted((tale for tale in self.tales if tale.number), key=lambda tale: tale.number))

    def with_tales(self, *tales: A) -> Self:
        return replace(self, tales=tales)  # type: ignore[type-var]

    def with_tale(self, tale: A) -> Self:
        return self.with_tales(*(other for other in self.tales if other.id != tale.id), tale)


def _under_way(table: Adventuring[A]) -> A:
    if table.tale is None:
        raise Refused("refused.gone")
    return table.tale


def begin(table: T, tale: Tale) -> Result[T]:
    if table.tale and table.tale.id == tale.id:
        return Result.of(table)
    if table.tale:
        raise Refused("refused.adventure_first", title=table.tale.title)
    if any(other.id == tale.id for other in table.tales):
        raise Refused("refused.adventure_closed")
    goals = [note("adventure.goal", goal=tale.goal)] if tale.goal else []
    return Result.of(table.with_tale(tale), note("adventure.began", title=tale.title), *goals)


def shelve(table: T) -> Result[T]:
    """Leave the adventure unfinished. It is secret again, and can be begun anew."""
    shelved = note("adventure.shelved", title=_under_way(table).title)
    return Result.of(table.with_tales(*table.tales_told), shelved)


def play_scene(table: T, scene_id: str, title: str, senses: str) -> Result[T]:
    """Play a scene of the adventure. Playing it again, as to restart its fight, does not list it twice."""
    tale = _under_way(table)
    if all(scene.id != scene_id for scene in tale.scenes):
        table = table.with_tale(replace(tale, scenes=(*tale.scenes, Played(scene_id, title))))
    read_out = [note("turn.ruled", text=senses)] if senses else []
    return Result.of(table, note("adventure.scene", title=title), *read_out)


def close(table: T) -> Result[T]:
    if table.fighting:
        raise Refused("refused.fight_first")
    tale = replace(_under_way(table), number=len(table.tales_told) + 1)
    return Result.of(table.with_tale(tale), note("adventure.closed", title=tale.title))
