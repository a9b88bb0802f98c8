"""The panels of play by post, which the table and a scene's page both show."""

from typing import Any

from django import template
from django.template import RequestContext

from campaign.play_by_post.orders import visibility
from campaign.table import catching_up

register = template.Library()


@register.inclusion_tag("orders/_panel.html", takes_context=True)
def pace_panel(context: RequestContext) -> dict[Any, Any]:
    viewer = context["viewer"]
    return context.flatten() | visibility.panel(viewer, viewer.state, viewer.campaign.game.pacing)


@register.inclusion_tag("orders/_missed.html", takes_context=True)
def missed(context: RequestContext) -> dict[Any, Any]:
    return context.flatten() | {"missed": catching_up.missed(context["viewer"])}
