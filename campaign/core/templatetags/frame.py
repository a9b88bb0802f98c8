"""What the frame of every campaign page asks for."""

from django import template
from django.template import RequestContext

from campaign.core import secrecy, undo
from campaign.core.visibility import Viewer

register = template.Library()


@register.simple_tag(takes_context=True)
def last_secrecy(context: RequestContext) -> str:
    return secrecy.last(context.request, context["campaign"].id)


@register.simple_tag
def redo_offer(viewer: Viewer) -> undo.RedoOffer | None:
    return undo.redo_offer(viewer)
