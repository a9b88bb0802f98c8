"""The GM's pages for fights: beginning one, picking and correcting its enemies, and preparing it."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.middleware import HtmxDetails

from campaign.accounts.middleware import keeps_post
from campaign.combats.prepared import PreparedFights, PrepareForm
from campaign.core.decorators import unlocked
from campaign.core.pages import editor, go_to, page
from campaign.core.visibility import Viewer, gm_of


def _form_class(viewer: Viewer, command: str) -> Any:
    """The game's own form for one of the commands `fight.begin`, `fight.reinforce` and `fight.correct`."""
    if (form_class := viewer.campaign.game.commands.get(f"fight.{command}")) is None:
        raise Http404
    return form_class


@require_GET
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    form_class = _form_class(viewer, "begin")
    form = form_class(campaign=viewer.campaign, initial=form_class.initial_in(viewer.state))
    return page(request, viewer, "combats/begin.html", {"form": form, "fighting": viewer.state.fighting})


@unlocked
@require_POST
def pick(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The reply to Find, Previous and Next, which send the whole form and save nothing.

    HTMX gets the list alone. Without it, the form comes back as it was typed, on the page for its `purpose`.
    """
    viewer, purpose = gm_of(request, campaign_id), request.POST.get("purpose", "")
    if purpose not in ("prepare", "reinforce"):
        purpose = "begin"
    form_class = fights_of(viewer).form if purpose == "prepare" else _form_class(viewer, purpose)
    form = form_class(campaign=viewer.campaign, initial=request.POST.dict())
    if HtmxDetails(request):
        context = {"picker": form.picker(), "campaign": viewer.campaign, "searched": True}
        return render(request, "combats/_picked.html", context)
    carried = {name: request.POST.get(name, "") for name in ("scene_title", "told_in")}
    context = {"form": form, "fighting": viewer.state.fighting, "removal": "", **carried}
    return page(request, viewer, f"combats/{purpose}.html", context)


@require_GET
def correct(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The form for the enemy whose letter is in the query, or else a link to each enemy."""
    viewer, who = gm_of(request, campaign_id), request.GET.get("who", "")
    table, form_class = viewer.state, _form_class(viewer, "correct")
    enemies = form_class.enemies(table) if table.fighting else {}
    context: dict[str, Any] = {"enemies": list(enemies.items()), "form": None}
    if who in enemies:
        form = form_class(campaign=viewer.campaign)
        form.start_from(table, who)
        context |= {"form": form, "who": who, "name": enemies[who]}
    return page(request, viewer, "combats/correct.html", context)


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
