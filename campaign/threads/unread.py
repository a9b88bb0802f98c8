"""What each member has yet to read. Only posts count, and never their own."""

from datetime import UTC, datetime
from uuid import UUID

from django.db.models import Count, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from campaign.core.models import Membership
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.threads import sight
from campaign.threads.models import Post, ReadMark, Thread

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def by_others(viewer: Viewer) -> QuerySet[Post]:
    return sight.posts(viewer).exclude(author=viewer.member)


@prepared
def _any_scene(campaign: UUID) -> QuerySet[Thread, int]:
    return Thread.objects.filter(campaign=campaign).order_by().values_list("pk", flat=True)[:1]


def counts(member: Membership) -> list[tuple[Thread, int]]:
    """The scenes in which this member has posts to read, newest scene first, each with how many."""
    if not _any_scene(member.campaign_id):  # every page asks, and a live table has none
        return []
    mark = ReadMark.objects.filter(thread=OuterRef("pk"), member=member).values("until")
    fresh = by_others(Viewer(member)).filter(thread=OuterRef("pk"), created__gt=OuterRef("read_until"))
    number = fresh.order_by().values("thread").annotate(number=Count("*")).values("number")
    threads = member.campaign.threads.alias(read_until=Coalesce(Subquery(mark), Value(NEVER)))
    return [(thread, thread.unread) for thread in threads.annotate(unread=Subquery(number)) if thread.unread]


def counts_for(viewer: Viewer) -> list[tuple[Thread, int]]:
    """A GM who is viewing as a player has nothing unread, and reads nothing."""
    return [] if viewer.previewing else counts(viewer.member)


def read_until(member: Membership, thread: Thread) -> datetime:
    return thread.read_marks.filter(member=member).values_list("until", flat=True).first() or NEVER


def mark(member: Membership, thread: Thread, until: datetime) -> None:
    """The mark only ever moves forward."""
    found, new = thread.read_marks.get_or_create(member=member, defaults={"until": until})
    if not new:
        thread.read_marks.filter(pk=found.pk, until__lt=until).update(until=until)
