"""Invitation links, as the GM shows them to the table."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.core.visibility import Viewer


@dataclass(frozen=True)
class Link:
    token: str
    role: str
    role_name: str
    url: str

    def qr_code(self) -> SafeString:
        return SafeString(segno.make(self.url).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


def links(request: HttpRequest, viewer: Viewer) -> list[Link]:
    """A GM who browses at 127.0.0.1 still needs links that the table's phones can open."""
    base = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    return [
        Link(
            invitation.token,
            invitation.role,
            invitation.get_role_display(),
            base + reverse("join", args=[invitation.token]),
        )
        for invitation in (viewer.campaign.invitations.all() if viewer.is_gm else ())
    ]
