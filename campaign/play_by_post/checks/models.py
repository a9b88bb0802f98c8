from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import OrderedJSON
from campaign.core.models import Campaign, Event


class CallVisibility(models.TextChoices):
    OPEN = "open", _("Everyone")
    PRIVATE = "private", _("The GM and whoever rolls")
    BLIND = "blind", _("Only the GM")


class CallQuerySet(models.QuerySet["Call"]):
    def open(self) -> "CallQuerySet":
        return self.filter(closed=False, event__undone=False)

    def open_checks(self) -> "CallQuerySet":
        return self.open().filter(wants_post=False)


class Call(models.Model):
    """A check that the GM asks of some `characters`. `arguments` are for its game's command, and `title` for readers.

    A call or an answer whose event is undone is ignored. A call that `wants_post` asks for a post: see `posts.py`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
    title = models.JSONField()
    arguments = OrderedJSON()
    characters = models.JSONField()
    heard = models.CharField(max_length=10, choices=CallVisibility)
    wants_post = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)

    objects = CallQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]


class Answer(models.Model):
    call = models.ForeignKey(Call, models.CASCADE, related_name="answers")
    who = models.CharField(max_length=40)
    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
