from functools import partial
from typing import Any

from django import template
from django.template import RequestContext
from django.utils.functional import SimpleLazyObject

from campaign.characters import roster
from campaign.core import held_rolls
from campaign.core.templatetags.fragments import region
from campaign.play_by_post.checks import visibility
from campaign.play_by_post.checks.commands import present

register = template.Library()


@register.simple_tag(takes_context=True)
def calls_panel(context: RequestContext, *, answers: bool = True, form: bool = True) -> str:
    """The open calls with their `answers` and the secret rolls that wait, and for a GM the `form` that makes one."""
    viewer = context["viewer"]
    campaign, asking = viewer.campaign, form and viewer.is_gm
    call: Any = campaign.game.commands["check.call"]
    cards = roster.cards(viewer, campaign.game.characters(viewer.state)).values() if asking else ()
    shown = {
        "calls": visibility.open_calls(viewer, viewer.state) if answers else [],
        "awaited_posts": visibility.awaited_posts(viewer, viewer.state) if answers else [],
        "held_rolls": held_rolls.releasable(viewer) if answers else [],
        "callable": present(campaign, viewer.state) if asking else {},
        "writers": {card.sheet.id: card.sheet.name for card in cards if card.player and not card.sheet.away},
        "depends_on": call.depends_on(viewer.state) if asking else "",
        "suggestions": call.suggestions(viewer.state) if asking else [],
    }
    if not any(shown.values()):
        return ""
    with context.push(shown, call_form=SimpleLazyObject(partial(call, campaign=campaign, auto_id="call_%s"))):
        return region(context, "calls" if answers else "call", "checks/_panel.html")
