"""The table of a game of one's own, and its part in the television, the printed sheet and the world's links."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest

from campaign.characters import roster
from campaign.characters.homebrew import display
from campaign.characters.homebrew.views import rollers
from campaign.combats.homebrew.board import board
from campaign.core.addresses import address
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer
from campaign.journal.world.elsewhere import Texts
from campaign.table.context import shared_context
from rules.homebrew import readable
from rules.homebrew.state import PARTY, Table


@live_page
def table(request: HttpRequest, viewer: Viewer) -> Page:
    state: Table = viewer.state
    cards = roster.cards(viewer, state.characters)
    context = shared_context(request, viewer, cards, begun=state.fight is not None)
    context |= rollers(viewer, state, (card for card in cards.values() if card.mine and not state.fighting)) | {
        "chosen": bool(state.definition.name),
        "needs_character": context["needs_character"] and bool(state.definition.name),
        "fighting": state.fighting,
        "board": board(viewer, state, cards) if state.fighting else None,
    }
    return "table/homebrew/table.html", context


def enemy_texts(viewer: Viewer) -> Iterator[Texts]:
    """The GM's notes on each enemy, for their links and pictures."""
    for enemy in viewer.state.definition.enemies if viewer.is_gm else ():
        url = address("design_part", viewer.campaign.id, "enemy", enemy.key)
        yield Texts("swords", enemy.label, url, (), (enemy.text,))


def television(viewer: Viewer, table: Table) -> dict[str, Any]:
    return {"shared": display.gauges(table.figures(PARTY))}


def printed_sheet(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    character, definition, figures = table.character(who), table.definition, table.figures(who)
    return {
        "sheet": character,
        "sections": display.sections(definition, character.sheet, table.shared),
        "conditions": figures.conditions,
        "items": [display.item(figures, item) for item in character.sheet.items],
        "checks": [
            (one.label, readable.formula(definition, one.dice, one.asks))
            for one in definition.checks_for(character.sheet)
        ],
        "loads": display.loads(figures),
    }
