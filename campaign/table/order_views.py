"""Declaring ahead, and the GM's controls for play by post: the deadline, paused orders and called checks.

Each POST here runs under the lock that `middleware.py` takes.
"""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign.accounts.views import next_url
from campaign.characters.roster import plays_any
from campaign.characters.targets import Target
from campaign.core.commands import digest
from campaign.core.models import Membership
from campaign.core.pages import back, go_to, page, rejected
from campaign.core.runner import Invalid
from campaign.core.visibility import NotForThisRole, Viewer, gm_of, player_of, viewer_of
from campaign.core.wording import label
from campaign.journal.threads import words
from campaign.journal.threads.reading import Reader
from campaign.journal.threads.table_views import blank_composer
from campaign.play_by_post.checks.models import CallVisibility
from campaign.play_by_post.orders import running, waits
from campaign.play_by_post.orders.forms import DeadlineForm, MoveForm, OrderForm
from campaign.play_by_post.orders.moves import take_turn
from campaign.table import catching_up
from campaign.table.commands import run_due_orders
from campaign.table.odds import as_html, odds_of
from rules.words import say


def _playing(request: HttpRequest, campaign_id: UUID, who: str) -> Viewer:
    viewer = player_of(request, campaign_id)
    if not plays_any(viewer, [who]):
        raise NotForThisRole(viewer)
    return viewer


def _pacing(viewer: Viewer) -> running.Pacing:
    return viewer.campaign.game.pacing


def _actor(viewer: Viewer, who: str) -> Target | None:
    return next((one for one in _pacing(viewer).actors(viewer.state) if one.key == who), None)


def _is_enemy(viewer: Viewer, who: str) -> bool:
    return all(sheet.id != who for sheet in viewer.campaign.game.characters(viewer.state))


def _form(viewer: Viewer, who: str, scope: running.Scope, data: Any, initial: Any = None) -> OrderForm:
    pacing, about = _pacing(viewer), {"viewer": viewer, "state": viewer.state, "who": who}
    if scope.kind == running.FIGHT:
        return MoveForm(data, moves=pacing.moves(viewer, viewer.state, who), initial=initial, **about)
    form: OrderForm = pacing.day_form(data, initial=initial, **about)
    return form


def _odds(viewer: Viewer, who: str, scope: running.Scope, asked: QueryDict) -> str:
    pacing, state = _pacing(viewer), viewer.state
    if scope.kind != running.FIGHT or not (form := _form(viewer, who, scope, asked)).is_valid():
        return ""
    act = take_turn(pacing.moves, state, who, running.Plan(viewer, form.plan()))
    return as_html(odds_of(viewer, pacing.as_if(state, who), *act.commands[0])) if act.commands else ""


@require_http_methods(["GET", "POST"])
def declare(request: HttpRequest, campaign_id: UUID, who: str) -> HttpResponse:
    """With a `move` and its target in the query, the reply is only their odds, as things stand."""
    viewer = _playing(request, campaign_id, who)
    if request.method == "POST":
        return _declare(request, viewer, who)
    campaign, pacing, state = viewer.campaign, _pacing(viewer), viewer.state
    if (scope := pacing.scope(state)) is None or (actor := _actor(viewer, who)) is None:
        return HttpResponse() if "move" in request.GET else redirect(campaign)
    if "move" in request.GET:
        return HttpResponse(_odds(viewer, who, scope, request.GET))
    first = next(pacing.acts(state, {who: running.Plan(viewer, {})}), None) if scope.kind == running.FIGHT else None
    last = campaign.orders.filter(who=who, kind=scope.kind).first()
    kept = last if last and running.in_force(last, scope) else None
    context = {
        "actor": actor,
        "scope": scope,
        "enemy": _is_enemy(viewer, who),
        "form": _form(viewer, who, scope, None, kept.plan if kept else None),
        "order": kept,
        "at_once": first and first.name == running.TURN,
        "last": last.plan if last and last.scope == scope.id else {},
        "blocked": running.why_blocked(kept) if kept else None,
        "return_to": next_url(request, campaign.get_absolute_url()),
    }
    return page(request, viewer, "orders/declare.html", context | {"composer": blank_composer(request, Reader(viewer))})


def _declare(request: HttpRequest, viewer: Viewer, who: str) -> HttpResponse:
    """A form that is sent twice is ignored the second time, or it would declare the next turn too."""
    campaign, key = viewer.campaign, digest(request.POST.urlencode())
    if "key" in request.POST and campaign.orders.filter(who=who, key=key).exists():
        return go_to(request, next_url(request, campaign.get_absolute_url()))
    scope = _pacing(viewer).scope(viewer.state)
    if scope is None or request.POST.get("scope", scope.id) != scope.id or not _actor(viewer, who):
        stale = OrderForm(request.POST, viewer=viewer, state=viewer.state, who=who)
        stale.add_error(None, label(say("stale.order")))
        return rejected(request, viewer, stale, status=409)
    form, enemy = _form(viewer, who, scope, request.POST), _is_enemy(viewer, who)
    if not form.is_valid():
        return rejected(request, viewer, form)
    try:
        words.post_with_action(request, viewer)
    except Invalid as invalid:
        return rejected(request, viewer, invalid.form)
    # An enemy's order is for one turn only, or the fight could play itself out without the GM.
    form.save(scope, key, once=enemy)
    catching_up.dismiss(viewer.member)
    for warning in _pacing(viewer).warnings(viewer.state, who, form.plan()):
        messages.warning(request, label(warning))
    run_due_orders(campaign, viewer.state)
    campaign.touch(gms_only=enemy)
    return go_to(request, next_url(request, campaign.get_absolute_url()))


@require_POST
def withdraw(request: HttpRequest, campaign_id: UUID, who: str) -> HttpResponse:
    viewer = _playing(request, campaign_id, who)
    campaign, kind = viewer.campaign, running.DAY if request.POST.get("kind") == running.DAY else running.FIGHT
    if campaign.orders.filter(who=who, kind=kind).withdraw():
        run_due_orders(campaign, viewer.state)
        campaign.touch(gms_only=_is_enemy(viewer, who))
    return go_to(request, next_url(request, campaign.get_absolute_url()))


@require_POST
def resume(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """A player resumes their characters' orders, whoever gave them, and a GM everyone's."""
    viewer = player_of(request, campaign_id)
    campaign = viewer.campaign
    own = [order.pk for order in campaign.orders.filter(paused=True) if plays_any(viewer, [order.who])]
    if campaign.orders.filter(pk__in=own).update(paused=False):
        run_due_orders(campaign)
        campaign.touch()
    return back(request, viewer)


@require_POST
def deadline(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer, form = gm_of(request, campaign_id), DeadlineForm(request.POST)
    if "paused" in request.POST:
        waits.pause_deadlines(viewer.campaign, paused=bool(request.POST["paused"]))
    elif form.is_valid():
        waits.set_deadline(viewer.campaign, form.cleaned_data["hours"])
    else:
        return rejected(request, viewer, form)
    return back(request, viewer)


@require_POST
def close_call(request: HttpRequest, campaign_id: UUID, event_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    campaign = viewer.campaign
    call = get_object_or_404(campaign.calls, event__uuid=event_id)
    campaign.calls.filter(pk=call.pk).update(closed=True)
    run_due_orders(campaign)
    campaign.touch(gms_only=call.heard != CallVisibility.OPEN)
    Membership.objects.filter(pk__in=call.event.listeners.all()).touch()
    return back(request, viewer)


@require_POST
def caught_up(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    catching_up.dismiss(viewer.member)
    return back(request, viewer)
