from typing import Any

from django import template

from campaign.catalogues.ryuutama import looks
from campaign.characters.roster import Card
from campaign.characters.ryuutama.sheets import without_goods
from rules.ryuutama.traveller import Traveller, penalties

register = template.Library()
register.filter("scenery", looks.scenery)
register.filter("ground", looks.ground)
register.filter("sky", looks.sky)


@register.filter
def card_context(card: Card[Traveller]) -> dict[str, Any]:
    """What a traveller's card in the party shows."""
    return {"card": without_goods(card), "penalties": penalties(card.sheet)}
