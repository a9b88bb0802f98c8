"""Diaries as files, and what is made of them with no campaign."""

import io
import tempfile
import zipfile
from pathlib import Path

from bs4 import BeautifulSoup
from PIL import Image

from campaign.exchange.imports.diaries import planning, reading, sources
from campaign.journal import markup
from campaign.prose import secrets


def picture(colour="teal"):
    Image.new("RGB", (12, 8), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def zipped(files, names=None):
    """`names` is the encoding of a zip that does not say which it has."""

    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(names), self.flag_bits

    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr((Unflagged if names else zipfile.ZipInfo)(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def draft_of(files, taken=None):
    """`files` are loose ones, by name. A text alone is `diary.md`."""
    files = {"diary.md": files} if isinstance(files, str) else files
    with tempfile.TemporaryDirectory() as folder:
        chosen = [(name, Path(folder, str(n))) for n, name in enumerate(files)]
        for name, path in chosen:
            path.write_bytes(files[name].encode() if isinstance(files[name], str) else files[name])
        with sources.opened(chosen) as source:
            return reading.read(source, "", taken or {})


def items(draft):
    return planning.Plan(draft, None).items


def understood(files):
    return [item.normal() for item in items(draft_of(files))]


def entries(files):
    return [(one["number"], one["title"]) for one in understood(files) if "number" in one]


def pages(files):
    return {one["name"]: one for one in understood(files) if "name" in one}


def in_zip(files):
    return {"notes.zip": zipped(files)}


def as_read(text):
    return BeautifulSoup(markup.render(text), "html.parser").get_text().strip()


def for_players(draft):
    """All that a player would be sent."""
    public = (item for item in items(draft) if not item.is_secret)
    return " ".join(f"{item.name} {item.note.aliases} {secrets.take_out(item.text)[0]}" for item in public)
