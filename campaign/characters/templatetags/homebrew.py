"""What the shared pages cannot give to a game of one's own, since it takes the game's definition to read a sheet."""

from typing import Any

from django import template
from django.template import RequestContext

from campaign.characters.homebrew import display, rolls
from campaign.characters.roster import Card
from campaign.core.templatetags.fragments import region
from rules.homebrew import attempts
from rules.homebrew.state import PARTY, Character, Table

register = template.Library()


@register.simple_tag(takes_context=True)
def standing(context: RequestContext, character: Character) -> dict[str, Any]:
    table: Table = context["viewer"].state
    return display.standing(table.figures(character.id))


@register.simple_tag(takes_context=True)
def party_card(context: RequestContext, card: Card[Character]) -> str:
    values = standing(context, card.sheet) | {"card": display.without_values(card)}
    return region(context, card.sheet.id, "characters/homebrew/_card.html", values)


@register.simple_tag(takes_context=True)
def party_sheet(context: RequestContext) -> str:
    """The values that the party shares, if the game has any."""
    viewer = context["viewer"]
    if not (figures := viewer.state.figures(PARTY)).fields:
        return ""
    values = {"values": display.values(figures, figures.fields), "who": PARTY, "playable": viewer.plays}
    return region(context, "shared", "characters/homebrew/_shared.html", values)


@register.simple_tag(takes_context=True)
def open_questions(context: RequestContext, called: dict[str, str], character: Character) -> list[dict[str, Any]]:
    """Those of a called check that the GM has left to its roller."""
    definition, (key, bar, _answer) = context["viewer"].state.definition, called.get("tap", "").partition("|")
    if (check := definition.check.get(key)) is None:
        return []
    questions = attempts.questions(definition, check, character.sheet)
    left = (rolls.asked(check, one) for one in questions if not bar or one is not rolls.tapped(questions))
    return [one for one in left if one["name"] not in called and len(one["options"]) != 1]
