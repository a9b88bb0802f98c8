"""Which place a page is in."""

from uuid import UUID

from django import forms
from django.utils.translation import gettext as _

from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journal import visibility
from campaign.journal.models import Topic
from rules.words import fold


def choices(viewer: Viewer, topic: Topic | None) -> list[tuple[str, str]]:
    places = visibility.places(viewer).exclude(pk=topic.pk if topic else 0).values_list("uuid", "name")
    return [("", "—"), *sorted(((str(uuid), word(name)) for uuid, name in places), key=lambda choice: fold(choice[1]))]


def _outwards(pages: dict[UUID, Topic], start: UUID | None) -> list[Topic]:
    """The page `start`, the place that it is in, and so on for as long as they are among `pages`."""
    chain: list[Topic] = []
    while start in pages and pages[start] not in chain:
        chain.append(pages[start])
        start = pages[start].parent
    return chain


def require_no_loop(viewer: Viewer, topic: Topic, parent: UUID) -> None:
    """It looks only at what the viewer may read, since a refusal would give a secret place away."""
    pages = {page.uuid: page for page in visibility.topics(viewer).only("campaign", "uuid", "parent")}
    if topic in _outwards(pages, parent):
        raise forms.ValidationError(_("That place is inside this one. Move it out first."))


def move(viewer: Viewer, topic: Topic, parent: UUID | None) -> None:
    """Put a saved page in another place, or in none.

    A player may be overwriting, or closing a loop through, a place that they cannot see. The GM then keeps what that
    said as a secret relation.
    """
    pages = {page.uuid: page for page in viewer.campaign.topics.only("campaign", "uuid", "parent", "secret")}
    seen = set(visibility.topics(viewer).values_list("uuid", flat=True))
    around = _outwards(pages, parent)
    displaced = [pages[topic.uuid]]
    if topic in around:
        displaced.append(next(page for page in around if page.parent not in seen))
    for page in displaced:
        if page.parent in pages and page.parent not in seen:
            page.relations.create(label=_("was in"), other=pages[page.parent], secret=True)
        page.parent = None
        page.save(update_fields=["parent"])
    topic.parent = parent
    topic.save(update_fields=["parent"])
