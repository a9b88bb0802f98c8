from uuid import UUID

from django.core.files.base import ContentFile
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core import illustrations
from campaign.core.decorators import unlocked
from campaign.core.locking import locked
from campaign.core.pages import go_to, refused
from campaign.core.runner import Invalid
from campaign.core.visibility import gm_of
from campaign.limits.bodies import slow
from campaign.table.ready_made import installing
from rules.words import Refused


@slow
@unlocked
@require_POST
def add(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Adds the ready adventure, unless it is there, and with `characters` those too, unless the party has them."""
    viewer = gm_of(request, campaign_id)
    if (ready := viewer.campaign.game.ready_made) is None:
        raise Http404
    # Pictures are slow, and so are made before the lock is taken.
    wanted = {} if viewer.campaign.ready_made else ready.pictures
    codes = {key: illustrations.add(viewer, ContentFile(installing.drawn(one))) for key, one in wanted.items()}
    faces = [one.portrait for one in ready.characters] if "characters" in request.POST else []
    portraits = {one: illustrations.add(viewer, ContentFile(installing.drawn(one)), portrait=True) for one in faces}
    with locked(campaign_id) as campaign:
        viewer.member.campaign = campaign
        if installing.can_be_added(campaign):
            installing.add_rows(viewer.member, ready, codes)
        campaign.touch()
        if "characters" not in request.POST:
            row, list_url = installing.installed(campaign), reverse("adventures", args=[campaign_id])
            return go_to(request, reverse("adventure", args=[campaign_id, row.uuid]) if row else list_url)
        try:
            installing.add_characters(viewer.member, ready, portraits)
        except (Refused, Invalid):
            return refused(
                request, viewer, _("The adventure is added, but its characters do not fit this campaign's rules.")
            )
    return go_to(request, campaign.get_absolute_url())
