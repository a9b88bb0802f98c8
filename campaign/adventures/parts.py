"""`Game.adventures`: what a game adds to adventures. The journal also reads their texts through it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from django.urls import reverse

from campaign.adventures import reading
from campaign.adventures.forms import SceneForm
from campaign.adventures.models import Scene
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journal.world.elsewhere import Texts

UNUSED_COLUMNS = {"terrain": Literal[""], "weather": Literal[""], "journey": None}


@dataclass(frozen=True, kw_only=True)
class Adventures:
    """Every field is optional. So are the templates in `adventures/<game>/`, which `{% game_part %}` includes."""

    scene_form: type[SceneForm] = SceneForm
    scene_columns: Mapping[str, Any] = field(default_factory=lambda: UNUSED_COLUMNS)  # their types, for archives
    chips: Callable[[Scene], Sequence[tuple[Any, Any]]] = lambda scene: ()  # an icon, if any, and words for everyone
    gm_notes: Callable[[Scene], dict[str, Any]] = lambda scene: {}  # more of a scene, for GMs alone
    page_parts: Callable[[Viewer], dict[str, Any]] = lambda viewer: {}  # for its templates, on a page of adventures

    def text_columns(self, campaign: Campaign) -> Iterator[tuple[Any, list[str], bool]]:
        """The texts whose links a rename must mend: rows, columns, and whether players may read them."""
        scenes = Scene.objects.filter(adventure__campaign=campaign)
        yield campaign.adventures.all(), ["goal", "reason"], True
        yield campaign.adventures.all(), ["route", "hardest"], False
        yield scenes, ["senses"], True
        yield scenes, ["purpose", "happens", "checks"], False

    def texts(self, viewer: Viewer) -> Iterator[Texts]:
        table, campaign = viewer.state, viewer.campaign
        tales = {tale.id: tale for tale in table.tales}
        for row in reading.seen_by(viewer, table).prefetch_related("scenes"):
            tale, public, gm_notes = tales.get(str(row.uuid)), list[str](), [row.route, row.hardest]
            played = {scene.id for scene in tale.scenes} if tale else set()
            (public if tale else gm_notes).extend((row.goal, row.reason))
            for scene in (scene for scene in row.scenes.all() if not scene.removed):
                (public if str(scene.uuid) in played else gm_notes).append(scene.senses)
                gm_notes += (scene.purpose, scene.happens, scene.checks)
            url = reverse("adventure", args=[campaign.pk, row.uuid])
            yield Texts("scroll-text", word(row.title), url, tuple(public), tuple(gm_notes) if viewer.is_gm else ())
