"""Where news is sent, and how far each reader has been told. No message is queued: each is written as it is sent."""

from datetime import datetime
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign, new_token


class Trouble(models.TextChoices):
    """Why a message did not go. What the other server said is never kept, since it may repeat a secret."""

    UNREACHABLE = "unreachable", _("The service did not answer.")
    BUSY = "busy", _("The service asked for a pause.")
    ERROR = "error", _("The service answered with an error.")
    SIGN_IN = "sign_in", _("The mail server did not accept this site's sign-in or encryption.")
    SITE = "site", _("The mail server will not send for this site: its sender may not be allowed, or its quota spent.")
    CERTIFICATE = "certificate", _("The service's security certificate could not be verified on this site's machine.")
    REFUSED = "refused", _("The service refused the message or its address.")
    GONE = "gone", _("Discord no longer knows this webhook. Nothing is posted until you paste a new one.")
    THREAD = "thread", _("The thread is locked or deleted, or this forum asks for a tag on each new post.")
    LEFT_BEHIND = "left_behind", _("Discord would not take down a message whose text has changed. Delete it there.")
    OURS = "ours", _("Andanzas could not write the message.")
    GIVEN_UP = "given_up", _("After a day of trying, what was waiting to be sent was dropped.")


# Those that are no fault of the message or of its reader, so that what is waiting is never dropped for them.
SITES_TROUBLES = (Trouble.UNREACHABLE, Trouble.BUSY, Trouble.SIGN_IN, Trouble.SITE, Trouble.CERTIFICATE)


class Channel(models.Model):
    """Whoever sends to it holds it until `claimed_until`. Its `key` changes with its address.

    `site` begins its links where there is no public address, and `told_waits` are the waits that it knows of.
    """

    key = models.CharField(max_length=32, unique=True, default=new_token)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES, default=settings.LANGUAGE_CODE)
    site = models.CharField(max_length=300, default="")
    turns = models.BooleanField(default=True)
    told_waits = models.JSONField(default=list)
    turn_sent = models.DateTimeField(null=True)
    last_sent = models.DateTimeField(null=True)
    claimed_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)
    trouble = models.CharField(max_length=20, choices=Trouble, default="")
    trouble_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @staticmethod
    def free(now: datetime) -> Q:
        return (Q(claimed_until=None) | Q(claimed_until__lte=now)) & (Q(retry_at=None) | Q(retry_at__lte=now))

    @property
    def rows(self) -> models.QuerySet[Self]:
        """Its own row, for as long as it has this address."""
        return type(self)._default_manager.filter(pk=self.pk, key=self.key)

    @property
    def troubled(self) -> bool:
        return self.trouble_at is not None and (self.last_sent is None or self.last_sent < self.trouble_at)

    def start_afresh(self) -> None:
        """For a new address, which owes nothing to the old one."""
        self.key, self.told_waits, self.turn_sent, self.last_sent = new_token(), [], None, None
        self.attempts, self.retry_at, self.trouble, self.trouble_at = 0, None, "", None

    def show_status(self) -> None:
        """Called when a test or a failure has changed what its page says."""


class Digest(models.TextChoices):
    NEVER = "never", _("Never")
    DAILY = "daily", _("Each morning")
    WEEKLY = "weekly", _("Each Monday")


class Mailbox(Channel):
    """The next digest is due at `digest_at` and begins at `digest_from`. `asked` has the day's confirmations' times."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mailbox")
    address = models.EmailField(default="")
    confirmed = models.BooleanField(default=False)
    confirmation_due = models.BooleanField(default=False)
    reset_asked = models.DateTimeField(null=True)  # a link to reset the password is due
    asked = models.JSONField(default=list)
    time_zone = models.CharField(max_length=60, default="UTC")
    digest = models.CharField(max_length=10, choices=Digest, default=Digest.NEVER)
    digest_from = models.DateTimeField(default=timezone.now)
    digest_at = models.DateTimeField(null=True)

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.time_zone)
        except KeyError:  # the database has moved to a machine that knows other zones
            return ZoneInfo("UTC")


class Webhook(Channel):
    """A Discord channel. Its `address` lets anyone post there. Each `last_…` is the newest row that it has had.

    `thread` is the id of the thread that Andanzas started, if the channel is a forum.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    address = models.CharField(max_length=300)
    thread = models.CharField(max_length=20, default="")
    posts = models.BooleanField(default=True)
    rolls = models.BooleanField(default=False)
    entries = models.BooleanField(default=True)
    last_post = models.PositiveBigIntegerField(default=0)
    last_event = models.PositiveBigIntegerField(default=0)
    last_entry = models.PositiveBigIntegerField(default=0)
    test_due = models.BooleanField(default=False)

    def show_status(self) -> None:
        self.campaign.touch(gms_only=True)


class DiscordCopy(models.Model):
    """The `message` that repeats a post or a diary entry, whose primary key is `row`, as it was in `source`.

    Both `message` and `source` are empty while the channel does not show it.
    """

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="copies")
    subject = models.CharField(max_length=10)
    row = models.PositiveBigIntegerField()
    source = models.TextField()
    message = models.CharField(max_length=20)
    thread = models.CharField(max_length=20)
