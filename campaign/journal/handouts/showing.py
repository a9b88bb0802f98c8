"""Showing a picture or a page, putting it away and taking it back. Call these with the campaign locked."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from campaign.core import illustrations
from campaign.core.models import Campaign, MemberRole, Membership
from campaign.journal import audiences
from campaign.journal.handouts.models import Handout
from campaign.journal.models import Topic


def show(
    gm: Membership, to: Collection[Membership], *, picture: str = "", page: Topic | None = None, caption: str = ""
) -> Handout:
    """With nobody in `to`, it is for everyone. What is shown again keeps its handout, and those who had it."""
    campaign = gm.campaign
    handout = campaign.handouts.filter(picture=picture, page=page).first()
    handout = handout or Handout(campaign=campaign, picture=picture, page=page)
    if page and page.secret:
        handout.revealed, handout.everyone = not to, False
        audiences.change(gm, page, secret=bool(to), readers={*page.readers.all(), *to})
    handout.everyone = handout.everyone or not to
    handout.caption, handout.shown = caption or handout.caption, timezone.now()
    handout.save()
    handout.recipients.add(*to)
    illustrations.keep(campaign, picture)
    watching = campaign.memberships.all()
    if to:
        watching = watching.filter(Q(role=MemberRole.GM) | Q(pk__in=[member.pk for member in to]))
    else:
        Campaign.objects.filter(pk=campaign.pk).update(showing=handout.uuid)
    watching.update(showing=handout.uuid)
    watching.touch()
    return handout


def put_away(handout: Handout) -> None:
    """Take it off every screen. It stays among the handouts."""
    members = handout.campaign.memberships.all()
    if not handout.everyone:
        members = members.filter(Q(role=MemberRole.GM) | Q(pk__in=handout.recipients.all()))
    campaign = Campaign.objects.filter(pk=handout.campaign_id)
    campaign.filter(showing=handout.uuid).update(showing=None)
    # The GMs are reminded of whatever still covers the television.
    members.gms().filter(showing=handout.uuid).update(showing=campaign.get().showing)
    members.filter(showing=handout.uuid).update(showing=None)
    members.touch()


def take_back(gm: Membership, handout: Handout, player: Membership | None = None) -> None:
    """From one player, or from all. Those who lose a secret page's handout can no longer read the page."""
    losing = {player} if player else set(handout.recipients.all())
    if (page := handout.page) and (page.secret or (handout.revealed and player is None)):
        audiences.change(gm, page, secret=True, readers=set(page.readers.all()) - losing)
    if player and (handout.everyone or handout.recipients.exclude(pk=player.pk).exists()):
        handout.recipients.remove(player)
        members = handout.campaign.memberships.filter(Q(role=MemberRole.GM) | Q(pk=player.pk))
        members.filter(pk=player.pk, showing=handout.uuid).update(showing=None)
        members.touch()
    else:
        put_away(handout)
        handout.delete()


def dismiss(member: Membership, uuid: UUID) -> None:
    """Close it on this member's own screens, unless something newer has taken its place."""
    own = Membership.objects.filter(pk=member.pk)
    if own.filter(showing=uuid).update(showing=None):
        own.touch()
