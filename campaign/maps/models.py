from uuid import uuid4

from django.db import models
from django.utils.translation import pgettext_lazy

from campaign.core.models import Campaign
from campaign.journal.models import Topic
from campaign.maps.geometry import SIDE

MAX_MAPS, MAX_PINS, MAX_ROADS, MAX_STRETCHES, MAX_KM = 40, 1_000, 2_000, 30, 50_000
PARCHMENT = (SIDE, SIDE * 3 // 4)


class Map(models.Model):
    """Positions on it are in units, from its top left corner. Its longer side is always `SIDE` units.

    `picture` is the code of its tiles, whose closest zoom is `depth`. Without one it is parchment, which we draw.
    `cleared` is where the GM has brushed the fog away, as `Fog.packed` writes it.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    name = models.CharField(max_length=120)
    width = models.PositiveIntegerField(default=PARCHMENT[0])
    height = models.PositiveIntegerField(default=PARCHMENT[1])
    km_across = models.PositiveIntegerField(default=300)
    picture = models.CharField(max_length=10, default="")
    depth = models.PositiveSmallIntegerField(default=0)
    fog = models.BooleanField(default=False)
    cleared = models.TextField(default="")
    secret = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_map_each")]


class Tile(models.Model):
    """A square of an uploaded picture, with no fog. Tiles are stored before any map has their `picture`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="map_tiles")
    picture = models.CharField(max_length=10)
    zoom = models.PositiveSmallIntegerField()
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    created = models.DateTimeField(auto_now_add=True)
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "picture", "zoom", "column", "row"], name="one_tile_each")
        ]


class Symbol(models.TextChoices):
    TOWN = "town", pgettext_lazy("pin", "Town")
    HOUSE = "house", pgettext_lazy("pin", "House")
    CASTLE = "castle", pgettext_lazy("pin", "Castle")
    RUINS = "ruins", pgettext_lazy("pin", "Ruins")
    CAVE = "cave", pgettext_lazy("pin", "Cave")
    FLAG = "flag", pgettext_lazy("pin", "Landmark")
    FOREST = "forest", pgettext_lazy("pin", "Forest")
    PEAKS = "peaks", pgettext_lazy("pin", "Mountains")
    LAKE = "lake", pgettext_lazy("pin", "Lake")
    SEA = "sea", pgettext_lazy("pin", "Sea")


class Pin(models.Model):
    """One with a `topic` goes by that page's name, and is seen only by the page's readers. It `opens` another map."""

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pins")
    map = models.ForeignKey(Map, models.CASCADE, related_name="pins")
    x = models.PositiveIntegerField()
    y = models.PositiveIntegerField()
    name = models.CharField(max_length=120)
    symbol = models.CharField(max_length=10, choices=Symbol, default=Symbol.TOWN)
    topic = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="pins")
    opens = models.ForeignKey(Map, models.SET_NULL, null=True, related_name="+")
    secret = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_pin_each")]


class Road(models.Model):
    """It runs from one pin through its `bends`, each an [x, y], to another pin of the same map.

    `stretches` has one more item than `bends`. Each is a [terrain, km]: the terrain is "" in a game that has none,
    and the km are null unless the GM typed over those of the scale.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roads")
    start = models.ForeignKey(Pin, models.CASCADE, related_name="+")
    end = models.ForeignKey(Pin, models.CASCADE, related_name="+")
    name = models.CharField(max_length=120, default="")
    bends = models.JSONField(default=list)
    stretches = models.JSONField(default=list)
    secret = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_road_each")]
