from django import template
from django.template import RequestContext

from campaign.combats.prepared import prepared

register = template.Library()


@register.simple_tag(takes_context=True)
def prepared_fights(context: RequestContext) -> list[tuple[str, str, str]]:
    viewer = context["viewer"]
    return prepared(viewer.campaign) if viewer.is_gm else []


@register.simple_tag(takes_context=True)
def removed_fights(context: RequestContext) -> list[tuple[str, str]]:
    viewer = context["viewer"]
    removed = prepared(viewer.campaign, removed=True) if viewer.is_gm else ()
    return [(uuid, name or enemies) for uuid, name, enemies in removed]
