"""The GM's forms for a scene and its journey."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.adventures.forms import SceneForm
from campaign.adventures.models import Scene
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import hidden, one_of
from campaign.core.wording import label
from campaign.journeys.routes import Plan
from rules.ryuutama import route
from rules.ryuutama.journey_state import Journey
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Refused


class SceneOnTheRoadForm(SceneForm):
    SETTING = (*SceneForm.SETTING, "terrain", "weather")

    terrain = one_of(Terrain, label=_("Terrain"), required=False)
    weather = one_of(Weather, label=_("Weather"), required=False)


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
