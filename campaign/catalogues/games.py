"""Each game's catalogues and house rules."""

from typing import Any

from campaign.catalogues.dodecaedro import house as dodecaedro_house
from campaign.catalogues.house import HouseForm
from campaign.catalogues.persona import catalogues as persona
from campaign.catalogues.persona import house as persona_house
from campaign.catalogues.ryuutama import catalogues as ryuutama
from campaign.catalogues.ryuutama import house as ryuutama_house
from campaign.catalogues.shelves import Shelf
from campaign.core.models import Campaign

SHELVES: dict[str, dict[str, Shelf[Any]]] = {
    "ryuutama": {shelf.kind: shelf for shelf in (ryuutama.SPELLS, ryuutama.HERBS, ryuutama.GOODS, ryuutama.MONSTERS)},
    "persona": {shelf.kind: shelf for shelf in (persona.SKILLS, persona.WEAPONS, persona.ITEMS, persona.ENEMIES)},
    "dodecaedro": {},
}
HOUSE_FORMS: dict[str, type[HouseForm]] = {
    "ryuutama": ryuutama_house.HouseRulesForm,
    "persona": persona_house.HouseRulesForm,
    "dodecaedro": dodecaedro_house.HouseRulesForm,
}


def stock(campaign: Campaign) -> None:
    """Give the starters to each catalogue that has never held anything."""
    begun = set(campaign.catalogue.values_list("kind", flat=True))
    for shelf in SHELVES[campaign.game].values():
        if shelf.kind not in begun:
            shelf.add(campaign, shelf.starters)
