"""The parts of the board that every game shares."""

from collections.abc import Iterable
from html import escape
from itertools import islice
from typing import Any

from django import template
from django.template import RequestContext
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.characters import roster
from campaign.combats.blows import just_decided
from campaign.combats.miniatures import Miniature, TurnPlace
from campaign.core.templatetags.fragments import Placer
from campaign.core.visibility import Viewer
from campaign.core.wording import label, word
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
def miniatures(context: RequestContext, figures: Iterable[Miniature]) -> SafeString:
    """Whose turn it is and who can be attacked stay outside their regions, so that a new turn draws nobody again."""
    board, place = context["board"], Placer(context).cached
    items: list[str] = []
    reach, acting = board.get("in_reach"), board.get("acting")
    for one in figures:
        who, kind = escape(one.id), f"{one.kind}{' current' * (one.id == acting)}{' fallen' * (not one.standing)}"
        wounds = f' data-wounds="{one.wounds}"' if one.wounds else ""
        items += (
            f'<li class="token {kind}" data-key="{who}" data-token="{who}"{wounds}>',
            "" if reach is None else aim(one.id, one.name, one.id in reach),
            place("combats/_miniature.html", {**one.values, "one": one}, f"token-{one.id}"),
            "" if one.hp is None else f'<i hidden data-hp="{one.hp:d}"{" data-secret" * one.hp_secret}></i>',
            "</li>",
        )
    return SafeString("".join(items))


@register.simple_tag
def turn_places(places: Iterable[TurnPlace], current: Any) -> SafeString:
    """The items of the order of turns, which is new in every reply of a fight."""
    items = []
    for one in places:
        css, figure = f"{'enemies' if one['foe'] else 'party'}{' past' * one['acted']}", word(one.get("figure"))
        figure = figure and (f" <span data-secret>{figure}</span>" if one.get("secret") else f" <b>{figure}</b>")
        marks = f'data-key="{escape(one["id"])}" class="{css}"' + ' aria-current="true"' * (one["id"] == current)
        items.append(f"<li {marks}>{escape(label(one['name']))}{figure}</li>")
    return SafeString("".join(items))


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
