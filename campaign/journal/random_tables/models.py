from uuid import uuid4

from django.db import models

from campaign.core.models import Campaign


class StoredTable(models.Model):
    """A random table as its GM typed it. Only GMs read it, so its `{{secrets}}` stay in its `text`.

    A starter table has a row only once it is changed or removed, and a blank `name` or `text` is still the starter's.
    Rows of other tables find it by name, so its `former_names` still lead to it.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="random_tables")
    name = models.CharField(max_length=80)
    former_names = models.JSONField(default=list)
    text = models.TextField()
    use = models.CharField(max_length=100, default="")
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_random_table_each")]
