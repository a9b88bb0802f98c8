"""Characters that a GM offers, and that any player may take."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.characters.models import Character
from campaign.characters.roster import Card
from campaign.core.pages import back, refused
from campaign.core.signals import reseated
from campaign.core.visibility import Viewer, player_of
from campaign.prose import secrets


def on_offer(viewer: Viewer, cards: Mapping[str, Card[Any]]) -> list[tuple[Card[Any], str]]:
    """Each with the notes that everyone reads."""
    rows = Character.objects.seen_by(viewer).filter(offered=True, player=None).values_list("piece__uuid", "notes")
    notes = {str(uuid): secrets.readable(text, is_gm=False) for uuid, text in rows}
    return [(card, notes[who]) for who, card in cards.items() if who in notes]


@require_POST
def take(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    """Of two players who ask at once, the campaign's lock lets one through first."""
    viewer = player_of(request, campaign_id)
    character = get_object_or_404(Character.objects.seen_by(viewer), piece__uuid=character_id)
    if character.player == viewer.member:
        return back(request, viewer)
    names = {"who": character.piece.data["name"], "player": character.player and character.player.user.username}
    if character.player:
        return refused(request, viewer, _("%(player)s has already taken %(who)s. Choose someone else.") % names)
    if not character.offered:
        return refused(request, viewer, _("The GM is not offering %(who)s. Choose someone else.") % names)
    character.player, character.offered = viewer.member, False
    character.save(update_fields=["player", "offered"])
    reseated.send(Character, campaign=viewer.campaign, characters=[character.pk])
    viewer.campaign.touch()
    return back(request, viewer)
