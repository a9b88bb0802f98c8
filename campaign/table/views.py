"""The one door for every game's commands."""

import secrets
from contextlib import suppress
from copy import copy
from urllib.parse import unquote, urlsplit
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import resolve
from django.utils.text import capfirst
from django.views.decorators.http import require_POST
from django_htmx.http import reswap
from django_htmx.middleware import HtmxDetails

from campaign.accounts.views import next_url
from campaign.core import confirming, secrecy
from campaign.core.commands import CONFIRMED, CommandForm, ConfirmationNeeded, Forbidden, Stale
from campaign.core.decorators import unlocked
from campaign.core.dice import FacesNeeded, HandDice, is_face
from campaign.core.forms import as_uuid
from campaign.core.pages import BY_HAND, back, go_to, page, rejected
from campaign.core.runner import Command, Invalid
from campaign.core.visibility import Viewer, viewer_of
from campaign.core.wording import word
from campaign.table.commands import execute
from campaign.table.middleware import visit
from rules.words import Refused


@unlocked
@require_POST
def do(request: HttpRequest, campaign_id: UUID, name: str) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    form_class = viewer.campaign.game.commands.get(name)
    if form_class is None:
        raise Http404
    sent = request.POST.copy()
    key = sent["key"] = request.POST.get("key") or secrets.token_urlsafe()
    scene, confirmed = as_uuid(request.POST.get("told_in", "")), sent.getlist(CONFIRMED)
    dice = None
    try:
        if request.POST.get(BY_HAND) and form_class.throws_by_hand and not request.POST.get("blind"):
            if viewer.plays and not viewer.may_throw_by_hand:
                raise Forbidden("forbidden.by_hand")
            first_only = form_class.players_throw_first_only and not viewer.is_gm
            dice = HandDice(key, request.POST.get("thrown", ""), request.POST.getlist("face"), first_only=first_only)
        done = execute(Command(name, viewer.member, request.POST, key, scene, confirmed=confirmed), dice)
    except Invalid as invalid:
        return rejected(request, viewer, invalid.form)
    except Refused as refusal:
        return _refused(request, viewer, form_class, refusal)
    except ConfirmationNeeded as question:
        return confirming.ask(request, viewer, question, sent)
    except FacesNeeded as needed:
        return _ask_for_faces(request, viewer, sent, needed)
    secrecy.remember(request, campaign_id)
    if done.destination:
        return go_to(request, done.destination)
    return _next_page(request, viewer) or back(request, viewer)


def _next_page(request: HttpRequest, viewer: Viewer) -> HttpResponse | None:
    """For HTMX, the page of this campaign that the form was on, which spares the browser a second request."""
    url = urlsplit(next_url(request))
    if not HtmxDetails(request) or not url.path.startswith(viewer.campaign.get_absolute_url()):
        return None
    with suppress(Http404, PermissionDenied):  # the redirect will say so
        get = _as_get(request, unquote(url.path), url.query)
        get.resolver_match = route = resolve(get.path)
        visit(get, route.func, viewer.campaign.pk)
        response: HttpResponse = route.func(get, **route.kwargs)
        if response.status_code == 200:
            return response
    return None


def _as_get(request: HttpRequest, path: str, query: str) -> HttpRequest:
    """The same reader's request for a page. It reads their member afresh, whose revision the command has moved."""
    get = copy(request)
    get.method, get.path, get.path_info = "GET", path, path
    get.GET, get.POST = QueryDict(query), QueryDict()
    get.META = request.META | {"REQUEST_METHOD": "GET", "QUERY_STRING": query}
    del vars(get)["member"]
    return get


def _refused(request: HttpRequest, viewer: Viewer, form_class: type[CommandForm], refusal: Refused) -> HttpResponse:
    # A form is never built for someone who may not use it: its fields can be secrets, as the bestiary's are.
    form = (CommandForm if isinstance(refusal, Forbidden) else form_class)(request.POST, campaign=viewer.campaign)
    message = capfirst(word(refusal.reason))
    form.errors.setdefault(refusal.about or "__all__", form.error_class()).append(message)
    if (
        refusal.about
        and (refusal.about not in form.fields or form[refusal.about].is_hidden)
        and not HtmxDetails(request)
    ):
        form.errors["__all__"] = form.errors.pop(refusal.about)
    if isinstance(refusal, Stale):
        return rejected(request, viewer, form, status=409, now=refusal.now)
    return rejected(request, viewer, form, status=403 if isinstance(refusal, Forbidden) else 422)


def _ask_for_faces(request: HttpRequest, viewer: Viewer, sent: QueryDict, needed: FacesNeeded) -> HttpResponse:
    typed = needed.typed or [""] * len(needed.sides)
    sent["thrown"] = needed.thrown
    context = {
        "purpose": needed.purpose,
        "back_url": next_url(request),
        "faces": [(sides, face, not is_face(face, sides)) for sides, face in zip(needed.sides, typed, strict=True)],
        "sent": [(name, value) for name, values in sent.lists() if name != "face" for value in values],
    }
    if HtmxDetails(request):
        return reswap(render(request, "core/_faces.html", context), "none")
    return page(request, viewer, "core/faces.html", context)
