from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post
from campaign.adventures import reading
from campaign.adventures.forms import AdventureForm, SceneForm
from campaign.adventures.models import Adventure, Scene
from campaign.combats.views import fights_of
from campaign.core import codec, confirming
from campaign.core.pages import editor, go_to, page
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.journal import summaries
from campaign.prose import versions
from campaign.prose.views import History, history_page


def _url(row: Adventure, scene_id: UUID | None = None) -> str:
    return reverse("adventure", args=[row.campaign_id, row.uuid]) + (f"#scene-{scene_id}" if scene_id else "")


def _is_known(viewer: Viewer, row: Adventure) -> bool:
    return any(tale.id == str(row.uuid) for tale in viewer.state.tales)


def _is_played(viewer: Viewer, scene_id: UUID | None) -> bool:
    return any(scene.id == str(scene_id) for tale in viewer.state.tales for scene in tale.scenes)


def _parts(viewer: Viewer) -> dict[str, Any]:
    return viewer.campaign.game.adventures.page_parts(viewer)


def scene_of(viewer: Viewer, adventure_id: UUID, scene_id: UUID) -> Scene:
    scenes = Scene.objects.select_related("adventure").filter(adventure__campaign=viewer.campaign)
    return get_object_or_404(scenes, adventure__uuid=adventure_id, uuid=scene_id)


@require_GET
def adventures(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table = viewer.state
    context = {
        "adventures": reading.listed(viewer, table),
        "under_way": table.tale is not None,
        "summary": summaries.unwritten(viewer, table),
        "removed": viewer.campaign.adventures.filter(removed=True).values_list("uuid", "title") if viewer.is_gm else (),
    }
    return page(request, viewer, "adventures/adventures.html", context | _parts(viewer))


@require_GET
def adventure(request: HttpRequest, campaign_id: UUID, adventure_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table = viewer.state
    row = get_object_or_404(reading.seen_by(viewer, table), uuid=adventure_id)
    seen = reading.view_of(viewer, table, row)
    context: dict[str, Any] = {"adventure": seen, "scenes": reading.scenes_of(viewer, row, seen.tale)}
    if viewer.is_gm:
        context |= {
            "upcoming": reading.latest_and_next(context["scenes"], seen.tale)[1],
            "playable": seen.tale == table.tale,
            "other": table.tale.title if table.tale and not seen.tale else "",
            "removed": row.scenes.filter(removed=True).values_list("uuid", "title"),
        }
    return page(request, viewer, "adventures/adventure.html", context | _parts(viewer))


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
    row = scene_of(viewer, adventure_id, scene_id) if scene_id else Scene(number=last + 1)
    form_class = viewer.campaign.game.adventures.scene_form

    def save(form: SceneForm, new_id: UUID) -> str:
        """Taking a number that is in use moves that scene, and those after it, one further on."""
        number, uuid = form.cleaned_data["number"], scene_id or new_id
        for other in parent.scenes.filter(removed=False, number__gte=number).exclude(uuid=uuid):
            if other.number <= number:
                number += 1
                before, other.number = form_class.document_of(other), number
                other.save(update_fields=["number"])
                versions.record(viewer.member, before, form_class.document_of(other))
        form.save(parent.scenes, uuid)
        form.tell_of_merge(request)
        return _url(parent, uuid)

    played = _is_played(viewer, scene_id)
    context = {"adventure_id": adventure_id, "scene_id": scene_id, "removable": scene_id and not played}
    template = "adventures/edit_scene.html"
    make = partial(form_class, viewer=viewer, row=row)
    return editor(request, viewer, make, save, template, context, gms_only=not played)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID | None = None) -> HttpResponse:
    """The versions of an adventure or of one of its scenes. Restoring a scene keeps its number."""
    viewer = gm_of(request, campaign_id)
    parent = get_object_or_404(viewer.campaign.adventures, uuid=adventure_id)
    if scene_id is None:
        edit_url = reverse("edit_adventure", args=[campaign_id, adventure_id])
        found = History(
            AdventureForm.document_of(parent), parent.title, _url(parent), AdventureForm.base_fields, edit_url
        )
    else:
        scene = scene_of(viewer, adventure_id, scene_id)
        edit_url = reverse("edit_scene", args=[campaign_id, adventure_id, scene_id])
        form_class = viewer.campaign.game.adventures.scene_form
        url, fixed = _url(parent, scene_id), {"number": scene.number}
        found = History(form_class.document_of(scene), scene.title, url, form_class.base_fields, edit_url, fixed)
    return history_page(request, viewer, found)


def edit_start(
    request: HttpRequest,
    viewer: Viewer,
    scene: Scene,
    what: str,
    make: Callable[[Any], Any],
    build: Callable[[Any], Any],
    template: str,
    **context: Any,
) -> HttpResponse:
    """The editor of what a scene starts when played: `what` is "fight" or "journey". Posting `remove` clears it."""

    def save(form: Any, new_id: UUID | None = None) -> str:
        Scene.objects.filter(pk=scene.pk).update(**{what: codec.dump(build(form)) if form else None})
        return _url(scene.adventure, scene.uuid)

    if "remove" in request.POST:
        loss = _("The scene loses its prepared fight.") if what == "fight" else _("The scene loses its journey.")
        if getattr(scene, what) and (question := confirming.ask_first(request, viewer, [loss])):
            return question
        viewer.campaign.touch(gms_only=True)
        return go_to(request, save(None))
    context |= {"scene_title": scene.title, "removal": request.path if getattr(scene, what) else ""}
    return editor(request, viewer, make, save, template, context)


@keeps_post
@require_http_methods(["GET", "POST"])
def scene_fight(request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    scene, form = scene_of(viewer, adventure_id, scene_id), fights_of(viewer).form
    make = partial(form, campaign=viewer.campaign, initial=form.initial_for(reading.fight_of(viewer.campaign, scene)))
    return edit_start(request, viewer, scene, "fight", make, form.encounter, "combats/prepare.html")


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID | None = None) -> HttpResponse:
    """An adventure or one of its scenes, unless the players have it. Or, with `restore`, bring it back."""
    viewer = gm_of(request, campaign_id)
    parent = get_object_or_404(viewer.campaign.adventures, uuid=adventure_id)
    row = scene_of(viewer, adventure_id, scene_id) if scene_id else parent
    row.removed = "restore" not in request.POST
    if row.removed and (_is_played(viewer, scene_id) if scene_id else _is_known(viewer, parent)):
        played = _("This scene has been played since you opened that page, so it was not removed.")
        begun = _("This adventure has begun since you opened that page, so it was not removed.")
        messages.warning(request, played if scene_id else begun)
        return go_to(request, _url(parent, scene_id))
    row.save(update_fields=["removed"])
    viewer.campaign.touch(gms_only=True)
    return go_to(request, _url(parent) if scene_id else reverse("adventures", args=[campaign_id]))
