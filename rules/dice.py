"""Dice as an argument, and a roll as everything needed to explain it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from rules.frozen import record, replace
from rules.words import Phrase, Text, say


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    by_hand: bool = False
    label: Phrase | None = None
    worth: int = 1  # 10 for the tens of a d66

    @property
    def is_fudge(self) -> bool:
        return self.label is not None and self.label.code == "die.fudge"

    @property
    def symbol(self) -> str:
        """What a Fudge die shows, which is thrown as a d3."""
        return {1: "−", 3: "+"}.get(self.face, "0")


class Dice(Protocol):
    def roll(self, sides: Sequence[int], purpose: Phrase) -> tuple[Die, ...]:
        """Throw these dice together. `purpose` tells someone who throws by hand what they are for."""


def unasked(dice: Dice) -> Dice:
    """The same dice, after which nobody who throws by hand is asked for any more in this command."""
    if hand_over := getattr(dice, "hand_over", None):
        hand_over()
    return dice


class Outcome(StrEnum):
    CRITICAL = "critical"
    EXCEPTIONAL = "exceptional"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


SUCCESSES = (Outcome.SUCCESS, Outcome.CRITICAL, Outcome.EXCEPTIONAL)


@record
class Modifier:
    value: int
    reason: Text


def modifiers(*pairs: tuple[int, Text]) -> tuple[Modifier, ...]:
    """A `Modifier` for each pair of a value and its reason, leaving out the values that are zero."""
    return tuple([Modifier(int(value), reason) for value, reason in pairs if value])


def total_of(dice: Sequence[Die], bonuses: Sequence[Modifier]) -> int:
    total = 0
    for die in dice:
        total += die.face * die.worth
    for bonus in bonuses:
        total += bonus.value
    return total


class DieMark(StrEnum):
    DROPPED = "dropped"
    REROLLED = "rerolled"
    EXPLODED = "exploded"
    SUCCESS = "success"
    FAILURE = "failure"


@dataclass(frozen=True)
class Working:
    """How an expression that is no plain sum reached its total.

    `sum` has the dice filled in, apart from the results in `left_out`. `marks` has a place for each die of the roll.
    """

    notation: str
    sum: str
    total: int
    marks: tuple[DieMark | None, ...] = ()
    left_out: tuple[int, ...] = ()


@dataclass(frozen=True)
class Favourite:
    """A roll that a sheet keeps. `dice` is as typed, so its names are read again at each roll."""

    name: str
    dice: str


@record
class Roll:
    """Thrown dice with their modifiers, target and outcome.

    Without a target, it has an outcome only when the dice alone decide one, such as a fumble. `verdict`, if set, is
    shown in place of the outcome's usual name.
    """

    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    outcome: Outcome | None = None
    verdict: Phrase | None = None
    working: Working | None = None
    under: bool = False  # whether the aim was to stay under the target

    @property
    def total(self) -> int:
        return total_of(self.dice, self.modifiers) if self.working is None else self.working.total

    @property
    def marked_dice(self) -> list[tuple[Die, DieMark | None]]:
        marks = self.working.marks if self.working else ()
        return [(die, marks[at] if at < len(marks) else None) for at, die in enumerate(self.dice)]

    @property
    def margin(self) -> int | None:
        if self.target is None:
            return None
        return self.target - self.total if self.under else self.total - self.target

    @property
    def succeeded(self) -> bool:
        return self.outcome in SUCCESSES

    @property
    def by_hand(self) -> bool:
        return any(die.by_hand for die in self.dice)


def at_least_zero(roll: Roll) -> Roll:
    """Raise a negative amount, such as damage, to zero by adding a modifier, so that the sum shown still adds up."""
    if roll.total >= 0:
        return roll
    if roll.working:
        return Roll(roll.dice, working=replace(roll.working, sum=f"max(0, {roll.working.sum})", total=0))
    return Roll(roll.dice, (*roll.modifiers, Modifier(-roll.total, say("reason.at_least_zero"))))
