import secrets

from django.conf import settings
from django.db import models

from campaign.core.models import Campaign

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # no capitals, and none that is mistaken for another


def new_token() -> str:
    """About 79 bits, that can be typed with a remote control."""
    return "".join(secrets.choice(LETTERS) for _ in range(16))


class TelevisionLink(models.Model):
    """The screen opens for as long as this row exists, so a link that is made again has a new token."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="television_link")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES)
