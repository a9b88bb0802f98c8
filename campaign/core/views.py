"""A campaign's people, settings, log and pictures."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.forms import SignUpForm
from campaign.accounts.views import signed_in
from campaign.core import invitations, seats
from campaign.core.campaign_forms import RoleForm, SettingsForm
from campaign.core.models import Campaign, Invitation, MemberRole, Membership, new_token
from campaign.core.pages import BY_HAND, back, go_to, page, rejected
from campaign.core.signals import reseated
from campaign.core.visibility import (
    PREVIEWING,
    NotForThisRole,
    Viewer,
    events_for,
    gm_of,
    happenings,
    latest_events,
    player_of,
    viewer_of,
)

EVENTS_A_PAGE = 40


@login_not_required
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    found = Invitation.objects.filter(campaign__deleted=None).select_related("campaign", "seat")
    invitation = found.filter(token=token).first()
    if invitation is None:
        return render(request, "core/join.html", status=404)
    if not request.user.is_authenticated:
        context = {"form": SignUpForm(), "next": request.path, "invited_to": invitation.campaign.name}
        return render(request, "accounts/sign_up.html", context)
    campaign, seat, user = invitation.campaign, invitation.seat, signed_in(request)
    if seat and request.method == "POST":
        return redirect(campaign) if seats.take(invitation, user) else render(request, "core/join.html", status=404)
    if request.method == "POST":
        campaign.memberships.get_or_create(user=user, defaults={"role": invitation.role})
        campaign.touch()
    joined = campaign.memberships.filter(user=user).exists()
    if joined and not seat:
        return redirect(campaign)
    offer = {"name": campaign.name, "role": (seat or invitation).get_role_display(), "joined": joined}
    kept = {"kept_for": seat.kept_for, "characters": seats.character_names(seat)} if seat else {}
    return render(request, "core/join.html", offer | kept)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A member keeps the campaign's frame, and with it a previewing GM keeps the way back."""
    if isinstance(exception, NotForThisRole):
        return page(request, exception.viewer, "403.html", {"frame": "core/campaign.html"}, status=403)
    return render(request, "403.html", status=403)


@require_GET
def members(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    links = invitations.links(request, viewer)
    everyone, kept = viewer.campaign.memberships.select_related("user"), invitations.seat_links(request, viewer)
    context = {
        "members": everyone,
        "kept_seats": [(one, seats.character_names(one), kept[one.pk]) for one in everyone if one.pk in kept],
        "roles": MemberRole.choices,
        "links": links,
        "unlinked_roles": [choice for choice in MemberRole.choices if all(link.role != choice[0] for link in links)],
    }
    return page(request, viewer, "core/members.html", context)


@require_POST
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        return rejected(request, viewer, form)
    with transaction.atomic():
        viewer.campaign.invitations.get_or_create(role=form.cleaned_data["role"], seat=None)
    viewer.campaign.touch(gms_only=True)
    return back(request, viewer)


@require_POST
def revoke(request: HttpRequest, campaign_id: UUID, token: str) -> HttpResponse:
    """A kept seat gets a new link in place of its old one."""
    viewer = gm_of(request, campaign_id)
    found = viewer.campaign.invitations.filter(token=token)
    found.exclude(seat=None).update(token=new_token())
    found.filter(seat=None).delete()
    viewer.campaign.touch(gms_only=True)
    return back(request, viewer)


def _is_last_gm(member: Membership) -> bool:
    return list(Membership.objects.filter(campaign=member.campaign.locked(), kept_for="").gms()) == [member]


def _characters(member: Membership) -> list[int]:
    return list(member.characters.values_list("pk", flat=True))


def _needs_a_gm(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = RoleForm({"role": MemberRole.GM})
    form.add_error(None, _("A campaign needs a GM. Make someone else a GM first."))
    return rejected(request, viewer, form, status=409)


@require_POST
@transaction.atomic
def set_role(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    member = get_object_or_404(viewer.campaign.memberships, uuid=member_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        return rejected(request, viewer, form)
    if form.cleaned_data["role"] != MemberRole.GM and _is_last_gm(member):
        return _needs_a_gm(request, viewer)
    if member.role != form.cleaned_data["role"]:
        member.role = form.cleaned_data["role"]
        member.save(update_fields=["role"])
        reseated.send(Membership, campaign=viewer.campaign, characters=_characters(member))
    viewer.campaign.touch()
    return back(request, viewer)


@require_POST
@transaction.atomic
def remove_member(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    """A GM removes anyone, and anyone may leave. Their characters stay, in the GM's hands."""
    viewer = viewer_of(request, campaign_id)
    member = get_object_or_404(viewer.campaign.memberships, uuid=member_id)
    leaving = member == viewer.member
    if not leaving and not viewer.is_gm:
        raise PermissionDenied
    if _is_last_gm(member):
        return _needs_a_gm(request, viewer)
    characters = _characters(member)
    (member.user if member.kept_for else member).delete()
    reseated.send(Membership, campaign=viewer.campaign, characters=characters)
    viewer.campaign.touch()
    return go_to(request, "/") if leaving else back(request, viewer)


@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    campaign = viewer.campaign
    initial = {name: getattr(campaign, name) for name in SettingsForm.base_fields}
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return page(request, viewer, "core/settings.html", {"form": form})
    Campaign.objects.filter(pk=campaign.pk).update(**form.cleaned_data)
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
    found = happenings(viewer, latest_events(viewer, EVENTS_A_PAGE + 1, later))
    older = found[EVENTS_A_PAGE - 1].uuid if len(found) > EVENTS_A_PAGE else None
    return page(request, viewer, "core/log.html", {"events": found[:EVENTS_A_PAGE], "older": older})


@require_GET
def event(request: HttpRequest, campaign_id: UUID, event_id: UUID) -> HttpResponse:
    """One event, with its corrections."""
    viewer = viewer_of(request, campaign_id)
    found = get_object_or_404(events_for(viewer), uuid=event_id)
    corrections = events_for(viewer).filter(corrects=found).reverse()
    event, *later = happenings(viewer, [found, *corrections])
    return page(request, viewer, "core/event.html", {"subject": event, "corrections": later})


@require_GET
def picture(request: HttpRequest, campaign_id: UUID, picture_id: UUID) -> HttpResponse:
    found = get_object_or_404(viewer_of(request, campaign_id).campaign.pictures, uuid=picture_id)
    return HttpResponse(bytes(found.data), found.content_type, headers={"Cache-Control": "private, max-age=86400"})
