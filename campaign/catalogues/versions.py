"""What a catalogue's entries held before an import, a copy or an edit replaced it."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet

from campaign.catalogues.models import CatalogueVersion
from campaign.catalogues.shelves import Shelf
from campaign.catalogues.spreadsheet import differences
from campaign.core import codec, lists
from campaign.core.models import Campaign
from campaign.core.wording import label
from rules.words import Text


@dataclass(frozen=True)
class Comparison:
    """A version, with what restoring it would change. `together` counts the versions replaced at the same time."""

    uuid: UUID
    name: Text
    replaced: datetime
    together: int
    differences: Sequence[tuple[Any, str, str]]
    removed: bool


def of(shelf: Shelf[Any], campaign: Campaign) -> QuerySet[CatalogueVersion]:
    """The earlier versions of this catalogue's entries, the latest first."""
    return CatalogueVersion.objects.filter(entry__campaign=campaign, entry__kind=shelf.kind).select_related("entry")


def compared(shelf: Shelf[Any], campaign: Campaign, versions: Sequence[CatalogueVersion]) -> list[Comparison]:
    times = of(shelf, campaign).filter(replaced__in={version.replaced for version in versions})
    counts = dict(times.order_by().values_list("replaced").annotate(Count("pk")))

    def compare(version: CatalogueVersion) -> Comparison:
        then, now = (codec.parse(shelf.cls, row.data) for row in (version, version.entry))
        with lists.standard() if shelf.keys else nullcontext():  # or a starter would read as it was renamed
            time, name, changes = version.replaced, label(shelf.name(then)), differences(shelf, now, then)
        return Comparison(version.uuid, name, time, counts[time], changes, version.entry.removed)

    return list(map(compare, versions))


def to_restore(shelf: Shelf[Any], campaign: Campaign, version: CatalogueVersion, *, together: bool) -> dict[str, Any]:
    """The entries that restoring would write, by id. Those that already match are left out, so a repeat is harmless."""
    versions = of(shelf, campaign).filter(replaced=version.replaced) if together else [version]
    differing = (one for one in versions if one.data != one.entry.data or one.entry.removed)
    return {str(one.entry.uuid): codec.parse(shelf.cls, one.data) for one in differing}
