"""The replies that every campaign page shares: the live frame, success, and a form that was not accepted."""

import secrets
import time
from collections.abc import Callable, Mapping
from functools import lru_cache, wraps
from typing import Any, TypeVar
from urllib.parse import urlsplit
from uuid import UUID, uuid5

from django import forms
from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import ResolverMatch, reverse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaign.accounts.middleware import kept_post
from campaign.accounts.views import next_url
from campaign.core.log import LogEntry, latest_entries, log_entries
from campaign.core.models import Event
from campaign.core.prepared import prepared
from campaign.core.undo import undoable
from campaign.core.visibility import Viewer, viewer_of
from campaign.core.wording import word
from rules.words import say

F = TypeVar("F", bound=forms.Form)
LATEST_EVENTS = 8
BY_HAND = "by_hand"
WORDS = "post-"  # how the names begin of the fields of a post that is sent with an action
POLL_SALT = "revision"
Page = tuple[str, Mapping[str, Any]]  # a template and its context


def live_page(describe: Callable[..., Page]) -> Callable[..., HttpResponse]:
    """Makes a view, for any member, of a function that takes the request, the viewer and the parts of the address.

    A command sent from the page is answered with that function too, so it must not read the request's path or query.
    """

    @require_GET
    @wraps(describe)
    def view(request: HttpRequest, campaign_id: UUID, **parts: Any) -> HttpResponse:
        viewer = viewer_of(request, campaign_id)
        return page(request, viewer, *describe(request, viewer, **parts))

    vars(view)["describe"] = describe
    return view


def page(
    request: HttpRequest,
    viewer: Viewer,
    template: str,
    context: Mapping[str, Any],
    *,
    status: int = 200,
    route: ResolverMatch | None = None,
) -> HttpResponse:
    """A page, without the regions that the browser says it holds. `route` is the page's, if it is not the request's."""
    here = request.get_full_path() if request.method == "GET" else next_url(request, request.path)
    last = undoable(viewer.campaign) if viewer.is_gm else None
    latest: Any = context.get("latest", SimpleLazyObject(lambda: latest_entries(viewer, LATEST_EVENTS)))  # if shown
    frame = {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "account": {"username": viewer.member.user.username},  # all that the menu knows of the user
        "command_key": secrets.token_urlsafe(9),
        "here": here,
        "here_path": urlsplit(here).path,
        "here_route": route or request.resolver_match,
        "held_regions": set(request.headers.get("X-Regions", "").split()),
        "open_folds": set(request.headers.get("X-Open-Folds", "").split()),
        "poll_url": _poll_url(viewer.member.pk, int(time.time()) // 60),
        "by_hand": viewer.may_throw_by_hand and request.session.get(BY_HAND, False),
        "latest": latest,
        "undoable": _undoable(viewer, last, latest),
        "undoable_followers": len(_followers(last.pk)) if last else 0,
    }
    return render(request, template, {**frame, **context}, status=status)


@lru_cache(maxsize=1_024)
def _poll_url(member: int, minute: int) -> str:
    """The address that a member's page polls. `minute` is only a cache key, to sign the token once a minute."""
    return reverse("poll", args=[signing.dumps(member, salt=POLL_SALT)])


@prepared
def _followers(event: int) -> QuerySet[Event, int]:
    return Event.objects.filter(cause=event).order_by().values_list("pk", flat=True)


def _undoable(viewer: Viewer, event: Event | None, latest: list[LogEntry]) -> LogEntry | None:
    if event is None:
        return None
    return next((one for one in latest if one.uuid == event.uuid), None) or log_entries(viewer, [event])[0]


def back(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Return to the page that the form was on."""
    return HttpResponseRedirect(next_url(request, viewer.campaign.get_absolute_url()), status=303)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if HtmxDetails(request) else HttpResponseRedirect(url, status=303)


def rejected(
    request: HttpRequest, viewer: Viewer, form: forms.Form, *, status: int = 422, now: str = ""
) -> HttpResponse:
    """With HTMX, the messages alone, to be set beside their fields. Without it, the form again as it was typed."""
    questions = getattr(form, "questions", ())  # a document's form asks about each clash with someone else's edit
    status = 409 if questions else status
    if HtmxDetails(request):
        errors = {"errors": [] if questions else list(form.errors.items()), "questions": questions, "now": now}
        return render(request, "core/_errors.html", errors, status=status)
    if now:
        form.data = request.POST.copy()
        form.data["was"] = now
    context = {
        "form": form,
        "words": [(name, one) for name, sent in request.POST.lists() if name.startswith(WORDS) for one in sent if one],
        "here": next_url(request, viewer.campaign.get_absolute_url()),
        "can_retry": status != 403 and (bool(now or questions) or status != 409) and bool(form.visible_fields()),
    }
    return page(request, viewer, "core/retry.html", context, status=status)


def refused(request: HttpRequest, viewer: Viewer, problem: str) -> HttpResponse:
    """Refuses a form that has only a button, and so has no field beside which to show the problem."""
    form = forms.Form({})
    form.add_error(None, problem)
    return rejected(request, viewer, form, status=409)


def editor(
    request: HttpRequest,
    viewer: Viewer,
    make: Callable[[Any], F],
    save: Callable[[F, UUID], str],
    template: str,
    context: Mapping[str, Any],
    *,
    gms_only: bool = True,
) -> HttpResponse:
    """The page of a form that saves something outside the game, and the reply to it.

    The form's `was` is the fingerprint of what it began from. `save` gets an id for anything new, which is the same
    if the form is sent twice, and says where to go next.
    """
    if request.method == "GET":
        kept = kept_post(request)
        return page(request, viewer, template, {**context, "form": make(kept), "kept": bool(kept)})
    form = make(request.POST)
    if not form.is_valid():
        return rejected(request, viewer, form)
    now = form.initial.get("was", "")
    if now and form.cleaned_data["was"] not in ("", now):
        form.add_error(None, word(say("stale.sheet")))
        return rejected(request, viewer, form, status=409, now=now)
    url = save(form, uuid5(viewer.member.uuid, request.POST.get("key") or secrets.token_urlsafe()))
    viewer.campaign.touch(gms_only=gms_only)
    return go_to(request, url)
