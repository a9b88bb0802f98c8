"""A campaign's settings and log."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.core import illustrations
from campaign.core.campaign_forms import SettingsForm
from campaign.core.commands import digest
from campaign.core.log import events_for, latest_events, log_entries
from campaign.core.models import Campaign
from campaign.core.pages import BY_HAND, back, page, rejected
from campaign.core.visibility import PREVIEWING, NotForThisRole, gm_of, player_of, viewer_of
from campaign.core.wording import word
from rules.words import say

EVENTS_A_PAGE = 40


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The 403 page. A member gets it inside the campaign's layout, so that a previewing GM can leave the preview."""
    if isinstance(exception, NotForThisRole):
        return page(request, exception.viewer, "403.html", {"frame": "core/campaign.html"}, status=403)
    return render(request, "403.html", status=403)


@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    campaign = viewer.campaign
    saved = {name: getattr(campaign, name) for name in (*SettingsForm.base_fields, "picture") if name != "was"}
    form = SettingsForm(request.POST if request.method == "POST" else None, viewer, saved | {"was": digest(saved)})
    if not form.is_valid():
        return page(request, viewer, "core/settings.html", {"form": form})
    typed = {name: form.cleaned_data[name] for name in saved}
    if form.cleaned_data["was"] not in ("", digest(saved)) and typed != saved:
        form.add_error(None, word(say("stale.sheet")))
        return rejected(request, viewer, form, status=409, now=digest(saved))
    Campaign.objects.filter(pk=campaign.pk).update(**typed)
    illustrations.keep(campaign, typed["picture"])
    campaign.touch()
    messages.success(request, _("The settings have been saved."))
    return redirect(campaign)


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Let a GM see the pages as a player does, or stop."""
    viewer = viewer_of(request, campaign_id)
    others = [other for other in request.session.get(PREVIEWING, ()) if other != str(campaign_id)]
    request.session[PREVIEWING] = [*others, str(campaign_id)] if request.POST.get("on") else others
    return back(request, viewer)


@require_POST
def own_dice(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    request.session[BY_HAND] = bool(request.POST.get("on"))
    return back(request, viewer)


@require_GET
def log(request: HttpRequest, campaign_id: UUID, before: UUID | None = None) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    later = get_object_or_404(events_for(viewer), uuid=before) if before else None
    found = log_entries(viewer, latest_events(viewer, EVENTS_A_PAGE + 1, later))
    older = found[EVENTS_A_PAGE - 1].uuid if len(found) > EVENTS_A_PAGE else None
    return page(request, viewer, "core/log.html", {"events": found[:EVENTS_A_PAGE], "older": older})


@require_GET
def event(request: HttpRequest, campaign_id: UUID, event_id: UUID) -> HttpResponse:
    """One event, with its corrections."""
    viewer = viewer_of(request, campaign_id)
    found = get_object_or_404(events_for(viewer), uuid=event_id)
    corrections = events_for(viewer).filter(corrects=found).reverse()
    event, *later = log_entries(viewer, [found, *corrections])
    return page(request, viewer, "core/event.html", {"subject": event, "corrections": later})
