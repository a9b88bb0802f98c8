"""A game's characters: who is in the campaign, and who is set aside."""

from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from rules.frozen import replace
from rules.notes import Result, note, told
from rules.words import Refused

MAX_CHARACTERS = 40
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
    return told(replace(table, characters=(*table.characters, sheet)), note("party.entered", who=sheet.name))


def remove(table: R, who: str) -> Result[R]:
    left = note("party.left", who=table.character(who).name)
    return told(replace(table, characters=tuple(sheet for sheet in table.characters if sheet.id != who)), left)


def set_aside(table: R, who: str, away: bool) -> Result[R]:
    sheet = table.character(who)
    if sheet.away == away:
        return told(table)
    said = note("party.aside" if away else "party.back", who=sheet.name)
    return told(table.with_character(replace(sheet, away=away)), said)
