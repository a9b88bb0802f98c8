"""What each game puts on the television, in a fight and between fights."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.characters.roster import Card
from campaign.combats.dodecaedro.board import board as dodecaedro_board
from campaign.combats.persona.board import board as persona_board
from campaign.combats.ryuutama.board import board as ryuutama_board
from campaign.core.visibility import Viewer
from campaign.journeys import panels, picture
from campaign.journeys.adventures import reading
from rules.ryuutama.state import Table


@dataclass(frozen=True)
class Screen:
    """`board` is the players' own, which knows what to keep from them."""

    board: Callable[[Viewer, Any, Mapping[str, Card[Any]]], dict[str, Any] | None]
    peace: Callable[[Viewer, Any], dict[str, Any]] = lambda viewer, state: {}


def _on_the_road(viewer: Viewer, table: Table) -> dict[str, Any]:
    return {
        "day": table.day,
        "now": panels.now(table),
        "route": picture.draw(table),
        "story": reading.under_way(viewer, table),
    }


SCREENS = {
    "ryuutama": Screen(ryuutama_board, _on_the_road),
    "persona": Screen(persona_board),
    "dodecaedro": Screen(dodecaedro_board),
}
