"""Which town or other place the party is in."""

from campaign.core.forms import as_uuid
from campaign.core.visibility import Viewer
from campaign.journal import visibility as journal
from campaign.journal.models import Topic
from rules.ryuutama.state import Table
from rules.words import NameIndex


def page_at(viewer: Viewer) -> Topic | None:
    """The page of the place where the party stands, if the viewer may read it. On the road there is none.

    It is the page that the party's pin has now, or else the one that it arrived at. A journey that was planned before
    its destination had a page finds it by name.
    """
    table: Table = viewer.state
    place, journey = table.trail.place, table.journey
    if (pin := as_uuid(place.pin)) and (pinned := journal.topics(viewer).filter(pins__uuid=pin).first()):
        return pinned
    if page := as_uuid(place.page):
        return journal.topics(viewer).filter(uuid=page).first()
    if place.pin or journey is None or not (journey.arrived or journey.position == 0):
        return None
    return page_named(viewer, journey.destination if journey.arrived else journey.origin)


def page_named(viewer: Viewer, name: str) -> Topic | None:
    found = NameIndex(journal.places(viewer).values_list("name", "pk")).find(name)
    return journal.places(viewer).get(pk=found) if found else None
