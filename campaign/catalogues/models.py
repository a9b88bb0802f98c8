from uuid import uuid4

from django.db import models

from campaign.core.fields import OrderedJSON
from campaign.core.models import Campaign


class CatalogueEntry(models.Model):
    """A spell, a herb, a good, a monster or a prepared fight, as versioned JSON. Editing one is outside undo."""

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="catalogue")
    kind = models.CharField(max_length=30)
    version = models.PositiveSmallIntegerField(default=1)
    data = OrderedJSON()
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_catalogue_entry_each")]
        indexes = [models.Index(fields=["campaign", "kind"])]


class CatalogueVersion(models.Model):
    """What an entry held until it was `replaced`. Entries that were replaced together have the same time."""

    uuid = models.UUIDField(default=uuid4)
    entry = models.ForeignKey(CatalogueEntry, models.CASCADE, related_name="versions")
    version = models.PositiveSmallIntegerField(default=1)  # of the JSON's format
    data = OrderedJSON()
    replaced = models.DateTimeField()

    class Meta:
        ordering = ["-replaced", "pk"]
