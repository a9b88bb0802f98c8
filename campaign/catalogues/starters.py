"""The entries that a campaign's catalogues begin with."""

from campaign.catalogues.shelves import restamp
from campaign.core import lists
from campaign.core.models import Campaign


def stock(campaign: Campaign) -> None:
    """Give the starters to each catalogue that has never held anything."""
    lists.deactivate()
    begun = set(campaign.catalogue.values_list("kind", flat=True))
    for shelf in campaign.game.catalogues.values():
        if shelf.kind not in begun:
            shelf.add(campaign, shelf.starters)
    restamp(campaign)
