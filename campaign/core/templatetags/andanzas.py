"""Tags and filters that every template has."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import template
from django.middleware.csrf import get_token
from django.template import RequestContext
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.core import icons, sums, wording
from campaign.core.addresses import address
from campaign.core.commands import digest
from campaign.core.games import installed_games
from campaign.core.models import Campaign
from campaign.core.picture_field import PictureInput
from rules.words import signed

register = template.Library()
register.filter("word", wording.word)
register.filter("label", wording.label)
register.filter("signed", signed)
register.filter("readable_formula", sums.readable)
register.filter("worked_sum", sums.worked)

ICONS = {"attack": "sword", "other": "message-circle", "pass": "skip-forward"}  # each game adds its own


@register.simple_tag
@cache
def icon(name: str) -> str:
    """A Lucide icon, by its own name or by the name of a thing in the game."""
    names = ICONS | {thing: drawn for game in installed_games().values() for thing, drawn in game.icons.items()}
    return icons.svg(names.get(name, name))


@register.filter
def for_game(template_name: str, campaign: Campaign) -> str:
    """A game's own template, whose folder is a star in the name."""
    return template_name.replace("*", campaign.game_name)


@register.simple_tag(takes_context=True)
def game_part(context: RequestContext, template_name: str) -> SafeString:
    """Includes a game's own template, as `for_game` names it, if the game has one. It is empty if that is blank."""
    assert context.template
    try:
        part = context.template.engine.get_template(for_game(template_name, context["campaign"]))
    except template.TemplateDoesNotExist:
        return SafeString("")
    with context.push():
        return SafeString(part.render(context).strip())


@register.filter
def pairs(named: Mapping[str, Any]) -> Any:
    """A dictionary's items. If users type its keys, a template's `.items` could find a key called "items"."""
    return named.items()


@register.simple_tag(takes_context=True)
def here_url(context: RequestContext, name: str, *args: Any) -> str:
    """The address of a page of this campaign."""
    return address(name, context["campaign"].id, *args)


@register.simple_tag(takes_context=True)
def picture_input(context: RequestContext, name: str, code: str, **attrs: str) -> str:
    """The inputs of a `PictureField`, for a form that is written out in its template."""
    return PictureInput(context["campaign"].id).render(name, code, attrs)


@register.simple_block_tag(takes_context=True)
def post(
    context: RequestContext,
    content: str,
    url: str,
    /,
    *,
    css: str = "",
    form_id: str = "",
    auto: bool = False,
    **fields: Any,
) -> SafeString:
    """A form that works as it is, and that HTMX sends in place. With `auto` it is also sent when a field changes."""
    identity = {name: value for name, value in fields.items() if name not in ("was", "at", "key", "by_hand")}
    fields = {
        "csrfmiddlewaretoken": context.get("form_token") or csrf_token(context),
        "next": context["here"],
        **fields,
    }
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}" class="{1}" data-key="{2}"{3}{4}{5} novalidate>{6}{7}</form>',
        url,
        css,
        digest([url, identity])[:8],
        format_html(' id="{}"', form_id) if form_id else "",
        SafeString(' hx-trigger="submit, change delay:400ms"' if auto else ""),
        SafeString(' enctype="multipart/form-data"' if '<input type="file"' in content else ""),
        format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items()),
        content,
    )


@register.simple_block_tag(takes_context=True)
def command(context: RequestContext, content: str, name: str, /, **options: Any) -> SafeString:
    """A form that runs a command. Keyword arguments other than `css`, `form_id` and `auto` are the command's."""
    if context["by_hand"]:
        options["by_hand"] = 1
    if context.get("told_in"):  # on a thread's page, so that the result appears in that thread
        options["told_in"] = context["told_in"]
    return post(context, content, here_url(context, "do", name), key=context["command_key"], **options)


@register.simple_tag(takes_context=True, name="page_csrf_token")
def csrf_token(context: RequestContext) -> str:
    """One token serves every form of a page, which also lets the page compress."""
    request: Any = context.request
    if not hasattr(request, "page_csrf_token"):
        request.page_csrf_token = get_token(request)
    return str(request.page_csrf_token)
