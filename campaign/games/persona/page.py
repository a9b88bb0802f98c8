"""Persona's table."""

from django.http import HttpRequest

from campaign.characters import roster
from campaign.characters.persona.views import rolls_of
from campaign.combats.persona import spoils
from campaign.combats.persona.board import board
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer
from campaign.table.context import shared_context
from rules.persona.sheet import level_due
from rules.persona.state import Table


@live_page
def table(request: HttpRequest, viewer: Viewer) -> Page:
    state: Table = viewer.state
    cards = roster.cards(viewer, state.characters)
    own = [hero for hero in state.party if cards[hero.id].mine]
    context = shared_context(request, viewer, cards, begun=state.fight is not None) | {
        "fighting": state.fighting,
        "board": board(viewer, state, cards) if state.fighting else None,
        "fought": state.fight.ending if state.fight else None,
        "spoils": spoils.shown(viewer, state, cards),
        "growing": [cards[hero.id] for hero in own if level_due(state.house, hero)],
        "rollers": [(hero, rolls_of(state, hero)) for hero in own if hero.hp],
    }
    return "table/persona/table.html", context
