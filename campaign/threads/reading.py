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
from campaign.core.models import Event, MemberRole, Membership
from campaign.core.visibility import Happening, Viewer, happenings
from campaign.journal.links import Links
from campaign.threads import sight
from campaign.threads.models import Post
from campaign.threads.paging import POSTS_A_PAGE, Stretch, Timeline
from rules.words import Phrase

SHORT_RUN = 3
CHECKS_IN_VIEW = 8
NEWEST_IN_VIEW = 2
# How commands' names begin: the rolls that someone asked for, and the bookkeeping that is no part of the story.
CHECKS = ("check", "dice", "correct")
BOOKKEEPING = ("sheet.", "item.add", "item.move", "item.equip", "item.rename", "item.set", "provisions.", "skill.set")


@dataclass(frozen=True)
class Said:
    """A post for one viewer. Only a GM's `html` has the secrets in it. `listeners` are a whisper's other players."""

    uuid: UUID
    voice: str
    speaker: str
    portrait: str
    author: str
    created: datetime
    edited: datetime | None
    html: SafeString
    whisper: bool
    listeners: tuple[str, ...]
    mine: bool
    removed: bool
    kind = "post"


@dataclass(frozen=True)
class Run:
    """Events that follow one another."""

    events: Sequence[Happening]
    folded: bool
    kind = "run"

    @property
    def gist(self) -> Phrase | None:
        """The first thing in it that everyone saw."""
        return next((line.text for e in self.events if not e.undone for line in e.lines if not line.secret), None)


class FirstUnread:
    kind = "unread"


class Reader:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.links = viewer, Links(viewer)
        self.cards = roster.cards(viewer, store.characters(viewer.campaign))

    def said(self, post: Post, audience: Iterable[Membership] | None = None) -> Said:
        """A post that is not saved yet is given its `audience`."""
        if audience is None:
            audience = post.listeners.all() if post.whisper else ()
        card = self.cards.get(str(post.character))
        return Said(
            post.uuid,
            post.voice,
            post.speaker,
            portrait=card.portrait if card else "",
            author=post.author_name,
            created=post.created,
            edited=post.edited,
            html=self.links.html(sight.source(self.viewer, post)),
            whisper=post.whisper,
            listeners=tuple(self._name(m) for m in audience if m.pk != post.author_id and m.role != MemberRole.GM),
            mine=self.viewer.plays and post.author_id == self.viewer.member.pk,
            removed=post.removed,
        )

    def _name(self, member: Membership) -> str:
        name = member.user.username
        return next((card.sheet.name for card in self.cards.values() if card.player == name), name)

    def blocks(self, rows: Sequence[Post | Event], seen: datetime | None) -> list[Said | Run | FirstUnread]:
        """The line for what is unread goes before the first thing after `seen` that is not the viewer's own doing."""
        new = next((at for at, row in enumerate(rows) if seen and row.created > seen and not self._own(row)), None)
        if new is None:
            return self._blocks(rows, last=True)
        return [*self._blocks(rows[:new], last=False), FirstUnread(), *self._blocks(rows[new:], last=True)]

    def _own(self, row: Post | Event) -> bool:
        if isinstance(row, Post):
            return row.removed or row.author_id == self.viewer.member.pk
        return row.actor_id == self.viewer.member.pk and not row.how

    def _blocks(self, rows: Sequence[Post | Event], *, last: bool) -> list[Said | Run | FirstUnread]:
        blocks: list[Said | Run | FirstUnread] = []
        for _kind, group in groupby(rows, type):
            alike = list(group)
            blocks += [self.said(row) for row in alike if isinstance(row, Post)]
            blocks += self._runs([row for row in alike if isinstance(row, Event)], last and alike[-1] is rows[-1])
        return blocks

    def _runs(self, events: list[Event], newest: bool) -> list[Run]:
        """A few events stand in full. Of many, the checks do, and the scene's very latest."""
        readable = [(e, seen) for e, seen in zip(events, happenings(self.viewer, events), strict=True) if seen.lines]
        story = [event for event, _seen in readable if not event.command.startswith(BOOKKEEPING)]
        standing = story
        if len(story) > SHORT_RUN:
            standing = [event for event in story if event.command.startswith(CHECKS)][-CHECKS_IN_VIEW:]
            standing += story[-NEWEST_IN_VIEW:] if newest else []
        return [
            Run([seen for _event, seen in group], folded)
            for folded, group in groupby(readable, lambda pair: pair[0] not in standing)
        ]


def rows_in(timeline: Timeline, stretch: Stretch) -> list[Post | Event]:
    """In the order that they happened, with the deleted posts that the viewer could restore."""
    removed = sight.removable(timeline.viewer).filter(thread=timeline.thread, removed=True, **stretch.lookups)
    posts = [*timeline.posts.filter(**stretch.lookups), *removed.reverse()[:POSTS_A_PAGE]]
    prefetch_related_objects([post for post in posts if post.whisper], "listeners__user")
    rows: list[Post | Event] = [*posts, *timeline.events.filter(**stretch.lookups)]
    return sorted(rows, key=lambda row: row.created)
