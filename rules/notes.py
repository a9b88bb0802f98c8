"""What a rule returns: the new state, and notes that say what happened and who may know."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Concatenate, Generic, ParamSpec, TypeVar

from rules.dice import Roll
from rules.frozen import record, replace
from rules.words import Param, Phrase, phrase

S = TypeVar("S")
T = TypeVar("T")
P = ParamSpec("P")


class Audience(StrEnum):
    EVERYONE = "everyone"
    GMS = "gms"


@record
class Note:
    """One line of the log. If `audience` is a tuple, it lists the members who may read the note besides the GMs."""

    text: Phrase
    roll: Roll | None = None
    audience: Audience | tuple[str, ...] = Audience.EVERYONE

    def only_for(self, audience: Audience | tuple[str, ...]) -> "Note":
        return replace(self, audience=audience)


def note(code: str, roll: Roll | None = None, /, **params: Param) -> Note:
    return Note(phrase(code, params), roll)


@dataclass(slots=True)
class Result(Generic[S]):
    """A new state, with notes on what happened.

    Treat it as immutable. It is not frozen only because every rule makes several, and frozen ones are slower to make.
    """

    state: S
    notes: tuple[Note, ...] = ()

    @staticmethod
    def of(state: T, *notes: Note) -> "Result[T]":
        return Result(state, notes)

    def then(self, rule: "Callable[Concatenate[S, P], Result[S]]", *args: P.args, **kwargs: P.kwargs) -> "Result[S]":
        """Apply another rule to the new state, keeping the notes of both."""
        later = rule(self.state, *args, **kwargs)
        return Result(later.state, self.notes + later.notes) if self.notes else later

    def noting(self, *notes: Note) -> "Result[S]":
        """The same state, with these notes added."""
        return Result(self.state, self.notes + notes)

    def becoming(self, state: S, *notes: Note) -> "Result[S]":
        """A new state, with the notes so far and these added."""
        return Result(state, self.notes + notes)
