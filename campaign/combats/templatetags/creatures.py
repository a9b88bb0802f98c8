"""A name's emblem and colour as the board shows them, for the pages that list what can be put on it."""

from django import template

from campaign.combats import emblems
from rules.words import Text

register = template.Library()
register.filter("tint", emblems.tint)


@register.filter
def emblem(name: Text, otherwise: str) -> str:
    return emblems.creatures.guess(name, otherwise)
