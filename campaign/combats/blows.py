"""The latest blows, for the board to show where they landed. They come from the lines of the log that the viewer reads.

board.js sees for itself a change in the figures that it is shown. These tell it of the rest: a miss, or a hit on
someone whose figures are secret.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from campaign.core import codec
from campaign.core.log import LogEntry
from rules.words import Phrase, Text


@dataclass(frozen=True)
class Blow:
    """`target` is a name, as the log has it. `damage` is 0 unless the log tells it."""

    target: Any
    kind: Literal["hit", "miss"]
    damage: Any = 0


@dataclass(frozen=True)
class BlowReader:
    """How a game tells of blows: `read` gets the lines of one event that have any of the `codes`."""

    codes: frozenset[str]
    read: Callable[[list[Phrase]], Iterable[Blow]]

    def landed(self, events: Iterable[LogEntry], names: Sequence[tuple[Text, str]]) -> Iterator[tuple[str, str, Blow]]:
        """Each blow, after a key of its own and its target's id. One on a name that two share is left out."""
        for event in (event for event in events if not event.undone):
            lines = [codec.parse(Phrase, note["text"]) for note in event.notes if note["text"]["code"] in self.codes]
            for number, blow in enumerate(self.read(lines)):
                if len(found := [who for name, who in names if name == blow.target]) == 1:
                    yield f"{event.uuid.hex[:8]}-{number}", found[0], blow
