"""Ryuutama's forecasts: of a journey, and of a fight that is under way, typed, prepared or part of a scene."""

from django.urls import path

from campaign.catalogues.ryuutama.catalogues import FIGHTS, MONSTERS
from campaign.combats.ryuutama.setups import EncounterForm
from campaign.core import codec
from campaign.core.forms import as_uuid
from campaign.core.visibility import Viewer
from campaign.forecasts import fights
from campaign.forecasts.access import Posed
from campaign.games.ryuutama.forecasts import journeys
from campaign.games.ryuutama.forecasts.journey_form import prepared_scenes
from rules.fights import counted
from rules.ryuutama import encounters
from rules.ryuutama.combatants import standing_on
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.fight_forecast import Clash
from rules.ryuutama.state import Side, Table
from rules.ryuutama.turns import at_peace
from rules.words import Refused, say


class FightForm(fights.FightForm, EncounterForm):
    def _chosen(self, viewer: Viewer) -> Encounter:
        data = self.cleaned_data
        found: Encounter | None
        if data["scene"]:
            scene = prepared_scenes(viewer).filter(uuid=as_uuid(data["scene"]), fight__isnull=False).first()
            found = scene and codec.parse(Encounter, scene.fight)
        else:
            found = FIGHTS.read(self.campaign).get(data["fight"]) if data["fight"] else self.encounter()
        if found is None:
            raise Refused("refused.gone")
        return found

    def pose(self, viewer: Viewer, table: Table) -> Posed:
        if not self.cleaned_data["under_way"]:
            table = encounters.begin(at_peace(table), "", self._chosen(viewer), MONSTERS.read_all(self.campaign)).state
        fight = table.battle
        names = [c.monster.name for c in standing_on(table, Side.ENEMIES) if c.monster]
        names += [say("foe.hidden", name=monster.name) for monster in fight.lurking]
        party = [traveller for traveller in table.party if fight.has(traveller.id)]
        return [Clash(table)], fights.about(party, counted(names), fight.round)


urlpatterns = [
    path("journey/forecast/", journeys.ask, name="journey_forecast"),
    path("journey/forecast/<uuid:forecast_id>/", journeys.result, name="journey_forecast"),
    path("journey/forecast/players/", journeys.open_to_players, name="open_forecasts"),
    *fights.routes(FightForm),
]
