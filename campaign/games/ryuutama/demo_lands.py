"""The sample campaign's own terrain and weather, with a creature and a table of weather for them."""

from django.utils.translation import gettext as _

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.catalogues.ryuutama.lands import TERRAINS, WEATHERS
from campaign.table.staging import Stage
from rules.frozen import replace
from rules.ryuutama import weather
from rules.ryuutama.lands import Scenery, Sky, Speed, TerrainEntry, WeatherEntry
from rules.ryuutama.tables import Terrain


def add(table: Stage) -> Terrain:
    """Returns the sea."""
    campaign, name, squall = table.campaign, _("Open sea"), _("Salt squall")
    sea = Terrain.new(name)
    TERRAINS.add(campaign, [TerrainEntry(name, 10, Speed.DOUBLE, barren=True, no_riding=True, scenery=Scenery.SEA)])
    WEATHERS.add(campaign, [WeatherEntry(squall, 4, Sky.STORM)])
    uuid, wader = next(pair for pair in MONSTERS.read(campaign).items() if pair[1].habitat is Terrain.SWAMP)
    MONSTERS.write(campaign, uuid, replace(wader, more_habitats=(sea,)))
    rows = "\n".join((f"1-3 {_('clear')}", f"4-5 {_('wind')}", f"6 {squall}"))
    table.random_table(_("Weather at sea"), rows, use=weather.use_for(None, sea))
    return sea
