"""The parts of the board that every game shares."""

from itertools import islice
from typing import Any

from django import template
from django.template import RequestContext
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.characters import roster
from campaign.combats.blows import just_decided
from campaign.combats.miniatures import Miniature
from campaign.core.templatetags.fragments import region
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from rules.words import Text

register = template.Library()
LATEST_EVENTS = 4


@register.simple_tag
def aim(who: str, name: Text, in_reach: bool = True) -> SafeString:
    """The button over a figure. It sends the form `attack`, unless aiming.js lends it to another open action."""
    return format_html(
        '<button class="aim" type="submit" form="attack" name="target" value="{}" aria-label="{}"{}></button>',
        who,
        _("Target %(who)s") % {"who": word(name)},
        "" if in_reach else SafeString(" data-out-of-reach hidden"),
    )


@register.simple_tag(takes_context=True)
def miniature(context: RequestContext, one: Miniature) -> SafeString:
    """Whose turn it is and who can be attacked stay outside its region, so that a new turn draws nobody again."""
    board = context["board"]
    reach = board.get("in_reach")
    states = {"current": one.id == board.get("acting"), "fallen": not one.standing}
    secret = SafeString(" data-secret" if one.hp_secret else "")
    return format_html(
        '<li class="token {0}" data-key="{1}" data-token="{1}"{2}>{3}{4}{5}</li>',
        " ".join([one.kind, *(state for state, holds in states.items() if holds)]),
        one.id,
        format_html(' data-wounds="{}"', one.wounds) if one.wounds else "",
        "" if reach is None else aim(one.id, one.name, one.id in reach),
        region(context, f"token-{one.id}", "combats/_miniature.html", {**one.values, "one": one}),
        "" if one.hp is None else format_html('<i hidden data-hp="{}"{}></i>', one.hp, secret),
    )


@register.simple_tag(takes_context=True)
def last_board(context: RequestContext) -> dict[str, Any] | None:
    """The board of a fight that has just been won or lost."""
    viewer: Viewer = context["viewer"]
    game, state = viewer.campaign.game, viewer.state
    if not just_decided(state, context["latest"]):
        return None
    return game.board(viewer, state, roster.cards(viewer, game.characters(state)))


@register.simple_tag(takes_context=True)
def blows(context: RequestContext) -> SafeString:
    board: dict[str, Any] = context["board"]
    landed = board["blows"].landed(islice(context["latest"], LATEST_EVENTS), board["names"])
    rows = ((key, who, blow.kind, blow.damage or "") for key, who, blow in landed)
    return format_html_join("", '<i data-key="{}" data-on="{}" data-blow="{}" data-damage="{}"></i>', rows)
