"""Persona's forecast: of the fight under way, or of one against the enemies typed."""

from campaign.catalogues.persona.catalogues import SKILLS
from campaign.combats.persona.commands import EnemiesForm
from campaign.core.visibility import Viewer
from campaign.forecasts import fights
from campaign.forecasts.access import Posed
from rules.persona import fight
from rules.persona.fight_forecast import Clash, at_peace
from rules.persona.state import Table


class FightForm(fights.FightForm, EnemiesForm):
    def pose(self, viewer: Viewer, table: Table) -> Posed:
        if not self.cleaned_data["under_way"]:
            table = fight.begin(at_peace(table), "", self.bands()[0]).state
        about = fights.about(table.heroes, fight.head_count(table.foes), table.battle.round)
        return [Clash(table, SKILLS.read(self.campaign))], about


urlpatterns = fights.routes(FightForm)
