"""Persona's forecast: of a fight that is under way, typed, prepared or part of a scene."""

from campaign.adventures.reading import fight_to_forecast
from campaign.catalogues.persona.catalogues import SKILLS
from campaign.combats.persona.commands import PREPARED_FIGHTS, EnemiesForm
from campaign.core.visibility import Viewer
from campaign.forecasts import fights
from campaign.forecasts.access import Posed
from rules.persona import fight
from rules.persona.fight_forecast import Clash, at_peace
from rules.persona.state import Table


class FightForm(fights.FightForm, EnemiesForm):
    def pose(self, viewer: Viewer, table: Table) -> Posed:
        if not self.cleaned_data["under_way"]:
            encounter = fight_to_forecast(self.campaign, self.cleaned_data, self.encounter)
            table = PREPARED_FIGHTS.start(self.campaign, at_peace(table), "", encounter).state
        about = fights.about(table.heroes, fight.head_count(table.foes), table.battle.round)
        return [Clash(table, SKILLS.read(self.campaign))], about


urlpatterns = fights.routes(FightForm)
