"""Taking in a map's picture. All of it happens outside the campaign's lock, and the decoding outside this process."""

import json
import secrets
import shutil
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from django import forms
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.core import pictures
from campaign.core.models import Campaign
from campaign.core.subprocesses import WINDOWS_FLAGS, python_command
from campaign.maps import cutting
from campaign.maps.geometry import SIDE
from campaign.maps.models import Tile

MAX_BYTES = 100 * 1024 * 1024
MAX_TILES = 8_000  # in a campaign: the largest picture has 341, and an archive has a file for each
SECONDS = 300
BATCH = 16
ABANDONED = timedelta(hours=1)
COMMAND = python_command("from campaign.maps.cutting import main; main()")
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Stored:
    """The values of a `Map` that has this picture."""

    picture: str
    depth: int
    width: int
    height: int


def store(campaign: Campaign, upload: Any) -> Stored:
    """Cut an upload into tiles and store them. If it raises ValidationError, nothing has been stored."""
    if upload.size > MAX_BYTES:
        raise forms.ValidationError(_("A picture can be %(size)s at most.") % {"size": filesizeformat(MAX_BYTES)})
    used = campaign.maps.values("picture")
    campaign.map_tiles.filter(created__lt=timezone.now() - ABANDONED).exclude(picture__in=used).delete()
    code = secrets.token_hex(5)
    with tempfile.TemporaryDirectory(prefix="andanzas-map-") as folder:
        outcome = _cut(upload, Path(folder))
        files = sorted(Path(folder).glob("*.webp"))
        if campaign.map_tiles.count() + len(files) > MAX_TILES:
            raise forms.ValidationError(
                _("This campaign has no room for another picture so large. Take the picture off a map that has one.")
            )
        for first in range(0, len(files), BATCH):
            Tile.objects.bulk_create(_tile(campaign, code, file) for file in files[first : first + BATCH])
    longer = max(outcome["width"], outcome["height"])
    return Stored(code, outcome["depth"], *(round(SIDE * outcome[side] / longer) for side in ("width", "height")))


def discard(campaign: Campaign, code: str) -> None:
    """Delete a picture's tiles, unless a map has it."""
    if code and not campaign.maps.filter(picture=code).exists():
        campaign.map_tiles.filter(picture=code).delete()


def _tile(campaign: Campaign, code: str, file: Path) -> Tile:
    zoom, column, row = map(int, file.stem.split("-"))
    return Tile(campaign=campaign, picture=code, zoom=zoom, column=column, row=row, data=file.read_bytes())


def _cut(upload: Any, folder: Path) -> dict[str, Any]:
    try:
        with (source := folder / "upload").open("wb") as file:
            shutil.copyfileobj(upload, file)
        with _one_at_a_time:
            done = subprocess.run(
                (*COMMAND, source, folder),
                capture_output=True,
                timeout=SECONDS,
                check=True,
                creationflags=WINDOWS_FLAGS,
            )
        outcome: dict[str, Any] = json.loads(done.stdout)
    except subprocess.SubprocessError:  # it took too long, or was killed for the memory that it took
        outcome = {"problem": "pixels"}
    except OSError:
        outcome = {"problem": "disk"}
    if "problem" in outcome:
        raise forms.ValidationError(_explained(outcome, upload))
    return outcome


def _explained(outcome: dict[str, Any], upload: Any) -> str:
    match outcome["problem"]:
        case "size":
            limits = {"least": cutting.SHORTEST, "most": number_format(cutting.LONGEST, force_grouping=True)}
            problem = _("That picture is %(width)s × %(height)s px. Each side must be from %(least)s to %(most)s px.")
            return problem % (outcome | limits)
        case "pixels":
            return _("That picture has too many pixels. Make it smaller and try again.")
        case "disk":
            return _("The server has no room for that just now. Go back and try again in a moment.")
        case "damaged":
            return _("That picture is damaged or cut short. Save it again, and send the new file.")
    return pictures.why_unreadable(upload)
