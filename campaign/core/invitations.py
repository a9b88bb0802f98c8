"""Invitations: their links, as the GM shows them to the table, and joining with one."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest

from campaign.accounts.models import User
from campaign.core import seats
from campaign.core.addresses import SharedLink, shareable
from campaign.core.games import of_live_campaign
from campaign.core.models import Invitation
from campaign.core.visibility import Viewer


@dataclass(frozen=True)
class Link(SharedLink):
    token: str
    role: str
    role_name: str
    seat: int | None


def _links(request: HttpRequest, invitations: Iterable[Invitation]) -> list[Link]:
    return [
        Link(shareable(request, "join", one.token), one.token, one.role, one.get_role_display(), one.seat_id)
        for one in invitations
    ]


def links(request: HttpRequest, viewer: Viewer) -> list[Link]:
    """Those that anyone may join with."""
    return _links(request, viewer.campaign.invitations.filter(seat=None) if viewer.is_gm else ())


def seat_links(request: HttpRequest, viewer: Viewer) -> dict[int | None, Link]:
    """Those that give a kept seat, by the seat."""
    found = viewer.campaign.invitations.exclude(seat=None) if viewer.is_gm else ()
    return {link.seat: link for link in _links(request, found)}


def find(token: str) -> Invitation | None:
    """Those of a deleted campaign lead nowhere until it is restored."""
    return Invitation.objects.filter(of_live_campaign(), token=token).select_related("campaign", "seat").first()


def accept(invitation: Invitation, user: User) -> bool:
    """Seat the user, unless they have joined already. False if it was for a kept seat that has just been taken."""
    if invitation.seat:
        return seats.take(invitation, user)
    invitation.campaign.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    invitation.campaign.touch()
    return True
