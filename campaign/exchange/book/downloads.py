"""The book as files. Each is made as it is sent, with one picture in memory at a time."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from urllib.parse import unquote
from uuid import uuid4

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaign.core import pictures
from campaign.core.picture_replies import data_uri
from campaign.exchange.book import chapters, markdown
from campaign.exchange.book.contents import Book
from campaign.exchange.book.editions import Edition
from campaign.journal.stories import Passage
from campaign.maps import party_pictures
from campaign.maps.models import Map

FONT = re.compile(r'url\("(?:\.\./)+(fonts/[^"]+)"\)')


def file_name(book: Book, extension: str) -> str:
    numbers = f"-{book.headings[0].number}-{book.headings[-1].number}" if book.is_excerpt and book.headings else ""
    return f"{slugify(book.campaign.name) or 'andanzas'}{numbers}.{extension}"


def _static(name: str) -> Path:
    return Path(str(finders.find(unquote(name))))


@cache
def _styles(game_name: str) -> SafeString:
    """The CSS, with its fonts embedded whole and their licences quoted. A subset would need another name."""
    css = "".join(
        _static(f"css/{name}.css").read_text("utf-8") for name in ("book", "story", f"games/{game_name}-theme")
    )
    packages = dict.fromkeys(_static(name).parents[1] for name in FONT.findall(css))
    licences = "\n".join((package / "LICENSE").read_text(encoding="utf-8") for package in packages)
    css = FONT.sub(lambda found: f'url("{data_uri(_static(found[1]).read_bytes(), "font/ttf")}")', css)
    return SafeString(f"/* The fonts that are embedded below:\n\n{licences}*/\n{css}")


class _File(Edition):
    """An edition for download. Rendering lists its pictures in `files`, to be read later. `prefix` begins each path."""

    def __init__(self, book: Book, prefix: str = "") -> None:
        super().__init__(book, lambda *route: "", whole=True)
        self.prefix = prefix
        self.files: dict[str, Callable[[], bytes]] = {}

    def _file(self, name: str, read: Callable[[], bytes]) -> str:
        self.files[name] = read
        return self.prefix + name

    def picture(self, code: str) -> str:
        return self._file(f"{code}.webp", partial(self.book.picture, code))

    def map(self, row: Map) -> str:
        return self._file(f"map-{row.uuid}.svg", partial(self.book.map_picture, row))

    def embedded(self, name: str) -> str:
        kind = party_pictures.CONTENT_TYPE if name.endswith(".svg") else pictures.CONTENT_TYPE
        return data_uri(self.files[name](), kind)

    def face(self, passage: Passage) -> str:
        """Markdown names its speakers, and shows no faces."""
        return ""


class _Page(_File):
    """For one HTML file. It holds a speaker's portrait once, as a style, however many posts show it."""

    def __init__(self, book: Book) -> None:
        super().__init__(book, prefix=uuid4().hex)  # a word that no text can contain
        self._faces: dict[str, str] = {}

    def face(self, passage: Passage) -> str:
        if passage.continues or not (address := self.face_address(passage)):
            return ""
        if address in self._faces:
            return format_html('<span class="{}"></span>', self._faces[address])
        name = self._faces[address] = f"face-{len(self._faces)}"
        return format_html(
            '<style>.{0}{{background:url("{1}") center/cover}}</style><span class="{0}"></span>', name, address
        )


class Folder(_File):
    """For Markdown with its pictures beside it."""

    def drawing(self, svg: str, definitions: str) -> str:
        def read() -> bytes:
            return svg.replace(">", f">{render_to_string(definitions)}", 1).strip().encode()

        name = self._file(f"route-{len(self.files)}.svg", read)
        return format_html('<p><img src="{}" alt="{}"></p>', name, _("The route"))


def as_html(book: Book) -> Iterator[str]:
    edition = _Page(book)
    named = re.compile(edition.prefix + r"([\w-]+\.(?:webp|svg))")
    for piece in chapters.document(edition, chapters.whole(edition), styles=_styles(book.campaign.game_name)):
        for index, part in enumerate(named.split(piece)):
            yield edition.embedded(part) if index % 2 else part


def as_markdown(book: Book) -> Iterator[str]:
    """The pictures come last, where they are in nobody's way."""
    edition = _File(book)
    yield from markdown.convert(chapters.whole(edition), picture="![{alt}][{src}]")
    for name in edition.files:
        yield f"[{name}]: {edition.embedded(name)}\n"


class _Pipe(io.RawIOBase):
    """Holds what an archive has written until it is taken."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = bytes(self._written), bytearray()
        return taken


def zip_info(name: str) -> zipfile.ZipInfo:
    """The header of a file in any of our zips. WebP is compressed already, and so is stored as it is."""
    info = zipfile.ZipInfo(name, timezone.now().timetuple()[:6])
    info.compress_type = zipfile.ZIP_STORED if name.endswith(".webp") else zipfile.ZIP_DEFLATED
    info.external_attr = 0o644 << 16
    return info


def as_zip(book: Book) -> Iterator[bytes]:
    edition, pipe = Folder(book, prefix="pictures/"), _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        with archive.open(zip_info(file_name(book, "md")), "w") as text:
            for piece in markdown.convert(chapters.whole(edition), picture="![{alt}]({src})"):
                text.write(piece.encode())
                yield pipe.take()
        for name, read in edition.files.items():
            archive.writestr(zip_info(edition.prefix + name), read())
            yield pipe.take()
    yield pipe.take()
