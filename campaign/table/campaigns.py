from uuid import UUID, uuid4

from django.db import transaction

from campaign.accounts.models import User
from campaign.catalogues.starters import stock
from campaign.core.models import Campaign, MemberRole


@transaction.atomic
def create_campaign(name: str, gm: User, game: str, campaign_id: UUID | None = None) -> Campaign:
    """A new campaign, with its first invitation and its starter catalogues. The same id makes it only once."""
    campaign, created = Campaign.objects.get_or_create(
        id=campaign_id or uuid4(), defaults={"name": name, "game_name": game}
    )
    if not created:
        return campaign if gm.memberships.live().filter(campaign=campaign).exists() else create_campaign(name, gm, game)
    campaign.memberships.create(user=gm, role=MemberRole.GM)
    campaign.invitations.create(role=MemberRole.PLAYER)
    stock(campaign)
    return campaign
