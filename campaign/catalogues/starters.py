"""The entries that a campaign's catalogues begin with."""

from campaign.core.models import Campaign


def stock(campaign: Campaign) -> None:
    """Give the starters to each catalogue that has never held anything."""
    begun = set(campaign.catalogue.values_list("kind", flat=True))
    for shelf in campaign.game.catalogues.values():
        if shelf.kind not in begun:
            shelf.add(campaign, shelf.starters)
