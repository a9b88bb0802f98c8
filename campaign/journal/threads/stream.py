"""Posts and results in one stream, with long runs of results folded. The table and a thread's page both draw it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from campaign.core.games import Game
from campaign.core.log import LogEntry
from campaign.core.models import Event
from campaign.journal.threads.models import Post
from campaign.journal.threads.reading import PostView

SHORT_RUN = 3
SHORT_RUN_LINES = 8
CHECKS_IN_VIEW = 8
CHECKS = ("check", "dice", "correct")  # prefixes of the commands that count as checks
NARRATION = ("turn.ruled", "turn.declares")  # notes that someone wrote: a text to read aloud, or an improvised move


@dataclass(frozen=True)
class Result:
    event: LogEntry
    kind = "result"


@dataclass(frozen=True)
class Run:
    """Folded events. Its `key` comes from what stands before it, so an open fold stays open as it grows."""

    key: str
    events: Sequence[LogEntry]
    kind = "run"


class FirstUnread:
    kind = "unread"


class Gap:
    """Stands for results that are too old to be shown at the table."""

    kind = "gap"


Row = Post | Event | FirstUnread | Gap
Block = PostView | Result | Run | FirstUnread | Gap


def blocks(
    game: Game, rows: Iterable[Row], posts: Iterable[PostView], entries: Iterable[LogEntry], *, in_view: int
) -> list[Block]:
    """`posts` and `entries` are the rows as their reader may read them. The last `in_view` events stay unfolded."""
    said, told = {post.uuid: post for post in posts}, {entry.uuid: entry for entry in entries if entry.notes}
    rows = [row for row in rows if not isinstance(row, Event) or row.uuid in told]
    found: list[Block] = []
    key = "start"
    for _kind, group in groupby(rows, type):
        alike = list(group)
        events = [row for row in alike if isinstance(row, Event)]
        for row in alike:
            if isinstance(row, Post):
                found.append(said[row.uuid])
                key = str(row.uuid)
            elif not isinstance(row, Event):
                found.append(row)
                key += f"-{row.kind}"
        standing = _unfolded(events, told, game, in_view if alike[-1] is rows[-1] else 0)
        for stands, run in groupby(events, standing.__contains__):
            read = [told[event.uuid] for event in run]
            found += map(Result, read) if stands else [Run(f"run-{key}", read)]
            key = str(read[-1].uuid)
    return found


def _unfolded(events: list[Event], told: Mapping[UUID, LogEntry], game: Game, newest: int) -> set[Event]:
    """The events that stay unfolded: a whole short run, or a long run's checks.

    So does any with narration, and the last `newest`, with the action that set off the very last if it was declared.
    """
    story = [event for event in events if not event.command.startswith(game.bookkeeping)]
    if len(story) > SHORT_RUN or sum(len(told[event.uuid].notes) for event in story) > SHORT_RUN_LINES:
        story = [event for event in story if event.command.startswith(CHECKS)][-CHECKS_IN_VIEW:]
    narrated = [one for one in events if any(note["text"]["code"] in NARRATION for note in told[one.uuid].notes)]
    latest = [*events[-newest:], *(one for one in events if one.pk == events[-1].cause_id)] if newest else []
    return {*story, *narrated, *latest}
