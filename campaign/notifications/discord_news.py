"""Choosing the next message for a campaign's Discord channel, which sees only what every player may see."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.core.log import events_for, log_entries
from campaign.core.visibility import Viewer
from campaign.journal.threads.models import Post
from campaign.notifications import discord, discord_copies, text, turns
from campaign.notifications.discord import anchor, escape
from campaign.notifications.discord_copies import fit
from campaign.notifications.links import link
from campaign.notifications.models import DiscordAccount, Trouble, Webhook
from campaign.notifications.outbox import SETTLE, Message, Service
from campaign.play_by_post.orders.models import Wait

TURN_INTERVAL = timedelta(minutes=10)
ROLLS_READ = 30
CURSORS = {"posts": "last_post", "rolls": "last_event", "entries": "last_entry"}


def latest_cursors(hook: Webhook) -> dict[str, int]:
    """Values for a webhook's `last_…` columns that skip everything that has happened so far."""
    campaign = hook.campaign
    tables = (Post.objects.filter(thread__campaign=campaign), campaign.events, campaign.entries)
    newest = (rows.aggregate(last=Max("pk"))["last"] or 0 for rows in tables)
    return dict(zip(CURSORS.values(), newest, strict=True))


def _rolls(hook: Webhook, until: datetime) -> Message | None:
    """One message with as many unsent events, up to the time `until`, as fit in it."""
    viewer = Viewer.onlooker(hook.campaign)
    # An undo is posted only if the event that it undoes was posted.
    standing = events_for(viewer).filter(Q(undoes=None) | Q(undoes__lte=hook.last_event), undone=False)
    events = list(standing.filter(pk__gt=hook.last_event).order_by("pk")[:ROLLS_READ])
    content, after = "", {}
    for event, happening in zip(events, log_entries(viewer, events), strict=True):
        body = "> " + "\n> ".join(escape(text.said(line)) for line in happening.lines) + text.how(event)
        longer = f"{content}\n\n{fit(body, link(hook, 'log', hook.campaign_id))}".strip()
        if event.created > until or text.size(longer) > discord.LONGEST:
            break
        content, after = longer, {"last_event": event.pk}
    return Message(partial(discord.post, hook, content), after) if content else None


def _next_posts_and_entries(hook: Webhook) -> Iterator[tuple[str, Any]]:
    """The oldest post and the oldest entry that the channel has not had, each with its subject."""
    for name, subject in discord_copies.SUBJECTS.items():
        if getattr(hook, name) and (row := subject.rows(hook).filter(pk__gt=getattr(hook, CURSORS[name])).first()):
            yield name, row


def _news(hook: Webhook, now: datetime) -> Message | None:
    """The next message in order of time: the rolls from before the next post or entry, or else that post or entry."""
    settled = [(name, row) for name, row in _next_posts_and_entries(hook) if row.created <= now - SETTLE]
    name, row = min(settled, key=lambda found: found[1].created, default=("", None))
    if hook.rolls and (rolls := _rolls(hook, row.created if row else now - SETTLE)):
        return rolls
    return Message(discord_copies.first_copy(hook, name, row), {CURSORS[name]: row.pk}) if row else None


def _public_waits(hook: Webhook) -> list[Wait]:
    return list(hook.campaign.waits.filter(public=True).select_related("character__player__user"))


def _discord_ids(hook: Webhook) -> dict[int, list[str]]:
    """For each wait's id, the Discord ids of those who must answer it and have given one."""
    accounts = DiscordAccount.objects.filter(user__memberships__campaign=hook.campaign)
    ids = dict(accounts.values_list("user", "discord_id"))
    found: dict[int, list[str]] = defaultdict(list)
    for member in hook.campaign.memberships.filter(user__in=ids):
        for wait in Wait.objects.on(member):
            found[wait.pk].append(ids[member.user_id])
    return found


def _waiting(wait: Wait, discord_ids: list[str], *, paused: bool) -> str:
    line = f"- {escape(text.awaited(wait))}"
    if discord_ids:
        line += f" ({', '.join(f'<@{one}>' for one in discord_ids)})"
    elif wait.character and wait.character.player:
        line += f" ({escape(wait.character.player.user.username)})"
    if wait.deadline and not paused:  # Discord shows this mark in each reader's own time
        line += " · " + _("deadline: %(when)s") % {"when": f"<t:{int(wait.deadline.timestamp())}:f>"}
    return line


def _turn(hook: Webhook, now: datetime) -> Message | None:
    if not hook.turns or (hook.turn_sent and hook.turn_sent > now - TURN_INTERVAL):
        return None
    waits = _public_waits(hook)
    if not any(turns.is_news(hook, wait, now) for wait in waits):
        return None
    url = link(hook, "table", hook.campaign_id)
    title = _("%(campaign)s is waiting for:") % {"campaign": anchor(hook.campaign.name, url)}
    ids = _discord_ids(hook)
    lines = (_waiting(wait, ids[wait.pk], paused=bool(hook.campaign.deadlines_paused)) for wait in waits)
    content = fit("\n".join((f"**{title}**", *lines)), url)
    after = {"told_waits": [wait.pk for wait in waits], "turn_sent": now}
    # A wait that is listed again alerts nobody again.
    ping = sorted({one for wait in waits if wait.pk not in hook.told_waits for one in ids[wait.pk]})
    return Message(partial(discord.post, hook, content, ping), after)


def _test(hook: Webhook) -> Message:
    name = anchor(hook.campaign.name, link(hook, "table", hook.campaign_id))
    content = _("This channel will hear the news of %(campaign)s, from Andanzas.") % {"campaign": name}
    return Message(partial(discord.post, hook, content), {"test_due": False}, awaited=True)


def stopped(hook: Webhook) -> bool:
    """Whether Discord has said that the webhook is gone. Discord bans a site that goes on posting to one."""
    return hook.troubled and hook.trouble == Trouble.GONE


def _write(hook: Webhook) -> Message | None:
    now = timezone.now()
    with translation.override(hook.language):
        if hook.test_due:
            return _test(hook)
        return None if stopped(hook) else discord_copies.correction(hook) or _news(hook, now) or _turn(hook, now)


def _drop(hook: Webhook) -> dict[str, Any]:
    return {**latest_cursors(hook), "told_waits": [wait.pk for wait in _public_waits(hook)], "test_due": False}


DISCORD = Service(_write, _drop)
