from django.db import models
from django.db.models import F, Q

from campaign.accounts.models import User
from campaign.characters.models import Character
from campaign.core.fields import OrderedJSON
from campaign.core.games import of_live_campaign
from campaign.core.models import Campaign, MemberRole, Membership

_HAS_NO_PLAYER = Q(character__player=None) | Q(character__player__role=MemberRole.READER)


class WaitQuerySet(models.QuerySet["Wait"]):
    def on(self, member: Membership) -> "WaitQuerySet":
        """The waits that this member must answer. One that no player can answer falls to the GMs."""
        mine = Q(character__player=member) & ~Q(character__player__role=MemberRole.READER)
        if member.role == MemberRole.GM:
            mine |= _HAS_NO_PLAYER
        return self.filter(mine, campaign=member.campaign_id)

    def on_user(self, user: User) -> "WaitQuerySet":
        """The waits that this user must answer, in all their campaigns that can be opened."""
        as_gm = Q(campaign__memberships__role=MemberRole.GM) & _HAS_NO_PLAYER
        mine = Q(character__player=F("campaign__memberships")) & ~Q(character__player__role=MemberRole.READER)
        return self.filter(Q(campaign__memberships__user=user) & (mine | as_gm), of_live_campaign())


class Wait(models.Model):
    """Something that the table is waiting for. The row lasts exactly as long as that does, and is never reused.

    `what` is a phrase and `name` the character's; with no character it waits for the GMs. Only they and that
    character's player may know of one that is not `public`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waits")
    key = models.CharField(max_length=200)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=150, default="")
    what = models.JSONField()
    public = models.BooleanField(default=True)
    since = models.DateTimeField(auto_now_add=True)
    deadline = models.DateTimeField(null=True)

    objects = WaitQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_wait_a_key")]


class Repeat(models.TextChoices):
    ONCE = "once"
    ALWAYS = "always"
    IF_LATE = "if_late"


class OrderQuerySet(models.QuerySet["Order"]):
    def withdraw(self) -> int:
        """Cancel these orders. Their rows stay, since `done` and `lapsed` still matter."""
        return self.update(scope="", key="", blocked=None)


class Order(models.Model):
    """What a character or an enemy will do in a day or in a fight. `plan` is for its game, and `summary` for readers.

    `scope` is the id of the day or the fight that it was given for, and is empty once it is withdrawn. `lapsed` is the
    day or the round in which its player missed the deadline. `done` maps each recent act, as "<moment>/<act's name>",
    to its event's uuid. `blocked` is the phrase that says why it cannot run.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="orders")
    who = models.CharField(max_length=40)
    kind = models.CharField(max_length=10)
    member = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    plan = OrderedJSON(default=dict)
    summary = models.JSONField(default=list)
    repeat = models.CharField(max_length=10, choices=Repeat, default=Repeat.ONCE)
    scope = models.CharField(max_length=60, default="")
    lapsed = models.CharField(max_length=60, default="")
    key = models.CharField(max_length=40, default="")
    done = models.JSONField(default=dict)
    paused = models.BooleanField(default=False)
    blocked = models.JSONField(null=True)

    objects = OrderQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "who", "kind"], name="one_order_a_kind")]
