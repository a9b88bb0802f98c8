from django.http import HttpRequest

from campaign.characters import roster
from campaign.combats.homebrew.board import board
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer
from rules.homebrew.state import Table


@live_page
def fight(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    cards = roster.cards(viewer, table.characters)
    return "combats/fight.html", {"board": board(viewer, table, cards), "fighting": table.fighting}
