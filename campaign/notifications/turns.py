"""When a user is due to hear that it is their turn. Mail and push both ask here."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from campaign.accounts.models import User
from campaign.notifications.models import Channel
from campaign.play_by_post.orders.models import Wait

DELAY = timedelta(minutes=2)  # most waits at a live table are answered sooner


def waits_on(user: User) -> list[Wait]:
    return list(Wait.objects.on_user(user).select_related("campaign"))


def is_news(channel: Channel, wait: Wait, now: datetime) -> bool:
    return wait.pk not in channel.told_waits and wait.since <= now - DELAY


def due(channel: Channel, user: User, now: datetime, present: timedelta) -> list[Wait]:
    """The waits to tell this user of, the older ones included, or none unless one of them is news to the channel.

    Nothing is news in a campaign that the user has had open within `present`.
    """
    waits = waits_on(user) if channel.turns else []
    new = {wait.campaign_id for wait in waits if is_news(channel, wait, now)}
    if not new:
        return []
    at_table = set(user.memberships.filter(last_seen__gt=now - present).values_list("campaign", flat=True))
    if new <= at_table:
        return []
    return [wait for wait in waits if wait.campaign_id not in at_table or wait.pk in channel.told_waits]


def deadline(waits: Sequence[Wait]) -> datetime | None:
    """The first running deadline among the waits of one campaign."""
    return min((wait.deadline for wait in waits if wait.deadline and not wait.campaign.deadlines_paused), default=None)
