"""The one view that runs every game's commands."""

import secrets
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote, urlsplit
from uuid import UUID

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
from campaign.core.locking import locked
from campaign.core.log import log_entries
from campaign.core.pages import BY_HAND, back, go_to, page, rejected
from campaign.core.runner import Command, Done, Invalid
from campaign.core.visibility import Viewer, viewer_of
from campaign.core.wording import word
from campaign.journal.threads import words
from campaign.play_by_post.orders import visits
from campaign.table import deadlines, routes
from campaign.table.commands import execute_locked
from campaign.table.polling import revision_of
from rules.words import Refused


@unlocked
@require_POST
def do(request: HttpRequest, campaign_id: UUID, name: str) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    form_class = viewer.campaign.game.commands.get(name)
    if form_class is None:
        raise Http404
    key = request.POST.get("key") or secrets.token_urlsafe()
    thread, confirmed = as_uuid(request.POST.get("told_in", "")), request.POST.getlist(CONFIRMED)
    dice = None
    try:
        if request.POST.get(BY_HAND) and form_class.throws_by_hand and not request.POST.get("blind"):
            if viewer.plays and not viewer.may_throw_by_hand:
                raise Forbidden("forbidden.by_hand")
            first_only = form_class.players_throw_first_only and not viewer.is_gm
            dice = HandDice(key, request.POST.get("thrown", ""), request.POST.getlist("face"), first_only=first_only)
        command = Command(name, viewer.member, request.POST, key, thread, confirmed=confirmed)
        with locked(campaign_id) as campaign:
            viewer.member.campaign = campaign
            words.post_with_action(request, Viewer(viewer.member, viewer.previewing))
            done = execute_locked(campaign, command, dice)
            # Read under the lock, so that the reply's revision is that of the state that it shows.
            viewer.member.revision = revision_of(viewer.member.pk) or 0
    except Invalid as invalid:
        return rejected(request, viewer, invalid.form)
    except Refused as refusal:
        return _refused(request, viewer, form_class, refusal)
    except ConfirmationNeeded as question:
        return confirming.ask(request, viewer, question, _to_send_again(request, key), secret=form_class.asks_in_secret)
    except FacesNeeded as needed:
        return _ask_for_faces(request, viewer, _to_send_again(request, key), needed)
    secrecy.remember(request, campaign_id)
    if done.destination:
        return go_to(request, done.destination)
    viewer = viewer.knowing(done.state)
    return _changed_regions(request, viewer, done) or back(request, viewer)


def _to_send_again(request: HttpRequest, key: str) -> QueryDict:
    sent = request.POST.copy()
    sent["key"] = key
    return sent


_route_of = lru_cache(maxsize=512)(resolve)


def _changed_regions(request: HttpRequest, viewer: Viewer, done: Done) -> HttpResponse | None:
    """For HTMX, what is new on the page that the form was on. None leaves it to a redirect, which fetches that page.

    That is so for a page that is not a `@live_page`, and when there is a deadline to apply first.
    """
    path = unquote(urlsplit(next_url(request)).path)
    if not HtmxDetails(request) or deadlines.overdue(viewer.campaign):
        return None
    with suppress(Http404):
        route = _route_of(path)
        parts = dict(route.kwargs)
        if parts.pop("campaign_id", None) != viewer.campaign.pk:
            return None
        if describe := getattr(routes.view_for(route.func, viewer.campaign), "describe", None):
            visits.record(viewer.member, refreshing=True)
            template, context = describe(request, viewer, **parts)
            if done.event and done.followed:  # the moves that followed may have pushed it out of the page's log
                context = {**context, "own_event": log_entries(viewer, [done.event])[0]}
            return page(request, viewer, template, context, route=route)
    return None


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
