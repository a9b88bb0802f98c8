"""What the frame of every campaign page asks for."""

from datetime import datetime
from functools import lru_cache
from html import escape

from django import template
from django.template import RequestContext
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.core import secrecy, undo
from campaign.core.visibility import Viewer

register = template.Library()


@register.filter
def time_element(moment: datetime) -> SafeString:
    """In UTC, which a script turns into the reader's own time."""
    written = _minute(moment.replace(second=0, microsecond=0), get_language())
    return SafeString(f'<time datetime="{moment.isoformat()}">{escape(written)} UTC</time>')


@lru_cache(maxsize=256)
def _minute(moment: datetime, language: str) -> str:
    """A reply shows the same minute several times, and Django is slow to write it."""
    return date_format(moment, "j M, H:i")


@register.simple_tag(takes_context=True)
def last_secrecy(context: RequestContext) -> str:
    return secrecy.last(context.request, context["campaign"].id)


@register.simple_tag
def redo_offer(viewer: Viewer) -> undo.RedoOffer | None:
    return undo.redo_offer(viewer)
