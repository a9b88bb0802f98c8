"""Where notifications are sent, and how far each destination has been told.

There is no queue: each message is composed when it is sent.
"""

from datetime import datetime
from typing import Self
from urllib.parse import urlsplit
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


# Failures that are not the fault of the message or its recipient. Unsent messages are never dropped for these.
SITE_TROUBLES = (Trouble.UNREACHABLE, Trouble.BUSY, Trouble.SIGN_IN, Trouble.SITE, Trouble.CERTIFICATE)


class Channel(models.Model):
    """A destination for notifications: a mailbox, a device or a webhook.

    A process that is sending to it reserves it until `claimed_until`. `key` is a secret token that changes with the
    address. `site` is the base URL of its links when PUBLIC_URL is not set. `told_waits` are the ids of the `Wait` rows
    that it has been told about.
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
        """A filter for the channels that nobody is sending to, and that are not waiting for a retry."""
        return (Q(claimed_until=None) | Q(claimed_until__lte=now)) & (Q(retry_at=None) | Q(retry_at__lte=now))

    @property
    def rows(self) -> models.QuerySet[Self]:
        """A queryset of this channel's own row, which is empty once the row is deleted or its address changes."""
        return type(self)._default_manager.filter(pk=self.pk, key=self.key)

    @property
    def base_url(self) -> str:
        """How the links in its messages begin."""
        return str(settings.PUBLIC_URL or self.site)

    @property
    def server(self) -> str:
        """The host that its messages go through, or "" if every channel of its kind uses the same one."""
        return ""

    @property
    def troubled(self) -> bool:
        return self.trouble_at is not None and (self.last_sent is None or self.last_sent < self.trouble_at)

    def reset_for_new_address(self) -> None:
        """Reset the key and the record of sends and failures, for a new address."""
        self.key, self.told_waits, self.turn_sent, self.last_sent = new_token(), [], None, None
        self.attempts, self.retry_at, self.trouble, self.trouble_at = 0, None, "", None

    def show_status(self) -> None:
        """Refresh any open page that shows this channel's status. Called after a test message or a failure."""


class Digest(models.TextChoices):
    NEVER = "never", _("Never")
    DAILY = "daily", _("Each morning")
    WEEKLY = "weekly", _("Each Monday")


class Mailbox(Channel):
    """A user's e-mail address and choices.

    The next digest is due at `digest_at`, and covers the time since `digest_from`. `asked` has the times at which
    confirmation mails were asked for in the last day.
    """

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


class Device(Channel):
    """A browser that gets a user's push notices. `endpoint`, `p256dh` and `auth` are its subscription, and secret.

    `server_key` is the site's public key that it subscribed with, and `auth_hash` the user's session hash when they
    last signed in there. It has been told of the whispers and mentions up to `posts_from`.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=60)
    endpoint = models.CharField(max_length=2_000, db_index=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    server_key = models.CharField(max_length=100)
    auth_hash = models.CharField(max_length=128)
    mentions = models.BooleanField(default=True)
    whispers = models.BooleanField(default=True)
    posts_from = models.DateTimeField(default=timezone.now)
    test_due = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    @property
    def server(self) -> str:
        return urlsplit(self.endpoint).netloc


class DiscordAccount(models.Model):
    """The id by which a campaign's channel may mention a user."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="discord_account")
    discord_id = models.CharField(max_length=20)


class Webhook(Channel):
    """A campaign's Discord channel. Its `address` is a secret, since it lets anyone post there.

    Each `last_…` is the id of the newest such row that has been sent or skipped. If the channel is a forum, `thread` is
    the id of the thread that Andanzas started.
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
    """The Discord message that copies one post or diary entry.

    `row` is the original's primary key, `source` its text when last copied, and `message` Discord's id. Both `message`
    and `source` are empty while the channel does not show it.
    """

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="copies")
    subject = models.CharField(max_length=10)
    row = models.PositiveBigIntegerField()
    source = models.TextField()
    message = models.CharField(max_length=20)
    thread = models.CharField(max_length=20)
