"""What a campaign or an archive holds, in a few figures."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign
from campaign.exchange.archives import layout

COUNTED = (
    (_("Members"), ("members",)),
    (_("Characters"), ("characters",)),
    (_("Diary entries"), ("diary-entries",)),
    (_("People, places and hooks"), ("diary-pages", "places")),
    (_("Posts in scenes"), ("posts",)),
    (_("Pictures"), ("portraits", "illustrations")),
    (_("Events in the log"), ("events",)),
)
PARTS = {part.name: part for part in layout.PARTS}


def of_archive(lines: Mapping[str, int]) -> list[tuple[Any, int]]:
    return [(title, sum(lines.get(f"{name}.jsonl", 0) for name in names)) for title, names in COUNTED]


def of_campaign(campaign: Campaign) -> list[tuple[Any, int]]:
    return [
        (title, sum(PARTS[name].rows(campaign).count() for name in names if name in PARTS)) for title, names in COUNTED
    ]
