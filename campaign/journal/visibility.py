"""Which of the diary's rows a viewer may read, and how much of each. Links, counts and pictures all start here."""

from typing import Any, Protocol

from django.db.models import QuerySet

from campaign.core.visibility import Viewer
from campaign.journal.models import Entry, Topic
from campaign.prose import secrets


def entries(viewer: Viewer) -> QuerySet[Entry]:
    return viewer.campaign.entries.filter(removed=False)


def topics(viewer: Viewer, *, removed: bool = False) -> QuerySet[Topic]:
    found = viewer.campaign.topics.filter(removed=removed)
    return found if viewer.is_gm else found.filter(secret=False)


class Written(Protocol):
    """An entry, a page or a post."""

    @property
    def text(self) -> str: ...

    @property
    def secrets(self) -> Any: ...


def source(viewer: Viewer, row: Written) -> str:
    return secrets.put_back(row.text, row.secrets) if viewer.is_gm else row.text
