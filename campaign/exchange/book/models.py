from django.db import models

from campaign.core.models import Campaign, new_token


class Publication(models.Model):
    """The book is published for as long as this row exists, so publishing it again makes a new token."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="publication")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)
