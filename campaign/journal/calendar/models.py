from uuid import uuid4

from django.db import models

from campaign.core.models import Campaign, Membership
from campaign.journal.models import Dated
from campaign.prose.models import Removable


class Happening(Dated, Removable):
    """Something that happened on a date, or that will. Its `text` and `secrets` are stored as an `Entry`'s are."""

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="happenings")
    name = models.CharField(max_length=120)
    text = models.TextField()
    secrets = models.JSONField(default=list)
    secret = models.BooleanField(default=False)
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_happening_each")]
