from uuid import uuid4

from django.db import models
from django.utils.translation import gettext

from campaign.core.models import Campaign, Membership
from campaign.prose.models import Removable


class Thread(models.Model):
    """A run of posts. Its rolls and results are the events whose `thread` is its `uuid`.

    Pages, addresses and archives call it a scene. In the code, a scene is always a part of an adventure.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="threads")
    title = models.CharField(max_length=200)
    picture = models.CharField(max_length=10, default="")
    opener = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    closed = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_thread_each")]


class Voice(models.TextChoices):
    CHARACTER = "character"
    NPC = "npc"
    NARRATOR = "narrator"
    OUT_OF_CHARACTER = "ooc"


class Post(Removable):
    """A post in a thread. Its `text` and `secrets` are stored as a diary entry's are.

    `speaker` is the name that it is written under. A `whisper` is read only by the GMs and its `listeners`, who include
    its author. `rolls` are the results of the dice in its text: see `inline_dice`.
    """

    uuid = models.UUIDField(default=uuid4)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts")
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    voice = models.CharField(max_length=10, choices=Voice)
    speaker = models.CharField(max_length=150, default="")
    character = models.UUIDField(null=True)
    text = models.TextField()
    secrets = models.JSONField(default=list)
    rolls = models.JSONField(default=list)
    whisper = models.BooleanField(default=False)
    listeners = models.ManyToManyField(Membership, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    edited = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["thread", "uuid"], name="one_post_each")]
        indexes = [models.Index(fields=["thread", "created"]), models.Index(fields=["uuid"])]

    @property
    def name(self) -> str:
        """Who speaks, in the reader's language."""
        return gettext("Narrator") if self.voice == Voice.NARRATOR else self.speaker or self.author_name


class ReadMark(models.Model):
    """How far a member has read a thread. It is a time, not a post's id, since gaps in ids would reveal whispers."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="read_marks")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "member"], name="one_read_mark_each")]
