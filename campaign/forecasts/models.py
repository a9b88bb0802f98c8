from uuid import uuid4

from django.db import models
from django.utils import timezone

from campaign.core.fields import OrderedJSON
from campaign.core.models import Campaign, Membership


class PlayerForecastAccess(models.Model):
    """A campaign has one for as long as its players may forecast journeys."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    TIMED_OUT = "timed_out"
    FAILED = "failed"


PENDING = (State.WAITING, State.RUNNING)


class Forecast(models.Model):
    """A question and its answer, kept here so that any worker can show them. It is no part of the game.

    `typed` is the form as it was sent, `about` what the page says of the question, and `runs` each run's result:
    while it is pending, those that its early figures rest on. A running forecast holds one of the few `slot`s, and
    the thread that supervises it keeps `heard_at` fresh.
    """

    uuid = models.UUIDField(default=uuid4, unique=True)
    asker = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    secret = models.BooleanField()
    subject = models.CharField(max_length=10)
    typed = OrderedJSON()
    about = OrderedJSON()
    last_event = models.UUIDField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    slot = models.PositiveSmallIntegerField(null=True, unique=True)
    percent = models.PositiveSmallIntegerField(default=0)
    heard_at = models.DateTimeField(default=timezone.now)
    runs = OrderedJSON(default=list)

    class Meta:
        ordering = ["-pk"]

    @property
    def pending(self) -> bool:
        return self.state in PENDING
