"""The latest blows, for the board to show where they landed. They come from the lines of the log that the viewer reads.

blows.js sees for itself a change in the figures that it is shown. These tell it of the rest: a miss, or a hit on
someone whose figures are secret.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from campaign.core import codec
from campaign.core.log import LogEntry
from rules.fights import ENDING_NOTES, Ending
from rules.words import Phrase, Text

LAST_BLOWS = (ENDING_NOTES[Ending.VICTORY], ENDING_NOTES[Ending.DEFEAT])


def just_decided(state: Any, latest: Iterable[LogEntry]) -> bool:
    """Whether the newest event won or lost the fight. Its board then stays a while, for the last fall to be seen."""
    if state.fight is None or state.fighting:
        return False
    return any(note["text"]["code"] in LAST_BLOWS for event in islice(latest, 1) for note in event.notes)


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
            if any(note["text"]["code"] == "fight.began" for note in event.notes):
                return  # the events are newest first, so the rest are of an earlier fight
            lines = [codec.parse(Phrase, note["text"]) for note in event.notes if note["text"]["code"] in self.codes]
            for number, blow in enumerate(self.read(lines)):
                if len(found := [who for name, who in names if name == blow.target]) == 1:
                    yield f"{event.uuid.hex[:8]}-{number}", found[0], blow
