"""A game's characters: who is in the campaign, and who is set aside."""

from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, Self, TypeVar

from rules.frozen import replace
from rules.notes import Result, note
from rules.words import Refused, name_key

MAX_CHARACTERS = 40
MAX_NAME_LENGTH = 40
C = TypeVar("C", bound=Any)
R = TypeVar("R", bound="Roster[Any]")


@dataclass(frozen=True)
class Roster(Generic[C]):
    """The part of a state that holds its sheets: dataclasses with an `id`, a `name` and `away`."""

    characters: tuple[C, ...] = ()

    def character(self, who: str) -> C:
        for sheet in self.characters:
            if sheet.id == who:
                return sheet
        raise Refused("refused.character_gone")

    def with_character(self, sheet: C) -> Self:
        return replace(self, characters=tuple(sheet if old.id == sheet.id else old for old in self.characters))

    @property
    def party(self) -> tuple[C, ...]:
        return tuple(sheet for sheet in self.characters if not sheet.away)


def join(table: R, sheet: Any) -> Result[R]:
    if len(table.characters) >= MAX_CHARACTERS:
        raise Refused("refused.too_many", most=MAX_CHARACTERS)
    return Result.of(replace(table, characters=(*table.characters, sheet)), note("party.entered", who=sheet.name))


def bring_back(table: R, sheet: Any) -> Result[R]:
    """A deleted character comes back as they left."""
    return Result.of(join(table, sheet).state, note("party.back", who=sheet.name))


def tell_apart(table: Any, before: Any = None) -> Result[Any]:
    """Number the characters who share a name, as in "Bram (2)", so that every list and every note can tell them apart.

    The name stays with whoever had it in the state `before`, and otherwise with the first to have joined.
    It serves any game whose state has `characters` and `with_character`.
    """
    taken = {name_key(sheet.name) for sheet in table.characters}
    if len(taken) == len(table.characters):
        return Result.of(table)
    had = {sheet.id: sheet.name for sheet in before.characters} if before else {}
    seen, notes = set(), []
    for sheet in sorted(table.characters, key=lambda sheet: had.get(sheet.id) != sheet.name):
        if name_key(sheet.name) in seen:
            numbered = (f"{sheet.name[: MAX_NAME_LENGTH - len(f' ({n})')]} ({n})" for n in count(2))
            name = next(name for name in numbered if name_key(name) not in taken)
            taken.add(name_key(name))
            table = table.with_character(replace(sheet, name=name))
            notes.append(note("party.namesake", name=sheet.name, who=name))
        seen.add(name_key(sheet.name))
    return Result.of(table, *notes)


def remove(table: R, who: str) -> Result[R]:
    left = note("party.left", who=table.character(who).name)
    return Result.of(replace(table, characters=tuple(sheet for sheet in table.characters if sheet.id != who)), left)


def set_aside(table: R, who: str, away: bool) -> Result[R]:
    sheet = table.character(who)
    if sheet.away == away:
        return Result.of(table)
    said = note("party.aside" if away else "party.back", who=sheet.name)
    return Result.of(table.with_character(replace(sheet, away=away)), said)
