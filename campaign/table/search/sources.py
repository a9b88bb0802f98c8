"""Where a search looks. Each source starts from what its viewer may read, and yields hits until it is told to stop."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice
from urllib.parse import quote

from django.db.models import Q
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.adventures import reading
from campaign.characters.models import Character
from campaign.core.visibility import Viewer
from campaign.core.wording import label, word
from campaign.journal import details
from campaign.journal import visibility as diary
from campaign.journal.calendar import visibility as calendar
from campaign.journal.handouts import visibility as shown
from campaign.journal.links import ICONS
from campaign.journal.markup import plain
from campaign.journal.models import Topic, TopicKind, TopicLine
from campaign.journal.random_tables.library import Library
from campaign.journal.threads import visibility as thread_visibility
from campaign.maps import visibility as maps
from campaign.prose import secrets
from campaign.table.search.query import Excerpt, Query
from rules.frozen import replace
from rules.words import Text

ROWS_AT_ONCE = 50
RECENT_POSTS = 1_000


@dataclass(frozen=True)
class Hit:
    """It is `secret` if a GM found it and some player would not have."""

    url: str
    icon: str
    title: Excerpt
    excerpt: Excerpt
    about: str = ""
    when: datetime | None = None
    secret: bool = False
    whisper: bool = False


@dataclass(frozen=True)
class Search:
    viewer: Viewer
    query: Query

    def url(self, route: str, *args: object) -> str:
        return reverse(route, args=[self.viewer.campaign.pk, *args])

    def candidates(self, *columns: str) -> Q:
        """The rows that may match. For a GM that is any with secrets too, since only `read` can match inside those."""
        found = self.query.within(*columns, "text")
        return ~Q(secrets=[]) | found if self.viewer.is_gm else found

    def read(self, row: diary.Written, *names: str) -> tuple[str, bool] | None:
        """The row's words, if they match together with its names, and whether that took its secrets."""
        public = word(row.text)
        for source in dict.fromkeys((public, word(diary.source(self.viewer, row)))):
            if self.query.matches(*names, source) and self.query.matches(*names, text := plain(source)):
                return text, source != public
        return None

    def read_whole(self, title: str, told: Sequence[Text], gm_only: Iterable[str]) -> tuple[str, bool] | None:
        """Like `read`, for texts that are stored with their secrets in them."""
        public = [secrets.readable(word(text), is_gm=False) for text in told]
        for texts in (public, [*map(word, (*told, *gm_only))]) if self.viewer.is_gm else (public,):
            if self.query.matches(title, *texts):
                text = " · ".join(filter(None, map(plain, texts)))
                if self.query.matches(title, text):
                    return text, texts is not public
        return None

    def hit(self, url: str, icon: str, title: str, text: str, *, scroll: bool = True) -> Hit:
        if scroll and (word := self.query.first_word(text)):
            url += "#:~:text=" + quote(word, safe="").replace("-", "%2D")
        return Hit(url, icon, self.query.marked(title), self.query.excerpt(text))


def pages(search: Search) -> Iterator[Hit]:
    """Pages whose name matches come before those whose text does. A page is found by its lines too."""
    viewer, lines = search.viewer, defaultdict(list)
    for line in diary.lines(viewer).order_by("secret", "pk"):
        lines[line.topic_id].append(line)
    topics = [(topic, (word(topic.name), *topic.aliases)) for topic in diary.topics(viewer)]
    for topic, names in sorted(topics, key=lambda pair: not search.query.matches(*pair[1])):
        rows: list[Topic | TopicLine] = [topic, *lines[topic.pk]]
        read = ((row, *found) for row in rows if (found := search.read(row, *names)))
        for row, text, by_secrets in islice(read, 1):
            hit = search.hit(search.url("topic", topic.uuid), ICONS[TopicKind(topic.kind)], " · ".join(names), text)
            secret = (topic.secret or row.secret) and viewer.is_gm
            yield replace(hit, about=topic.get_kind_display(), secret=secret or by_secrets)


def characters(search: Search) -> Iterator[Hit]:
    """Characters whose name matches come first. The rest are found by their notes, or by the words on their sheets."""
    viewer, game = search.viewer, search.viewer.campaign.game
    rows = Character.objects.seen_by(viewer).values_list("piece__uuid", "notes", "secret_notes")
    notes = {str(uuid): texts for uuid, *texts in rows}
    for sheet in sorted(game.characters(viewer.state), key=lambda one: not search.query.matches(one.name)):
        own, gms = notes.get(sheet.id, ("", ""))
        told = [*game.sheet_texts(viewer.state, sheet), own]
        if found := search.read_whole(sheet.name, told, [gms]):
            hit = search.hit(search.url("sheet", sheet.id), "user-round", sheet.name, found[0], scroll=False)
            yield replace(hit, secret=found[1])


def pins(search: Search) -> Iterator[Hit]:
    """One that has a page is found as that page."""
    viewer = search.viewer
    named = viewer.campaign.pins.filter(topic=None, removed=False).values_list("map", "name")
    found = {map_id for map_id, name in named if search.query.matches(word(name))}
    for view in (maps.view(viewer, row) for row in maps.maps(viewer).filter(pk__in=found)):
        for pin in view.pins:
            if not pin.page and search.query.matches(pin.name):
                hit = search.hit(search.url("map_pin", view.id, pin.id), "map-pin", pin.name, "")
                yield replace(hit, about=view.name, secret=view.secret or pin.secret or pin.fogged)


def happenings(search: Search) -> Iterator[Hit]:
    for row in calendar.happenings(search.viewer).filter(search.candidates("name")).iterator(ROWS_AT_ONCE):
        if found := search.read(row, row.name):
            hit = search.hit(search.url("happening", row.uuid), "sparkle", row.name, found[0])
            date = label(search.viewer.state.calendar.worded(row.game_date))
            yield replace(hit, about=date, secret=row.secret or found[1])


def handouts(search: Search) -> Iterator[Hit]:
    """Pictures, by their captions. A page that was shown is found as a page."""
    for handout in shown.handouts(search.viewer).exclude(caption=""):
        if search.query.matches(handout.caption):
            hit = search.hit(search.url("handouts"), "image", handout.caption, "")
            yield replace(hit, secret=search.viewer.is_gm and not handout.everyone)


def entries(search: Search) -> Iterator[Hit]:
    """By their title, their text or their details. A hit in the details alone shows those."""
    rows = diary.entries(search.viewer).filter(search.candidates("title", *details.LINES))
    for entry in rows.iterator(ROWS_AT_ONCE):
        lines = [line for name in details.LINES if (line := getattr(entry, name))]
        if found := search.read(entry, entry.title, *lines):
            in_tale = not lines or search.query.first_word(found[0]) or search.query.matches(entry.title)
            text = found[0] if in_tale else " · ".join(lines)
            hit = search.hit(search.url("entry", entry.uuid), "book-open", entry.title, text)
            yield replace(hit, about=gettext("Diary no. %(number)s") % {"number": entry.number}, secret=found[1])


def posts(search: Search) -> Iterator[Hit]:
    """Scenes by their titles, then posts from the newest."""
    viewer = search.viewer
    threads = viewer.campaign.threads.in_bulk()
    for thread in thread_visibility.threads(viewer):
        if search.query.matches(thread.title):
            yield search.hit(search.url("thread", thread.uuid), "messages-square", thread.title, "")
    # A database matches every row before it sorts them, so the newest are tried first: they are often enough.
    newest = thread_visibility.posts(viewer).reverse()
    edge = next(iter(newest.values_list("pk", flat=True)[RECENT_POSTS : RECENT_POSTS + 1]), 0)
    rows = newest.filter(search.candidates("speaker"), thread__in=threads)
    for post in chain(*(part.iterator(ROWS_AT_ONCE) for part in (rows.filter(pk__gt=edge), rows.filter(pk__lte=edge)))):
        if found := search.read(post, post.speaker):
            yield replace(
                search.hit(search.url("post_link", post.uuid), "message-square", post.name, found[0], scroll=False),
                about=threads[post.thread_id].title,
                when=post.created,
                secret=found[1] or (post.whisper and viewer.is_gm),
                whisper=post.whisper,
            )


def adventures(search: Search) -> Iterator[Hit]:
    """Each adventure and each of its scenes, by what the players read, or else for a GM by all of it."""
    viewer = search.viewer
    for row in reading.seen_by(viewer, viewer.state):
        seen, url = reading.view_of(viewer, viewer.state, row), search.url("adventure", row.uuid)
        parts = [(url, seen.title, (seen.goal, seen.reason), (seen.gm_notes or {}).values(), bool(seen.tale))]
        for scene in reading.scenes_of(viewer, row, seen.tale):
            notes = {name: scene.gm_notes[name] for name in ("purpose", "happens", "checks") if scene.gm_notes}
            parts.append((f"{url}#scene-{scene.uuid}", scene.title, (scene.senses, ""), notes.values(), scene.played))
        for address, title, told, gm_notes, known in parts:
            if found := search.read_whole(title, told, gm_notes):
                hit = search.hit(address, "scroll-text", title, found[0], scroll=False)
                yield replace(hit, about=seen.title if address != url else "", secret=not known or found[1])


def random_tables(search: Search) -> Iterator[Hit]:
    """Only a GM reads them."""
    if not search.viewer.is_gm:
        return
    library = Library(search.viewer.campaign)
    library.read_every_text()
    for table in library.listed():
        if search.query.matches(name := label(table.name), text := library.text(table.id)):
            yield replace(search.hit(search.url("random_table", table.id), "dices", name, plain(text)), secret=True)


Source = tuple[str | Promise, Callable[[Search], Iterator[Hit]]]  # a heading, and what finds the hits under it


SOURCES: dict[str, Source] = {
    "characters": (_("Party"), characters),
    "pages": (_("People, places and hooks"), pages),
    "pins": (_("Maps"), pins),
    "happenings": (_("Happenings"), happenings),
    "handouts": (_("Handouts"), handouts),
    "diary": (_("Diary"), entries),
    "scenes": (_("Scenes"), posts),
    "adventures": (_("Adventures"), adventures),
    "tables": (_("Random tables"), random_tables),
}
