from django.http import HttpRequest

from campaign.characters import roster
from campaign.combats.ryuutama import board, spoils
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer
from rules.ryuutama.state import Table


@live_page
def fight(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    cards = roster.cards(viewer, table.travellers)
    context = {"board": board.board(viewer, table, cards), "fighting": table.fighting}
    context["spoils"] = spoils.shown(viewer, table, cards)
    return "combats/ryuutama/fight.html", context
