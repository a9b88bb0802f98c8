"""Meters that a GM names, such as wounds, mana or money, in any game."""

from dataclasses import dataclass
from enum import StrEnum

from rules.frozen import replace
from rules.notes import Note, note
from rules.words import Refused, Text

MAX_VALUE = 9_999_999
MAX_BOXES = 12


class MeterKind(StrEnum):
    TRACK = "track"  # starts empty and fills with harm, as wounds do
    POOL = "pool"  # starts full and is spent, as mana is
    FIGURE = "figure"  # a plain number, such as money


@dataclass(frozen=True)
class Meter:
    """Values are stored under its `key`, so that its name can change. A sheet may have its own `maximum`."""

    key: str
    name: str
    kind: MeterKind = MeterKind.TRACK
    maximum: int | None = None
    minimum: int = 0

    def gauge(self, value: int | None = None, maximum: int | None = None) -> "Gauge":
        """This meter as someone has it. With no `value`, it is as it starts."""
        maximum = self.maximum if maximum is None else maximum
        start = maximum if self.kind is MeterKind.POOL and maximum is not None else max(self.minimum, 0)
        return Gauge(self.key, self.name, self.kind, start if value is None else value, maximum, self.minimum)


@dataclass(frozen=True)
class Gauge:
    """A meter with someone's value, ready to draw or to change. The value may be past a maximum that was lowered."""

    key: str
    name: Text
    kind: MeterKind
    value: int
    maximum: int | None = None
    minimum: int = 0

    @property
    def highest(self) -> int:
        return MAX_VALUE if self.maximum is None else self.maximum

    @property
    def left(self) -> int:
        """How much more can be taken from it: the room in a track, or what any other meter holds."""
        return max(self.highest - self.value if self.kind is MeterKind.TRACK else self.value - self.minimum, 0)

    @property
    def exhausted(self) -> bool:
        """Whether a track is full, or a pool empty. One with no maximum never is."""
        return self.maximum is not None and self.kind is not MeterKind.FIGURE and not self.left

    @property
    def boxes(self) -> list[bool]:
        """A short track as a row of boxes, each ticked or not. Any other meter has none."""
        short = self.kind is MeterKind.TRACK and self.highest <= MAX_BOXES
        return [box < self.value for box in range(self.highest)] if short else []

    def moved(self, change: int) -> "Gauge":
        """It stops at its bounds. If it is already past one, it goes no further."""
        low, high = min(self.minimum, self.value), max(self.highest, self.value)
        return replace(self, value=min(max(self.value + change, low), high))

    def drained(self, amount: int) -> "Gauge":
        """After damage or a cost, which fills a track and lowers any other meter. A negative amount heals."""
        return self.moved(amount if self.kind is MeterKind.TRACK else -amount)


def paid(who: Text, gauge: Gauge, cost: int) -> Gauge:
    if cost > gauge.left:
        raise Refused("meter.short", who=who, meter=gauge.name, cost=cost)
    return gauge.drained(cost)


def changes(who: Text, before: Gauge, after: Gauge) -> tuple[Note, ...]:
    """The note of a new value, if it is new."""
    if before.value == after.value:
        return ()
    return (note("sheet.edited", who=who, what=before.name, before=before.value, after=after.value),)
