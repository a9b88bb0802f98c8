from typing import Any
from uuid import UUID

from django import template
from django.db.models import QuerySet

from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.play_by_post.orders.models import Wait

register = template.Library()


@prepared
def _waiting_in(user: Any) -> QuerySet[Wait, UUID]:
    return Wait.objects.on_user(user).values_list("campaign", flat=True)


@register.simple_tag
def waiting_in(user: Any) -> list[UUID]:
    """For each thing that waits for this user, its campaign."""
    signed_in = getattr(user, "is_authenticated", False)
    return _waiting_in(user.pk) if signed_in else []


@register.simple_tag
def waiting_for(viewer: Viewer, campaigns: list[UUID]) -> dict[str, bool]:
    """Whether the table is waiting for this member, so that any page can say so."""
    return {"you": viewer.plays and viewer.campaign.pk in campaigns, "fight": viewer.state.fighting}
