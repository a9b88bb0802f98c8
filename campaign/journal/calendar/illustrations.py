"""A picture in a happening's text is seen by those who read that."""

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.calendar import visibility
from campaign.journal.illustrations import placed_in, placing


def shows(viewer: Viewer, code: str) -> bool:
    return visibility.happenings(viewer).filter(placing(code)).exists()


def codes(campaign: Campaign) -> set[str]:
    return placed_in(campaign.happenings)
