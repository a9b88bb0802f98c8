"""The GM's changes to a map. They are ordinary rows, outside undo, and whatever is deleted can be restored."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid5

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.core.addresses import address
from campaign.core.confirming import ask_first
from campaign.core.decorators import unlocked
from campaign.core.locking import locked
from campaign.core.pages import back, go_to, page, refused, rejected
from campaign.core.visibility import Viewer, gm_of
from campaign.core.wording import word
from campaign.limits.bodies import slow
from campaign.maps import uploads, visibility
from campaign.maps.forms import EditForm, FogForm, MapForm, no_room_for_a_map
from campaign.maps.models import Map, Pin, Road
from campaign.maps.pins import PinForm, no_room_for_a_pin
from campaign.maps.roads import NewRoadForm, RoadForm, no_room_for_a_road
from campaign.maps.views import map_or_404
from rules.words import say


def _new_id(request: HttpRequest, viewer: Viewer, *names: str) -> UUID:
    """An id for a new row, which is the same if its form is sent twice, as after a lost reply."""
    sent = [request.POST.get("key") or secrets.token_urlsafe(), *(request.POST.get(name, "") for name in names)]
    return uuid5(viewer.member.uuid, repr(sent))


def _refusal(request: HttpRequest, viewer: Viewer, form: EditForm) -> HttpResponse | None:
    if not form.is_valid():
        return rejected(request, viewer, form)
    if form.stale:
        form.add_error(None, word(say("stale.sheet")))
        return rejected(request, viewer, form, status=409, now=form.initial["was"])
    return None


def _seen_by_players(viewer: Viewer, row: Map) -> object:
    """What every player sees of a map, and the pins and roads of pages that some of them may read."""
    everyone = Viewer.onlooker(viewer.campaign).knowing(viewer.state)
    if (public := visibility.find(everyone, row.uuid)) is None:
        return None
    pins = row.pins.filter(secret=False, removed=False, topic__secret=True, topic__readers__isnull=False)
    roads = Road.objects.filter(start__in=pins) | Road.objects.filter(end__in=pins)
    return visibility.view(everyone, public), list(pins.values()), list(roads.filter(secret=False).values())


@contextmanager
def _changing(viewer: Viewer, row: Map) -> Iterator[None]:
    """Refresh the open pages after a change. Players' pages are refreshed only if what they see has changed."""
    before = _seen_by_players(viewer, row)
    yield
    viewer.campaign.touch(gms_only=before == _seen_by_players(viewer, row))


def _save(request: HttpRequest, viewer: Viewer, row: Map, form: PinForm | RoadForm | NewRoadForm) -> HttpResponse:
    if refusal := _refusal(request, viewer, form):
        return refusal
    with _changing(viewer, row):
        form.save()
    return back(request, viewer)


@slow
@unlocked
@require_http_methods(["GET", "POST"])
def edit_map(request: HttpRequest, campaign_id: UUID, map_id: UUID | None = None) -> HttpResponse:
    """The form is checked before its picture is cut, which is slow, and again under the lock."""
    viewer = gm_of(request, campaign_id)
    campaign = viewer.campaign
    uuid = map_or_404(viewer, map_id).uuid if map_id else _new_id(request, viewer, "name")

    def form_of(*sent: Any) -> MapForm:
        row = campaign.maps.filter(uuid=uuid).first() or Map(campaign=campaign, uuid=uuid)
        return MapForm(*sent, viewer=viewer, row=row)

    if request.method == "GET":
        return page(request, viewer, "maps/edit.html", {"form": form_of(None)})
    if refusal := _refusal(request, viewer, form := form_of(request.POST, request.FILES)):
        return refusal
    try:
        stored = uploads.store(campaign, upload) if (upload := form.cleaned_data["upload"]) else None
    except forms.ValidationError as error:
        form.add_error("upload", error)
        return rejected(request, viewer, form)
    with locked(campaign_id):
        former = (form := form_of(request.POST)).row.picture
        if not (refusal := _refusal(request, viewer, form)):
            with _changing(viewer, form.row):
                form.save(stored)
    for code in (former, stored.picture if stored else ""):
        uploads.discard(campaign, code)
    return refusal or go_to(request, address("map", campaign_id, uuid))


def _set_removed(request: HttpRequest, viewer: Viewer, row: Map, thing: Map | Pin | Road, no_room: str) -> HttpResponse:
    removing = "restore" not in request.POST
    if thing.removed and not removing and no_room:
        return refused(request, viewer, no_room)
    with _changing(viewer, row):
        thing.removed = removing
        thing.save(update_fields=["removed"])
    return go_to(request, address("maps", viewer.campaign.pk)) if removing and thing is row else back(request, viewer)


@require_POST
def remove_map(request: HttpRequest, campaign_id: UUID, map_id: UUID) -> HttpResponse:
    """Remove a map or, with `restore`, bring it back. The views for pins and roads do likewise."""
    viewer = gm_of(request, campaign_id)
    row = get_object_or_404(viewer.campaign.maps, uuid=map_id)
    return _set_removed(request, viewer, row, row, no_room_for_a_map(viewer))


@require_POST
def brush(request: HttpRequest, campaign_id: UUID, map_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    row = map_or_404(viewer, map_id)
    if not (form := FogForm(request.POST, row=row)).is_valid():
        return rejected(request, viewer, form)
    warning = _("This changes the fog on the whole map, and your brushwork will be lost.")
    if form.cleaned_data["everywhere"] and (question := ask_first(request, viewer, [warning])):
        return question
    with _changing(viewer, row):
        form.save()
    return back(request, viewer)


@require_POST
def new_pin(request: HttpRequest, campaign_id: UUID, map_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    row, uuid = map_or_404(viewer, map_id), _new_id(request, viewer, "name", "x", "y")
    if viewer.campaign.pins.filter(uuid=uuid).exists():
        return back(request, viewer)
    pin = Pin(campaign=viewer.campaign, map=row, uuid=uuid)
    return _save(request, viewer, row, PinForm(request.POST, viewer=viewer, pin=pin))


@require_POST
def edit_pin(request: HttpRequest, campaign_id: UUID, pin_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    pin = get_object_or_404(viewer.campaign.pins, uuid=pin_id)
    return _save(request, viewer, pin.map, PinForm(request.POST, viewer=viewer, pin=pin))


@require_POST
def remove_pin(request: HttpRequest, campaign_id: UUID, pin_id: UUID) -> HttpResponse:
    """Its roads go with it, and come back with it."""
    viewer = gm_of(request, campaign_id)
    pin = get_object_or_404(viewer.campaign.pins, uuid=pin_id)
    return _set_removed(request, viewer, pin.map, pin, no_room_for_a_pin(pin.map))


@require_POST
def new_road(request: HttpRequest, campaign_id: UUID, map_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    row, uuid = map_or_404(viewer, map_id), _new_id(request, viewer, "start", "end", "bends")
    if viewer.campaign.roads.filter(uuid=uuid).exists():
        return back(request, viewer)
    road = Road(campaign=viewer.campaign, uuid=uuid)
    return _save(request, viewer, row, NewRoadForm(request.POST, viewer=viewer, row=row, road=road))


@require_POST
def edit_road(request: HttpRequest, campaign_id: UUID, road_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    road = get_object_or_404(viewer.campaign.roads, uuid=road_id)
    return _save(request, viewer, road.start.map, RoadForm(request.POST, viewer=viewer, road=road))


@require_POST
def remove_road(request: HttpRequest, campaign_id: UUID, road_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    road = get_object_or_404(viewer.campaign.roads, uuid=road_id)
    return _set_removed(request, viewer, road.start.map, road, no_room_for_a_road(road.start.map))
