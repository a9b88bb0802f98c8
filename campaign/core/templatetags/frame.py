"""What the frame of every campaign page asks for."""

from datetime import datetime
from functools import lru_cache

from django import template
from django.template import RequestContext
from django.utils.formats import date_format
from django.utils.translation import get_language

from campaign.core import secrecy, undo
from campaign.core.visibility import Viewer

register = template.Library()


@register.filter
def minute(moment: datetime) -> str:
    """As `date:"j M, H:i"`. A reply shows the same minute several times, and Django is slow to write it."""
    return _minute(moment.replace(second=0, microsecond=0), get_language())


@lru_cache(maxsize=256)
def _minute(moment: datetime, language: str) -> str:
    return date_format(moment, "j M, H:i")


@register.simple_tag(takes_context=True)
def last_secrecy(context: RequestContext) -> str:
    return secrecy.last(context.request, context["campaign"].id)


@register.simple_tag
def redo_offer(viewer: Viewer) -> undo.RedoOffer | None:
    return undo.redo_offer(viewer)
