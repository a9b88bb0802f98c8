"""Copies of posts and diary entries in a Discord channel. Each is a message, edited or deleted with its original."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Coalesce, Concat, Left
from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import visibility as diary
from campaign.journal.inline_dice import spelled_out
from campaign.journal.models import Entry
from campaign.journal.spoilers import BARS
from campaign.journal.threads.models import Post
from campaign.journal.threads.visibility import public_posts
from campaign.notifications import discord, text
from campaign.notifications.discord import DiscordError, anchor, escape
from campaign.notifications.links import link, post_link
from campaign.notifications.models import DiscordCopy, Trouble, Webhook
from campaign.notifications.outbox import Message, Undelivered

ENTRY_EXCERPT = 400
EMPHASIS = {"em": "*", "strong": "**", "s": "~~", "label": BARS}
ALREADY_GONE = (discord.UNKNOWN_MESSAGE, discord.UNKNOWN_CHANNEL)
REFUSALS = (Trouble.REFUSED, Trouble.THREAD)


@dataclass(frozen=True)
class Subject:
    """A kind of row that is copied to Discord.

    `public` gives the rows that everyone may read, and `content` a row's message. The message is updated when the row's
    text or one of `fields` changes.
    """

    public: Callable[[Campaign], QuerySet[Any]]
    fields: tuple[str, ...]
    content: Callable[[Webhook, Any], str]

    def rows(self, hook: Webhook) -> QuerySet[Any]:
        """The public rows, annotated with `source`: a text that changes whenever the row's message must change."""
        source = Concat(*self.fields, Left("text", text.SOURCE_READ), output_field=TextField())
        rows: QuerySet[Any] = self.public(hook.campaign).annotate(source=source)
        return rows.order_by("pk")


def fit(body: str, url: str) -> str:
    if text.size(body) <= discord.LONGEST:
        return body
    ending = "\n" + anchor(_("Read on"), url)
    kept = text.shorten(body, discord.LONGEST - text.size(ending + BARS))
    cuts_a_spoiler = re.sub(r"\\.", " ", kept).count(BARS) % 2
    return kept + BARS * cuts_a_spoiler + ending


def _posts(campaign: Campaign) -> QuerySet[Post]:
    # A post with no public text has only secrets.
    return public_posts(campaign).exclude(text="").select_related("thread")


def _post(hook: Webhook, post: Post) -> str:
    url = post_link(hook, post)
    heading = f"**{escape(text.speaker(post))}** · {anchor(post.thread.title, url)}"
    return fit(f"{heading}\n{text.prose(spelled_out(post), escape, EMPHASIS)}", url)


def _entries(campaign: Campaign) -> QuerySet[Entry]:
    """Years of imported entries are no news for a channel."""
    return diary.entries(Viewer.onlooker(campaign)).exclude(created=None)


def _entry(hook: Webhook, entry: Entry) -> str:
    url = link(hook, "entry", hook.campaign_id, entry.uuid)
    return fit(f"**{anchor(text.heading(entry), url)}**\n{escape(text.excerpt(entry.text, ENTRY_EXCERPT))}", url)


SUBJECTS = {
    "posts": Subject(_posts, ("voice", "speaker"), _post),
    "entries": Subject(_entries, ("number", "title"), _entry),
}


def first_copy(hook: Webhook, subject: str, row: Any) -> Callable[[], None]:
    """A function that posts this row, taken from `Subject.rows`, for the first time."""
    copy = DiscordCopy(webhook=hook, subject=subject, row=row.pk)
    return partial(_update, hook, copy, row.source, SUBJECTS[subject].content(hook, row))


def correction(hook: Webhook) -> Message | None:
    """The update for the first message whose original has been edited, hidden, deleted or restored, if any."""
    for name, subject in SUBJECTS.items():
        rows = subject.rows(hook)
        source = Subquery(rows.filter(pk=OuterRef("row")).values("source"))
        copies = hook.copies.filter(subject=name).order_by("pk")
        if copy := copies.exclude(source=Coalesce(source, Value(""), output_field=TextField())).first():
            row = rows.filter(pk=copy.row).first()
            wanted = (row.source, subject.content(hook, row)) if row else ("", "")
            return Message(partial(_update, hook, copy, *wanted), {})
    return None


def _update(hook: Webhook, copy: DiscordCopy, source: str, content: str) -> None:
    """Make the channel show `content` for this copy, or nothing if that is empty."""
    copy.source = source
    try:
        if copy.message and not (content and _edited(hook, copy, content)):
            _delete(hook, copy)
            copy.message, copy.source = "", ""  # words that could not be edited in are posted anew, as a correction
        elif content and not copy.message:
            copy.message, copy.thread = discord.post(hook, content)
    except Undelivered as failure:
        if failure.trouble in (Trouble.REFUSED, Trouble.LEFT_BEHIND):  # trying again would hold up all the rest
            _save(hook, copy)
        raise
    _save(hook, copy)


def _edited(hook: Webhook, copy: DiscordCopy, content: str) -> bool:
    """Edit the message. Returns False if Discord refuses, as it does in an archived thread.

    A message that someone has deleted in Discord counts as edited, so that it is not posted again.
    """
    try:
        discord.edit(hook, copy.message, copy.thread, content)
    except DiscordError as error:
        if error.code in ALREADY_GONE:
            return True
        if error.trouble in REFUSALS:
            return False
        raise
    return True


def _delete(hook: Webhook, copy: DiscordCopy) -> None:
    try:
        discord.delete(hook, copy.message, copy.thread)
    except DiscordError as error:
        if error.code in ALREADY_GONE:
            return
        if error.trouble in REFUSALS:
            raise Undelivered(Trouble.LEFT_BEHIND) from None
        raise


def _save(hook: Webhook, copy: DiscordCopy) -> None:
    if hook.rows.exists():  # a GM may have removed or replaced the webhook meanwhile
        copy.save()
