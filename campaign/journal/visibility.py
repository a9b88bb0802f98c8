"""Which of the diary's rows a viewer may read, and how much of each. Links, counts and pictures all start here."""

from typing import Any, Protocol

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.core.visibility import Viewer
from campaign.journal.models import PLACE_KINDS, Entry, Relation, Topic, TopicLine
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


def places(viewer: Viewer) -> QuerySet[Topic]:
    """Towns and worlds too."""
    return topics(viewer).filter(kind__in=PLACE_KINDS)


def lines(viewer: Viewer) -> QuerySet[TopicLine]:
    found = TopicLine.objects.filter(topic__in=topics(viewer), removed=False)
    return found if viewer.is_gm else found.filter(secret=False)


def relations(viewer: Viewer) -> QuerySet[Relation]:
    """A relation is as secret as either of its pages."""
    found = Relation.objects.filter(topic__in=topics(viewer), other__in=topics(viewer))
    return found if viewer.is_gm else found.filter(secret=False)


class Written(Protocol):
    """An entry, a page, a line or a post."""

    @property
    def text(self) -> str: ...

    @property
    def secrets(self) -> Any: ...


def source(viewer: Viewer, row: Written) -> str:
    return secrets.put_back(row.text, row.secrets) if viewer.is_gm else row.text
