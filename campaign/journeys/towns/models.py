from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign, Membership
from campaign.prose.models import Removable


class PlaceKind(models.TextChoices):
    TOWN = "town", _("Town")
    WORLD = "world", _("World")


class Place(models.Model):
    """A town sheet or a world sheet. Everything but its name is in its `PlaceLine` rows."""

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="places")
    kind = models.CharField(max_length=10, choices=PlaceKind)
    name = models.CharField(max_length=80)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_place_each")]


class PlaceLine(Removable):
    """One member's words under one heading. Each adds their own, so that nobody's writing replaces another's."""

    uuid = models.UUIDField(default=uuid4)
    place = models.ForeignKey(Place, models.CASCADE, related_name="lines")
    heading = models.CharField(max_length=20)
    text = models.TextField()
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["place", "uuid"], name="one_place_line_each")]
