"""Writing a whole campaign, secrets included, as an archive."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import version
from typing import IO, Any

from django.db import models
from django.utils import timezone
from django.utils.text import slugify
from pydantic_core import to_json

from campaign.core.batching import batches
from campaign.core.models import Campaign, Membership
from campaign.exchange.archives import layout
from campaign.exchange.archives.layout import Part
from campaign.exchange.archives.snapshots import snapshot
from campaign.exchange.book.downloads import zip_info
from campaign.forecasts.models import PlayerForecastAccess


def file_name(campaign: Campaign, ending: str = "andanzas") -> str:
    return f"{slugify(campaign.name) or 'campaign'}-{timezone.now():%Y-%m-%d}.{ending}.zip"


def write_manifest(archive: zipfile.ZipFile, format_name: str, **more: Any) -> None:
    about = {"format": format_name, "version": layout.VERSION, "written_by": f"Andanzas {version('andanzas')}"}
    archive.writestr(
        zip_info(layout.MANIFEST), json.dumps(about | {"exported": timezone.now().isoformat()} | more, indent=2)
    )


def write(campaign: Campaign, file: IO[bytes], gm: Membership | None = None) -> None:
    """Whoever imports it gets the seat of this `gm`, or else of the first."""
    with snapshot(), zipfile.ZipFile(file, "w") as archive:
        counts = {part.file: _write_part(archive, part, campaign) for part in (layout.CAMPAIGN, *layout.PARTS)}
        gm = gm or campaign.memberships.gms().order_by("kept_for", "pk").first()
        write_manifest(archive, layout.FORMAT, exported_by=str(gm.uuid) if gm else None, lines=counts)


def _write_part(archive: zipfile.ZipFile, part: Part, campaign: Campaign) -> int:
    count, pictures = 0, [name for name in part.columns if isinstance(part.field(name), models.BinaryField)]
    with archive.open(zip_info(part.file), "w", force_zip64=True) as file:
        for count, line in enumerate(_lines(part, campaign), 1):
            file.write(to_json(line | {name: _picture_path(part, count, name) for name in pictures}) + b"\n")
    for name in pictures:
        for number, (row,) in enumerate(batches(part.rows(campaign).values("pk", part.columns[name]), 1), 1):
            archive.writestr(zip_info(_picture_path(part, number, name)), bytes(row[part.columns[name]]))
    return count


def _picture_path(part: Part, number: int, name: str) -> str:
    return f"{part.name}/{number}-{name}.webp"


def _lines(part: Part, campaign: Campaign) -> Iterator[dict[str, Any]]:
    """A dict for each row, without its pictures, which are files of their own."""
    fields = {name: part.field(name) for name in part.columns}
    lookups = {
        name: f"{field.name}__{layout.OF_MODEL[field.related_model].key}" if field.is_relation else field.name
        for name, field in fields.items()
        if not field.many_to_many and not isinstance(field, models.BinaryField)
    }
    for batch in batches(part.rows(campaign).values("pk", *lookups.values())):
        listed = {name: _listed(field, batch) for name, field in fields.items() if field.many_to_many}
        for row in batch:
            line = {name: row[lookup] for name, lookup in lookups.items()}
            line |= {name: members[row["pk"]] for name, members in listed.items()}
            if part is layout.CAMPAIGN:
                line[layout.PLAYERS_FORECAST] = PlayerForecastAccess.objects.filter(campaign=campaign).exists()
            elif part is layout.MEMBERS and not line["name"]:
                line["name"] = Membership.objects.values_list("user__username", flat=True).get(pk=row["pk"])
            yield line


def _listed(field: Any, batch: list[dict[str, Any]]) -> dict[int, list[Any]]:
    own, other = field.m2m_field_name(), field.m2m_reverse_field_name()
    pairs = field.remote_field.through.objects.filter(**{f"{own}__in": [row["pk"] for row in batch]})
    found = defaultdict(list)
    for pk, uuid in pairs.order_by(other).values_list(own, f"{other}__uuid"):
        found[pk].append(uuid)
    return found
