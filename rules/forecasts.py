"""What forecasts have in common: a question is played many times by the real rules, each time with other dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.dice import Dice
from rules.fights import Ending
from rules.words import Phrase

T = TypeVar("T")
MAX_ROUNDS = 50
MAX_TURNS = 1_500
CHOOSING = Phrase("choosing")  # nobody throws these dice by hand, so it is never worded


class Run(Protocol):
    @property
    def work(self) -> int:
        """Roughly what it cost to play, in turns of a small fight. Unlike time, it is the same on any machine."""


class Question(Protocol):
    def play(self, dice: Dice) -> Run: ...


@dataclass(frozen=True)
class Bout:
    """One playing of a fight. It has no `ending` if it was given up as a stalemate. `fell` and `died` are ids."""

    ending: Ending | None
    rounds: int
    fell: tuple[str, ...]
    died: tuple[str, ...]
    work: int


def any_of(options: Sequence[T], dice: Dice) -> T:
    return options[dice.roll([len(options)], CHOOSING)[0].face - 1] if len(options) > 1 else options[0]


def given_up(first_round: int, round_now: int, turns: int) -> bool:
    """Whether to call it a stalemate. Round 0 is before the first."""
    return round_now >= max(first_round, 1) + MAX_ROUNDS or turns >= MAX_TURNS
