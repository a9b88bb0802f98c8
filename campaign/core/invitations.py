"""Invitation links, as the GM shows them to the table."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.core.models import Invitation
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
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")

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
