"""The `[[links]]` in the diary and the world, gathered for lists: what leads to each page, and what leads nowhere."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from uuid import UUID

from campaign.journal import markup, stories, visibility
from campaign.journal.inline_dice import without_dice
from campaign.journal.links import Links, Page, key
from campaign.journal.models import Entry, Topic, TopicLine
from rules.words import fold


@dataclass(frozen=True)
class Mention:
    """An entry, which has a `number`, or a page. It is `secret` if players cannot see the link in it."""

    uuid: UUID
    number: float | None
    title: str
    secret: bool


@dataclass(frozen=True)
class Wanted:
    """A name that is linked and has no page. It is `secret` if players have not read it."""

    name: str
    secret: bool


class LinkIndex:
    def __init__(self, links: Links) -> None:
        self.links, self.viewer = links, links.viewer

    def _links_in(self, rows: Iterable[Entry | Topic | TopicLine]) -> dict[str, tuple[str, list[Mention]]]:
        """For each key: the name as first written, and the rows that link it."""
        found: dict[str, tuple[str, list[Mention]]] = {}
        for row in rows:
            whole = row.topic if isinstance(row, TopicLine) else row
            number, title = (whole.number, whole.title) if isinstance(whole, Entry) else (None, whole.name)
            secret = self.viewer.is_gm and any(getattr(one, "secret", False) for one in (row, whole))
            public = (
                {}
                if secret
                else {key(name): name for name in reversed(markup.linked_names(self.links.masked(row.text)))}
            )
            names = public
            if self.viewer.is_gm and (secret or row.secrets):
                names = {key(name): name for name in markup.linked_names(visibility.source(self.viewer, row))} | public
            for linked, name in names.items():
                found.setdefault(linked, (name, []))[1].append(Mention(whole.uuid, number, title, linked not in public))
        return found

    @cached_property
    def _everywhere(self) -> dict[str, tuple[str, list[Mention]]]:
        # Read from the texts each time, so that there is no index to fall out of step with them.
        columns = ("campaign", "uuid", "number", "title", "text", "secrets", "thread")
        entries = list(visibility.entries(self.viewer).only(*columns).reverse())
        if chapters := {entry.thread: entry for entry in entries if entry.thread}:  # their posts' links count as theirs
            linking = stories.chaptered(self.viewer.campaign).filter(text__contains="[[")
            for thread, posts in groupby(
                linking.select_related("thread").order_by("thread", "pk"), attrgetter("thread.uuid")
            ):
                if thread in chapters:
                    chapters[thread].text += "".join(f"\n\n{without_dice(post)}" for post in posts)
        return self._links_in([*entries, *self.links.topics, *visibility.lines(self.viewer).select_related("topic")])

    @cached_property
    def _leading_to(self) -> dict[UUID, set[str]]:
        """The keys of the linked names that lead to each page."""
        found: dict[UUID, set[str]] = {}
        for linked in self._everywhere:
            if page := self.links.find(linked):
                found.setdefault(page.uuid, set()).add(linked)
        return found

    def mentions(self, page: Page) -> list[Mention]:
        """Entries in their order, then pages."""
        keys = page.keys | self._leading_to.get(page.uuid, set())
        every = [mention for name in keys & self._everywhere.keys() for mention in self._everywhere[name][1]]
        # A row that links under two names is secret only if both links are.
        once = {m.uuid: m for m in sorted(every, key=lambda m: not m.secret) if m.uuid != page.uuid}
        return sorted(once.values(), key=lambda m: (m.number is None, m.number or 0, fold(m.title)))

    def wanted(self, within: Entry | Topic | None = None) -> list[Wanted]:
        lines = (
            visibility.lines(self.viewer).filter(topic=within).select_related("topic")
            if isinstance(within, Topic)
            else ()
        )
        found = self._links_in([within, *lines]) if within else self._everywhere
        return [
            Wanted(name, all(mention.secret for mention in mentions))
            for linked, (name, mentions) in sorted(found.items(), key=lambda item: fold(item[0]))
            if not self.links.find(linked) and not self.links.character(linked)
        ]
