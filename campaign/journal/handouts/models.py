from uuid import uuid4

from django.db import models

from campaign.core.models import Campaign, Membership
from campaign.journal.models import Topic


class Handout(models.Model):
    """A `picture` or a `page` that a GM has shown to `everyone`, or else to its `recipients`.

    A page that was secret until it was shown to everyone is `revealed`, so that taking it back hides it again.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    picture = models.CharField(max_length=10, default="")
    caption = models.CharField(max_length=200, default="")
    page = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="+")
    everyone = models.BooleanField(default=False)
    recipients = models.ManyToManyField(Membership, related_name="+")
    revealed = models.BooleanField(default=False)
    shown = models.DateTimeField()

    class Meta:
        ordering = ["-shown", "-pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_handout_each")]
