"""The book as HTML, a piece at a time, so that a long one is never held whole."""

from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID, uuid4

from django.template.loader import render_to_string
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.batching import batches
from campaign.exchange.book.editions import Edition
from campaign.journal import stories
from campaign.journal.entries import Reading
from campaign.journal.link_index import LinkIndex
from campaign.journal.models import PLACE_KINDS, TopicKind
from campaign.journal.threads.models import Post
from campaign.journal.world import headings

SECTIONS = {
    (TopicKind.PERSON,): _("People"),
    PLACE_KINDS: _("Places"),
    (TopicKind.HOOK,): _("Hooks"),
    (TopicKind.NOTE,): pgettext_lazy("world", "Notes"),
}


def render(edition: Edition, template: str, **context: Any) -> str:
    return render_to_string(template, {"campaign": edition.book.campaign, **context})


def around(edition: Edition, template: str, inside: Iterable[str], **context: Any) -> Iterator[str]:
    """A template with pieces in the place of its `inside`."""
    slot = uuid4().hex
    before, after = render(edition, template, inside=slot, **context).split(slot)
    yield before
    yield from inside
    yield after


def document(edition: Edition, pieces: Iterable[str], **frame: Any) -> Iterator[str]:
    return around(edition, "book/book.html", pieces, language=get_language(), **frame)


def cover(edition: Edition) -> Iterator[str]:
    book = edition.book
    dates = [heading.date for heading in book.headings if heading.date]
    yield render(
        edition,
        "book/_cover.html",
        picture=edition.image(book.campaign.picture),
        game=book.campaign.game.own_title(book.viewer.state) or book.campaign.game.title,
        names=[sheet.name for sheet in book.party],
        authors=list(dict.fromkeys(heading.author for heading in book.headings if not heading.thread)),
        dates=sorted({min(dates), max(dates)}) if dates else [],
        excerpt=(book.headings[0], book.headings[-1]) if book.is_excerpt and book.headings else None,
    )


def contents(edition: Edition) -> Iterator[str]:
    book = edition.book
    there = {"party": book.party, "route": book.has_route, "appendix": book.pages}
    yield render(
        edition,
        "book/_contents.html",
        chapters={name: edition.chapter(name) for name, present in there.items() if present},
        entries=[(heading, edition.entry(heading.number)) for heading in book.headings],
    )


def party(edition: Edition) -> Iterator[str]:
    book = edition.book
    if book.party:
        people = [(sheet, edition.portrait(sheet.id)) for sheet in book.party]
        yield render(edition, "book/_party.html", people=people)


def route(edition: Edition, page: str | None = None) -> Iterator[str]:
    """The whole chapter in a whole edition, and otherwise one `page` of it."""
    book = edition.book
    if book.has_route:
        maps = [(row, edition.map(row)) for row in book.maps if page in (None, "1")]
        yield from around(edition, "book/_route.html", book.campaign.game.route_chapter(edition, page), maps=maps)


def _story(edition: Edition, thread: UUID, page: str | None) -> Iterator[str]:
    """All of a thread in a whole edition, and otherwise one `page` of it."""
    book = edition.book

    def told(posts: Iterable[Post]) -> str:
        passages = [
            (one, edition.face(one), edition.prose(one.source, under=2)) for one in stories.passages(book.viewer, posts)
        ]
        return render(edition, "journal/_passages.html", passages=passages)

    if edition.whole:
        yield from map(told, batches(stories.posts_in(book.campaign, thread), stories.POSTS_A_PAGE))
    else:
        posts = stories.page_of(book.campaign, thread, page)
        yield told(posts) + render(edition, "journal/_story_pages.html", page=posts)


def entry(edition: Edition, seen: Reading, page: str | None = None) -> Iterator[str]:
    credit_url = seen.details.credit_url if edition.leads_out(seen.details.credit_url) else ""
    story, html = _story(edition, seen.thread, page) if seen.thread else (), edition.prose(seen.source, under=2)
    picture = edition.image(stories.picture_of(edition.book.campaign, seen.thread)) if seen.thread else ""
    yield from around(edition, "book/_entry.html", story, entry=seen, html=html, picture=picture, credit_url=credit_url)


def appendix(edition: Edition) -> Iterator[str]:
    book = edition.book
    numbers, linked = {heading.number for heading in book.headings}, LinkIndex(book.links)

    def pages() -> Iterator[str]:
        for kinds, title in SECTIONS.items():
            for index, page in enumerate(page for page in book.pages if page.kind in kinds):
                told_in = [m.number for m in linked.mentions(page) if m.number is not None and m.number in numbers]
                yield render(
                    edition,
                    "book/_page.html",
                    section="" if index else title,
                    page=page,
                    picture="" if page.picture in page.source else edition.image(page.picture),
                    anchor=book.anchors[page.uuid],
                    html=edition.prose(page.source, under=4),
                    headings=[
                        (section.title, [(edition.prose(one.text, under=5), one.author_name) for one in section.lines])
                        for section in headings.sections(book.lines.get(page.uuid, ()))
                    ],
                    told_in=[(number, edition.entry(number)) for number in told_in],
                )

    if book.pages:
        yield from around(edition, "book/_appendix.html", pages())


def whole(edition: Edition) -> Iterator[str]:
    for chapter in (cover, contents, party, route):
        yield from chapter(edition)
    for seen in edition.book.entries():
        yield from entry(edition, seen)
    yield from appendix(edition)
