"""Who may ask for a forecast or read one, and the replies that every kind shares."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.core.log import latest_events
from campaign.core.models import MemberRole
from campaign.core.pages import go_to, page
from campaign.core.visibility import NotForThisRole, Viewer
from campaign.core.wording import label
from campaign.forecasts import jobs
from campaign.forecasts.models import Forecast, PlayerForecastAccess, State
from campaign.forecasts.worker import RUNS, Task
from rules.forecasts import Question
from rules.words import Refused

FIRST_POLL_MS, REFINING_POLL_MS = 150, 500
Posed = tuple[Sequence[Question], dict[str, Any]]  # the questions to play, and what the page says about them


def is_open(viewer: Viewer) -> bool:
    return PlayerForecastAccess.objects.filter(campaign=viewer.campaign).exists()


def may_forecast_journeys(viewer: Viewer) -> bool:
    return viewer.is_gm or (viewer.member.role != MemberRole.READER and is_open(viewer))


def require_journeys(viewer: Viewer) -> Viewer:
    if not may_forecast_journeys(viewer):
        raise NotForThisRole(viewer)
    return viewer


def _last_event(viewer: Viewer) -> UUID | None:
    return next((event.uuid for event in latest_events(viewer, 1)), None)


def ask(
    request: HttpRequest, viewer: Viewer, subject: str, form: forms.Form, pose: Callable[[], Posed]
) -> HttpResponse | None:
    """Start the forecast and lead to its page, or else leave the reasons on the form."""
    if not form.is_valid():
        return None
    try:
        questions, about = pose()
        typed = {name: request.POST.getlist(name) for name in form.fields if request.POST.get(name)}
        forecast = Forecast(
            asker=viewer.member,
            secret=viewer.is_gm,
            subject=subject,
            typed=typed,
            about=about,
            last_event=_last_event(viewer),
        )
        jobs.submit(forecast, Task(questions))
    except Refused as refusal:
        form.add_error(refusal.about if refusal.about in form.fields else None, label(refusal.reason))
        return None
    except jobs.Busy:
        form.add_error(None, _("The server is busy with other forecasts. Try again in a minute."))
        return None
    return go_to(request, reverse(f"{subject}_forecast", args=[viewer.campaign.id, forecast.uuid]))


def find(viewer: Viewer, subject: str, forecast_id: UUID) -> Forecast:
    """A GM reads any of the campaign's, and a player only their own."""
    jobs.sweep()
    rows = Forecast.objects.filter(asker__campaign=viewer.campaign, subject=subject)
    return get_object_or_404(rows if viewer.is_gm else rows.filter(asker=viewer.member, secret=False), uuid=forecast_id)


def answered(forecast: Forecast) -> bool:
    """Whether it has figures to show, early or final."""
    return bool(forecast.runs) and all(forecast.runs)


def show(
    request: HttpRequest, viewer: Viewer, forecast: Forecast, template: str, context: Mapping[str, Any]
) -> HttpResponse:
    progress = {
        "pending": forecast.pending,
        "waiting": forecast.state == State.WAITING,
        "percent": forecast.percent,
        "timed_out": forecast.state == State.TIMED_OUT,
        "stopped": forecast.state == State.FAILED,
        "answered": answered(forecast),
        "cut_short": any(len(runs) < RUNS for runs in forecast.runs),
        "wanted": RUNS,
        "poll_ms": REFINING_POLL_MS if answered(forecast) else FIRST_POLL_MS,
        "outdated": forecast.secret == viewer.is_gm and forecast.last_event != _last_event(viewer),
    }
    return page(request, viewer, template, {"forecast": progress, **context})
