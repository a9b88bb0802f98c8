from uuid import uuid4

from django.db import models

from campaign.core.fields import OrderedJSON
from campaign.core.models import Campaign


class Adventure(models.Model):
    """The GM's notes. Whether it has begun, and which scenes were played, is game state: undo makes it secret again."""

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="adventures")
    title = models.CharField(max_length=120)
    goal = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    start = models.CharField(max_length=120, blank=True)
    destination = models.CharField(max_length=120, blank=True)
    route = models.TextField(blank=True)
    hardest = models.TextField(blank=True)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_adventure_each")]


class Scene(models.Model):
    """Playing it begins its `fight`, the JSON of the game's `Encounter`.

    The terrain, the weather and the `journey` are for a game that travels, and only that game reads them.
    """

    uuid = models.UUIDField(default=uuid4)
    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="scenes")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=120)
    time_of_day = models.CharField(max_length=40, blank=True)
    terrain = models.CharField(max_length=80, blank=True)
    weather = models.CharField(max_length=80, blank=True)
    senses = models.TextField(blank=True)
    purpose = models.TextField(blank=True)
    happens = models.TextField(blank=True)
    checks = models.TextField(blank=True)
    version = models.PositiveSmallIntegerField(default=1)
    journey = OrderedJSON(null=True)
    fight = OrderedJSON(null=True)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["number", "pk"]
        constraints = [models.UniqueConstraint(fields=["adventure", "uuid"], name="one_scene_each")]
