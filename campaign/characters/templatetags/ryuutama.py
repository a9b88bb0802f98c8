from typing import Any

from django import template

from campaign.catalogues.ryuutama import looks
from campaign.catalogues.ryuutama.effects import Effects
from campaign.characters.roster import Card
from campaign.characters.ryuutama.sheets import fields_of
from campaign.core.forms import Renderer
from rules.frozen import replace
from rules.ryuutama.effects import Effect
from rules.ryuutama.figures import penalties
from rules.ryuutama.traveller import Traveller

ON_THE_CARD = (
    "id name emblem classes level hp max_hp mp max_mp health status "
    "standing away ally boost conditions effects work roles"
)

register = template.Library()
register.filter("scenery", looks.scenery)
register.filter("ground", looks.ground)
register.filter("sky", looks.sky)


@register.filter
def card_context(card: Card[Traveller]) -> dict[str, Any]:
    """What a traveller's card in the party shows."""
    shown: Any = fields_of(card.sheet, ON_THE_CARD)
    return {"card": replace(card, sheet=shown), "penalties": penalties(card.sheet)}


@register.simple_tag
def effects_field(effects: tuple[Effect, ...] | str = ()) -> str:
    """The pickers for a command's `effects`, in a form that is written by hand."""
    field = Effects(can_preview=False)
    drawn: str = field.widget.render("effects", field.prepare_value(effects), renderer=Renderer())
    return drawn
