"""Finding the note or the picture that a link in the files means."""

import base64
import hashlib
import io
import posixpath
import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Generic, TypeVar
from urllib.parse import unquote

from PIL import Image

from campaign.core import pictures
from campaign.exchange.imports.diaries.sources import PICTURE_FILES, Source
from rules.words import name_key

T = TypeVar("T")
MAX_PICTURES = 5_000
EMBEDDED = re.compile(r"data:image/\w+;base64,")


class Paths(Generic[T]):
    """Finds files by their paths or names. Of several with one name it takes the nearest, as Obsidian does."""

    def __init__(self, things: Iterable[tuple[str, T]]) -> None:
        self._by_name: dict[str, dict[str, T]] = {}
        for path, thing in things:
            self._by_name.setdefault(name_key(posixpath.basename(path)), {}).setdefault(name_key(path), thing)

    def find(self, target: str, origin: str) -> T | None:
        target = name_key(target).rstrip("/")
        found = self._by_name.get(posixpath.basename(target), {})
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(name_key(origin)), target))
        ending = re.sub(r"^[./]*/", "", target)
        for path in (beside, ending):
            if path in found:
                return found[path]
        return found[min(found, key=lambda path: (not path.endswith(f"/{ending}"), len(path)))] if found else None


def picture_bytes(source: Source, path: str) -> bytes:
    """`path` may be the picture itself, as a data address."""
    if embedded := EMBEDDED.match(path):
        return base64.b64decode(path[embedded.end() :])
    return source.files[path].read(path)


class Pictures:
    """`used` has the path of each code that was given out. A code is a hash of the picture's bytes."""

    def __init__(self, source: Source, salt: str) -> None:
        self.source, self.salt = source, salt.encode()
        self.all = [path for path in source.files if PurePosixPath(path).suffix.lower() in PICTURE_FILES]
        self._paths = Paths((path, path) for path in self.all)
        self.codes: dict[str, str] = {}
        self.used: dict[str, str] = {}

    def code(self, target: str, origin: str) -> str:
        """Empty if there is no such picture, or it cannot be read."""
        if EMBEDDED.match(target):
            path: str | None = target
        else:
            path = self._paths.find(target, origin) or self._paths.find(unquote(re.split("[?#]", target)[0]), origin)
        if path and path not in self.codes:
            self.codes[path] = self._read(path)
        return self.codes[path] if path else ""

    def _read(self, path: str) -> str:
        file = self.source.files.get(path)
        if len(self.used) >= MAX_PICTURES or (file and file.size > pictures.MAX_UPLOAD_BYTES):
            return ""
        try:
            data = picture_bytes(self.source, path)
            Image.open(io.BytesIO(data), formats=pictures.FORMATS).close()
        except (OSError, ValueError, Image.DecompressionBombError, Image.DecompressionBombWarning):
            return ""
        code = hashlib.sha256(self.salt + data).hexdigest()[:10]
        self.used[code] = path
        return code
