from uuid import uuid4

from django.db import models

from campaign.core.models import Campaign


class BestiaryEntry(models.Model):
    """A monster of the GM's. A fight takes a copy, so editing one never changes a fight, and is outside undo."""

    uuid = models.UUIDField(default=uuid4, db_index=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bestiary")
    version = models.PositiveSmallIntegerField(default=1)
    data = models.JSONField()
    removed = models.BooleanField(default=False)
