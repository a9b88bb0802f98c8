"""A picture that was shown is seen by those who have its handout."""

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.handouts import visibility


def shows(viewer: Viewer, code: str) -> bool:
    return visibility.handouts(viewer).filter(picture=code).exists()


def codes(campaign: Campaign) -> set[str]:
    return set(campaign.handouts.values_list("picture", flat=True))
