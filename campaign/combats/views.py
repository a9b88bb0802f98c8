"""The GM's pages for prepared fights."""

from functools import partial
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post
from campaign.combats.prepared import PreparedFights, PrepareForm
from campaign.core.pages import editor, go_to
from campaign.core.visibility import Viewer, gm_of


def fights_of(viewer: Viewer) -> PreparedFights:
    if (fights := viewer.campaign.game.prepared_fights) is None:
        raise Http404
    return fights


@keeps_post
@require_http_methods(["GET", "POST"])
def prepare(request: HttpRequest, campaign_id: UUID, fight_id: UUID | None = None) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    fights = fights_of(viewer)
    old = fights.shelf.read_all(viewer.campaign).get(str(fight_id))
    if fight_id and old is None:
        raise Http404

    def save(form: PrepareForm, new_id: UUID) -> str:
        fights.shelf.write(viewer.campaign, fight_id or new_id, form.encounter())
        return reverse("fight", args=[campaign_id])

    make = partial(fights.form, campaign=viewer.campaign, initial=fights.form.initial_for(old))
    removal = reverse("remove_fight", args=[campaign_id, fight_id]) if fight_id else ""
    return editor(request, viewer, make, save, "combats/prepare.html", {"removal": removal})


@require_POST
def remove_fight(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back."""
    viewer = gm_of(request, campaign_id)
    if not fights_of(viewer).shelf.mark_removed(viewer.campaign, [fight_id], "restore" not in request.POST):
        raise Http404
    viewer.campaign.touch(gms_only=True)
    return go_to(request, reverse("fight", args=[campaign_id]))
