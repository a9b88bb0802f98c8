"""How a folded run of results came out, in a line."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.core.games import Game
from campaign.core.log import LogEntry
from campaign.core.wording import label


@dataclass(frozen=True)
class Outcome:
    text: str
    secret: bool


def outcome(game: Game, events: Sequence[LogEntry]) -> Outcome:
    lines = [line for event in events for line in event.lines]
    last = ([line for line in lines if not line.secret] or lines)[-1]
    return Outcome(label(last.text), last.secret)
