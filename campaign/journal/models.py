from uuid import uuid4

from django.db import models

from campaign.core.models import Campaign, Event, Membership


class Entry(models.Model):
    """`text` never holds a secret. Each is kept in `secrets`, as an offset into the text and what goes there.

    `covers` is the last event of the draft that the entry began as, so that the next draft starts after it.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=200)
    text = models.TextField()
    secrets = models.JSONField(default=list)
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    covers = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")
    removed = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uuid"], name="one_entry_each"),
            models.UniqueConstraint(
                fields=["campaign", "number"], condition=models.Q(removed=False), name="one_entry_a_number"
            ),
        ]
