"""Where a book's links and pictures lead: to other pages, within one page, or within a file."""

import re
from collections.abc import Callable
from uuid import UUID

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.exchange.book.contents import Book
from campaign.journal import markup, stories
from campaign.maps.models import Map

HEADING = re.compile(r"<(/?)h([1-6])>")
TYPED_LINK = re.compile(r'<a href="([^"]*)"')


class Edition:
    """`address` gives the URL of one of the book's routes. A `whole` edition has every chapter in one page."""

    def __init__(self, book: Book, address: Callable[..., str], *, whole: bool = False) -> None:
        self.book, self.address, self.whole = book, address, whole

    def chapter(self, name: str) -> str:
        return f"#{name}" if self.whole else self.address(f"book_{name}")

    def entry(self, number: float) -> str:
        return f"#entry-{number}" if self.whole else self.address("book_entry", number)

    def page(self, uuid: UUID) -> str:
        return ("" if self.whole else self.chapter("appendix")) + f"#{self.book.anchors[uuid]}"

    def picture(self, code: str) -> str:
        return self.address("book_picture", code)

    def portrait(self, character_id: str) -> str:
        """Empty for a character who has none."""
        code = self.book.portraits.get(character_id)
        return self.picture(code) if code else ""

    def map(self, row: Map) -> str:
        return self.address("book_map", row.uuid)

    def face_address(self, passage: stories.Passage) -> str:
        """That of a character's portrait, or of the picture of an NPC's page. It is empty if there is none."""
        if passage.character:
            return self.portrait(passage.character)
        code = stories.npc_picture(self.book.links, passage)
        return self.picture(code) if code in self.book.picture_sizes else ""

    def face(self, passage: stories.Passage) -> str:
        """The HTML for the portrait beside a post."""
        address = self.face_address(passage)
        return stories.face(f"{address}?small") if address else ""

    def drawing(self, svg: str, definitions: str) -> str:
        """The HTML for an SVG, which here is inline. The template `definitions` has the shapes that it refers to."""
        return svg

    def leads_out(self, url: str) -> bool:
        """Whether an address that someone typed may be a link: one into the campaign may not."""
        return (
            url.lower().startswith(("http://", "https://", "mailto:")) and str(self.book.campaign.pk) not in url.lower()
        )

    def prose(self, source: str, *, under: int) -> SafeString:
        """A text as HTML, with its own headings ranked below the heading of level `under`."""
        html = markup.render(source, self._anchor, self.image)
        ranks = sorted({rank for _slash, rank in HEADING.findall(html)})
        ranked = HEADING.sub(lambda found: f"<{found[1]}h{min(under + 1 + ranks.index(found[2]), 6)}>", html)
        return SafeString(TYPED_LINK.sub(self._typed_link, ranked))

    def _typed_link(self, found: re.Match[str]) -> str:
        if self.leads_out(found[1]):
            return found[0]
        number = self.book.numbers.get(found[1])
        return "<a" if number is None else f'<a href="{self.entry(number)}"'

    def _anchor(self, name: str, html: str) -> str:
        page = self.book.links.find(name)
        if page is None and self.book.party and self.book.links.character(name):
            return format_html('<a class="name" href="{}">{}</a>', self.chapter("party"), SafeString(html))
        if page is None or page.uuid not in self.book.anchors:
            return html
        return format_html('<a class="name" href="{}">{}</a>', self.page(page.uuid), SafeString(html))

    def image(self, code: str) -> str:
        if code not in self.book.picture_sizes:
            return ""
        # A whole edition is for printing, and some browsers print a blank for a picture that they have put off.
        image = '<img src="{}" alt="{}" width="{}" height="{}" loading="{}">'
        size, loading = self.book.picture_sizes[code], "eager" if self.whole else "lazy"
        return format_html(image, self.picture(code), _("Picture"), *size, loading)
