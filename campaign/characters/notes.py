"""A character's notes, which the table reads, and the GM's own."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaign.characters.forms import NotesForm
from campaign.characters.models import Character
from campaign.core.pages import back, rejected
from campaign.core.visibility import gm_of, player_of, viewer_of
from campaign.prose import versions
from campaign.prose.documents import Document, stored_whole
from campaign.prose.views import History, history_page


def _column(secret: bool) -> str:
    """The column that holds these notes, which is also the name of the route that saves them."""
    return "secret_notes" if secret else "notes"


def document_of(character_id: UUID, text: str, *, secret: bool = False) -> Document:
    subject = f"{_column(secret)}:{character_id}"
    return Document(subject, {"text": text}, gm_only=True) if secret else stored_whole(subject, text)


@require_POST
def save(request: HttpRequest, campaign_id: UUID, character_id: UUID, secret: bool = False) -> HttpResponse:
    viewer = gm_of(request, campaign_id) if secret else player_of(request, campaign_id)
    character = get_object_or_404(Character.objects.played_by(viewer), piece__uuid=character_id)
    before = document_of(character_id, getattr(character, _column(secret)), secret=secret)
    form = NotesForm(request.POST)
    form.merge(viewer, before)
    text = form.cleaned_data["text"] if form.is_valid() else ""
    if form.is_valid() and not secret:
        text = form.whole_text(viewer, before)
    if form.errors:
        return rejected(request, viewer, form)
    Character.objects.filter(pk=character.pk).update(**{_column(secret): text})
    versions.record(viewer.member, before, after := document_of(character_id, text, secret=secret))
    viewer.campaign.touch(gms_only=secret or before.values == after.values)
    return back(request, viewer)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, character_id: UUID, secret: bool = False) -> HttpResponse:
    viewer = gm_of(request, campaign_id) if secret else viewer_of(request, campaign_id)
    character = get_object_or_404(Character.objects.seen_by(viewer), piece__uuid=character_id)
    args, plays = [campaign_id, character_id], Character.objects.played_by(viewer).contains(character)
    notes_history = History(
        document_of(character_id, getattr(character, _column(secret)), secret=secret),
        character.piece.data["name"],
        reverse("sheet", args=args),
        NotesForm.base_fields,
        edit_url=reverse(_column(secret), args=args) if plays else "",
    )
    return history_page(request, viewer, notes_history)
