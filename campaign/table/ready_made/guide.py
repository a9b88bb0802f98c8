"""The steps that lead a new GM to a first roll."""

from collections.abc import Mapping
from typing import Any

from campaign.adventures import reading
from campaign.characters.roster import Card
from campaign.core.visibility import Viewer
from campaign.table.ready_made import installing
from campaign.table.ready_made.contents import worded


def first_steps(viewer: Viewer, cards: Mapping[str, Card[Any]]) -> dict[str, Any] | None:
    """For the table of a GM whose play has not begun. It is None once the first check has been called."""
    campaign, state = viewer.campaign, viewer.state
    ready, tale = campaign.game.ready_made, state.tale
    if ready is None or state.tales_told or (tale and (tale.id not in campaign.ready_made or len(tale.scenes) > 1)):
        return None
    row = installing.installed(campaign)
    if not cards:
        is_new = not campaign.entries.filter(removed=False).exists()  # a group that brings a diary has its own story
        return {"offer": ready} if row or (is_new and installing.can_be_added(campaign)) else None
    if row is None or campaign.calls.filter(event__undone=False).exists():
        return None
    scenes = reading.scenes_of(viewer, row, tale)
    if not scenes:
        return None
    chosen = ready.choose_check(state) if ready.choose_check else None
    return {
        "adventure": reading.view_of(viewer, state, row),
        "scene": next((scene for scene in scenes if scene.played), scenes[0]),
        "taken": [card for card in cards.values() if card.player and not card.mine],
        "check": () if chosen == {} else worded({**ready.first_check, **(chosen or {})}).items(),
        "rollers": [sheet.id for sheet in campaign.game.able(state)],
    }
