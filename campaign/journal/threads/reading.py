"""A page of a scene as one viewer reads it: posts, with rolls and results between them and long runs folded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from uuid import UUID

from django.db.models import prefetch_related_objects
from django.utils.safestring import SafeString

from campaign.characters import roster
from campaign.core import store
from campaign.core.games import Game
from campaign.core.log import LogEntry, log_entries
from campaign.core.models import Event, MemberRole, Membership
from campaign.core.visibility import Viewer
from campaign.journal import visibility as diary
from campaign.journal.links import Links
from campaign.journal.threads import visibility
from campaign.journal.threads.models import Post
from campaign.journal.threads.paging import POSTS_A_PAGE, Stretch, Timeline
from rules.words import Phrase

TINTS = 5  # colours that tell apart characters who have no portrait
SHORT_RUN = 3
CHECKS_IN_VIEW = 8
NEWEST_IN_VIEW = 2
CHECKS = ("check", "dice", "correct")  # how the names begin of the commands whose rolls someone asked for


@dataclass(frozen=True)
class PostView:
    """A post for one viewer. Only a GM's `html` has the secrets in it. `listeners` are a whisper's other players."""

    uuid: UUID
    voice: str
    speaker: str
    portrait: str
    tint: int
    author: str
    created: datetime
    edited: datetime | None
    html: SafeString
    whisper: bool
    listeners: tuple[str, ...]
    mine: bool
    removed: bool
    restorable: bool
    kind = "post"


@dataclass(frozen=True)
class Run:
    """Events that follow one another."""

    events: Sequence[LogEntry]
    folded: bool
    kind = "run"

    @property
    def gist(self) -> Phrase | None:
        """The run's first public line, which labels it while it is folded."""
        return next((line.text for e in self.events if not e.undone for line in e.lines if not line.secret), None)


class FirstUnread:
    kind = "unread"


Block = PostView | Run | FirstUnread


class Reader:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.links = viewer, Links(viewer)
        self.cards = roster.cards(viewer, store.characters(viewer.campaign))

    def said(self, post: Post, audience: Iterable[Membership] | None = None) -> PostView:
        """A post that is not saved yet is given its `audience`."""
        if audience is None:
            audience = post.listeners.all() if post.whisper else ()
        card = self.cards.get(str(post.character))
        return PostView(
            post.uuid,
            post.voice,
            post.name,
            portrait=card.portrait if card else "",
            tint=list(self.cards).index(card.sheet.id) % TINTS if card else 0,
            author=post.author_name,
            created=post.created,
            edited=post.edited,
            html=self.links.html(diary.source(self.viewer, post)),
            whisper=post.whisper,
            listeners=tuple(self._name(m) for m in audience if m.pk != post.author_id and m.role != MemberRole.GM),
            mine=self.viewer.plays and post.author_id == self.viewer.member.pk,
            removed=post.removed,
            restorable=self.viewer.is_gm or not post.removed_by_gm,
        )

    def _name(self, member: Membership) -> str:
        name = member.user.username
        return next((card.sheet.name for card in self.cards.values() if card.player == name), name)

    def blocks(self, rows: Sequence[Post | Event], seen: datetime | None) -> list[Block]:
        """The unread marker goes before the first post or event after `seen` that someone else made."""
        events = [row for row in rows if isinstance(row, Event)]
        told = {one.uuid: one for one in log_entries(self.viewer, events) if one.lines}
        rows = [row for row in rows if isinstance(row, Post) or row.uuid in told]
        new = next((at for at, row in enumerate(rows) if seen and row.created > seen and not self._own(row)), None)
        if new is None:
            return self._blocks(rows, told, last=True)
        return [*self._blocks(rows[:new], told, last=False), FirstUnread(), *self._blocks(rows[new:], told, last=True)]

    def _own(self, row: Post | Event) -> bool:
        if isinstance(row, Post):
            return row.removed or row.author_id == self.viewer.member.pk
        return row.actor_id == self.viewer.member.pk and not row.how

    def _blocks(self, rows: Sequence[Post | Event], told: dict[UUID, LogEntry], *, last: bool) -> list[Block]:
        blocks: list[Block] = []
        for _kind, group in groupby(rows, type):
            alike = list(group)
            events = [row for row in alike if isinstance(row, Event)]
            standing = _standing(events, self.viewer.campaign.game, newest=last and alike[-1] is rows[-1])
            blocks += [self.said(row) for row in alike if isinstance(row, Post)]
            for stands, run in groupby(events, standing.__contains__):
                blocks.append(Run([told[event.uuid] for event in run], folded=not stands))
        return blocks


def _standing(events: list[Event], game: Game, *, newest: bool) -> list[Event]:
    """The events that stay unfolded: all of a short run, and of a long one its checks and the scene's latest."""
    story = [event for event in events if not event.command.startswith(game.bookkeeping)]
    if len(story) <= SHORT_RUN:
        return story
    checks = [event for event in story if event.command.startswith(CHECKS)]
    return checks[-CHECKS_IN_VIEW:] + (story[-NEWEST_IN_VIEW:] if newest else [])


def rows_in(timeline: Timeline, stretch: Stretch) -> list[Post | Event]:
    """In the order that they happened, with the deleted posts that the viewer could restore."""
    removed = visibility.removable(timeline.viewer).filter(thread=timeline.thread, removed=True, **stretch.lookups)
    posts = [*timeline.posts.filter(**stretch.lookups), *removed.reverse()[:POSTS_A_PAGE]]
    prefetch_related_objects([post for post in posts if post.whisper], "listeners__user")
    rows: list[Post | Event] = [*posts, *timeline.events.filter(**stretch.lookups)]
    return sorted(rows, key=lambda row: row.created)
