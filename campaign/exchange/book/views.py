"""The book's pages, pictures and files. Each is served twice: to members, and to whoever has the published link."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import illustrations
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.exchange.book import chapters, downloads, sending
from campaign.exchange.book.contents import Book
from campaign.exchange.book.editions import Edition
from campaign.journal.numbers import NumberField
from campaign.maps import party_pictures

FILES: dict[str, tuple[Callable[[Book], Iterator[Any]], str]] = {
    "html": (downloads.as_html, "text/html; charset=utf-8"),
    "md": (downloads.as_markdown, "text/markdown; charset=utf-8"),
    "zip": (downloads.as_zip, "application/zip"),
}


@dataclass(frozen=True)
class Access:
    """How the book was reached. A member's `viewer` chooses the links around the book, and nothing in it."""

    campaign: Campaign
    address: Callable[..., str]
    viewer: Viewer | None = None

    def edition(self) -> Edition:
        return Edition(Book(self.campaign), self.address)


class Excerpt(forms.Form):
    first = NumberField(label=_("From entry"), required=False)
    last = NumberField(label=_("To entry"), required=False)


def _frame(access: Access) -> dict[str, Any]:
    return {
        "viewer": access.viewer,
        "published": hasattr(access.campaign, "publication"),
        "urls": {name: access.address(name) for name in ("book", "book_copies", "book_whole")},
    }


def _pages(edition: Edition) -> list[tuple[str, str]]:
    """The address and title of each page, in the order that they are turned."""
    book = edition.book
    return [
        (edition.address("book"), gettext("Contents")),
        *[(edition.chapter("party"), gettext("The party"))] * bool(book.party),
        *[(edition.chapter("route"), gettext("The route"))] * book.has_route,
        *((edition.entry(heading.number), heading.title) for heading in book.headings),
        *[(edition.chapter("appendix"), gettext("People, places and hooks"))] * bool(book.pages),
    ]


def _page(access: Access, edition: Edition, url: str, pieces: Iterable[str]) -> HttpResponse:
    pages = _pages(edition)
    at = next((index for index, page in enumerate(pages) if page[0] == url), None)
    if at is None:
        raise Http404
    turns = {"previous": pages[at - 1] if at else None, "following": next(iter(pages[at + 1 :]), None)}
    frame = _frame(access) | {"title": pages[at][1] if at else "", "is_front": at == 0}
    return HttpResponse(chapters.document(edition, pieces, **turns, **frame))


def front(request: HttpRequest, access: Access) -> HttpResponse:
    edition = access.edition()
    return _page(access, edition, access.address("book"), chain(chapters.cover(edition), chapters.contents(edition)))


def party(request: HttpRequest, access: Access) -> HttpResponse:
    edition = access.edition()
    return _page(access, edition, edition.chapter("party"), chapters.party(edition))


def route(request: HttpRequest, access: Access) -> HttpResponse:
    edition = access.edition()
    return _page(access, edition, edition.chapter("route"), chapters.route(edition, request.GET.get("page")))


def appendix(request: HttpRequest, access: Access) -> HttpResponse:
    edition = access.edition()
    return _page(access, edition, edition.chapter("appendix"), chapters.appendix(edition))


def entry(request: HttpRequest, access: Access, entry_number: float) -> HttpResponse:
    edition = access.edition()
    if (seen := edition.book.entry(entry_number)) is None:
        raise Http404
    return _page(access, edition, edition.entry(entry_number), chapters.entry(edition, seen, request.GET.get("page")))


def _copies(access: Access, form: Excerpt, status: int = 200) -> HttpResponse:
    edition = access.edition()
    urls = {name: access.address(f"book_{name}") for name in ("whole", *FILES)}
    pieces = [chapters.render(edition, "book/_copies.html", form=form, urls=urls, headings=edition.book.headings)]
    page = chapters.document(edition, pieces, title=gettext("Print or download"), **_frame(access))
    return HttpResponse(page, status=status)


def copies(request: HttpRequest, access: Access) -> HttpResponse:
    return _copies(access, Excerpt())


def _whole(access: Access, book: Book) -> StreamingHttpResponse:
    edition = Edition(book, access.address, whole=True)
    page = chapters.document(edition, chapters.whole(edition), printable=True, **_frame(access))
    return StreamingHttpResponse(sending.in_present_language(page))


def _file(book: Book, extension: str) -> StreamingHttpResponse:
    write, content_type = FILES[extension]
    disposition = content_disposition_header(True, downloads.file_name(book, extension))
    # Naming an encoding keeps gzip from spending most of the time on pictures that are compressed already.
    headers = {"Content-Disposition": disposition, "Content-Encoding": "identity"}
    return StreamingHttpResponse(sending.in_present_language(write(book)), content_type, headers=headers)


def copy(request: HttpRequest, access: Access, extension: str = "") -> HttpResponseBase:
    """The whole book or an excerpt, as a file or, with no `extension`, as one page to print."""
    form = Excerpt(request.GET)
    if not form.is_valid():
        return _copies(access, form, 422)
    book = Book(access.campaign, **form.cleaned_data)
    if book.is_excerpt and not book.headings:
        form.add_error(None, gettext("There are no entries between those numbers."))
        return _copies(access, form, 422)
    return _file(book, extension) if extension else _whole(access, book)


def picture(request: HttpRequest, access: Access, code: str) -> HttpResponse:
    if not Book(access.campaign).shows_picture(code):
        raise Http404
    return illustrations.serve(request, access.campaign, code)


def map_picture(request: HttpRequest, access: Access, map_id: UUID) -> HttpResponse:
    book = Book(access.campaign)
    if (row := next((row for row in book.maps if row.uuid == map_id), None)) is None:
        raise Http404
    return party_pictures.serve(request, book.map_picture(row))
