"""What each member has yet to read. Only posts count, and never their own."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from campaign.core.models import Membership
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.journal.threads import visibility
from campaign.journal.threads.models import Post, ReadMark, Thread

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def by_others(viewer: Viewer) -> QuerySet[Post]:
    return visibility.posts(viewer).exclude(author=viewer.member)


@prepared
def _counted(campaign: UUID, member: int, *, is_gm: bool) -> QuerySet[Any]:
    mark = ReadMark.objects.filter(thread=OuterRef("pk"), member=member).values("until")
    others = visibility.posts_for(campaign, member, is_gm=is_gm).exclude(author=member)
    fresh = others.filter(thread=OuterRef("pk"), created__gt=OuterRef("read_until"))
    number = fresh.order_by().values("thread").annotate(number=Count("*")).values("number")
    threads = Thread.objects.filter(campaign=campaign).alias(read_until=Coalesce(Subquery(mark), Value(NEVER)))
    return threads.annotate(unread=Subquery(number))


def counts(member: Membership) -> list[tuple[Thread, int]]:
    """The threads in which this member has posts to read, newest thread first, each with how many."""
    threads = _counted(member.campaign_id, member.pk, is_gm=Viewer(member).is_gm)
    return [(thread, thread.unread) for thread in threads if thread.unread]


def counts_for(viewer: Viewer) -> list[tuple[Thread, int]]:
    """As `counts`, but empty for a GM who is previewing as a player."""
    return [] if viewer.previewing else counts(viewer.member)


def read_until(member: Membership, thread: Thread) -> datetime:
    return thread.read_marks.filter(member=member).values_list("until", flat=True).first() or NEVER


def mark(member: Membership, thread: Thread, until: datetime) -> None:
    """Record that the member has read the thread up to this time. The mark never moves back."""
    found, new = thread.read_marks.get_or_create(member=member, defaults={"until": until})
    if not new:
        thread.read_marks.filter(pk=found.pk, until__lt=until).update(until=until)
