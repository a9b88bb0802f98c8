"""What Ryuutama adds to adventures, and the texts of its Ryuujin."""

from collections.abc import Iterator
from typing import Any, Literal

from django.template.loader import render_to_string
from django.urls import reverse

from campaign.adventures.models import Scene
from campaign.adventures.parts import Adventures
from campaign.catalogues.ryuutama import looks
from campaign.characters import roster
from campaign.core import codec
from campaign.core.visibility import Viewer
from campaign.journal.world.elsewhere import Texts
from campaign.journeys.adventures.forms import SceneOnTheRoadForm
from rules.ryuutama import combatants
from rules.ryuutama.journey_state import Journey
from rules.ryuutama.ryuujin import as_known, blessings_to_pick
from rules.ryuutama.tables import Terrain, Weather


def _chips(scene: Scene) -> list[tuple[Any, Any]]:
    terrain = [("", Terrain(scene.terrain))] if scene.terrain else []
    weather = Weather(scene.weather) if scene.weather else None
    return [*terrain, *([(looks.sky(weather), weather)] if weather else [])]


def _page_parts(viewer: Viewer) -> dict[str, Any]:
    table = viewer.state
    cards = roster.cards(viewer, table.party).values()
    return {
        "growing": [card for card in cards if card.playable and card.sheet.levels_due > 0],
        "blessings_to_pick": viewer.is_gm and (not table.ryuujin or blessings_to_pick(table.house, table.ryuujin)),
    }


PARTS = Adventures(
    scene_form=SceneOnTheRoadForm,
    scene_columns={"terrain": Terrain | Literal[""], "weather": Weather | Literal[""], "journey": Journey | None},
    chips=_chips,
    gm_notes=lambda scene: {"journey": codec.parse(Journey, scene.journey) if scene.journey else None},
    page_parts=_page_parts,
)


def texts(viewer: Viewer) -> Iterator[Texts]:
    """Those of the Ryuujin and the monsters in the fight."""
    table, campaign = viewer.state, viewer.campaign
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
    """The Ryuujin, for a player's own copy."""
    return render_to_string("games/ryuutama/_exported_story.html", {"ryuujin": as_known(viewer.state.ryuujin)})
