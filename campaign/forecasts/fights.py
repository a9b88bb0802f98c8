"""The pages of the fight forecast, which each game gives its own form."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_GET, require_POST

from campaign.core import codec
from campaign.core.commands import CommandForm
from campaign.core.forms import hidden
from campaign.core.pages import rejected
from campaign.core.visibility import Viewer, gm_of
from campaign.forecasts import access, fight_findings
from campaign.forecasts.access import Posed
from rules.words import Phrase, Text


class FightForm(CommandForm):
    """The fields that begin a fight, used only to forecast it. With `under_way`, it is the present fight instead."""

    under_way = forms.BooleanField(required=False, widget=forms.HiddenInput)
    fight = hidden(required=False)
    scene = hidden(required=False)

    def pose(self, viewer: Viewer, table: Any) -> Posed:
        raise NotImplementedError


def about(party: Sequence[Any], foes: Sequence[Text], round_now: int) -> dict[str, Any]:
    """The enemies are kept as phrases, to be worded for whoever reads them."""
    names = [(one.id, one.name) for one in party]
    return {"party": names, "foes": [codec.dump(foe) for foe in foes], "round": round_now}


def routes(form_class: type[FightForm]) -> list[URLPattern]:
    @require_POST
    def ask(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
        viewer = gm_of(request, campaign_id)
        form = form_class(request.POST, campaign=viewer.campaign)
        reply = access.ask(request, viewer, "fight", form, lambda: form.pose(viewer, viewer.state))
        return reply or rejected(request, viewer, form)

    @require_GET
    def result(request: HttpRequest, campaign_id: UUID, forecast_id: UUID) -> HttpResponse:
        viewer = gm_of(request, campaign_id)
        forecast = access.find(viewer, "fight", forecast_id)
        typed = {name: values[0] for name, values in forecast.typed.items()}
        foes = [codec.parse(Phrase, foe) for foe in forecast.about["foes"]]
        context: dict[str, Any] = {"about": forecast.about, "foes": foes, "typed": typed}
        context["editable"] = not typed.keys() & {"under_way", "fight", "scene"}
        if context["editable"] and not forecast.pending:
            context["form"] = form_class(campaign=viewer.campaign, initial=typed)
        if access.answered(forecast):
            context |= fight_findings.report(forecast.runs[0], forecast.about)
        return access.show(request, viewer, forecast, "forecasts/fight.html", context)

    return [
        path("fight/forecast/", ask, name="fight_forecast"),
        path("fight/forecast/<uuid:forecast_id>/", result, name="fight_forecast"),
    ]
