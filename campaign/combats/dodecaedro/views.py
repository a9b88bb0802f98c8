from django.http import HttpRequest

from campaign.characters import roster
from campaign.characters.dodecaedro.views import checking
from campaign.combats.dodecaedro.board import board
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer
from rules.dodecaedro.state import Table


@live_page
def fight(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    cards = roster.cards(viewer, table.characters)
    context = {"board": board(viewer, table, cards), "fighting": table.fighting}
    return "combats/fight.html", context | checking(viewer, table, cards.values())
