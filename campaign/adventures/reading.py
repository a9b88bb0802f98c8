"""Adventures and scenes as one viewer may read them. Templates get these values, and never the rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaign.adventures.models import Adventure, Scene
from campaign.core import codec
from campaign.core.forms import is_uuid
from campaign.core.models import Campaign
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from rules.adventures import Adventuring, Tale
from rules.encounters import Encounter
from rules.words import Refused


@dataclass(frozen=True)
class SceneView:
    """A scene as one viewer reads it.

    `gm_notes` holds the GM's notes, which players never get, even once it is played.
    """

    uuid: str
    title: str
    time_of_day: str
    chips: Sequence[tuple[Any, Any]]
    senses: str
    played: bool
    gm_notes: dict[str, Any] | None

    @property
    def has_notes(self) -> bool:
        return any(note for name, note in (self.gm_notes or {}).items() if name != "number")


@dataclass(frozen=True)
class AdventureView:
    """An adventure as one viewer reads it. One that was closed without being prepared has no notes, and no page."""

    uuid: str
    title: str
    goal: str
    tale: Tale | None
    has_notes: bool = False
    reason: str = ""
    start: str = ""
    destination: str = ""
    gm_notes: dict[str, str] | None = None


def seen_by(viewer: Viewer, table: Adventuring[Any]) -> QuerySet[Adventure]:
    """The adventures that this viewer may read: all of them for a GM, and for a player those that have begun."""
    rows = viewer.campaign.adventures.filter(removed=False)
    return rows if viewer.is_gm else rows.filter(uuid__in=[tale.id for tale in table.tales])


def view_of(viewer: Viewer, table: Adventuring[Any], row: Adventure) -> AdventureView:
    tale = next((tale for tale in table.tales if tale.id == str(row.uuid)), None)
    gm_notes = {"route": row.route, "hardest": row.hardest} if viewer.is_gm else None
    ends = word(row.start), word(row.destination)
    return AdventureView(str(row.uuid), word(row.title), row.goal, tale, True, row.reason, *ends, gm_notes)


def listed(viewer: Viewer, table: Adventuring[Any]) -> list[AdventureView]:
    """The adventures to list: the one under way, then those to come, then the closed ones, the latest first."""
    found = {str(row.uuid): view_of(viewer, table, row) for row in seen_by(viewer, table)}
    found |= {t.id: AdventureView(t.id, word(t.title), t.goal, t) for t in table.tales if t.id not in found}
    return sorted(found.values(), key=lambda a: (2, -a.tale.number) if a.tale and a.tale.number else (not a.tale, 0))


@prepared
def _adventure(campaign: UUID, uuid: UUID) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign=campaign, uuid=uuid, removed=False)


@prepared
def _scenes(adventure: int) -> QuerySet[Scene]:
    return Scene.objects.filter(adventure=adventure, removed=False)


def scenes_of(viewer: Viewer, row: Adventure, tale: Tale | None) -> list[SceneView]:
    """An adventure's scenes: all of them by number for a GM, and for a player those played, in the order played."""
    played = [scene.id for scene in tale.scenes] if tale else []
    scenes = _scenes(row.pk)
    if not viewer.is_gm:
        scenes = sorted((one for one in scenes if str(one.uuid) in played), key=lambda one: played.index(str(one.uuid)))
    game = viewer.campaign.game
    return [
        SceneView(
            str(scene.uuid),
            word(scene.title),
            word(scene.time_of_day),
            game.adventures.chips(scene),
            scene.senses,
            str(scene.uuid) in played,
            _gm_notes(viewer.campaign, scene) if viewer.is_gm else None,
        )
        for scene in scenes
    ]


def fight_of(campaign: Campaign, scene: Scene) -> Any:
    """The game's `Encounter`, if the scene has one."""
    fights = campaign.game.prepared_fights
    return codec.parse(fights.shelf.cls, scene.fight) if fights and scene.fight else None


def _gm_notes(campaign: Campaign, scene: Scene) -> dict[str, Any]:
    fights, encounter = campaign.game.prepared_fights, fight_of(campaign, scene)
    return {
        "number": scene.number,
        "purpose": scene.purpose,
        "happens": scene.happens,
        "checks": scene.checks,
        "fight": fights.describer(campaign)(encounter) if fights and encounter else "",
    } | campaign.game.adventures.gm_notes(scene)


def latest_and_next(scenes: list[SceneView], tale: Tale | None) -> tuple[SceneView | None, SceneView | None]:
    """The scene played last, and the first after it that is still to play."""
    order = [scene.id for scene in tale.scenes] if tale else []
    latest = max((scene for scene in scenes if scene.played), key=lambda scene: order.index(scene.uuid), default=None)
    ahead = scenes[scenes.index(latest) :] if latest else scenes
    return latest, next((scene for scene in ahead if not scene.played), None)


def under_way(viewer: Viewer, table: Adventuring[Any]) -> dict[str, Any] | None:
    """For the table: the adventure, its latest scene, and for a GM the one that comes next."""
    if table.tale is None or not (found := _adventure(viewer.campaign.pk, UUID(table.tale.id))):
        return None
    row = found[0]
    latest, upcoming = latest_and_next(scenes_of(viewer, row, table.tale), table.tale)
    return {"adventure": view_of(viewer, table, row), "latest": latest, "next": upcoming}


def live_scenes(campaign: Campaign) -> QuerySet[Scene]:
    """With the GM's notes, played or not."""
    return Scene.objects.filter(adventure__campaign=campaign, adventure__removed=False, removed=False)


def fight_to_forecast(campaign: Campaign, asked: dict[str, Any], typed: Callable[[], Encounter]) -> Any:
    """That of the `scene` or the prepared `fight` that a forecast's form names, or else the one typed in it."""
    fights = campaign.game.prepared_fights
    if asked["scene"]:
        scene = live_scenes(campaign).filter(uuid=asked["scene"]).first() if is_uuid(asked["scene"]) else None
        found = scene and fight_of(campaign, scene)
    else:
        found = fights.shelf.read(campaign).get(asked["fight"]) if fights and asked["fight"] else typed()
    if found is None:
        raise Refused("refused.gone")
    return found


def deleted(campaign: Campaign) -> Iterator[tuple[Any, ...]]:
    """The name of each thing, the route that restores it, and that route's arguments."""
    for title, uuid in campaign.adventures.filter(removed=True).values_list("title", "uuid"):
        yield title, "remove_adventure", uuid
    scenes = Scene.objects.filter(adventure__campaign=campaign, adventure__removed=False, removed=True)
    for whole, title, *uuids in scenes.values_list("adventure__title", "title", "adventure__uuid", "uuid"):
        yield f"{whole}: {title}", "remove_scene", *uuids


def exported(viewer: Viewer) -> str:
    """The adventures as HTML, for a player's own copy of the campaign."""
    rows = {str(row.uuid): row for row in seen_by(viewer, viewer.state)}
    adventures = [
        (one, scenes_of(viewer, rows[one.uuid], one.tale) if one.uuid in rows else [])
        for one in listed(viewer, viewer.state)
    ]
    return render_to_string("adventures/_exported.html", {"adventures": adventures})
