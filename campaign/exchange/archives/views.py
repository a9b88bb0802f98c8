"""The pages that export, import, delete and restore a campaign."""

from contextlib import ExitStack
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.accounts.views import signed_in
from campaign.core import store
from campaign.core.decorators import unlocked
from campaign.core.games import installed_games
from campaign.core.models import Campaign
from campaign.core.pages import page
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.exchange.archives import deleting, exporting, importing, player_export, summaries
from campaign.exchange.archives.unpacking import MAX_PACKED, MB, Unreadable
from campaign.limits.bodies import accepts, slow
from campaign.limits.spool import NoRoom, Spool


@slow
@unlocked
@require_http_methods(["GET", "POST"])
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    """A GM gets the whole archive, and anyone else a copy of what they may see."""
    viewer = viewer_of(request, campaign_id)
    if request.method == "GET":
        return page(request, viewer, "archives/export.html", {})
    try:
        return _download(viewer)
    except NoRoom:
        return page(request, viewer, "archives/export.html", {"busy": True}, status=429)


def _download(viewer: Viewer) -> FileResponse:
    """It is written whole before it is sent, so that a slow connection holds no snapshot open."""
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(Spool(str(viewer.member.user_id)))
        if viewer.is_gm:
            exporting.write(viewer.campaign, file, viewer.member)
        else:
            player_export.write(viewer, file)
        unless_sent.pop_all()
    name = exporting.file_name(viewer.campaign, "andanzas" if viewer.is_gm else "player")
    file.seek(0)
    # Naming an encoding keeps gzip away from what is compressed already.
    headers = {"Content-Encoding": "identity"}
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip", headers=headers)


@accepts(megabytes=MAX_PACKED // MB + 1)
@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    problem, sent = "", request.FILES.get("archive")
    if sent:
        try:
            return redirect("deleted_campaign", importing.import_campaign(sent, signed_in(request)).campaign_id)
        except Unreadable as unreadable:
            problem = str(unreadable)
    elif request.method == "POST":
        problem = _("Choose the archive first.")
    context = {"problem": problem, "most": MAX_PACKED}
    return render(request, "archives/import.html", context, status=422 if problem else 200)


@unlocked
@require_http_methods(["GET", "POST"])
def deleted_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The summary of a campaign that is deleted, or imported and unconfirmed, and what its GMs may do with it."""
    seats = signed_in(request).memberships.filter(campaign__game_name__in=installed_games())
    member = get_object_or_404(seats.select_related("campaign"), campaign=campaign_id)
    if not member.campaign.deleted:
        return _delete(request, gm_of(request, campaign_id).campaign)
    campaign = get_object_or_404(signed_in(request).memberships.gms(), pk=member.pk).campaign
    if "restore" in request.POST and deleting.restore(campaign):
        absent = campaign.unconfirmed and campaign.invitations.exists()
        return redirect("members", campaign.pk) if absent else redirect(campaign)
    if "purge" in request.POST:
        deleting.purge(campaign)
        done = _("Nothing was imported.") if campaign.unconfirmed else _("The campaign has been deleted for good.")
        messages.success(request, done)
    if request.method == "POST":
        return redirect("home")
    context = {
        "campaign": campaign,
        "game": campaign.game.title,
        "counts": summaries.of_campaign(campaign),
        "characters": [sheet.name for sheet in store.characters(campaign)],
        "absent": list(campaign.memberships.exclude(kept_for="").values_list("kept_for", flat=True)),
    }
    return render(request, "archives/summary.html", context)


def _delete(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if "delete" not in request.POST:
        return redirect(campaign)
    deleting.delete(campaign)
    messages.success(request, _("The campaign has been deleted. You can restore it below."))
    return redirect("home")
