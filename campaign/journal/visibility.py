"""Which of the diary's rows a viewer may read, and how much of each. Links, counts and pictures all start here."""

from typing import Any, Protocol

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.core.visibility import Viewer
from campaign.journal.models import Entry, Topic
from campaign.prose import secrets


def entries(viewer: Viewer) -> QuerySet[Entry]:
    return viewer.campaign.entries.filter(removed=False)


def topics(viewer: Viewer, *, removed: bool = False) -> QuerySet[Topic]:
    found = viewer.campaign.topics.filter(removed=removed)
    if viewer.is_gm:
        return found
    if viewer.previewing:
        return found.filter(secret=False)
    listed = Topic.readers.through.objects.filter(topic=OuterRef("pk"), membership=viewer.member.pk)
    return found.filter(Q(secret=False) | Exists(listed))


class Written(Protocol):
    """An entry, a page or a post."""

    @property
    def text(self) -> str: ...

    @property
    def secrets(self) -> Any: ...


def source(viewer: Viewer, row: Written) -> str:
    return secrets.put_back(row.text, row.secrets) if viewer.is_gm else row.text
