"""A file as bytes and as text, and on its way from a preview to the confirmation."""

import base64
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from django.utils.translation import gettext as _

from campaign.exchange.imports.plans import Unreadable
from rules.texts import storable

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman", "cp850"]
ZIP = b"PK\x03\x04"
RICH_TEXT = b"{\\rtf"
DATA_FILE = re.compile(r"(?i)(\.json|\.db|(^|/)[0-9]{6}\.(ldb|log))$")  # of a pack: JSON, NeDB or LevelDB
HIDDEN = re.compile(r"(^|/)(\.[^/.]|__MACOSX/|node_modules/|lost/)")
Named = tuple[str, bytes]
Join = Callable[[Sequence[Named]], bytes]


class NotText(Unreadable):
    pass


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(_("It is larger than %(most)s MB. Split it into smaller files.") % {"most": MAX_MEGABYTES})


def is_data(path: str) -> bool:
    """Whether to read this file of a folder or of a zip, which also hold pictures and programs."""
    return bool(DATA_FILE.search(path)) and not HIDDEN.search(path)


def in_folder(folder: Path) -> Iterator[tuple[str, Path]]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not HIDDEN.search(f"{name}/"))
        paths = (Path(parent, name) for name in sorted(names) if is_data(name))
        yield from ((f"{folder.name}/{path.relative_to(folder).as_posix()}", path) for path in paths)


def read(files: Iterable[tuple[str, IO[bytes]]], join: Join | None = None) -> bytes:
    """Each file comes after its name. Only with `join` can there be several."""
    contents, size = list[Named](), 0
    for name, file in files:
        contents.append((name, file.read(MAX_BYTES + 1)))
        require_small(size := size + len(contents[-1][1]))
    if join:
        return join(contents)
    if len(contents) != 1:
        raise Unreadable(_("Import one file at a time. Only Foundry VTT's can go together."))
    return contents[0][1]


def of_text(text: str) -> bytes:
    return storable(text).encode()


def detect(data: bytes, **options: Any) -> Mapping[str, Any]:
    """chardet's guess. A worker loads it only when it must, since it keeps 25 MB once it has read any text."""
    import chardet

    return chardet.detect(data, **options)


def encoding_of(data: bytes, among: Sequence[str] = ENCODINGS) -> str | None:
    """None if it is not text."""
    encoding: str | None = detect(data, include_encodings=among, max_bytes=MAX_BYTES)["encoding"]
    return encoding


def decoded(data: bytes) -> str:
    if (encoding := encoding_of(data)) is None or data.startswith(RICH_TEXT):
        raise NotText(_("This kind of file cannot be read. Save a table as XLSX or CSV, and a diary as plain text."))
    return storable(data.decode(encoding, "replace"))


def text_of(data: bytes) -> str:
    if not (text := decoded(data)).strip():
        raise Unreadable(_("The file is empty."))
    return text


def is_json(text: str) -> bool:
    return text.lstrip("[ \t\n").startswith("{") and not text.lstrip().startswith("{{")


def packed(data: bytes) -> str:
    """The file as text for a hidden field, since the server keeps no upload and the browser will not resend it."""
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


def unpacked(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    require_small(len(data))
    if not unpacker.eof:
        raise Unreadable(_("The file did not arrive whole. Choose it again."))
    return data
