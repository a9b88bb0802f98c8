"""All that has a date, for one viewer: happenings, the diary's entries and the game's journeys."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.core import codec, patches
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import visibility as diary
from campaign.journal.calendar import visibility
from rules.calendar import Calendar, Date

HAPPENING, JOURNEY, ENTRY = "happening", "journey", "entry"
ICONS = {HAPPENING: "sparkle", JOURNEY: "footprints", ENTRY: "book-open"}


@dataclass(frozen=True)
class Item:
    """A journey lasts `until` another date. `source` is a happening's text, and `about` a line of plain words."""

    kind: str
    title: str
    url: str
    date: Date
    until: Date | None = None
    about: str = ""
    source: str = ""
    secret: bool = False

    @property
    def icon(self) -> str:
        return ICONS[self.kind]


@dataclass(frozen=True)
class PastJourney:
    """`first_event` and `last_event` are the primary keys of the events that began its first and last days."""

    title: str
    about: str
    url: str
    first_event: int
    last_event: int


class PastDates:
    """What the date was at each point of the log. It follows the edits of the calendar's piece, undone or not."""

    def __init__(self, campaign: Campaign) -> None:
        self.events: list[int] = []
        self.times: list[datetime] = []
        self.dates: list[Date | None] = [None]  # before the first of those events, and then after each
        rows = campaign.events.filter(changes__icontains=Calendar.id).order_by("pk")
        data = None
        for pk, created, changes in rows.values_list("pk", "created", "changes").iterator(100):
            edits = [edit for change in changes if change["uuid"] == Calendar.id for edit in change["edits"]]
            try:
                data = patches.apply(data, edits)
                then = codec.parse(Calendar, data or {})
            except ValueError:  # a log that was tampered with tells no more dates
                then = Calendar()
            self.events.append(pk)
            self.times.append(created)
            self.dates.append(then.today if then.day else None)

    def after_event(self, pk: int) -> Date | None:
        return self.dates[bisect_right(self.events, pk)]

    def at(self, time: datetime) -> Date | None:
        return self.dates[bisect_right(self.times, time)]


class Timeline:
    """`items` are in order, with their dates as they are written today. `undated` counts the entries left out."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.undated = viewer, 0
        self.past = PastDates(viewer.campaign)
        calendar: Calendar = viewer.state.calendar
        self.calendar = calendar
        found = [*self._happenings(), *self._journeys(), *self._entries()]
        self.items = sorted(found, key=lambda item: calendar.order(item.date))

    def _url(self, route: str, *args: object) -> str:
        return reverse(route, args=[self.viewer.campaign.pk, *args])

    def _happenings(self) -> Iterator[Item]:
        for row in visibility.happenings(self.viewer):
            if row.game_date:
                url, source = self._url("happening", row.uuid), diary.source(self.viewer, row)
                date = self.calendar.current(row.game_date)
                yield Item(HAPPENING, row.name, url, date, source=source, secret=row.secret)

    def _journeys(self) -> Iterator[Item]:
        for journey in self.viewer.campaign.game.journeys(self.viewer):
            first, last = self.past.after_event(journey.first_event), self.past.after_event(journey.last_event)
            if last:
                dates = self.calendar.current(first or last), self.calendar.current(last)
                yield Item(JOURNEY, journey.title, journey.url, *dates, about=journey.about)

    def _entries(self) -> Iterator[Item]:
        """One without a date of its own takes that of its thread's opening, or of the last event of its draft."""
        entries = list(diary.entries(self.viewer).defer("text", "secrets").reverse())
        threads = self.viewer.campaign.threads.filter(uuid__in=diary.entries(self.viewer).values("thread"))
        opened = dict(threads.values_list("uuid", "created"))
        for entry in entries:
            date = entry.game_date
            if date is None and entry.thread in opened:
                date = self.past.at(opened[entry.thread])
            if date is None and entry.covers_id:
                date = self.past.after_event(entry.covers_id)
            if date is None:
                self.undated += 1
                continue
            about = " · ".join(filter(None, (_("Diary no. %(number)s") % {"number": entry.number}, entry.days)))
            yield Item(ENTRY, entry.title, self._url("entry", entry.uuid), self.calendar.current(date), about=about)
