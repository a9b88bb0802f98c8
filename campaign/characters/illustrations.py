"""Everyone sees the portrait of a character who is in play."""

from campaign.characters.models import Character
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer


def shows(viewer: Viewer, code: str) -> bool:
    return Character.objects.seen_by(viewer).filter(portrait=code).exists()


def codes(campaign: Campaign) -> set[str]:
    return set(Character.objects.filter(piece__campaign=campaign).values_list("portrait", flat=True))
