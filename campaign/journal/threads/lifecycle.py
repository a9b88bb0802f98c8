"""Opening and closing threads, and choosing the table's thread: the one in which its rolls and results appear.

The request that calls these holds the campaign's lock.
"""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext, gettext_lazy

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.threads.models import Thread
from campaign.prose.documents import Document, document

CLOSED = gettext_lazy("This scene is closed. Your text is still here: copy it, or ask for it to be reopened.")


def may_manage(viewer: Viewer, thread: Thread) -> bool:
    """Whether the viewer may rename or close a thread.

    A GM may, and so may its opener unless it is the table's thread.
    """
    return viewer.is_gm or (
        viewer.plays and thread.opener_id == viewer.member.pk and thread.uuid != viewer.campaign.table_thread
    )


def begin(viewer: Viewer, title: str, uuid: UUID, *, at_table: bool) -> Thread:
    campaign = viewer.campaign
    thread, new = campaign.threads.get_or_create(uuid=uuid, defaults={"title": title, "opener": viewer.member})
    if new and at_table:
        set_table_thread(campaign, thread)
    campaign.touch()
    return thread


def at_table(campaign: Campaign) -> Thread:
    """The table's thread. If it has none, the one that a post would begin, which is not saved yet."""
    if campaign.table_thread and (found := campaign.threads.filter(uuid=campaign.table_thread).first()):
        return found
    return Thread(campaign=campaign, title=gettext("Scene %(number)s") % {"number": campaign.threads.count() + 1})


def begin_unannounced(thread: Thread) -> None:
    """Saves the thread that a first post begins. It refreshes nobody's page, since that post may be a whisper."""
    thread.save()
    set_table_thread(thread.campaign, thread)


def is_unannounced(thread: Thread) -> bool:
    """Whether a post began it. While it is the table's thread, only those who can read one of its posts see it."""
    return thread.opener_id is None


def set_table_thread(campaign: Campaign, thread: Thread | None) -> None:
    campaign.table_thread = thread.uuid if thread else None
    Campaign.objects.filter(pk=campaign.pk).update(table_thread=campaign.table_thread)


def set_closed(thread: Thread, closed: bool) -> None:
    """Close or reopen a thread.

    If the table's thread closes, the table moves to the newest open thread that a GM began. If the table has none, it
    moves to a GM's thread that reopens.
    """
    campaign = thread.campaign
    Thread.objects.filter(pk=thread.pk).update(closed=closed)
    by_gms = campaign.threads.filter(closed=False, opener__in=campaign.memberships.gms())
    if closed and campaign.table_thread == thread.uuid:
        set_table_thread(campaign, by_gms.first())
    elif campaign.table_thread is None and by_gms.contains(thread):
        set_table_thread(campaign, thread)
    campaign.touch()


def heading(thread: Thread) -> dict[str, Any]:
    """What a page shows of the thread itself."""
    was = title_of(thread).fingerprint(with_secrets=False)
    return {"uuid": thread.uuid, "title": thread.title, "closed": thread.closed, "was": was, "picture": thread.picture}


def title_of(thread: Thread) -> Document:
    return document(f"scene-title:{thread.uuid}", title=thread.title)
