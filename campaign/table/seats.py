"""What every game's table shows of those who sit at it."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from campaign.adventures import reading
from campaign.characters.roster import Card
from campaign.core import invitations
from campaign.core.models import MemberRole
from campaign.core.visibility import Viewer
from campaign.journal.threads.table_views import table_context
from campaign.maps import party_pictures


def seats(request: HttpRequest, viewer: Viewer, cards: Mapping[str, Card[Any]], *, begun: bool) -> dict[str, Any]:
    """The table page's context about its characters and its stream.

    Until play has `begun`, a GM also gets the players' invitation.
    """
    links = [] if begun else invitations.links(request, viewer)
    return table_context(request, viewer) | {
        "cards": [card for card in cards.values() if not card.sheet.away],
        "set_aside": [card for card in cards.values() if card.mine and card.sheet.away and not viewer.is_gm],
        "needs_character": viewer.plays and not viewer.is_gm and not any(card.mine for card in cards.values()),
        "story": reading.under_way(viewer, viewer.state),
        "inset": None if viewer.state.fighting else party_pictures.inset(viewer),
        "links": [link for link in links if link.role == MemberRole.PLAYER],
    }
