from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post
from campaign.characters import roster
from campaign.combats.ryuutama.setups import Prepare
from campaign.core import codec, confirming
from campaign.core.pages import editor, go_to, page
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.journal import summaries
from campaign.journeys.adventures import reading, sample
from campaign.journeys.adventures.commands import LINES, closing_moment
from campaign.journeys.adventures.forms import AdventureForm, SceneForm, SceneJourneyForm
from campaign.journeys.adventures.models import Adventure, Scene
from campaign.prose import versions
from campaign.prose.views import History, history_page
from rules.ryuutama import adventures as rules
from rules.ryuutama import ryuujin
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.growth import next_xp
from rules.ryuutama.state import Table


def _url(row: Adventure, scene_id: UUID | None = None) -> str:
    return reverse("adventure", args=[row.campaign_id, row.uuid]) + (f"#scene-{scene_id}" if scene_id else "")


def _is_known(viewer: Viewer, row: Adventure) -> bool:
    return any(tale.id == str(row.uuid) for tale in viewer.state.tales)


def _scene(viewer: Viewer, adventure_id: UUID, scene_id: UUID) -> Scene:
    scenes = Scene.objects.select_related("adventure").filter(adventure__campaign=viewer.campaign)
    return get_object_or_404(scenes, adventure__uuid=adventure_id, uuid=scene_id)


@require_GET
def adventures(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = viewer.state
    cards = roster.cards(viewer, table.party).values()
    context = {
        "adventures": reading.shelf(viewer, table),
        "under_way": table.tale is not None,
        "offers_sample": viewer.is_gm and sample.installed(viewer.campaign) is None,
        "growing": [card for card in cards if card.playable and card.sheet.levels_due > 0],
        "summary": summaries.unwritten(viewer, table),
        "removed": viewer.campaign.adventures.filter(removed=True).values_list("uuid", "title") if viewer.is_gm else (),
    }
    return page(request, viewer, "adventures/adventures.html", context)


@require_GET
def adventure(request: HttpRequest, campaign_id: UUID, adventure_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = viewer.state
    row = get_object_or_404(reading.seen_by(viewer, table), uuid=adventure_id)
    seen = reading.view_of(viewer, table, row)
    context: dict[str, Any] = {"adventure": seen, "scenes": reading.scenes_of(viewer, row, seen.tale)}
    if viewer.is_gm:
        context |= {
            "on_the_road": table.on_the_road,
            "upcoming": reading.latest_and_next(context["scenes"], seen.tale)[1],
            "playable": seen.tale == table.tale,
            "other": table.tale.title if table.tale and not seen.tale else "",
            "blessings_to_pick": ryuujin.blessings_to_pick(table.house, table.ryuujin) if table.ryuujin else 1,
            "removed": row.scenes.filter(removed=True).values_list("uuid", "title"),
        }
    return page(request, viewer, "adventures/adventure.html", context)


@keeps_post
@require_http_methods(["GET", "POST"])
def edit_adventure(request: HttpRequest, campaign_id: UUID, adventure_id: UUID | None = None) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    rows = viewer.campaign.adventures
    row = get_object_or_404(rows, uuid=adventure_id) if adventure_id else Adventure()

    def save(form: AdventureForm, new_id: UUID) -> str:
        form.tell_of_merge(request)
        return _url(form.save(rows, adventure_id or new_id))

    known = _is_known(viewer, row)
    context = {"adventure_id": adventure_id, "removable": adventure_id and not known}
    template = "adventures/edit_adventure.html"
    make = partial(AdventureForm, viewer=viewer, row=row)
    return editor(request, viewer, make, save, template, context, gms_only=not known)


@keeps_post
@require_http_methods(["GET", "POST"])
def edit_scene(
    request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID | None = None
) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    parent = get_object_or_404(viewer.campaign.adventures, uuid=adventure_id)
    last = parent.scenes.filter(removed=False).aggregate(last=Max("number"))["last"] or 0
    row = _scene(viewer, adventure_id, scene_id) if scene_id else Scene(number=last + 1)

    def save(form: SceneForm, new_id: UUID) -> str:
        """Taking a number that is in use moves that scene, and those after it, one further on."""
        number, uuid = form.cleaned_data["number"], scene_id or new_id
        for other in parent.scenes.filter(removed=False, number__gte=number).exclude(uuid=uuid):
            if other.number <= number:
                number += 1
                before, other.number = SceneForm.document_of(other), number
                other.save(update_fields=["number"])
                versions.record(viewer.member, before, SceneForm.document_of(other))
        form.save(parent.scenes, uuid)
        form.tell_of_merge(request)
        return _url(parent, uuid)

    tales = viewer.state.tales
    played = any(scene.id == str(scene_id) for tale in tales for scene in tale.scenes)
    context = {"adventure_id": adventure_id, "scene_id": scene_id, "removable": scene_id and not played}
    template = "adventures/edit_scene.html"
    make = partial(SceneForm, viewer=viewer, row=row)
    return editor(request, viewer, make, save, template, context, gms_only=not played)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID | None = None) -> HttpResponse:
    """Of an adventure, or of one of its scenes, which keeps its place when it is restored."""
    viewer = gm_of(request, campaign_id)
    parent = get_object_or_404(viewer.campaign.adventures, uuid=adventure_id)
    if scene_id is None:
        edit_url = reverse("edit_adventure", args=[campaign_id, adventure_id])
        found = History(
            AdventureForm.document_of(parent), parent.title, _url(parent), AdventureForm.base_fields, edit_url
        )
    else:
        scene = _scene(viewer, adventure_id, scene_id)
        edit_url = reverse("edit_scene", args=[campaign_id, adventure_id, scene_id])
        url, fixed = _url(parent, scene_id), {"number": scene.number}
        found = History(SceneForm.document_of(scene), scene.title, url, SceneForm.base_fields, edit_url, fixed)
    return history_page(request, viewer, found)


def _edit_start(
    request: HttpRequest,
    viewer: Viewer,
    scene: Scene,
    what: str,
    make: Callable[[Any], Any],
    build: Callable[[Any], Any],
) -> HttpResponse:
    """A scene's journey or its fight. `remove` leaves the scene without one."""

    def save(form: Any, new_id: UUID | None = None) -> str:
        Scene.objects.filter(pk=scene.pk).update(**{what: codec.dump(build(form)) if form else None})
        return _url(scene.adventure, scene.uuid)

    if "remove" in request.POST:
        loss = _("The scene loses its prepared fight.") if what == "fight" else _("The scene loses its journey.")
        if getattr(scene, what) and (question := confirming.ask_first(request, viewer, [loss])):
            return question
        viewer.campaign.touch(gms_only=True)
        return go_to(request, save(None))
    context = {"scene_title": scene.title, "removal": request.path if getattr(scene, what) else ""}
    context["day_km"] = viewer.state.house.day_km
    template = "combats/ryuutama/prepare.html" if what == "fight" else "adventures/scene_journey.html"
    return editor(request, viewer, make, save, template, context)


@keeps_post
@require_http_methods(["GET", "POST"])
def scene_journey(request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    scene = _scene(viewer, adventure_id, scene_id)
    make = partial(SceneJourneyForm, campaign=viewer.campaign, initial=SceneJourneyForm.initial_of(scene))
    return _edit_start(request, viewer, scene, "journey", make, lambda form: form.journey(""))


@keeps_post
@require_http_methods(["GET", "POST"])
def scene_fight(request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    scene = _scene(viewer, adventure_id, scene_id)
    initial = Prepare.initial_for(codec.parse(Encounter, scene.fight) if scene.fight else None)
    make = partial(Prepare, campaign=viewer.campaign, initial=initial)
    return _edit_start(request, viewer, scene, "fight", make, Prepare.encounter)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID | None = None) -> HttpResponse:
    """An adventure or one of its scenes. Or, with `restore`, bring it back."""
    viewer = gm_of(request, campaign_id)
    parent = get_object_or_404(viewer.campaign.adventures, uuid=adventure_id)
    row = _scene(viewer, adventure_id, scene_id) if scene_id else parent
    row.removed = "restore" not in request.POST
    row.save(update_fields=["removed"])
    viewer.campaign.touch(gms_only=True)
    return go_to(request, _url(parent) if scene_id else reverse("adventures", args=[campaign_id]))


@require_POST
def copy_sample(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    row = sample.install(viewer.campaign)
    viewer.campaign.touch(gms_only=True)
    return go_to(request, _url(row))


@require_GET
def close(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    lines = rules.reckoning(table)
    context = {
        "tale": table.tale,
        "lines": list(zip(LINES, lines, strict=True)),
        "total": rules.total(lines),
        "was": closing_moment(table),
        "travellers": [(t, next_xp(t.xp)) for t in table.travellers if not t.dead],
        "earners": table.protagonists,
    }
    return page(request, viewer, "adventures/close.html", context)
