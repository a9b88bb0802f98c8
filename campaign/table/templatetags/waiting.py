from typing import Any
from uuid import UUID

from django import template

from campaign.core.visibility import Viewer
from campaign.pace.models import Wait

register = template.Library()


@register.simple_tag
def waiting_in(user: Any) -> list[UUID]:
    """For each thing that waits for this user, its campaign."""
    signed_in = getattr(user, "is_authenticated", False)
    return list(Wait.objects.on_user(user).values_list("campaign", flat=True)) if signed_in else []


@register.simple_tag
def waiting_for(viewer: Viewer, campaigns: list[UUID]) -> dict[str, bool]:
    """Whether the table is waiting for this member, so that any page can say so."""
    return {"you": viewer.plays and viewer.campaign.pk in campaigns, "fight": viewer.state.fighting}
