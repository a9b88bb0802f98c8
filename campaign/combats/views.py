from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.characters import roster
from campaign.combats.models import BestiaryEntry
from campaign.combats.ryuutama import bestiary, board
from campaign.combats.ryuutama.commands import Begin
from campaign.core import codec, store
from campaign.core.pages import back, page
from campaign.core.visibility import gm_of, viewer_of
from rules.ryuutama.fight import default_topography
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Table


@require_GET
def fight(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = store.load(viewer.campaign)
    context = {"board": board.board(viewer, table, roster.cards(viewer, table.travellers)), "fighting": table.fighting}
    return page(request, viewer, "combats/ryuutama/fight.html", context)


@require_GET
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = store.load(viewer.campaign)
    form = Begin(campaign=viewer.campaign, initial={"topography": default_topography(table)})
    context = {"form": form, "bestiary": form.bestiary.items(), "fighting": table.fighting}
    return page(request, viewer, "combats/ryuutama/begin.html", context)


@require_GET
def monsters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    context = {
        "monsters": bestiary.monsters(viewer.campaign).items(),
        "removed": bestiary.monsters(viewer.campaign, removed=True).items(),
    }
    return page(request, viewer, "combats/ryuutama/bestiary.html", context)


@keeps_post
@require_http_methods(["GET", "POST"])
def edit_monster(request: HttpRequest, campaign_id: UUID, monster_id: UUID | None = None) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    entry = get_object_or_404(viewer.campaign.bestiary, uuid=monster_id) if monster_id else None
    old = codec.parse(Monster, entry.data) if entry else None
    kept = kept_post(request)
    form = bestiary.MonsterForm(request.POST if request.method == "POST" else kept, old)
    if not form.is_valid() or request.method == "GET":
        context = {"form": form, "monster_id": monster_id, "kept": bool(kept)}
        return page(request, viewer, "combats/ryuutama/monster.html", context)
    if entry is None or "copy" in request.POST:
        entry = BestiaryEntry(campaign=viewer.campaign)
    entry.data = codec.dump(form.monster())
    entry.save()
    viewer.campaign.touch(gms_only=True)
    return redirect("bestiary", campaign_id)


@require_POST
def remove_monster(request: HttpRequest, campaign_id: UUID, monster_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back."""
    viewer = gm_of(request, campaign_id)
    entry = get_object_or_404(viewer.campaign.bestiary, uuid=monster_id)
    entry.removed = "restore" not in request.POST
    entry.save(update_fields=["removed"])
    viewer.campaign.touch(gms_only=True)
    return back(request, viewer)
