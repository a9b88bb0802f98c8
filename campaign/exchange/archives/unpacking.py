"""Opening a zip that anyone may have made, and reading its JSON and pictures within limits."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from PIL import Image
from pydantic_core import from_json

from campaign.exchange.archives import layout

MB = 1024 * 1024
MAX_PACKED, MAX_UNPACKED = 1024 * MB, 2048 * MB
MAX_FILES = 20_000
MAX_DIRECTORY = 4 * MB
MAX_LINES = 1_000_000
MAX_LINE = 4 * MB
MAX_DEPTH = 40
MAX_NUMBER = 10**12
MAX_SIDE = 2_048  # Andanzas keeps no picture larger than 1,600
BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the other compressions inflate without limit
# What `zipfile` raises for one kind of damage or another.
DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class Unreadable(Exception):
    """Its message says why, in the reader's language."""


class Wrong(Exception):
    """A value cannot be accepted. Whoever catches it says where the value is."""


def too_large(most: int) -> Unreadable:
    return Unreadable(_("That archive is too large: the limit is %(size)s.") % {"size": filesizeformat(most)})


def _too_many_files() -> Unreadable:
    return Unreadable(_("That archive holds more than %(most)s files.") % {"most": MAX_FILES})


def damaged(file: str, problem: object, line: int = 0) -> Unreadable:
    where = _("%(file)s, line %(line)s") % {"file": file, "line": line} if line else file
    return Unreadable(_("That archive is damaged (%(where)s): %(problem)s") % {"where": where, "problem": problem})


class _Guarded:
    """`zipfile` reads the whole directory at once, and makes an object of each entry, before any can be counted."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.opening = file, True

    def read(self, size: int = -1) -> bytes:
        if self.opening and size > MAX_DIRECTORY:
            raise _too_many_files()
        return self.file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


def open_zip(file: IO[bytes], most_packed: int, most_unpacked: int) -> zipfile.ZipFile:
    """It refuses one that is past a limit, before anything is unpacked."""
    if file.seek(0, io.SEEK_END) > most_packed:
        raise too_large(most_packed)
    guarded: Any = _Guarded(file)
    try:
        archive = zipfile.ZipFile(guarded)
    except DAMAGE:
        raise Unreadable(_("That file is not a zip, or it is incomplete.")) from None
    guarded.opening, entries = False, archive.infolist()
    if len(entries) > MAX_FILES:
        raise _too_many_files()
    if sum(one.file_size for one in entries) > most_unpacked:  # no file is read past the size that it declares
        raise too_large(most_unpacked)
    return archive


def is_campaign(archive: zipfile.ZipFile) -> bool:
    """Whether it is a campaign's archive, even a damaged one. Obsidian's plugins have manifests too."""
    return any(name.rpartition("/")[2] == layout.MEMBERS.file for name in archive.namelist())


class Package:
    """Its files may lie in a folder, as they do when an archive was unpacked and packed again. Each is read once."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = open_zip(file, MAX_PACKED, MAX_UNPACKED)
        entries = self._zip.infolist()
        manifests = [one.filename for one in entries if one.filename.rpartition("/")[2] == layout.MANIFEST]
        if not manifests:
            raise Unreadable(_("That zip is not the archive of an Andanzas campaign."))
        folder = min(manifests, key=len).removesuffix(layout.MANIFEST)
        self._unread = {one.filename.removeprefix(folder): one for one in entries if one.filename.startswith(folder)}

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        info = self._unread.pop(name, None)
        if info is None:
            raise damaged(name[:80], _("The file is missing."))
        try:
            if info.compress_type not in BOUNDED:
                raise zipfile.BadZipFile
            with self._zip.open(info) as file:
                yield file
        except DAMAGE:
            raise damaged(name[:80], _("The file cannot be unpacked.")) from None

    def read(self, name: str, most: int) -> bytes:
        with self._open(name) as file:
            data = file.read(most + 1)
        if len(data) > most:
            raise damaged(name[:80], _("It is longer than %(size)s.") % {"size": filesizeformat(most)})
        return data

    def lines(self, name: str) -> Iterator[bytes]:
        with self._open(name) as file:
            buffered = io.BufferedReader(file, MB // 16)  # type: ignore[type-var]
            while line := buffered.readline(MAX_LINE + 1):
                if len(line) > MAX_LINE:
                    raise damaged(name, _("A line is longer than %(size)s.") % {"size": filesizeformat(MAX_LINE)})
                yield line


def parse(text: bytes) -> dict[str, Any]:
    """Parses a JSON object, and refuses one that SQLite or PostgreSQL could not store."""
    try:
        value = from_json(text, allow_inf_nan=False)
    except ValueError:
        raise Wrong(_("It is not JSON, or it is nested too deeply.")) from None
    if not isinstance(value, dict):
        raise Wrong(_("It is not a JSON object."))
    if b"\\u0000" in text and b"\\u0000" in text.replace(b"\\\\", b""):
        raise Wrong(_("It holds a null character."))
    return value


def objects(value: Any) -> Iterator[dict[str, Any]]:
    """Every object within a value. Raises `Wrong` for one that is too deep, or that holds an outlandish number."""
    level = [value]
    for _depth in range(MAX_DEPTH):
        inner: list[Any] = []
        for one in level:
            kind = type(one)
            if kind is dict:
                yield one
                inner += one.values()
            elif kind is list:
                inner += one
            elif kind in (int, float) and not -MAX_NUMBER < one < MAX_NUMBER:
                raise Wrong(_("A number is too large."))
        if not (level := inner):
            return
    raise Wrong(_("It is not JSON, or it is nested too deeply."))


def picture_size(data: bytes) -> tuple[int, int]:
    """A picture's width and height. It is decoded in full, so only a real WebP passes."""
    try:
        with Image.open(io.BytesIO(data), formats=["WEBP"]) as image:
            if max(image.size) <= MAX_SIDE:
                image.load()
                return image.size
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        pass
    raise Wrong(_("It is not a WebP picture of at most %(most)s pixels a side.") % {"most": MAX_SIDE})
