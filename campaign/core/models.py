import secrets
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.core.addresses import address
from campaign.core.fields import OrderedJSON
from campaign.core.games import Game, installed_games, of_live_campaign


class Campaign(models.Model):
    """The table's rolls appear in the thread whose uuid is `table_thread`. `deadline_at` is the next deadline.

    A `deleted` campaign is kept whole, and only its GMs see it. An import stays deleted while it is `unconfirmed`.
    `picture` is an illustration's code, and `showing` is the uuid of the handout that is on the television.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=80)
    game_name = models.CharField(max_length=20)
    picture = models.CharField(max_length=10, default="")
    house_rules = models.JSONField(default=dict)
    lists_stamp = models.BigIntegerField(default=0)  # replaced when its lists change, and 0 while they are standard
    ready_made = models.JSONField(default=list)  # the uuids of the rows that the game's ready adventure brought
    players_throw_by_hand = models.BooleanField(default=True)
    shows_odds = models.BooleanField(default=True)
    created = models.DateTimeField(auto_now_add=True)
    table_thread = models.UUIDField(null=True)
    showing = models.UUIDField(null=True)
    deadline_hours = models.PositiveSmallIntegerField(null=True)
    deadlines_paused = models.DateTimeField(null=True)
    deadline_at = models.DateTimeField(null=True)
    deleted = models.DateTimeField(null=True)
    unconfirmed = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return address("table", self.id)

    @property
    def game(self) -> Game:
        return installed_games()[self.game_name]

    def touch(self, *, gms_only: bool = False) -> None:
        """Tell the members' open pages that there is something new."""
        members = Membership.objects.filter(campaign=self)
        (members.gms() if gms_only else members).touch()


class MemberRole(models.TextChoices):
    GM = "gm", _("GM")
    PLAYER = "player", _("Player")
    READER = "reader", _("Reader")


class MembershipQuerySet(models.QuerySet["Membership"]):
    def gms(self) -> "MembershipQuerySet":
        return self.filter(role=MemberRole.GM)

    def live(self) -> "MembershipQuerySet":
        """Memberships of campaigns that can be opened: not deleted, and of a game that is listed."""
        return self.filter(of_live_campaign())

    def touch(self) -> None:
        self.update(revision=models.F("revision") + 1)


class Membership(models.Model):
    """`revision` moves with each write that this member may see, and is all that a poll reads.

    `away_from` and `away_until` span the gap before their present visit. A seat that came from an archive has its
    member's name in `kept_for`, and a placeholder as its `user`, until they take it. `showing` is the uuid of the
    handout that is in front of them.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=MemberRole)
    revision = models.PositiveBigIntegerField(default=0)
    last_seen = models.DateTimeField(null=True)
    away_from = models.DateTimeField(null=True)
    away_until = models.DateTimeField(null=True)
    kept_for = models.CharField(max_length=150, default="")
    showing = models.UUIDField(null=True)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_each")]


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """A link to join. With a `seat`, it gives that seat once. Without one, it gives anyone a new seat in its `role`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=MemberRole, default=MemberRole.PLAYER)
    seat = models.OneToOneField(Membership, models.CASCADE, null=True, related_name="invitation")

    class Meta:
        ordering = ["pk"]


class Piece(models.Model):
    """One part of a game's state, such as a character or a fight, as versioned JSON. Only the runner writes it.

    A piece that leaves play keeps its row, so that undo brings it back with its notes and its picture.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pieces")
    uuid = models.UUIDField()
    kind = models.CharField(max_length=30)
    version = models.PositiveSmallIntegerField()
    data = OrderedJSON()
    in_play = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_piece_each")]
        indexes = [models.Index(fields=["campaign", "in_play"])]


NOTICE = "notice"  # the `command` of an event that only announces something


class How(models.TextChoices):
    """Why a command ran with nobody at the table."""

    DECLARED = "declared", _("declared ahead")
    STANDING = "standing", _("standing orders")
    LATE_ORDERS = "late_orders", _("deadline passed: standing orders")
    LATE_DEFAULT = "late_default", _("deadline passed: the default")


class Event(models.Model):
    """A command that ran. Pages use `uuid`, since gaps in the primary key would count hidden events.

    An event that another set off, such as a declared order, has that one as its `cause`, and is undone with it.
    `changes` is a list of `store.Change`.
    """

    uuid = models.UUIDField(default=uuid4, db_index=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    actor = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=150)
    command = models.CharField(max_length=40)
    args = OrderedJSON()
    key = models.CharField(max_length=64)
    notes = models.JSONField()
    changes = OrderedJSON()
    public = models.BooleanField()
    listeners = models.ManyToManyField(Membership, related_name="+")
    undone = models.BooleanField(default=False)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    how = models.CharField(max_length=20, choices=How, default="")
    cause = models.ForeignKey("self", models.CASCADE, null=True, related_name="followers", db_index=False)
    corrects = models.ForeignKey("self", models.CASCADE, null=True, related_name="corrections", db_index=False)
    thread = models.UUIDField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_event_a_key")]
        indexes = [
            models.Index(fields=["campaign", "-id"]),
            models.Index(fields=["campaign", "-id"], condition=models.Q(public=True), name="public_events"),
            models.Index(fields=["campaign", "created"]),
            models.Index(fields=["thread", "created"], name="events_of_a_thread"),
            # Few events have either, and an index of them all would be written by every command.
            models.Index(fields=["cause"], condition=models.Q(cause__isnull=False), name="following_events"),
            models.Index(fields=["corrects"], condition=models.Q(corrects__isnull=False), name="correcting_events"),
        ]


class Illustration(models.Model):
    """A picture that texts, pages, characters and the rest use by its `code`. It is `fresh` until one of them is saved.

    Pictures are kept in the database, so that one file is the whole backup.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="illustrations")
    code = models.CharField(max_length=10)
    uploader = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    fresh = models.BooleanField(default=True)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    thumbnail = models.BinaryField()
    data = models.BinaryField()

    class Meta:
        db_table = "journal_illustration"  # it began in that app
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "code"], name="one_illustration_a_code")]
