"""The mail that a user is due next: a link for their address or their password, that it is their turn, or a digest."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.core import signing
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaign.accounts import resets
from campaign.core import lists
from campaign.core.models import Membership
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journal.inline_dice import spelled_out
from campaign.journal.threads.models import Post
from campaign.journal.threads.posting import mentioned
from campaign.notifications import digests, smtp, text, turns
from campaign.notifications.links import link, post_link
from campaign.notifications.models import Digest, Mailbox
from campaign.notifications.outbox import SETTLE, Message, Service
from campaign.notifications.unread_posts import POSTS_READ, unread_posts
from campaign.play_by_post.checks import posts
from campaign.play_by_post.orders.models import Wait

TURN_INTERVAL = timedelta(minutes=30)
PRESENT = timedelta(minutes=20)  # a member seen this recently is at the table: an open page refreshes more often
CONFIRMING = "confirm-address"
CONFIRM_WITHIN = timedelta(days=3)
RESET_WITHIN = timedelta(days=1)  # a link that came any later would only alarm its reader
# The mailboxes that may be due a mail.
LISTENING = Q(confirmation_due=True) | (
    Q(confirmed=True) & (Q(turns=True) | ~Q(digest=Digest.NEVER) | Q(reset_asked__isnull=False))
)


def _confirmation(box: Mailbox) -> Message:
    paragraphs = (
        _("Hello, %(name)s:") % {"name": box.user.username},
        _("To get news of your campaigns at this address, confirm it within three days:")
        + f"\n{link(box, 'confirm_mail', signing.dumps(box.key, salt=CONFIRMING))}",
        _("If you did not ask for this, do nothing. You will get no news."),
    )
    subject, body = _("Confirm your address for Andanzas"), "\n\n".join(paragraphs) + "\n"
    return Message(partial(smtp.send, box.address, subject, body, {}), {"confirmation_due": False})


def _reset(box: Mailbox, now: datetime) -> Message | None:
    """The mail with a password reset link, if one was asked for.

    The link's host comes from the settings or the mailbox, never from the request, which a stranger may have sent.
    """
    if box.reset_asked is None:
        return None
    paragraphs = (
        _("Hello, %(name)s:") % {"name": box.user.username},
        _("To choose a new password, open this link within a day. It works once:")
        + f"\n{box.base_url}{resets.path_for(box.user)}",
        _("If you did not ask for this, do nothing. Your password stays as it is."),
    )
    send = partial(smtp.send, box.address, _("A new password for Andanzas"), "\n\n".join(paragraphs) + "\n", {})
    return Message(send if box.reset_asked > now - RESET_WITHIN else None, {"reset_asked": None})


def _with_unsubscribe(box: Mailbox, subject: str, paragraphs: Sequence[str], after: dict[str, Any]) -> Message:
    stop = link(box, "unsubscribe", box.key)
    footer = (
        "-- ",
        _("Choose what Andanzas mails you: %(url)s") % {"url": link(box, "notices")},
        _("Stop all these mails: %(url)s") % {"url": stop},
    )
    headers = {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    body = "\n\n".join((*paragraphs, "\n".join(footer))) + "\n"
    return Message(partial(smtp.send, box.address, subject, body, headers), after)


def _waiting(box: Mailbox, waits: Sequence[Wait]) -> str:
    """The paragraph that lists what one campaign is waiting for this user to do."""
    campaign = waits[0].campaign
    lines = [_("%(campaign)s is waiting for you:") % {"campaign": text.one_line(campaign.name)}]
    lines += [f"- {text.awaited(wait)}" for wait in waits]
    if deadline := turns.deadline(waits):
        local = deadline.astimezone(box.zone)
        day = f"{date_format(local, 'l')}, {date_format(local, 'MONTH_DAY_FORMAT')}"
        when = {"day": day, "time": f"{local:%H:%M}", "zone": box.time_zone.rpartition("/")[2].replace("_", " ")}
        if all(wait.key.startswith(posts.PREFIX) for wait in waits):
            lines.append(_("You have until %(day)s at %(time)s (%(zone)s time). Then the story goes on.") % when)
        else:
            lines.append(_("You have until %(day)s at %(time)s (%(zone)s time). Then it is played for you.") % when)
    return "\n".join((*lines, link(box, "table", campaign.pk)))


def _mentions(box: Mailbox, now: datetime) -> list[tuple[Membership, Post]]:
    """The unread posts that mention this user, and that came too late for the last "your turn" mail."""
    since = box.turn_sent and box.turn_sent - SETTLE
    return [
        (member, post)
        for member in (box.user.memberships.live().select_related("campaign") if box.turns else ())
        for post in unread_posts(member, since, now).filter(text__contains="@")[:POSTS_READ]
        if member in mentioned(post)
    ]


def _mention(box: Mailbox, member: Membership, post: Post) -> str:
    title = _("%(name)s mentions you in %(campaign)s") % {"name": post.name, "campaign": member.campaign.name}
    return f"{text.one_line(title)}:\n{text.excerpt(spelled_out(post), digests.EXCERPT)}\n{post_link(box, post)}"


def _turn(box: Mailbox, now: datetime) -> Message | None:
    """The "your turn" mail, which also tells of mentions."""
    if box.turn_sent and box.turn_sent > now - TURN_INTERVAL:
        return None
    told, mentions = turns.due(box, box.user, now, PRESENT), _mentions(box, now)
    if not told and all(member.last_seen and member.last_seen > now - PRESENT for member, _post in mentions):
        return None
    campaigns = list(dict.fromkeys(wait.campaign for wait in told))
    subject = _("Your turn in %(campaigns)s") if told else _("You are mentioned in %(campaigns)s")
    named = campaigns or dict.fromkeys(member.campaign for member, _post in mentions)
    subject %= {"campaigns": word([campaign.name for campaign in named])}
    paragraphs = [_waiting(box, [wait for wait in told if wait.campaign == campaign]) for campaign in campaigns]
    paragraphs += [_mention(box, member, post) for member, post in mentions[-digests.MOST_POSTS :]]
    after = {"told_waits": [wait.pk for wait in told] or box.told_waits, "turn_sent": now}
    return _with_unsubscribe(box, subject, paragraphs, after)


def _after_digest(box: Mailbox, now: datetime) -> dict[str, Any]:
    return {"digest_from": now - SETTLE, "digest_at": digests.next_due(box, now)}


def _digest(box: Mailbox, now: datetime) -> Message | None:
    if box.digest == Digest.NEVER or box.digest_at is None or box.digest_at > now:
        return None
    names, paragraphs, waits = [], [], turns.waits_on(box.user)
    for member in box.user.memberships.live().select_related("campaign"):
        lists.activate(member.campaign)
        if news := digests.news(box, Viewer(member), (box.digest_from, now - SETTLE)):
            names.append(name := text.one_line(member.campaign.name))
            own = [wait for wait in waits if wait.campaign_id == member.campaign_id]
            paragraphs += [f"{name}\n{'=' * len(name)}", *([_waiting(box, own)] if own else ()), *news]
    if not names:
        return Message(None, _after_digest(box, now))
    subject = _("The week in %(campaigns)s") if box.digest == Digest.WEEKLY else _("The day in %(campaigns)s")
    return _with_unsubscribe(box, subject % {"campaigns": word(names)}, paragraphs, _after_digest(box, now))


def _write(box: Mailbox) -> Message | None:
    if not box.address or not box.user.is_active:
        return None
    now = timezone.now()
    with translation.override(box.user.language or box.language):
        if not box.confirmed:
            return _confirmation(box) if box.confirmation_due else None
        return _reset(box, now) or _turn(box, now) or _digest(box, now)


def _drop(box: Mailbox) -> dict[str, Any]:
    """The changes that skip the mail that is due. The news of a skipped digest goes in the next one."""
    told, now = [wait.pk for wait in turns.waits_on(box.user)], timezone.now()
    after = {"confirmation_due": False, "told_waits": told, "digest_at": digests.next_due(box, now)}
    return after | ({"turn_sent": now} if _mentions(box, now) else {})


MAIL = Service(_write, _drop)
