"""Invitations: their links, as the GM shows them to the table, and joining with one."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign import hosting
from campaign.accounts.models import User
from campaign.core import seats
from campaign.core.models import Campaign, Invitation
from campaign.core.visibility import Viewer


@dataclass(frozen=True)
class Link:
    token: str
    role: str
    role_name: str
    url: str
    seat: int | None

    @property
    def only_here(self) -> bool:
        """Whether it names the machine that opens it, so that no phone could follow it."""
        return urlsplit(self.url).hostname in hosting.LOOPBACK

    def qr_code(self) -> SafeString:
        return SafeString(segno.make(self.url).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


def _links(request: HttpRequest, invitations: Iterable[Invitation]) -> list[Link]:
    """A GM who browses at 127.0.0.1 still needs links that the table's phones can open."""
    base = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    return [
        Link(one.token, one.role, one.get_role_display(), base + reverse("join", args=[one.token]), one.seat_id)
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
    return Invitation.objects.filter(token=token, campaign__deleted=None).select_related("campaign", "seat").first()


def accept(invitation: Invitation, user: User) -> bool:
    """Seat the user, unless they have joined already. False if it was for a kept seat that has just been taken."""
    if invitation.seat:
        return seats.take(invitation, user)
    invitation.campaign.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    invitation.campaign.touch()
    return True


def withdraw_kept_seats(campaign: Campaign) -> None:
    """Before it is deleted for good. The accounts that stand in for its absent members would outlive it."""
    User.objects.filter(pk__in=list(campaign.memberships.exclude(kept_for="").values_list("user", flat=True))).delete()
