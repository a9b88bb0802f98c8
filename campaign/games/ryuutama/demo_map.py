"""The sample campaign's map: the ready adventure's, with a crossing by sea."""

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.games.ryuutama.ready_made import world
from campaign.table.demo_maps import pin, road
from rules.ryuutama.tables import Terrain


def draw(campaign: Campaign, sea: Terrain) -> None:
    coast = world.draw_map(campaign)
    road(coast.pins.get(name=_("Saltmere")), pin(coast, _("Gannet Light"), "house", 7250, 5150), (sea.value, None))
