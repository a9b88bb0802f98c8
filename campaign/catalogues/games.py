"""Each game's catalogues and house rules."""

from typing import Any

from campaign.catalogues.house import HouseForm
from campaign.catalogues.ryuutama import catalogues as ryuutama
from campaign.catalogues.ryuutama.house import HouseRulesForm
from campaign.catalogues.shelves import Shelf
from campaign.core.models import Campaign

SHELVES: dict[str, dict[str, Shelf[Any]]] = {
    "ryuutama": {shelf.kind: shelf for shelf in (ryuutama.SPELLS, ryuutama.HERBS, ryuutama.GOODS, ryuutama.MONSTERS)},
}
HOUSE_FORMS: dict[str, type[HouseForm]] = {"ryuutama": HouseRulesForm}


def stock(campaign: Campaign) -> None:
    """Give the starters to each catalogue that has never held anything."""
    begun = set(campaign.catalogue.values_list("kind", flat=True))
    for shelf in SHELVES[campaign.game].values():
        if shelf.kind not in begun:
            shelf.add(campaign, shelf.starters)
