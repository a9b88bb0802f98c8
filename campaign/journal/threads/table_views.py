"""Posting at the table, and what its stream and its composer are drawn from."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import reswap
from django_htmx.middleware import HtmxDetails

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core.commands import digest
from campaign.core.pages import back, page, rejected
from campaign.core.visibility import Viewer, player_of
from campaign.journal.threads import at_table, composing, lifecycle, words
from campaign.journal.threads.forms import NewPostForm
from campaign.journal.threads.models import Thread
from campaign.journal.threads.reading import PostView, Reader


def table_context(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    reader = Reader(viewer)
    found = at_table.read(reader, arriving=not HtmxDetails(request), replying=request.method == "POST")
    speakers = {block.speaker for block in found.blocks if isinstance(block, PostView) and block.voice == "npc"}
    seats = [(who, card.sheet.name, card.player, card.playable) for who, card in reader.cards.items()]
    offered = [viewer.member.uuid, viewer.is_gm, get_language(), seats, sorted(speakers) if viewer.is_gm else []]
    return {
        "stream": found,
        "latest": found.entries,
        "composer": SimpleLazyObject(lambda: blank_composer(request, reader)),
        "composer_digest": digest(offered)[:12],
    }


def blank_composer(request: HttpRequest, reader: Reader) -> dict[str, Any]:
    """The context of the table's composer. It is the same in every thread, so a draft outlasts a change of thread."""
    viewer = reader.viewer
    answered, initial = composing.whisper_asked_for(request, viewer)
    form = NewPostForm(None, viewer=viewer, thread=Thread(campaign=viewer.campaign), initial=initial)
    form.fields["text"].widget.attrs["placeholder"] = _("What happens next?") if viewer.is_gm else _("What do you do?")
    return {
        "form": form,
        "people": composing.people(reader),
        "draft_key": f"{viewer.member.uuid}:{answered.uuid if answered else 'table'}:post",
        "table_post_url": reverse("table_post", args=[viewer.campaign.pk]),
    }


@keeps_post
@require_http_methods(["GET", "POST"])
def post(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Posts in the table's thread, whichever that is by now. Its own page serves a browser without JavaScript."""
    viewer = player_of(request, campaign_id)
    reader, thread = Reader(viewer), lifecycle.at_table(viewer.campaign)
    if request.method == "GET":
        kept = kept_post(request)
        form = NewPostForm(None, viewer=viewer, thread=thread, initial=composing.as_initial(kept) if kept else None)
        return _page(request, reader, {"form": form, "kept": bool(kept), "fresh": bool(kept)})
    form = NewPostForm(request.POST, viewer=viewer, thread=thread)
    if not form.is_valid():
        if HtmxDetails(request):
            return rejected(request, viewer, form)
        return _page(request, reader, {"form": form, "fresh": True}, status=422)
    if "preview" in request.POST:
        context = {
            "shown": reader.view_of(form.typed(), form.audience()),
            "viewer": viewer,
            "campaign": viewer.campaign,
        }
        if HtmxDetails(request):
            return reswap(render(request, "threads/_preview.html", context), "none")
        return _page(request, reader, context | {"form": form, "fresh": True})
    posted = words.publish(form)
    if HtmxDetails(request):
        return back(request, viewer)
    again = f"?whispered={posted.uuid}" if posted.whisper else ""
    return HttpResponseRedirect(f"{viewer.campaign.get_absolute_url()}{again}#post-{posted.uuid}", status=303)


def _page(request: HttpRequest, reader: Reader, context: dict[str, Any], status: int = 200) -> HttpResponse:
    context = blank_composer(request, reader) | context | {"here": request.path, "alone": True}
    return page(request, reader.viewer, "threads/write.html", context, status=status)
