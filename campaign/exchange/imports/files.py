"""A file as bytes and as text, and on its way from a preview to the confirmation."""

import base64
import zlib
from collections.abc import Sequence
from typing import IO

import chardet
from django.utils.translation import gettext as _

from campaign.exchange.imports.plans import Unreadable
from rules.texts import storable

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman", "cp850"]
ZIP = b"PK\x03\x04"
RICH_TEXT = b"{\\rtf"


class NotText(Unreadable):
    pass


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(_("It is larger than %(most)s MB. Split it into smaller files.") % {"most": MAX_MEGABYTES})


def read(files: Sequence[IO[bytes]]) -> bytes:
    """Foundry exports each actor to a file of its own, so several of those are read as one."""
    contents: list[bytes] = []
    for file in files:
        contents.append(file.read(MAX_BYTES + 1))
        _require_small(sum(map(len, contents)))
    if len(contents) == 1:
        return contents[0]
    texts = [text_of(data) for data in contents]
    if not all(map(is_json, texts)):
        raise Unreadable(_("Import one file at a time. Only Foundry VTT's can go together."))
    return of_text("\n".join(texts))


def of_text(text: str) -> bytes:
    return storable(text).encode()


def encoding_of(data: bytes, among: Sequence[str] = ENCODINGS) -> str | None:
    """None if it is not text."""
    return chardet.detect(data, include_encodings=among, max_bytes=MAX_BYTES)["encoding"]


def decoded(data: bytes) -> str:
    if (encoding := encoding_of(data)) is None or data.startswith(RICH_TEXT):
        raise NotText(_("This kind of file cannot be read. Save a table as XLSX or CSV, and a diary as plain text."))
    return storable(data.decode(encoding, "replace"))


def text_of(data: bytes) -> str:
    if not (text := decoded(data)).strip():
        raise Unreadable(_("The file is empty."))
    return text


def is_json(text: str) -> bool:
    return text.lstrip("[ \t\n").startswith("{")


def packed(data: bytes) -> str:
    """The file as text for a hidden field, since the server keeps no upload and the browser will not resend it."""
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


def unpacked(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    _require_small(len(data))
    if not unpacker.eof:
        raise Unreadable(_("The file did not arrive whole. Choose it again."))
    return data
