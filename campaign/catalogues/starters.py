"""The entries that a campaign's catalogues begin with."""

from campaign.catalogues.models import CatalogueEntry
from campaign.catalogues.shelves import restamp
from campaign.core import codec, lists
from campaign.core.models import Campaign


def stock(campaign: Campaign) -> None:
    """Give the starters to each catalogue that has never held anything."""
    lists.deactivate()
    begun = set(campaign.catalogue.values_list("kind", flat=True))
    CatalogueEntry.objects.bulk_create(
        CatalogueEntry(campaign=campaign, kind=shelf.kind, data=codec.dump(entry))
        for shelf in campaign.game.catalogues.values()
        if shelf.kind not in begun
        for entry in shelf.starters
    )
    restamp(campaign)
