"""The files of a diary, whether they come loose, in a folder or in a zip."""

import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import IO

from django.utils.translation import gettext as _

from campaign.exchange.archives import unpacking
from campaign.exchange.archives.unpacking import MAX_FILES, MB
from campaign.exchange.imports import files
from campaign.exchange.imports.plans import Unreadable
from rules.texts import storable

MAX_PACKED, MAX_UNPACKED, MAX_TEXT = 500 * MB, 1024 * MB, 30 * MB
MAX_NOTES = 5_000
HTML = (".html", ".htm")
MARKDOWN = (".md", ".markdown", ".mdown", ".mdx", *HTML)
PICTURE_FILES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")
# Files to ignore: those that programs keep among a group's own, and those of a blog's generator.
IGNORED = re.compile(r"(^|/)(\.[^/.][^/]*|__MACOSX|node_modules|_site|Thumbs\.db|desktop\.ini)(/|$)")
SITE_IGNORED = re.compile(r"(.*/)?_(layouts|includes)/|(themes|layouts|archetypes|public|resources|vendor)/")
SITE = re.compile(r"(^|/)(_posts/|_config\.ya?ml$|(hugo|config)\.(toml|ya?ml)$|content/(.*/)?_index\.md$)")
NAME_ENCODINGS = ["utf-8", "cp850"]  # of a zip that does not say: macOS's, and Windows' in western Europe
UTF8_FLAG = 0x800


@dataclass(frozen=True)
class File:
    size: int
    open: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(path.stat().st_size, lambda: path.open("rb"))

    def read(self, path: str) -> bytes:
        try:
            with self.open() as file:
                return file.read(self.size + 1)
        except unpacking.DAMAGE:
            raise Unreadable(f"{path}: {_('The file cannot be unpacked.')}") from None


@dataclass
class Source:
    """`files` are by their paths from `root`, the folder that holds them all. `loose` ones were chosen one by one."""

    files: dict[str, File] = field(default_factory=dict)
    root: str = ""
    loose: bool = True
    is_site: bool = False
    is_vault: bool = False
    has_markdown: bool = False

    @cached_property
    def is_flat(self) -> bool:
        return not self.is_vault and not any("/" in path for path in self.files if self.is_text(path))

    def is_text(self, path: str) -> bool:
        suffix = PurePosixPath(path).suffix.lower()
        if self.loose:
            return suffix not in PICTURE_FILES
        if suffix in HTML and (self.is_site or self.has_markdown):  # any other HTML was generated from them
            return re.search(r"(^|/)(_posts|_drafts|content)/", f"{self.root}/{path}") is not None
        return suffix in (*MARKDOWN, ".txt")


def too_many_notes() -> Unreadable:
    return Unreadable(_("It has more than %(most)s entries and pages. Import it in parts.") % {"most": MAX_NOTES})


@contextmanager
def opened(chosen: Sequence[tuple[str, Path]]) -> Iterator[Source]:
    """Each of `chosen` is a name, and where that file or folder is."""
    source, found = Source(), list[tuple[str, File]]()
    with ExitStack() as stack:
        for name, path in chosen:
            if path.is_dir():
                source.loose = False
                found += ((f"{name}/{inner}", file) for inner, file in _in_folder(path))
            elif name.lower().endswith(".zip"):
                source.loose = False
                found += (
                    (f"{name[:-4]}/{inner}", file) for inner, file in _in_zip(stack.enter_context(path.open("rb")))
                )
            else:
                found.append((name, File.at(path)))
        _gather(source, [(storable(name).replace("\n", " "), file) for name, file in found])
        yield source


def _in_folder(folder: Path) -> Iterator[tuple[str, File]]:
    count = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name == ".obsidian" or not IGNORED.search(name)]
        for path in filter(Path.is_file, (Path(parent, name) for name in names)):
            if (count := count + 1) > MAX_FILES:
                raise Unreadable(_("That folder holds more than %(most)s files.") % {"most": MAX_FILES})
            yield path.relative_to(folder).as_posix(), File.at(path)


def _in_zip(file: IO[bytes]) -> Iterator[tuple[str, File]]:
    try:
        archive = unpacking.open_zip(file, MAX_PACKED, MAX_UNPACKED)
    except unpacking.Unreadable as problem:
        raise Unreadable(problem) from None
    if unpacking.is_campaign(archive):
        raise Unreadable(_("That zip holds a whole campaign. Import it from My campaigns."))
    entries = [one for one in archive.infolist() if not one.filename.endswith(("/", "\\"))]
    if any(one.flag_bits & 1 or one.compress_type not in unpacking.BOUNDED for one in entries):
        raise Unreadable(_("That zip has a password, or an unusual compression. Make an ordinary zip of the folder."))
    unflagged = {one: one.filename.encode("cp437", "replace") for one in entries if _name_is_a_guess(one)}
    encoding = files.encoding_of(b"\n".join(unflagged.values()), NAME_ENCODINGS) or "cp850"
    for one in entries:
        name = unflagged[one].decode(encoding, "replace") if one in unflagged else one.filename
        yield re.sub(r"^(\.{0,2}/)+", "", name.replace("\\", "/")), File(one.file_size, partial(archive.open, one))


def _name_is_a_guess(entry: zipfile.ZipInfo) -> bool:
    """`zipfile` reads an unflagged name as CP437. From Python 3.12 it prefers a Unicode copy, if there is one."""
    return not entry.flag_bits & UTF8_FLAG and entry.filename == entry.orig_filename.replace(os.sep, "/")


def _gather(source: Source, found: list[tuple[str, File]]) -> None:
    source.is_vault = any("/.obsidian/" in path for path, _file in found)
    found = [(path, file) for path, file in found if source.loose or not IGNORED.search(path.partition("/")[2])]
    source.is_site = any(SITE.search(path) for path, _file in found)
    source.has_markdown = any(path.endswith(".md") for path, _file in found)
    levels = zip(*(path.split("/")[:-1] for path, _file in found), strict=False)
    shared = "/".join(names[0] for names in takewhile(lambda names: len(set(names)) == 1, levels))
    source.root = shared.rpartition("/")[2]
    for whole, file in found:
        path = whole.removeprefix(shared).lstrip("/")
        if source.is_site and SITE_IGNORED.match(path):
            continue
        while path in source.files:
            path = f"_/{path}"
        source.files[path] = file
    sizes = {path: file.size for path, file in source.files.items() if source.is_text(path)}
    if len(sizes) > MAX_NOTES:
        raise too_many_notes()
    if large := next((path for path, size in sizes.items() if size > files.MAX_BYTES), None):
        problem = _("It is larger than %(most)s MB. Split it into smaller files.") % {"most": files.MAX_MEGABYTES}
        raise Unreadable(f"{large}: {problem}")
    if sum(sizes.values()) > MAX_TEXT:
        raise Unreadable(_("It has more than %(most)s MB of text. Import it in parts.") % {"most": MAX_TEXT // MB})


def is_diary(path: Path) -> bool:
    """Whether it is a folder, or a zip that is not a campaign's archive."""
    try:
        with zipfile.ZipFile(path) as archive:
            return not unpacking.is_campaign(archive)
    except unpacking.DAMAGE:
        return path.is_dir()
