"""Opening and closing scenes, and which of them is the table's: the one where its rolls and results are told.

The request that calls these holds the campaign's lock.
"""

from uuid import UUID

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.threads.models import Thread
from campaign.prose.documents import Document, document


def may_manage(viewer: Viewer, thread: Thread) -> bool:
    """A scene is the GM's to rename or close, and its opener's too unless the table is playing in it."""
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


def set_table_thread(campaign: Campaign, thread: Thread | None) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(table_thread=thread.uuid if thread else None)


def set_closed(thread: Thread, closed: bool) -> None:
    """When its scene closes, the table moves to a GM's newest open one. If it is in none, it takes one that reopens."""
    campaign = thread.campaign
    Thread.objects.filter(pk=thread.pk).update(closed=closed)
    by_gms = campaign.threads.filter(closed=False, opener__in=campaign.memberships.gms())
    if closed and campaign.table_thread == thread.uuid:
        set_table_thread(campaign, by_gms.first())
    elif campaign.table_thread is None and by_gms.contains(thread):
        set_table_thread(campaign, thread)
    campaign.touch()


def title_of(thread: Thread) -> Document:
    return document(f"scene-title:{thread.uuid}", title=thread.title)
