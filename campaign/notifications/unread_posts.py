"""The posts that a notice could tell a member of."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet

from campaign.core.models import Membership
from campaign.core.visibility import Viewer
from campaign.journal.threads import unread
from campaign.journal.threads.models import Post, ReadMark
from campaign.notifications.outbox import SETTLE

STALE = timedelta(days=1)  # after an outage, older posts are left for the unread marks
POSTS_READ = 50


def unread_posts(member: Membership, since: datetime | None, now: datetime) -> QuerySet[Post]:
    """This member's unread posts, oldest first. Those newer than `SETTLE` are left out, as they may yet be deleted."""
    read = ReadMark.objects.filter(thread=OuterRef("thread"), member=member, until__gte=OuterRef("created"))
    new = unread.by_others(Viewer(member)).filter(created__gt=max(since or now - STALE, now - STALE))
    settled = new.filter(~Exists(read), created__lte=now - SETTLE).exclude(text="")
    return settled.select_related("thread").order_by("created")
