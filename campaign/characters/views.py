"""What every game's characters have: a place in the party, a sheet's page, a portrait and a player."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.characters import offering, roster
from campaign.characters.forms import PlayerForm, PortraitForm, chosen_player
from campaign.characters.models import Character
from campaign.characters.notes import document_of
from campaign.core import illustrations
from campaign.core.decorators import unlocked
from campaign.core.locking import locked
from campaign.core.pages import Page, back, live_page, rejected
from campaign.core.prepared import prepared
from campaign.core.signals import reseated
from campaign.core.visibility import Viewer, gm_of, player_of
from campaign.prose import secrets


@live_page
def party(request: HttpRequest, viewer: Viewer) -> Page:
    cards = roster.cards(viewer, viewer.campaign.game.characters(viewer.state))
    offered = offering.on_offer(viewer, cards) if viewer.plays and not viewer.is_gm else ()
    return f"characters/{viewer.campaign.game_name}/party.html", {"cards": cards.values(), "offered": offered}


@prepared
def _notes_and_player(campaign: UUID, character: UUID) -> QuerySet[Character, tuple[str, str, UUID | None, bool]]:
    found = Character.objects.filter(piece__campaign=campaign, piece__in_play=True, piece__uuid=character)
    return found.values_list("notes", "secret_notes", "player__uuid", "offered")


def sheet_page(viewer: Viewer, character_id: UUID, describe: Callable[[Viewer, Any, str], dict[str, Any]]) -> Page:
    """`describe` gives the game's own part of the page."""
    if not (found := _notes_and_player(viewer.campaign.pk, character_id)):
        raise Http404
    text, secret_text, player, offered = found[0]
    context = describe(viewer, viewer.state, str(character_id))
    notes = {
        "card": roster.brief(context["card"]),
        "member": viewer.member.uuid,
        "notes": secrets.readable(text, is_gm=viewer.is_gm),
        "notes_were": document_of(character_id, text).fingerprint(with_secrets=viewer.is_gm),
    }
    if viewer.is_gm:
        notes["secret_notes"] = secret_text
        notes["secret_notes_were"] = document_of(character_id, secret_text, secret=True).fingerprint(with_secrets=True)
        chosen = player or (PlayerForm.OFFERED if offered else "")
        context["player_form"] = PlayerForm(campaign=viewer.campaign, initial={"player": chosen})
    context |= {"notes": notes, "on_sheet": True}
    return f"characters/{viewer.campaign.game_name}/sheet.html", context


def _played(viewer: Viewer, character_id: UUID) -> Character:
    return get_object_or_404(Character.objects.played_by(viewer), piece__uuid=character_id)


@unlocked
@require_POST
def portrait(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    _played(viewer, character_id)
    form, code = PortraitForm(request.POST, request.FILES), ""
    if "remove" not in request.POST:
        try:
            if form.is_valid():  # it is decoded before the lock is taken, which would hold up the whole table
                code = illustrations.add(viewer, form.cleaned_data["portrait"], portrait=True)
        except ValidationError as error:
            form.add_error("portrait", error)
        if form.errors:
            return rejected(request, viewer, form)
    with locked(campaign_id):
        character = _played(viewer, character_id)
        Character.objects.filter(pk=character.pk).update(portrait=code)
        illustrations.keep(viewer.campaign, code)
        illustrations.delete_unused(viewer.campaign, {character.portrait} - {""})
        viewer.campaign.touch()
    return back(request, viewer)


@require_POST
def hand_over(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    character, form = _played(viewer, character_id), PlayerForm(request.POST, campaign=viewer.campaign)
    if not form.is_valid():
        return rejected(request, viewer, form)
    offered = form.cleaned_data["player"] == form.OFFERED
    player = None if offered else chosen_player(viewer.campaign, form.cleaned_data["player"])
    Character.objects.filter(pk=character.pk).update(player=player, offered=offered)
    if player != character.player:
        reseated.send(Character, campaign=viewer.campaign, characters=[character.pk])
    viewer.campaign.touch()
    return back(request, viewer)
