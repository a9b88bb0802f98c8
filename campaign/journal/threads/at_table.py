"""The table's stream: the end of the thread that is being played, or the latest results if there is none."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery, prefetch_related_objects
from django.utils.translation import get_language

from campaign.core.log import LogEntry, latest_events, newest_entries
from campaign.core.models import Event
from campaign.core.pages import LATEST_EVENTS
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.journal.threads import lifecycle, stream, unread, visibility
from campaign.journal.threads.models import Post, ReadMark, Thread
from campaign.journal.threads.reading import PostView, Reader

POSTS = 12
EVENTS = 24  # among posts; a table that never types keeps the log's `LATEST_EVENTS`
IN_VIEW = 2


@dataclass(frozen=True)
class TableStream:
    """`thread` is None until one has begun. It is `written` once it has posts, and there may be more `earlier`."""

    thread: dict[str, Any] | None
    blocks: list[stream.Block]
    entries: list[LogEntry]
    written: bool
    earlier: bool


@prepared
def _thread(campaign: UUID, uuid: UUID, member: int) -> QuerySet[Any]:
    mark = ReadMark.objects.filter(thread=OuterRef("pk"), member=member).values("until")
    return Thread.objects.filter(campaign=campaign, uuid=uuid).annotate(read_until=Subquery(mark))


@prepared
def _newest(campaign: UUID, thread: int, member: int, author: int, *, is_gm: bool, count: int) -> QuerySet[Post]:
    deleted = Post.objects.filter(thread__campaign=campaign, removed=True)
    found = visibility.posts_for(campaign, member, is_gm=is_gm) | (deleted if is_gm else deleted.filter(author=author))
    return found.filter(thread=thread).order_by("-created")[:count]


def newest_posts(viewer: Viewer, thread: Thread) -> list[Post]:
    """Those that the table shows, oldest first, with the deleted ones that the viewer could restore."""
    member, author = 0 if viewer.previewing else viewer.member.pk, viewer.member.pk if viewer.plays else 0
    return _newest(viewer.campaign.pk, thread.pk, member, author, is_gm=viewer.is_gm, count=POSTS)[::-1]


def read(reader: Reader, *, arriving: bool, replying: bool) -> TableStream:
    """Marks its posts as read. Someone who is `arriving` gets a line above the first that they had not read.

    `replying` is for the reply to a command.
    """
    viewer, campaign = reader.viewer, reader.viewer.campaign
    found = _thread(campaign.pk, campaign.table_thread, viewer.member.pk) if campaign.table_thread else []
    posts = newest_posts(viewer, found[0]) if found else []
    thread = found[0] if found and (posts or not lifecycle.is_unannounced(found[0])) else None
    most = EVENTS if posts else LATEST_EVENTS
    latest = latest_events(viewer, most)
    events = _events_of(thread, latest) if thread else latest
    rows: list[stream.Row] = sorted([*posts, *reversed(events)], key=attrgetter("created"))
    cut = len(latest) == most
    before_the_cut = sum(post.created < latest[-1].created for post in posts) if cut else 0
    if before_the_cut:
        rows.insert(before_the_cut, stream.Gap())
    new = _mark_read(viewer, thread, posts, thread.read_until or unread.NEVER) if thread else []
    if new and arriving:
        rows.insert(rows.index(new[0]), stream.FirstUnread())
    entries = newest_entries(viewer, latest)
    aloud = before_the_cut == len(posts)
    return TableStream(
        lifecycle.heading(thread) if thread else None,
        stream.blocks(
            campaign.game,
            rows,
            _post_views(reader, posts, replying=replying),
            entries,
            in_view=LATEST_EVENTS if aloud else IN_VIEW,
        ),
        entries,
        written=bool(posts),
        earlier=len(posts) == POSTS or (cut and len(events) == most),
    )


@lru_cache(maxsize=300)
def _last_read(member: UUID) -> list[Any]:
    """This worker's mutable cache for one member: their revision, the inputs of their last `PostView`s, and those."""
    return [0, None, []]


def _post_views(reader: Reader, posts: list[Post], *, replying: bool) -> list[PostView]:
    """Rendering a post loads every page of the world, so the reply to a command reuses its sender's last rendering.

    That is safe if nothing but this command has changed their revision since, and no post or character differs.
    """
    if not posts:
        return []
    viewer, kept = reader.viewer, _last_read(reader.viewer.member.uuid)
    seats = [(who, card.sheet.name, card.player, card.portrait) for who, card in reader.cards.items()]
    basis = [viewer.is_gm, viewer.plays, get_language(), seats, [(one.uuid, one.edited, one.removed) for one in posts]]
    revision, earlier, said = kept.copy()
    if not replying or (revision, earlier) != (viewer.member.revision - 1, basis):
        prefetch_related_objects([post for post in posts if post.whisper], "listeners__user")
        said = [reader.view_of(post) for post in posts]
    kept[:] = viewer.member.revision, basis, said
    return list(said)


def _events_of(thread: Thread, latest: list[Event]) -> list[Event]:
    """A thread that a post began also has the results that led up to that post."""
    if not lifecycle.is_unannounced(thread):
        return [event for event in latest if event.thread == thread.uuid]
    since_another = takewhile(lambda event: event.created > thread.created or event.thread is None, latest)
    return [event for event in since_another if event.thread in (None, thread.uuid)]


def skips_unread(viewer: Viewer, thread: Thread, shown: list[Post], read_until: datetime) -> bool:
    """Whether there are unread posts before those that the table shows."""
    return unread.by_others(viewer).filter(thread=thread, created__gt=read_until, created__lt=shown[0].created).exists()


def _mark_read(viewer: Viewer, thread: Thread, posts: list[Post], until: datetime) -> list[Post]:
    """Marks the shown posts as read, and returns the new ones. It does neither if earlier posts are unread too."""
    new = [post for post in posts if post.created > until and not post.removed and post.author_id != viewer.member.pk]
    if not new or viewer.previewing or skips_unread(viewer, thread, posts, until):
        return []
    unread.mark(viewer.member, thread, new[-1].created)
    return new
