"""The pages of a campaign's members: inviting them, joining, their roles, and leaving."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.forms import SignUpForm
from campaign.accounts.views import signed_in
from campaign.core import invitations, seats
from campaign.core.campaign_forms import RoleForm
from campaign.core.models import MemberRole, Membership, new_token
from campaign.core.pages import back, go_to, page, refused, rejected
from campaign.core.signals import reseated
from campaign.core.visibility import Viewer, gm_of, viewer_of


@login_not_required
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find(token)
    if invitation is None:
        return render(request, "core/join.html", status=404)
    if not request.user.is_authenticated:
        context = {"form": SignUpForm(), "next": request.path, "invited_to": invitation.campaign.name}
        return render(request, "accounts/sign_up.html", context)
    campaign, seat, user = invitation.campaign, invitation.seat, signed_in(request)
    if request.method == "POST":
        seated = invitations.accept(invitation, user)
        return redirect(campaign) if seated else render(request, "core/join.html", status=404)
    joined = campaign.memberships.filter(user=user).exists()
    if joined and not seat:
        return redirect(campaign)
    offer = {"name": campaign.name, "role": (seat or invitation).get_role_display(), "joined": joined}
    kept = {"kept_for": seat.kept_for, "characters": seats.character_names(seat)} if seat else {}
    return render(request, "core/join.html", offer | kept)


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
    viewer.campaign.invitations.get_or_create(role=form.cleaned_data["role"], seat=None)
    viewer.campaign.touch(gms_only=True)
    return back(request, viewer)


@require_POST
def revoke(request: HttpRequest, campaign_id: UUID, token: str) -> HttpResponse:
    """Revoke an invitation. The link to a seat that is kept for someone is replaced with a new one instead."""
    viewer = gm_of(request, campaign_id)
    found = viewer.campaign.invitations.filter(token=token)
    found.exclude(seat=None).update(token=new_token())
    found.filter(seat=None).delete()
    viewer.campaign.touch(gms_only=True)
    return back(request, viewer)


def _is_last_gm(member: Membership) -> bool:
    return list(Membership.objects.filter(campaign=member.campaign, kept_for="").gms()) == [member]


def _needs_a_gm(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return refused(request, viewer, _("A campaign needs a GM. Make someone else a GM first."))


@require_POST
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
        characters = list(member.characters.values_list("pk", flat=True))
        reseated.send(Membership, campaign=viewer.campaign, characters=characters)
    viewer.campaign.touch()
    return back(request, viewer)


@require_POST
def remove_member(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    """A GM removes anyone, and anyone may leave."""
    viewer = viewer_of(request, campaign_id)
    member = get_object_or_404(viewer.campaign.memberships, uuid=member_id)
    leaving = member == viewer.member
    if not leaving and not viewer.is_gm:
        raise PermissionDenied
    if _is_last_gm(member):
        return _needs_a_gm(request, viewer)
    seats.leave_campaign(member)
    return go_to(request, "/") if leaving else back(request, viewer)
