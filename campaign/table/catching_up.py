"""What a member missed between their last visit and this one, in a few sentences."""

from dataclasses import dataclass
from datetime import datetime

from campaign.core.log import events_for, log_entries, notes_of
from campaign.core.models import Event, How, Membership
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journal import drafts, visibility
from campaign.journal.threads import unread
from campaign.journal.threads.models import Post
from campaign.journal.threads.summary import summarise
from campaign.notifications.digests import outcome
from rules.notes import Audience
from rules.words import say

SENTENCES = 5
LATEST = 3  # events, told as the log has them when the diary would tell none
EVENTS_READ = 300
TURNS_READ = 30


@dataclass(frozen=True)
class Missed:
    since: datetime
    sentences: list[str]


def dismiss(member: Membership) -> None:
    Membership.objects.filter(pk=member.pk).update(away_from=None)


def _has_played_on(member: Membership) -> bool:
    since = {"created__gt": member.away_until}
    acted = member.campaign.events.filter(actor=member, how="", **since)
    return acted.exists() or Post.objects.filter(author=member, **since).exists()


def _results(viewer: Viewer, events: list[Event]) -> list[str]:
    """The last few results. Several turns of a fight are summed up instead, since each takes many lines."""
    if len(events) > 1 and viewer.state.fighting:
        return [summarise(viewer.campaign.game, log_entries(viewer, events[-TURNS_READ:])).text]
    return [outcome(one) for one in log_entries(viewer, events[-LATEST:])]


def missed(viewer: Viewer) -> Missed | None:
    member = viewer.member
    if member.away_from is None or viewer.previewing or _has_played_on(member):
        return None
    away = {"created__gt": member.away_from, "created__lte": member.away_until}
    events = events_for(viewer).filter(undone=False, undoes=None, **away).exclude(actor=member, how="")
    latest = list(events[:EVENTS_READ])[::-1]
    told = [(event.uuid, note) for event in latest for note in notes_of(event) if note.audience is Audience.EVERYONE]
    own = [event.how for event in latest if event.actor_id == member.pk]
    late = sum(how in (How.LATE_ORDERS, How.LATE_DEFAULT) for how in own)
    story = drafts.highlights(viewer.campaign.game.chronicle, told, SENTENCES)
    lately = [] if story else _results(viewer, [event for event in latest if event.public])
    counts = (
        say("missed.events", count=events.count() if not story and len(latest) > len(lately) else 0),
        say("missed.orders", count=len(own) - late),
        say("missed.deadline", count=late),
        say("missed.corrections", count=sum(event.corrects_id is not None for event in latest)),
        say("missed.posts", count=unread.by_others(viewer).filter(**away).count()),
        say("missed.entries", count=visibility.entries(viewer).filter(**away).exclude(author=member).count()),
    )
    sentences = [*story, *lately, *(word(counted) for counted in counts if counted.params["count"])]
    return Missed(member.away_from, sentences) if sentences else None
