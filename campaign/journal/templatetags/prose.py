"""Showing and writing any text, in any template. The text is as a GM typed it, and only a GM is shown its secrets."""

from functools import lru_cache
from typing import Any

from django import template
from django.template import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.core.templatetags.fragments import deferred
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journal import markup, visibility
from campaign.journal.links import Links
from campaign.prose import secrets
from rules.markup import public_words

register = template.Library()
SHORT = 2_000


@lru_cache(maxsize=256)
def _short(source: str, language: str) -> SafeString:
    """A text with no links or pictures. The table shows the same few in every reply."""
    return markup.render(source)


@register.simple_tag(takes_context=True)
def prose(context: RequestContext, text: Any) -> SafeString:
    viewer = context["viewer"]
    source = secrets.readable(word(text), is_gm=viewer.is_gm)
    if not any(mark in source for mark in ("[[", "@", "](img:")):
        html = _short(source, get_language()) if len(source) < SHORT else markup.render(source)
    elif isinstance(viewer, Viewer):
        html = viewer.once(Links).html(source)
    else:  # a fragment is shared between viewers, whose links lead to different places
        return deferred("journal/_prose.html", source)
    return format_html('<div class="prose">{}</div>', html) if html else SafeString("")


@register.filter
def on_paper(text: Any) -> SafeString:
    """A text without its secrets, links or pictures, for a copy that anyone may read."""
    return markup.render(secrets.readable(word(text), is_gm=False))


@register.filter
def words_of(text: Any) -> str:
    """A text's words alone, for a label or a line of a list, where nothing can be tapped."""
    return public_words(word(text))


@register.simple_block_tag(takes_context=True)
def editor(context: RequestContext, content: str, rolls: bool = False) -> SafeString:
    """Gives the text box inside it the editor's tools. With `rolls`, they offer dice."""
    with context.push(text_box=content, rolls=rolls):
        return SafeString(context.template.engine.get_template("journal/_editor.html").render(context))  # type: ignore[union-attr]


@register.simple_tag(takes_context=True)
def known_places(context: RequestContext) -> list[str]:
    """The names of the places that everyone knows."""
    return sorted(set(visibility.places(context["viewer"]).filter(secret=False).values_list("name", flat=True)))
