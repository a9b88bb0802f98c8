"""When a digest is due, and what it tells one member of one campaign."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta

from django.utils.translation import gettext as _

from campaign.core.log import LogEntry, events_for, log_entries
from campaign.core.visibility import Viewer
from campaign.journal import visibility as diary
from campaign.journal.inline_dice import spelled_out
from campaign.journal.threads import visibility as threads
from campaign.notifications import text
from campaign.notifications.links import link, post_link
from campaign.notifications.models import Digest, Mailbox

MORNING = time(8)
MOST_POSTS, MOST_EVENTS, MOST_ENTRIES = 10, 10, 5
EXCERPT, LONGEST_EVENT = 300, 400
Span = tuple[datetime, datetime]


def next_due(box: Mailbox, now: datetime) -> datetime | None:
    if box.digest == Digest.NEVER:
        return None
    today = now.astimezone(box.zone).date()
    mornings = (datetime.combine(today + timedelta(days), MORNING, box.zone) for days in range(8))
    return next(at for at in mornings if at > now and (box.digest == Digest.DAILY or at.weekday() == 0))


def _within(span: Span) -> dict[str, datetime]:
    return {"created__gt": span[0], "created__lte": span[1]}


def _earlier(count: int) -> list[str]:
    return [_("Only the latest are here. Earlier ones: %(count)s.") % {"count": count}] if count > 0 else []


def _posts(box: Mailbox, viewer: Viewer, span: Span) -> Iterator[str]:
    found = threads.posts(viewer).filter(**_within(span)).exclude(text="").select_related("thread")
    latest = list(found.order_by("-pk")[:MOST_POSTS])[::-1]
    for thread in dict.fromkeys(post.thread for post in latest):
        shown, every = [post for post in latest if post.thread == thread], found.filter(thread=thread)
        lines = [_("Scene: %(title)s") % {"title": text.one_line(thread.title)}, *_earlier(every.count() - len(shown))]
        for post in shown:
            name = _("%(name)s, in a whisper") % {"name": text.speaker(post)} if post.whisper else text.speaker(post)
            lines.append(f"- {name}: {text.excerpt(spelled_out(post), EXCERPT)}")
        yield "\n".join((*lines, post_link(box, every[0])))


def _entries(box: Mailbox, viewer: Viewer, span: Span) -> Iterator[str]:
    for entry in list(diary.entries(viewer).filter(**_within(span))[:MOST_ENTRIES])[::-1]:
        # Even a GM gets the text without its secrets: a mail has no way to set them apart.
        lines = (
            text.heading(entry),
            text.excerpt(entry.text, EXCERPT),
            link(box, "entry", viewer.campaign.pk, entry.uuid),
        )
        yield "\n".join(filter(None, lines))


def outcome(happening: LogEntry) -> str:
    """An event as one short text. If any of its lines are public, its secret lines are left out."""
    lines = [line for line in happening.lines if not line.secret] or happening.lines
    words = text.shorten(" ".join(text.said(line, brief=True) for line in lines), LONGEST_EVENT)
    return _("In secret: %(words)s") % {"words": words} if happening.secret else words


def _events(box: Mailbox, viewer: Viewer, span: Span) -> Iterator[str]:
    found = events_for(viewer).filter(undone=False, undoes=None, **_within(span)).exclude(notes=[])
    if latest := list(found[:MOST_EVENTS])[::-1]:
        lines = (
            f"- {outcome(happening)}{text.how(event)}"
            for event, happening in zip(latest, log_entries(viewer, latest), strict=True)
        )
        earlier = _earlier(found.count() - len(latest))
        yield "\n".join((_("Rolls and results"), *earlier, *lines, link(box, "log", viewer.campaign.pk)))


def news(box: Mailbox, viewer: Viewer, span: Span) -> list[str]:
    """The digest's paragraphs for one campaign. Empty if nothing happened that this member may know of."""
    return [paragraph for part in (_posts, _entries, _events) for paragraph in part(box, viewer, span)]
