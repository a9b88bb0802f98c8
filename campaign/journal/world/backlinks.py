"""Everything that mentions a page, by a link or just by one of its names."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.db.models import Q
from django.utils.text import Truncator

from campaign.core.addresses import address
from campaign.core.wording import word
from campaign.journal import entries, markup, visibility
from campaign.journal.calendar.visibility import happenings
from campaign.journal.inline_dice import spelled_out
from campaign.journal.links import Links, Page
from campaign.journal.threads import visibility as threads
from campaign.journal.world import elsewhere, lines
from campaign.journal.world.names import Names
from campaign.prose import secrets
from rules.words import fold

MOST_POSTS = 200  # the newest
EXCERPT = 90


@dataclass(frozen=True)
class Backlink:
    """It is `secret` if a GM sees it and some player does not. It is `unlinked` if it has a name that is no link.

    `row` is the entry, page, line, happening or post, if the viewer may edit it. Only GMs read one that is `hidden`.
    """

    icon: str
    title: str
    url: str
    secret: bool
    unlinked: bool
    excerpt: str = ""
    row: Any = None
    hidden: bool = False


class Backlinks:
    """They are read from the texts each time, so that there is no index to fall out of step."""

    def __init__(self, links: Links, page: Page) -> None:
        self.links, self.page, self.viewer, self.names = links, page, links.viewer, Names(links, page)
        self.has_older_posts = False  # known once they have been read

    def all(self) -> list[Backlink]:
        """Entries in their order, pages, other things, and then posts."""
        return list(chain(self._entries(), self._pages(), self._happenings(), self._elsewhere(), self._posts()))

    def _is_linked(self, text: str) -> bool:
        return any(self.links.find(name) is self.page for name in markup.linked_names(self.links.masked(text)))

    def _in(
        self, icon: str, title: str, url: str, public: str, whole: str, *, editable: Any = None, hidden: bool = False
    ) -> Iterator[Backlink]:
        """`public` is the text that players read, and `whole` the one that the viewer does."""
        unlinked = bool(self.names.links_for(whole))
        if unlinked or self._is_linked(whole):
            secret = hidden or (public != whole and not self._is_linked(public) and not self.names.links_for(public))
            yield Backlink(icon, title, url, secret and self.viewer.is_gm, unlinked, row=editable, hidden=hidden)

    def _url(self, route: str, *args: Any) -> str:
        return address(route, self.viewer.campaign.pk, *args)

    def _entries(self) -> Iterator[Backlink]:
        rows = list(visibility.entries(self.viewer).reverse())
        editable = entries.editable(self.viewer, rows)
        for row in rows:
            title, whole = f"{row.number}. {row.title}", visibility.source(self.viewer, row)
            own = row if row.uuid in editable else None
            yield from self._in("book-open", title, self._url("entry", row.uuid), row.text, whole, editable=own)

    def _pages(self) -> Iterator[Backlink]:
        viewer = self.viewer
        topics = {topic.pk: topic for topic in self.links.topics if topic.uuid != self.page.uuid}
        rows: list[Any] = [(topic, topic, viewer.plays) for topic in topics.values()]
        rows += [
            (topics[line.topic_id], line, lines.may_edit(viewer, line))
            for line in visibility.lines(viewer)
            if line.topic_id in topics
        ]
        for topic, row, editable in sorted(rows, key=lambda one: fold(one[0].name)):
            url, whole = self._url("topic", topic.uuid), visibility.source(viewer, row)
            icon, own = self.links.by_id[topic.uuid].icon, row if editable else None
            yield from self._in(
                icon,
                word(topic.name),
                url,
                word(row.text),
                word(whole),
                editable=own,
                hidden=topic.secret or row.secret,
            )

    def _happenings(self) -> Iterator[Backlink]:
        for row in happenings(self.viewer):
            url, whole = self._url("happening", row.uuid), visibility.source(self.viewer, row)
            own = row if self.viewer.plays else None
            yield from self._in("calendar-days", row.name, url, row.text, whole, editable=own, hidden=row.secret)

    def _elsewhere(self) -> Iterator[Backlink]:
        for one in elsewhere.texts(self.viewer):
            public = "\n\n".join(secrets.readable(text, is_gm=False) for text in one.public)
            whole = "\n\n".join((*one.public, *one.gm_only)) if self.viewer.is_gm else public
            yield from self._in(one.icon, one.title, one.url, public, whole) if one.url else ()

    def _posts(self) -> Iterator[Backlink]:
        viewer, posts, found = self.viewer, threads.posts(self.viewer), list[int]()
        with_secrets = set(posts.filter(~Q(secrets=[])).values_list("pk", flat=True)) if viewer.is_gm else set()
        for pk, text in posts.reverse().values_list("pk", "text"):
            if self.names.may_be_in(text) or self._is_linked(text):
                if len(found) == MOST_POSTS:
                    self.has_older_posts = True
                    break
                found.append(pk)
        for post in posts.filter(pk__in={*found, *with_secrets}).select_related("thread").reverse():
            own = viewer.plays and post.author_id == viewer.member.pk
            title, url = f"{post.name} · {post.thread.title}", self._url("post_link", post.uuid)
            whole, row = visibility.source(viewer, post), post if own else None
            for one in self._in("message-square", title, url, post.text, whole, editable=row):
                excerpt = Truncator(markup.plain(spelled_out(post))).chars(EXCERPT)
                secret = one.secret or (post.whisper and viewer.is_gm)
                yield Backlink(one.icon, title, url, secret, one.unlinked, excerpt, row)


def once_each(found: list[Backlink]) -> list[Backlink]:
    """A page may mention another in several lines. It is secret only if all of them are."""
    best: dict[tuple[str, str], Backlink] = {}
    for one in found:
        if (known := best.get((one.url, one.title))) is None or (known.secret and not one.secret):
            best[one.url, one.title] = one
    return list(best.values())
