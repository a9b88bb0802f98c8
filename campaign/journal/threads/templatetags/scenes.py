from typing import Any

from django import template
from django.template import RequestContext

from campaign.journal.threads import unread

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_posts(context: RequestContext) -> dict[str, Any]:
    """The scenes with unread posts, and their total. The query runs once for each request."""
    known = vars(context.request)
    if "unread_posts" not in known:
        counts = unread.counts_for(context["viewer"])
        known["unread_posts"] = {"scenes": counts, "total": sum(number for _thread, number in counts)}
    return dict(known["unread_posts"])
