"""Paging a thread by time. Pages are cut by what the reader may see, and have no numbers that could reveal whispers."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet

from campaign.core.log import events_for
from campaign.core.models import Event
from campaign.core.visibility import Viewer
from campaign.journal.threads import visibility
from campaign.journal.threads.models import Post, Thread
from campaign.journal.threads.unread import NEVER

POSTS_A_PAGE = 20
EVENTS_A_PAGE = 80
GROWTH = 2  # an open page keeps its start, and takes in what is new until it is this many times as long
TICK = timedelta(microseconds=1)


def stamp(moment: datetime) -> int:
    return (moment - NEVER) // TICK


def moment_of(typed: str | None) -> datetime | None:
    """None for anything that is not a `stamp`."""
    return NEVER + int(typed) * TICK if typed and typed.isdecimal() and len(typed) < 18 else None


@dataclass(frozen=True)
class TimeSpan:
    """The time that one page covers: from `start` until just before `end`, which is None on the newest page."""

    start: datetime
    end: datetime | None

    @property
    def lookups(self) -> dict[str, datetime]:
        return {"created__gte": self.start} | ({"created__lt": self.end} if self.end else {})


class ThreadPager:
    """All that one viewer may read of a thread, oldest first."""

    def __init__(self, viewer: Viewer, thread: Thread) -> None:
        self.viewer, self.thread = viewer, thread
        self.posts = visibility.posts(viewer).filter(thread=thread).order_by("created", "pk")
        self.events = events_for(viewer).filter(thread=thread.uuid).order_by("pk")

    def _sizes(self) -> list[tuple[QuerySet[Post] | QuerySet[Event], int]]:
        return [(self.posts, POSTS_A_PAGE), (self.events, EVENTS_A_PAGE)]

    def has(self, **lookups: datetime) -> bool:
        return self.posts.filter(**lookups).exists() or self.events.filter(**lookups).exists()

    def start_before(self, end: datetime | None = None) -> datetime:
        """The start of the page that ends at `end`, or of the newest page if there is no `end`."""
        within = TimeSpan(NEVER, end).lookups
        edges = [
            rows.filter(**within).reverse().values_list("created", flat=True)[size - 1 : size]
            for rows, size in self._sizes()
        ]
        return max((moment for edge in edges for moment in edge), default=NEVER)

    def span(self, start: datetime, until: datetime | None = None) -> TimeSpan:
        edges = [
            rows.filter(created__gte=start).values_list("created", flat=True)[size * GROWTH - 1 : size * GROWTH]
            for rows, size in self._sizes()
        ]
        ends = [moment + TICK for edge in edges for moment in edge] + ([until] if until else [])
        return TimeSpan(start, min(ends) if ends and self.has(created__gte=min(ends)) else None)

    def start_for(self, moment: datetime) -> datetime:
        """The start of a page that shows this moment: the newest page if it does, or else one that opens on it."""
        return min(self.start_before(), moment)
