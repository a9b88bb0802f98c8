"""The rows of the adventures app, as archives and the page of deleted things need them."""

from collections.abc import Iterator
from typing import Any, Literal

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.core.games import Deleted
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.world.elsewhere import Texts
from campaign.journeys.adventures import reading
from campaign.journeys.adventures.models import Scene
from rules.ryuutama import combatants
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


def text_columns(campaign: Campaign) -> Iterator[tuple[Any, list[str], bool]]:
    scenes = Scene.objects.filter(adventure__campaign=campaign)
    yield campaign.adventures.all(), ["goal", "reason"], True
    yield campaign.adventures.all(), ["route", "hardest"], False
    yield scenes, ["senses"], True
    yield scenes, ["purpose", "happens", "checks"], False


def texts(viewer: Viewer) -> Iterator[Texts]:
    """Those of the adventures, the Ryuujin and the monsters in the fight."""
    table, campaign = viewer.state, viewer.campaign
    tales = {tale.id: tale for tale in table.tales}
    for row in reading.seen_by(viewer, table).prefetch_related("scenes"):
        tale, public, behind = tales.get(str(row.uuid)), list[str](), [row.route, row.hardest]
        played = {scene.id for scene in tale.scenes} if tale else set()
        (public if tale else behind).extend((row.goal, row.reason))
        for scene in (scene for scene in row.scenes.all() if not scene.removed):
            (public if str(scene.uuid) in played else behind).append(scene.senses)
            behind += (scene.purpose, scene.happens, scene.checks)
        url = reverse("adventure", args=[campaign.pk, row.uuid])
        yield Texts("scroll-text", row.title, url, tuple(public), tuple(behind) if viewer.is_gm else ())
    known = as_known(table.ryuujin)
    if ryuujin := table.ryuujin if viewer.is_gm else known:
        url, whole = reverse("ryuujin", args=[campaign.pk]), _ryuujin_texts(ryuujin) if viewer.is_gm else ()
        yield Texts("sparkles", ryuujin.name, url, _ryuujin_texts(known) if known else (), whole)
    for one in table.fight.combatants if table.fight else ():
        rough, figures = combatants.glimpse(table, one, combatants.known(table, one))
        known_of_it = (rough.description if rough else "", figures.monster.ability if figures else "")
        yield Texts("swords", "", "", tuple(text for text in known_of_it if isinstance(text, str)))


def _ryuujin_texts(ryuujin: Any) -> tuple[str, ...]:
    return (ryuujin.appearance, ryuujin.goal, *(gift.text for gift in ryuujin.gifts))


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
