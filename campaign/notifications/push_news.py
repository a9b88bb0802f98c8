"""The notice that a device is due next: a test, a whisper or a mention, or that it is its user's turn."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from campaign.core.models import Membership
from campaign.journal.inline_dice import spelled_out
from campaign.journal.threads.models import Post
from campaign.journal.threads.posting import mentioned
from campaign.notifications import devices, push, text, turns
from campaign.notifications.models import Device
from campaign.notifications.outbox import Message, Service
from campaign.notifications.unread_posts import POSTS_READ, unread_posts

PRESENT = timedelta(minutes=5)  # a page in view refreshes when a turn begins, which counts as being there
# A character takes six bytes of JSON at most, so these stay under the 3,993 bytes that every push service must take.
LONGEST_TITLE, LONGEST_BODY = 120, 300


def _message(device: Device, after: dict[str, Any], *, title: str, body: str, path: str, tag: str) -> Message:
    notice = push.Notice(text.shorten(text.one_line(title), LONGEST_TITLE), text.shorten(body, LONGEST_BODY), path, tag)
    return Message(partial(push.send, device, notice), after)


def _test(device: Device) -> Message:
    body = _("This device will tell you when a table needs you.")
    return _message(device, {"test_due": False}, title="Andanzas", body=body, path=reverse("notices"), tag="test")


def _turn(device: Device, now: datetime) -> Message | None:
    """The "your turn" notice. It covers one campaign, since a tap opens one table: any other gets its own notice."""
    due = turns.due(device, device.user, now, PRESENT)
    campaign = next((wait.campaign for wait in due if turns.is_news(device, wait, now)), None)
    if campaign is None:
        return None
    waits = [wait for wait in due if wait.campaign == campaign]
    lines = [text.awaited(wait) for wait in waits]
    if (deadline := turns.deadline(waits)) and deadline > now:
        lines.insert(0, _("Time left: %(time)s") % {"time": timeuntil(deadline, now)})
    return _message(
        device,
        {"told_waits": [wait.pk for wait in due if wait in waits or wait.pk in device.told_waits], "turn_sent": now},
        title=_("Your turn in %(campaigns)s") % {"campaigns": campaign.name},
        body="\n".join(lines),
        path=reverse("table", args=[campaign.pk]),
        tag=f"turn-{campaign.pk}",
    )


def _title(device: Device, member: Membership, post: Post) -> str:
    """The title of this post's notice, or "" if the post is not one to tell this member of."""
    names = {"name": post.name, "campaign": member.campaign.name}
    if device.whispers and post.whisper:
        return _("A whisper from %(name)s in %(campaign)s") % names
    if device.mentions and member in mentioned(post):
        return _("%(name)s mentions you in %(campaign)s") % names
    return ""


def _post(device: Device, now: datetime) -> Message | None:
    if not (device.whispers or device.mentions):
        return None
    members = device.user.memberships.live().select_related("campaign")
    found = [(post, member) for member in members for post in unread_posts(member, device.posts_from, now)[:POSTS_READ]]
    oldest = sorted(found, key=lambda pair: pair[0].created)[:POSTS_READ]
    for post, member in oldest:
        if title := _title(device, member, post):
            return _message(
                device,
                {"posts_from": post.created},
                title=title,
                body=text.excerpt(spelled_out(post), LONGEST_BODY),
                path=reverse("post_link", args=[member.campaign_id, post.uuid]),
                tag=f"post-{post.uuid}",
            )
    return Message(None, {"posts_from": oldest[-1][0].created}) if oldest else None


def _write(device: Device) -> Message | None:
    if not devices.is_live(device):
        return None
    now = timezone.now()
    with translation.override(device.user.language or device.language):
        return _test(device) if device.test_due else _turn(device, now) or _post(device, now)


def _drop(device: Device) -> dict[str, Any]:
    told = [wait.pk for wait in turns.waits_on(device.user)]
    return {"test_due": False, "told_waits": told, "posts_from": timezone.now()}


PUSH = Service(_write, _drop)
