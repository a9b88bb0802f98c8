from django import template

from campaign.core.models import Campaign
from campaign.table import navigation

register = template.Library()


@register.filter
def place_in(path: str, campaign: Campaign) -> str:
    return navigation.place_of(campaign.game, path.partition(f"/{campaign.pk}/")[2])
