"""Places for a roll's odds. `odds.js` fills in the empty ones, and updates them all as options change."""

from typing import Any

from django import template
from django.template import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.table.odds import as_html, odds_of

register = template.Library()


@register.simple_tag(takes_context=True)
def odds(context: RequestContext, command: str = "", /, **args: Any) -> str:
    """The odds of the button that it is in, or of its form's first. With a `command` the server fills them in."""
    viewer = context["viewer"]
    if not context["campaign"].shows_odds:
        return ""
    if not command:
        return SafeString('<span class="odds" data-odds data-keep></span>')
    found = as_html(odds_of(viewer, viewer.state, command, args))
    return format_html('<span class="odds" data-odds="given">{}</span>', SafeString(found))


@register.simple_tag(takes_context=True)
def gain(context: RequestContext) -> str:
    """Inside the label of a tick: what ticking it adds."""
    return SafeString('<span class="gain" data-gain data-keep></span>') if context["campaign"].shows_odds else ""
