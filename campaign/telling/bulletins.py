"""What a campaign's Discord channel is told next. It is read as a player with no character would read it."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.core.log import events_for, happenings
from campaign.core.visibility import Viewer
from campaign.journal import sight as diary
from campaign.pace.models import Wait
from campaign.telling import discord, text
from campaign.telling.discord import escape
from campaign.telling.links import link, post_link
from campaign.telling.models import Trouble, Webhook
from campaign.telling.outbox import Message, Service
from campaign.threads.models import Post
from campaign.threads.sight import public_posts

SETTLE = timedelta(minutes=1)  # time to undo a slip, or to take back a post
TURN_DELAY, TURN_FLOOR = timedelta(minutes=2), timedelta(minutes=10)
ROWS_READ = 30
ENTRY_EXCERPT = 400
EMPHASIS = {"em": "*", "strong": "**", "s": "~~"}
CURSORS = {"posts": "last_post", "rolls": "last_event", "entries": "last_entry"}


@dataclass(frozen=True)
class Item:
    """One thing to tell, which fits in a message. Telling it moves the webhook's `cursor` to `pk`."""

    created: datetime
    cursor: str
    pk: int
    text: str


def present(hook: Webhook) -> dict[str, int]:
    """The cursors of a webhook that has nothing left to hear."""
    campaign = hook.campaign
    tables = (Post.objects.filter(thread__campaign=campaign), campaign.events, campaign.entries)
    newest = (rows.aggregate(last=Max("pk"))["last"] or 0 for rows in tables)
    return dict(zip(CURSORS.values(), newest, strict=True))


def _anyone(hook: Webhook) -> Viewer:
    return Viewer(hook.campaign.memberships.all()[0], previewing=True)


def _anchor(words: str, url: str) -> str:
    return f"[{escape(text.one_line(words))}](<{url}>)"


def _fit(body: str, url: str) -> str:
    if text.size(body) <= discord.LONGEST:
        return body
    ending = "\n" + _anchor(_("Read on"), url)
    return text.shorten(body, discord.LONGEST - text.size(ending)) + ending


def _posts(hook: Webhook) -> Iterator[Item]:
    posts = public_posts(hook.campaign).exclude(text="")  # such a one is all secrets
    for post in posts.filter(pk__gt=hook.last_post).select_related("thread")[:ROWS_READ]:
        url = post_link(hook, post)
        heading = f"**{escape(text.speaker(post))}** · {_anchor(post.thread.title, url)}"
        body = f"{heading}\n{text.prose(post.text, escape, EMPHASIS)}"
        yield Item(post.created, "last_post", post.pk, _fit(body, url))


def _rolls(hook: Webhook) -> Iterator[Item]:
    viewer = _anyone(hook)
    # An undo is news only to a channel that was told what it undoes.
    standing = events_for(viewer).filter(Q(undoes=None) | Q(undoes__lte=hook.last_event), undone=False)
    events = list(standing.filter(pk__gt=hook.last_event).order_by("pk")[:ROWS_READ])
    for event, happening in zip(events, happenings(viewer, events), strict=True):
        body = "> " + "\n> ".join(escape(text.said(line)) for line in happening.lines) + text.how(event)
        yield Item(event.created, "last_event", event.pk, _fit(body, link(hook, "log", hook.campaign_id)))


def _entries(hook: Webhook) -> Iterator[Item]:
    for entry in diary.entries(_anyone(hook)).filter(pk__gt=hook.last_entry).order_by("pk")[:ROWS_READ]:
        url = link(hook, "entry", hook.campaign_id, entry.uuid)
        opening = text.excerpt(entry.text, ENTRY_EXCERPT)
        body = f"**{_anchor(text.heading(entry), url)}**\n{escape(opening)}"
        yield Item(entry.created, "last_entry", entry.pk, _fit(body, url))


def _news(hook: Webhook, now: datetime) -> Message | None:
    """As much as fits in one message, in the order that it happened."""
    chosen = (read(hook) for on, read in ((hook.posts, _posts), (hook.rolls, _rolls), (hook.entries, _entries)) if on)
    items = heapq.merge(*chosen, key=lambda item: item.created)
    content, after = "", {}
    for count, item in enumerate(takewhile(lambda item: item.created <= now - SETTLE, items)):
        longer = f"{content}\n\n{item.text}".strip()
        if text.size(longer) > discord.LONGEST or count == ROWS_READ:
            break
        content, after[item.cursor] = longer, item.pk
    return Message(partial(discord.post, hook.address, content), after) if content else None


def _public_waits(hook: Webhook) -> list[Wait]:
    return list(hook.campaign.waits.filter(public=True).select_related("character__player__user"))


def _waiting(wait: Wait, *, paused: bool) -> str:
    line = f"- {escape(text.awaited(wait))}"
    if wait.character and wait.character.player:
        line += f" ({escape(wait.character.player.user.username)})"
    if wait.deadline and not paused:  # Discord shows this mark in each reader's own time
        line += " · " + _("deadline: %(when)s") % {"when": f"<t:{int(wait.deadline.timestamp())}:f>"}
    return line


def _turn(hook: Webhook, now: datetime) -> Message | None:
    if not hook.turns or (hook.turn_sent and hook.turn_sent > now - TURN_FLOOR):
        return None
    waits = _public_waits(hook)
    if not any(wait.pk not in hook.told_waits and wait.since <= now - TURN_DELAY for wait in waits):
        return None
    url = link(hook, "table", hook.campaign_id)
    title = _("%(campaign)s is waiting for:") % {"campaign": _anchor(hook.campaign.name, url)}
    lines = (_waiting(wait, paused=bool(hook.campaign.deadlines_paused)) for wait in waits)
    content = _fit("\n".join((f"**{title}**", *lines)), url)
    after = {"told_waits": [wait.pk for wait in waits], "turn_sent": now}
    return Message(partial(discord.post, hook.address, content), after)


def _test(hook: Webhook) -> Message:
    name = _anchor(hook.campaign.name, link(hook, "table", hook.campaign_id))
    content = _("This channel will hear the news of %(campaign)s, from Andanzas.") % {"campaign": name}
    return Message(partial(discord.post, hook.address, content), {"test_due": False}, awaited=True)


def stopped(hook: Webhook) -> bool:
    """Discord bans a site that goes on posting to a webhook that was deleted."""
    return hook.troubled and hook.trouble == Trouble.GONE


def _write(hook: Webhook) -> Message | None:
    now = timezone.now()
    with translation.override(hook.language):
        if hook.test_due:
            return _test(hook)
        return None if stopped(hook) else _news(hook, now) or _turn(hook, now)


def _drop(hook: Webhook) -> dict[str, Any]:
    return {**present(hook), "told_waits": [wait.pk for wait in _public_waits(hook)], "test_due": False}


DISCORD = Service(_write, _drop)
