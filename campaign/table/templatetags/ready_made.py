from typing import Any

from django import template
from django.template import RequestContext

from campaign.table.ready_made import installing

register = template.Library()


@register.inclusion_tag("table/ready_made/_offer.html", takes_context=True)
def ready_adventure(context: RequestContext) -> dict[Any, Any]:
    """For a GM's list of adventures."""
    campaign, state = context["viewer"].campaign, context["viewer"].state
    ready = campaign.game.ready_made if installing.can_be_added(campaign) else None
    return context.flatten() | {"ready": ready, "has_party": bool(campaign.game.characters(state))}
