"""The GM's forms for an adventure, a scene, and a scene's journey."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.adventures.models import Adventure, Scene
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import LongText, Whole, hidden, one_of
from campaign.core.wording import label
from campaign.journeys.routes import Plan
from rules.ryuutama import route
from rules.ryuutama.state import Journey
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Refused


def _prose(text: Any, help_text: Any = "") -> LongText:
    return LongText(label=text, max_length=20_000, required=False, help_text=help_text)


class NotesForm(forms.Form):
    """Its fields, but for `was`, are a row's."""

    was = hidden(required=False)

    def __init__(self, data: Any, row: Adventure | Scene) -> None:
        values = {name: getattr(row, name) for name in self.base_fields if name != "was"}
        super().__init__(data, initial=values | {"was": digest(values) if row.pk else ""})

    def values(self) -> dict[str, Any]:
        return {name: "" if value is None else value for name, value in self.cleaned_data.items() if name != "was"}


class AdventureForm(NotesForm):
    title = forms.CharField(label=_("Title"), max_length=120)
    goal = LongText(label=_("Goal"), max_length=2_000, required=False)
    reason = _prose(_("Reason to go"))
    start = forms.CharField(label=_("Starting from"), max_length=120, required=False)
    destination = forms.CharField(label=_("Destination"), max_length=120, required=False)
    route = _prose(_("Route"))
    hardest = _prose(_("Hardest encounter"))


class SceneForm(NotesForm):
    number = Whole(label=_("Number"), min_value=0, max_value=9_999)
    title = forms.CharField(label=_("Title"), max_length=120)
    time_of_day = forms.CharField(label=_("Time of day"), max_length=40, required=False)
    terrain = one_of(Terrain, label=_("Terrain"), required=False)
    weather = one_of(Weather, label=_("Weather"), required=False)
    senses = LongText(label=_("The five senses: what the travellers meet"), max_length=4_000, required=False)
    purpose = _prose(_("Purpose"))
    happens = _prose(_("What happens"))
    checks = _prose(_("Checks"))


class SceneJourneyForm(Plan):
    was = hidden(required=False)

    @classmethod
    def initial_of(cls, scene: Scene) -> dict[str, Any]:
        if scene.journey is None:
            return {"origin": scene.adventure.start[:60], "destination_name": scene.adventure.destination[:60]}
        journey = codec.parse(Journey, scene.journey)
        ends = {"origin": journey.origin, "destination_name": journey.destination, "beds": journey.beds}
        return ends | cls.initial_for(journey.legs) | {"was": digest(scene.journey)}

    def clean(self) -> None:
        super().clean()
        try:
            if not self.errors:
                route.check_legs(self.legs())
        except Refused as refusal:
            self.add_error(refusal.about or None, label(refusal.reason))
