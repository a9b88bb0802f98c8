"""Which posts a viewer may read. Pages, counts, search and mail all start here."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.threads.models import Post, Thread


def public_posts(campaign: Campaign) -> QuerySet[Post]:
    return Post.objects.filter(thread__campaign=campaign, removed=False, whisper=False)


def posts(viewer: Viewer) -> QuerySet[Post]:
    """The posts that this viewer may read, oldest first. A post's `text` never holds a GM's secret."""
    if viewer.previewing:
        return public_posts(viewer.campaign)
    return posts_for(viewer.campaign.pk, viewer.member.pk, is_gm=viewer.is_gm)


def posts_for(campaign: UUID, member: int, *, is_gm: bool) -> QuerySet[Post]:
    """As `posts`, but given only ids, so that a `@prepared` query can use it."""
    found = Post.objects.filter(thread__campaign=campaign, removed=False)
    listed = Post.listeners.through.objects.filter(post=OuterRef("pk"), membership=member)
    return found if is_gm else found.filter(Q(whisper=False) | Exists(listed))


def threads(viewer: Viewer) -> QuerySet[Thread]:
    """The threads that this viewer may know of. The table's may have been begun by a whisper that is not for them."""
    has_posts = Exists(posts(viewer).filter(thread=OuterRef("pk")))
    found, at_table = viewer.campaign.threads.all(), viewer.campaign.table_thread
    return found.exclude(~has_posts, uuid=at_table, opener=None) if at_table else found


def removable(viewer: Viewer) -> QuerySet[Post]:
    """The posts that this viewer may delete, and can still see once deleted: their own, or all for a GM."""
    found = Post.objects.filter(thread__campaign=viewer.campaign) if viewer.plays else Post.objects.none()
    return found if viewer.is_gm else found.filter(author=viewer.member)


def restorable(viewer: Viewer) -> QuerySet[Post]:
    """The deleted posts that this viewer may restore. Only a GM restores what a GM deleted."""
    deleted = removable(viewer).filter(removed=True)
    return deleted if viewer.is_gm else deleted.filter(removed_by_gm=False)
