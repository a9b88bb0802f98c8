"""The log as one viewer may read it. What is not allowed here is not shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.lookups import In

from campaign.core import codec
from campaign.core.forms import is_uuid
from campaign.core.models import Campaign, Event, How
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from rules.dice import Roll
from rules.notes import Audience, Note
from rules.words import Phrase

LARGEST_ID = 2**63 - 1


@dataclass(frozen=True)
class Line:
    text: Phrase
    roll: Roll | None
    secret: bool

    @property
    def pages(self) -> list[tuple[UUID, str]]:
        """The pages that it links, by id and name, as a random table's row does."""
        ids, names = (self.text.params.get(name) for name in ("pages", "names"))
        linked = zip(ids, names, strict=False) if isinstance(ids, tuple) and isinstance(names, tuple) else ()
        return [(UUID(str(uuid)), str(name)) for uuid, name in linked if is_uuid(uuid)]


@dataclass(frozen=True)
class LogEntry:
    """An event as one viewer may read it: never its arguments, its changes, or the notes meant for others.

    It `corrects` another, and has the `corrections` that still stand, each by its id and with its words.
    Its `notes` stay as they are stored until its `lines` are asked for, since most have been drawn before.
    """

    uuid: UUID
    actor: str
    created: datetime
    undone: bool
    secret: bool
    notes: tuple[dict[str, Any], ...]
    how: How | None = None
    corrects: UUID | None = None
    corrections: tuple[tuple[UUID, Phrase], ...] = ()

    @property
    def lines(self) -> tuple[Line, ...]:
        notes = (codec.parse(Note, stored) for stored in self.notes)
        return tuple(Line(note.text, note.roll, note.audience is not Audience.EVERYONE) for note in notes)

    @property
    def version(self) -> tuple[Any, ...]:
        """A cache key: the event's id, and whatever of it can change or differ between readers."""
        return self.uuid.int, self.actor, self.undone, self.notes, self.corrections


def events_for(viewer: Viewer) -> QuerySet[Event]:
    """Newest first. The audience is settled in the query, so paging gives nothing away."""
    events = viewer.campaign.events.defer("args", "changes")
    if viewer.is_gm:
        return events
    if viewer.previewing:
        return events.filter(public=True)
    listed = Event.listeners.through.objects.filter(event=OuterRef("pk"), membership=viewer.member)
    return events.filter(Q(public=True) | Exists(listed))


def latest_events(viewer: Viewer, count: int, before: Event | None = None) -> list[Event]:
    """The first `count` of `events_for`, from two indexes, so as not to scan the events hidden from a player."""
    ids = (viewer.campaign.pk, viewer.member.pk, before.pk if before else LARGEST_ID)
    return _latest(*ids, count=count, is_gm=viewer.is_gm, previewing=viewer.previewing)


@prepared
def _latest(campaign: UUID, member: int, before: int, *, count: int, is_gm: bool, previewing: bool) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=campaign, pk__lt=before)
    if not is_gm:
        listed = Event.listeners.through.objects.filter(membership=member, event__lt=before)
        own = listed.order_by("-event_id").values("event")[: 0 if previewing else count]
        public = events.filter(public=True).values("pk")[:count]
        events = Event.objects.filter(Q(pk__in=public) | Q(pk__in=own))
    return events.defer("args", "changes")[:count]


def notes_of(event: Event) -> list[Note]:
    return [codec.parse(Note, stored) for stored in event.notes]


def _may_read(viewer: Viewer, stored_note: dict[str, Any]) -> bool:
    audience = stored_note.get("audience", Audience.EVERYONE)
    if viewer.is_gm or audience == Audience.EVERYONE:
        return True
    return isinstance(audience, list) and str(viewer.member.uuid) in audience and not viewer.previewing


@prepared
def _corrections(*events: int) -> QuerySet[Event]:
    standing = Event.objects.filter(In(F("corrects"), events), undone=False)
    return standing.only("uuid", "corrects", "notes").order_by("pk")


def latest_entries(viewer: Viewer, count: int) -> list[LogEntry]:
    return newest_entries(viewer, latest_events(viewer, count))


def newest_entries(viewer: Viewer, events: list[Event]) -> list[LogEntry]:
    """For the `latest_events`. A correction comes after what it corrects, so theirs are among them."""
    return _entries(viewer, events, [event for event in reversed(events) if event.corrects_id and not event.undone])


def log_entries(viewer: Viewer, events: Iterable[Event]) -> list[LogEntry]:
    events = list(events)
    return _entries(viewer, events, _corrections(*(event.pk for event in events))) if events else []


def _entries(viewer: Viewer, events: list[Event], standing_corrections: list[Event]) -> list[LogEntry]:
    """Whoever reads a correction may read what it corrects, but not always the other way round."""
    corrected = [event.corrects_id for event in events if event.corrects_id]
    uuids = dict(Event.objects.filter(pk__in=corrected).values_list("pk", "uuid")) if corrected else {}
    corrections = [(other, notes_of(other)[0]) for other in standing_corrections if _may_read(viewer, other.notes[0])]
    return [
        LogEntry(
            event.uuid,
            event.actor_name,
            event.created,
            event.undone,
            not event.public,
            tuple(stored for stored in event.notes if _may_read(viewer, stored)),
            How(event.how) if event.how else None,
            uuids.get(event.corrects_id or 0),
            tuple((o.uuid, said.text) for o, said in corrections if o.corrects_id == event.pk),
        )
        for event in events
    ]


def public_notes(campaign: Campaign, *, after: int, before: int | None = None) -> list[tuple[UUID, Note]]:
    """What everyone saw happen since an event, oldest first and with its event's id, whoever is asking."""
    events = campaign.events.filter(public=True, undone=False, undoes=None, pk__gt=after).defer("args", "changes")
    if before is not None:
        events = events.filter(pk__lt=before)
    return [(e.uuid, note) for e in events.reverse() for note in notes_of(e) if note.audience is Audience.EVERYONE]
