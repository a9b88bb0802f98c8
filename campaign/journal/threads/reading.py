"""Posts as one viewer reads them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.db.models import prefetch_related_objects
from django.utils.safestring import SafeString

from campaign.characters import roster
from campaign.core import illustrations
from campaign.core.models import Event, MemberRole, Membership
from campaign.core.visibility import Viewer
from campaign.journal import inline_dice
from campaign.journal import visibility as diary
from campaign.journal.links import Links
from campaign.journal.threads import visibility
from campaign.journal.threads.models import Post, Voice
from campaign.journal.threads.paging import POSTS_A_PAGE, ThreadPager, TimeSpan

TINTS = 5  # colours that tell apart characters who have no portrait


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
    secret_portrait: bool = False
    kind = "post"


class Reader:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.cards = roster.cards(viewer, viewer.campaign.game.characters(viewer.state))

    @cached_property
    def links(self) -> Links:
        return Links(self.viewer)

    def view_of(self, post: Post, audience: Iterable[Membership] | None = None) -> PostView:
        """A post that is not saved yet is given its `audience`."""
        if audience is None:
            audience = post.listeners.all() if post.whisper else ()
        card = self.cards.get(str(post.character))
        page = self.links.person(post.speaker) if post.voice == Voice.NPC else None
        face = illustrations.url(self.viewer, page.thumbnail, small=True) if page else ""
        return PostView(
            post.uuid,
            post.voice,
            post.name,
            portrait=card.portrait if card else face,
            tint=list(self.cards).index(card.sheet.id) % TINTS if card else 0,
            author=post.author_name,
            created=post.created,
            edited=post.edited,
            html=self.links.html(
                diary.source(self.viewer, post), inline_dice.readable(post, with_secrets=self.viewer.is_gm)
            ),
            whisper=post.whisper,
            listeners=tuple(self._name(m) for m in audience if m.pk != post.author_id and m.role != MemberRole.GM),
            mine=self.viewer.plays and post.author_id == self.viewer.member.pk,
            removed=post.removed,
            restorable=self.viewer.is_gm or not post.removed_by_gm,
            secret_portrait=bool(page and face and page.secret),
        )

    def _name(self, member: Membership) -> str:
        name = member.user.username
        return next((card.sheet.name for card in self.cards.values() if card.player == name), name)


def rows_in(pager: ThreadPager, span: TimeSpan) -> list[Post | Event]:
    """In the order that they happened, with the deleted posts that the viewer could restore."""
    removed = visibility.removable(pager.viewer).filter(thread=pager.thread, removed=True, **span.lookups)
    posts = [*pager.posts.filter(**span.lookups), *removed.reverse()[:POSTS_A_PAGE]]
    prefetch_related_objects([post for post in posts if post.whisper], "listeners__user")
    rows: list[Post | Event] = [*posts, *pager.events.filter(**span.lookups)]
    return sorted(rows, key=lambda row: row.created)
