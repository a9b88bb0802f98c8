"""Adventures and scenes as one viewer may read them. Templates get these values, and never the rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.combats.ryuutama.setups import describe
from campaign.core import codec
from campaign.core.visibility import Viewer
from campaign.journeys.adventures.models import Adventure, Scene
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Journey, Table
from rules.ryuutama.story import Tale
from rules.ryuutama.tables import Terrain, Weather


@dataclass(frozen=True)
class SceneView:
    """A scene as one viewer reads it.

    `behind` holds the GM's notes, which players never get, even once it is played.
    """

    uuid: str
    title: str
    time_of_day: str
    terrain: Terrain | None
    weather: Weather | None
    senses: str
    played: bool
    behind: dict[str, Any] | None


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
    behind: dict[str, str] | None = None


def seen_by(viewer: Viewer, table: Table) -> QuerySet[Adventure]:
    """The adventures that this viewer may read: all of them for a GM, and for a player those that have begun."""
    rows = viewer.campaign.adventures.filter(removed=False)
    return rows if viewer.is_gm else rows.filter(uuid__in=[tale.id for tale in table.tales])


def view_of(viewer: Viewer, table: Table, row: Adventure) -> AdventureView:
    tale = next((tale for tale in table.tales if tale.id == str(row.uuid)), None)
    behind = {"route": row.route, "hardest": row.hardest} if viewer.is_gm else None
    return AdventureView(str(row.uuid), row.title, row.goal, tale, True, row.reason, row.start, row.destination, behind)


def shelf(viewer: Viewer, table: Table) -> list[AdventureView]:
    """The adventures to list: the one under way, then those to come, then the closed ones, the latest first."""
    found = {str(row.uuid): view_of(viewer, table, row) for row in seen_by(viewer, table)}
    found |= {t.id: AdventureView(t.id, t.title, t.goal, t) for t in table.tales if t.id not in found}
    return sorted(found.values(), key=lambda a: (2, -a.tale.number) if a.tale and a.tale.number else (not a.tale, 0))


def scenes_of(viewer: Viewer, row: Adventure, tale: Tale | None) -> list[SceneView]:
    """An adventure's scenes: all of them by number for a GM, and for a player those played, in the order played."""
    played = [scene.id for scene in tale.scenes] if tale else []
    rows = row.scenes.filter(removed=False)
    scenes = (
        list(rows) if viewer.is_gm else sorted(rows.filter(uuid__in=played), key=lambda s: played.index(str(s.uuid)))
    )
    monsters = MONSTERS.read_all(viewer.campaign) if viewer.is_gm and any(scene.fight for scene in scenes) else {}
    return [
        SceneView(
            str(scene.uuid),
            scene.title,
            scene.time_of_day,
            Terrain(scene.terrain) if scene.terrain else None,
            Weather(scene.weather) if scene.weather else None,
            scene.senses,
            str(scene.uuid) in played,
            _behind(scene, monsters) if viewer.is_gm else None,
        )
        for scene in scenes
    ]


def _behind(scene: Scene, monsters: Mapping[str, Monster]) -> dict[str, Any]:
    return {
        "number": scene.number,
        "purpose": scene.purpose,
        "happens": scene.happens,
        "checks": scene.checks,
        "journey": codec.parse(Journey, scene.journey) if scene.journey else None,
        "fight": describe(codec.parse(Encounter, scene.fight), monsters) if scene.fight else "",
    }


def latest_and_next(scenes: list[SceneView], tale: Tale | None) -> tuple[SceneView | None, SceneView | None]:
    """The scene played last, and the first after it that is still to play."""
    order = [scene.id for scene in tale.scenes] if tale else []
    latest = max((scene for scene in scenes if scene.played), key=lambda scene: order.index(scene.uuid), default=None)
    ahead = scenes[scenes.index(latest) :] if latest else scenes
    return latest, next((scene for scene in ahead if not scene.played), None)


def under_way(viewer: Viewer, table: Table) -> dict[str, Any] | None:
    """For the table: the adventure, its latest scene, and for a GM the one that comes next."""
    row = seen_by(viewer, table).filter(uuid=table.tale.id).first() if table.tale else None
    if row is None or table.tale is None:
        return None
    latest, upcoming = latest_and_next(scenes_of(viewer, row, table.tale), table.tale)
    return {"adventure": view_of(viewer, table, row), "latest": latest, "next": upcoming}
