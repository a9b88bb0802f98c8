"""The rows of the towns and adventures apps, as searches, archives and the page of deleted things need them."""

from collections.abc import Iterator
from typing import Any, Literal, cast

from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from campaign.core.games import Deleted
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.markup import plain
from campaign.journeys.adventures import reading
from campaign.journeys.adventures.models import Scene
from campaign.journeys.towns import places
from campaign.journeys.towns.models import PlaceLine
from campaign.table.search.sources import Hit, Search, Source
from rules.frozen import replace
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.ryuujin import as_known
from rules.ryuutama.state import Journey
from rules.ryuutama.tables import Terrain, Weather

HEADINGS = tuple(heading for headings in places.HEADINGS.values() for heading in headings)
COLUMN_TYPES: dict[type, dict[str, Any]] = {
    Scene: {
        "terrain": Terrain | Literal[""],
        "weather": Weather | Literal[""],
        "version": Literal[1],
        "journey": Journey | None,
        "fight": Encounter | None,
    },
    PlaceLine: {"heading": cast(Any, Literal)[HEADINGS]},
}


def _towns(search: Search) -> Iterator[Hit]:
    """By name, then line by line."""
    places = search.viewer.campaign.places.filter(removed=False)
    for place in places:
        if search.query.matches(place.name):
            yield search.hit(search.url("place", place.uuid), "castle", place.name, "")
    lines = PlaceLine.objects.filter(place__in=places, removed=False).select_related("place")
    for line in lines if search.viewer.is_gm else lines.filter(secret=False):
        if search.query.matches(line.place.name, line.text) and not search.query.matches(line.place.name):
            hit = search.hit(search.url("place", line.place.uuid), "castle", line.place.name, plain(line.text))
            yield replace(hit, secret=line.secret)


SEARCH: dict[str, Source] = {"sheets": (_("Towns and worlds"), _towns)}


def deleted(campaign: Campaign) -> Iterator[Deleted]:
    towns = campaign.places.filter(removed=True).values_list("name", "uuid")
    yield _("Towns and worlds"), [(name, "remove_place", uuid) for name, uuid in towns]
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
    """The towns, the adventures and the Ryuujin, for a player's own copy."""
    table = viewer.state
    rows = {str(row.uuid): row for row in reading.seen_by(viewer, table)}
    towns = []
    for place in viewer.campaign.places.filter(removed=False):
        lines = list(place.lines.filter(secret=False, removed=False))
        headings = places.HEADINGS[place.kind].items()
        towns.append(
            (place, [(title, [one for one in lines if one.heading == key]) for key, (title, _ask) in headings])
        )
    context = {
        "places": towns,
        "adventures": [
            (one, reading.scenes_of(viewer, rows[one.uuid], one.tale) if one.uuid in rows else [])
            for one in reading.shelf(viewer, table)
        ],
        "ryuujin": as_known(table.ryuujin),
    }
    return render_to_string("games/ryuutama/_exported_story.html", context)
