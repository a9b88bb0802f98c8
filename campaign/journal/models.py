from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core.models import Campaign, Event, Membership
from campaign.journal.numbers import NumberColumn
from campaign.prose.models import Removable
from rules.calendar import Date


class Dated(models.Model):
    """Something with a date in the story, kept as it was written. The calendar says what it is called today."""

    date_day = models.PositiveIntegerField(null=True)
    date_month = models.CharField(max_length=40, default="")
    date_year = models.IntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def game_date(self) -> Date | None:
        return Date(self.date_day, self.date_month, self.date_year) if self.date_day else None

    @game_date.setter
    def game_date(self, date: Date | None) -> None:
        self.date_day, self.date_month, self.date_year = (date.day, date.month, date.year) if date else (None, "", None)


class Entry(Dated, Removable):
    """`text` never holds a secret. Each is kept in `secrets`, as an offset into the text and what goes there.

    `covers` is the last event of the draft that the entry began as, and `covers_posts` the time of its last post, so
    that the next draft starts after them. An entry with a `thread` is a chapter: that thread's posts follow its text.
    `attendance` holds each character's id, name and part, so that an entry outlives a character who leaves.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    number = NumberColumn()
    title = models.CharField(max_length=200)
    text = models.TextField()
    secrets = models.JSONField(default=list)
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    covers = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")
    covers_posts = models.DateTimeField(null=True)
    thread = models.UUIDField(null=True, db_column="scene")
    created = models.DateTimeField(auto_now_add=True, null=True)  # unknown for one from an imported diary
    played_on = models.DateField(null=True)
    days = models.CharField(max_length=200, default="")
    attendance = models.JSONField(default=list)
    featured = models.CharField(max_length=150, default="")
    featured_for = models.CharField(max_length=500, default="")
    credit_title = models.CharField(max_length=200, default="")
    credit_author = models.CharField(max_length=200, default="")
    credit_url = models.CharField(max_length=500, default="")

    class Meta:
        ordering = ["-number"]
        # Without this index, counting the entries or listing the removed ones would read every text.
        indexes = [models.Index(fields=["campaign", "number", "removed"], name="entries_in_order")]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uuid"], name="one_entry_each"),
            models.UniqueConstraint(fields=["campaign", "thread"], name="one_chapter_a_scene"),
            models.UniqueConstraint(
                fields=["campaign", "number"], condition=models.Q(removed=False), name="one_entry_a_number"
            ),
        ]


class TopicKind(models.TextChoices):
    PERSON = "person", _("Person or group")
    PLACE = "place", _("Place")
    TOWN = "town", _("Town")
    WORLD = "world", _("World")
    HOOK = "hook", _("Hook")
    NOTE = "note", pgettext_lazy("world", "Note")


PLACE_KINDS = (TopicKind.PLACE, TopicKind.TOWN, TopicKind.WORLD)


class HookState(models.TextChoices):
    OPEN = "open", pgettext_lazy("hook", "Open")
    TAKEN = "taken", pgettext_lazy("hook", "Taken")
    RESOLVED = "resolved", pgettext_lazy("hook", "Resolved")
    DROPPED = "dropped", pgettext_lazy("hook", "Dropped")


class Topic(Removable):
    """The page of a person, a place, a hook or anything else. Its `text` and `secrets` are stored as an `Entry`'s.

    Links find it by name, so its `former_names` still lead to it. Former names that players never knew are in
    `secret_names`. Names are not unique, because refusing one would tell a player that a `secret` page exists.
    A secret page is read by the GMs and by its `readers`, who are players.

    `parent` is the id of the place that it is in. `former_id` is the id of a town that was joined to this page.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="topics")
    kind = models.CharField(max_length=10, choices=TopicKind)
    name = models.CharField(max_length=120)
    aliases = models.JSONField(default=list)
    former_names = models.JSONField(default=list)
    secret_names = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=HookState, default=HookState.OPEN)
    text = models.TextField()
    secrets = models.JSONField(default=list)
    secret = models.BooleanField(default=False)
    readers = models.ManyToManyField(Membership, related_name="+")
    picture = models.CharField(max_length=10, default="")
    parent = models.UUIDField(null=True)
    former_id = models.UUIDField(null=True)
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_topic_each")]


class TopicLine(Removable):
    """One member's words under one heading of a page. Only GMs read a line that is `secret`."""

    uuid = models.UUIDField(default=uuid4)
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="lines")
    heading = models.CharField(max_length=20)
    text = models.TextField()
    secrets = models.JSONField(default=list)
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["topic", "uuid"], name="one_topic_line_each")]


class Relation(models.Model):
    """It reads as a sentence: `topic`, `label`, `other`, as in "Osian · owes money to · Maren"."""

    uuid = models.UUIDField(default=uuid4)
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="relations")
    label = models.CharField(max_length=80)
    other = models.ForeignKey(Topic, models.CASCADE, related_name="+")
    secret = models.BooleanField(default=False)
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["topic", "uuid"], name="one_relation_each")]
