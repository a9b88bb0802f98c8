"""Which happenings a viewer may read, and which they may remove."""

from django.db.models import QuerySet

from campaign.core.visibility import Viewer
from campaign.journal.calendar.models import Happening


def happenings(viewer: Viewer, *, removed: bool = False) -> QuerySet[Happening]:
    found = viewer.campaign.happenings.filter(removed=removed)
    return found if viewer.is_gm else found.filter(secret=False)


def removable(viewer: Viewer, *, removed: bool = False) -> QuerySet[Happening]:
    """A happening is removed, and restored, by its author or a GM. Only a GM restores what a GM removed."""
    found = happenings(viewer, removed=removed) if viewer.plays else Happening.objects.none()
    return found if viewer.is_gm else found.filter(author=viewer.member, removed_by_gm=False)
