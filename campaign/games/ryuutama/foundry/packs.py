"""Foundry's documents in the forms that a GM has them: exported files, compendium packs, or a zip of either."""

import io
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.subprocesses import WINDOWS_FLAGS
from campaign.core.wording import label
from campaign.exchange.archives import unpacking
from campaign.exchange.imports import files, formats
from campaign.exchange.imports.files import Named
from campaign.exchange.imports.plans import Unreadable
from rules.ryuutama.foundry import documents
from rules.ryuutama.foundry.documents import Node
from rules.words import Refused

LEVELDB = re.compile(r"(?:^|(.*)/)([0-9]{6}\.(?:ldb|log))$")
LEVELDB_EXTRAS = re.compile(r"(^|/)(CURRENT|LOCK|LOG(\.old)?|MANIFEST-[0-9]+)$")
COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("leveldb.py")))
SECONDS = 30


def parse(text: str) -> list[Node]:
    try:
        return documents.parse(text)
    except Refused as refusal:
        raise Unreadable(label(refusal.reason)) from None


def _unzipped(name: str, data: bytes) -> Iterator[Named]:
    try:
        archive = unpacking.open_zip(io.BytesIO(data), files.MAX_BYTES, unpacking.MAX_UNPACKED)
        wanted = [one for one in archive.infolist() if files.is_data(one.filename.replace("\\", "/"))]
        files.require_small(sum(one.file_size for one in wanted))
        for one in wanted:
            if one.compress_type not in unpacking.BOUNDED:
                raise ValueError
            with archive.open(one) as file:
                yield f"{name}/{one.filename}".replace("\\", "/"), file.read(one.file_size)
    except (unpacking.Unreadable, *unpacking.DAMAGE):
        raise Unreadable(f"{name}: {_('The file cannot be unpacked.')}") from None


def _of_leveldb(parts: Sequence[Named]) -> list[Any]:
    with tempfile.TemporaryDirectory(prefix="andanzas-pack-") as temporary:
        folders: dict[str, Path] = {}
        for found, data in ((LEVELDB.search(name), data) for name, data in parts):
            assert found
            folder = folders.setdefault(found[1], Path(temporary, f"{len(folders):05}"))
            folder.mkdir(exist_ok=True)
            (folder / found[2]).write_bytes(data)
        try:
            done = subprocess.run(
                (*COMMAND, temporary), capture_output=True, timeout=SECONDS, check=True, creationflags=WINDOWS_FLAGS
            )
        except subprocess.SubprocessError:
            problem = _("That pack cannot be read. Close Foundry VTT, zip the pack's whole folder, and try again.")
            raise Unreadable(problem) from None
    files.require_small(len(done.stdout))
    return [node.value for node in parse(done.stdout.decode())]


def _of_text(name: str, data: bytes) -> list[Any]:
    """A folder holds other JSON too, such as translations and settings, which is passed over."""
    in_folder = "/" in name
    if in_folder and b'"type"' not in data and b'"results"' not in data:
        return []
    if data.startswith(files.ZIP) or not files.is_json(text := files.text_of(data)):
        if in_folder:
            return []
        raise Unreadable(_("Import one file at a time. Only Foundry VTT's can go together."))
    try:
        return [node.value for node in parse(text) if not in_folder or (node.name and (node.system or node["results"]))]
    except Unreadable as error:
        raise Unreadable(f"{name}: {error}") from None


def join(chosen: Sequence[Named]) -> bytes:
    """One JSON list of all their documents. A single file that is no pack is left as it is."""
    found = [one for file in chosen for one in (_unzipped(*file) if formats.is_plain_zip(file[1]) else [file])]
    parts = [file for file in found if LEVELDB.search(file[0])]
    if len(found) == 1 and found == list(chosen) and not parts:
        return found[0][1]
    files.require_small(sum(len(data) for _name, data in found))
    texts = [file for file in found if not LEVELDB.search(file[0]) and not LEVELDB_EXTRAS.search(file[0])]
    values = [*(value for file in texts for value in _of_text(*file)), *(_of_leveldb(parts) if parts else ())]
    if not values:
        raise Unreadable(_("There is nothing of Foundry VTT in it. For a table, choose its own file."))
    return json.dumps(values, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
