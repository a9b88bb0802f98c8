from django.db import transaction

from campaign.accounts.models import User
from campaign.catalogues.games import stock
from campaign.core.models import Campaign, MemberRole


@transaction.atomic
def found(name: str, gm: User, game: str = "ryuutama") -> Campaign:
    """A new campaign, with its first invitation and its starter catalogues."""
    campaign = Campaign.objects.create(name=name, game=game)
    campaign.memberships.create(user=gm, role=MemberRole.GM)
    campaign.invitations.create(role=MemberRole.PLAYER)
    stock(campaign)
    return campaign
