"""The rows of the adventures app, as archives and the page of deleted things need them."""

from collections.abc import Iterator
from typing import Any, Literal

from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from campaign.core.games import Deleted
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journeys.adventures import reading
from campaign.journeys.adventures.models import Scene
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.ryuujin import as_known
from rules.ryuutama.state import Journey
from rules.ryuutama.tables import Terrain, Weather

COLUMN_TYPES: dict[type, dict[str, Any]] = {
    Scene: {
        "terrain": Terrain | Literal[""],
        "weather": Weather | Literal[""],
        "version": Literal[1],
        "journey": Journey | None,
        "fight": Encounter | None,
    },
}


def deleted(campaign: Campaign) -> Iterator[Deleted]:
    adventures = campaign.adventures.filter(removed=True).values_list("title", "uuid")
    scenes = Scene.objects.filter(adventure__campaign=campaign, adventure__removed=False, removed=True)
    yield (
        _("Adventures"),
        [
            *((title, "remove_adventure", uuid) for title, uuid in adventures),
            *(
                (f"{whole}: {title}", "remove_scene", *uuids)
                for whole, title, *uuids in scenes.values_list("adventure__title", "title", "adventure__uuid", "uuid")
            ),
        ],
    )


def story(viewer: Viewer) -> str:
    """The adventures and the Ryuujin, for a player's own copy."""
    table = viewer.state
    rows = {str(row.uuid): row for row in reading.seen_by(viewer, table)}
    context = {
        "adventures": [
            (one, reading.scenes_of(viewer, rows[one.uuid], one.tale) if one.uuid in rows else [])
            for one in reading.shelf(viewer, table)
        ],
        "ryuujin": as_known(table.ryuujin),
    }
    return render_to_string("games/ryuutama/_exported_story.html", context)
