"""Ryuutama's forecasts: of a journey, and of a fight that is under way, typed, prepared or part of a scene."""

from django.urls import path

from campaign.adventures.reading import fight_to_forecast
from campaign.catalogues.ryuutama import library
from campaign.combats.ryuutama.setups import PREPARED_FIGHTS, EncounterForm
from campaign.core.visibility import Viewer
from campaign.forecasts import fights
from campaign.forecasts.access import Posed
from campaign.games.ryuutama.forecasts import journeys
from rules.fights import counted
from rules.frozen import replace
from rules.ryuutama.combatants import standing_on
from rules.ryuutama.fight_forecast import Clash
from rules.ryuutama.fight_state import Side
from rules.ryuutama.state import Table
from rules.ryuutama.turns import at_peace
from rules.words import say


class FightForm(fights.FightForm, EncounterForm):
    def pose(self, viewer: Viewer, table: Table) -> Posed:
        if not self.cleaned_data["under_way"]:
            encounter = fight_to_forecast(self.campaign, self.cleaned_data, self.encounter)
            table = PREPARED_FIGHTS.start(self.campaign, at_peace(table), "", encounter).state
        fight = table.battle
        names = [c.monster.name for c in standing_on(table, Side.ENEMIES) if c.monster]
        names += [say("foe.hidden", name=monster.name) for monster in fight.lurking]
        party = [traveller for traveller in table.party if fight.has(traveller.id)]
        return [Clash(replace(table, library=library.of_monsters(self.campaign)))], fights.about(
            party, counted(names), fight.round
        )


urlpatterns = [
    path("journey/forecast/", journeys.ask, name="journey_forecast"),
    path("journey/forecast/<uuid:forecast_id>/", journeys.result, name="journey_forecast"),
    path("journey/forecast/players/", journeys.open_to_players, name="open_forecasts"),
    *fights.routes(FightForm),
]
