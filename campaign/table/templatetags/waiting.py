from typing import Any

from django import template

from campaign.core import store
from campaign.core.visibility import Viewer
from campaign.pace.models import Wait

register = template.Library()


@register.simple_tag
def waiting_for(viewer: Viewer) -> dict[str, bool]:
    """Whether the table is waiting for this member, so that any page can say so."""
    return {
        "you": viewer.plays and Wait.objects.on(viewer.member).exists(),
        "fight": store.load(viewer.campaign).fighting,
    }


@register.simple_tag
def waiting_count(user: Any) -> int:
    return Wait.objects.on_user(user).count() if getattr(user, "is_authenticated", False) else 0
