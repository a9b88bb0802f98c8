import secrets
from uuid import uuid4

from django.db import models

from campaign.core.fields import OrderedJSON
from campaign.core.models import Campaign

STAMP_BITS = 42  # the sum of a million stamps still fits a 64-bit integer


def new_stamp() -> int:
    return secrets.randbits(STAMP_BITS)


class CatalogueEntry(models.Model):
    """A spell, a herb, a good, a monster or a prepared fight, as versioned JSON. Editing one is outside undo.

    `stamp` is a random number that must be replaced whenever `data` is. The sum of a catalogue's stamps then tells a
    worker whether the copy that it has in memory is still right.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="catalogue")
    kind = models.CharField(max_length=30)
    version = models.PositiveSmallIntegerField(default=1)
    data = OrderedJSON()
    removed = models.BooleanField(default=False)
    stamp = models.BigIntegerField(default=new_stamp)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_catalogue_entry_each")]
        indexes = [models.Index(fields=["campaign", "kind", "removed", "stamp"], name="catalogue_stamps")]


class CatalogueVersion(models.Model):
    """What an entry held until it was `replaced`. Entries that were replaced together have the same time."""

    uuid = models.UUIDField(default=uuid4)
    entry = models.ForeignKey(CatalogueEntry, models.CASCADE, related_name="versions")
    version = models.PositiveSmallIntegerField(default=1)  # of the JSON's format
    data = OrderedJSON()
    replaced = models.DateTimeField()

    class Meta:
        ordering = ["-replaced", "pk"]
