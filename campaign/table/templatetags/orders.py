"""The panels of play by post, which the table and a thread's page both show."""

from django import template
from django.template import RequestContext

from campaign.core.templatetags.fragments import region
from campaign.play_by_post.orders import visibility
from campaign.table import catching_up

register = template.Library()


@register.simple_tag(takes_context=True)
def orders_panel(context: RequestContext) -> str:
    viewer = context["viewer"]
    campaign = viewer.campaign
    panel = visibility.panel(viewer, viewer.state, campaign.game.pacing)
    deadlines = {"hours": campaign.deadline_hours, "paused": campaign.deadlines_paused}
    values = panel | {"deadlines": deadlines, "thread": bool(context.get("thread")), "back": context["here"]}
    if viewer.is_gm or not viewer.state.fighting:
        return region(context, "orders-panel", "orders/_panel.html", values)
    with context.push(values):  # a player's is short, and new at each turn, so it is not worth keeping
        return region(context, "orders-panel", "orders/_panel.html")


@register.simple_tag(takes_context=True)
def missed(context: RequestContext) -> str:
    found = catching_up.missed(context["viewer"])
    return region(context, "missed", "orders/_missed.html", missed=found) if found else ""
