"""The part of the table page's context that is the same in every game."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from campaign.adventures import reading
from campaign.characters import offering
from campaign.characters.roster import Card
from campaign.core import invitations
from campaign.core.models import MemberRole
from campaign.core.visibility import Viewer
from campaign.journal.threads.table_views import table_context
from campaign.maps import party_pictures
from campaign.table.ready_made.guide import first_steps


def shared_context(
    request: HttpRequest, viewer: Viewer, cards: Mapping[str, Card[Any]], *, begun: bool
) -> dict[str, Any]:
    """The characters, the stream of posts and results, the adventure under way and the small map.

    Until play has `begun`, a GM also gets the players' invitation and the first steps.
    """
    links = [] if begun else invitations.links(request, viewer)
    needs_character = viewer.plays and not viewer.is_gm and not any(card.mine for card in cards.values())
    story = reading.under_way(viewer, viewer.state)
    return table_context(request, viewer) | {
        "cards": [card for card in cards.values() if not card.sheet.away],
        "set_aside": [card for card in cards.values() if card.mine and card.sheet.away and not viewer.is_gm],
        "needs_character": needs_character,
        "offered": offering.on_offer(viewer, cards) if needs_character and cards else (),
        "first_steps": first_steps(viewer, cards) if viewer.is_gm and not begun else None,
        "story": story,
        "story_leads": story and viewer.is_gm and not viewer.state.fighting,  # its next scene is the GM's next step
        "inset": None if viewer.state.fighting else party_pictures.inset(viewer),
        "links": [link for link in links if link.role == MemberRole.PLAYER],
    }
