"""The sample campaign's map: the ready adventure's road, another way round, and what the fog still hides."""

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.table.demo_maps import clear_fog, parchment, pin, road
from rules.ryuutama.tables import Terrain


def draw(campaign: Campaign, sea: Terrain) -> None:
    """The towns' pages must be there already."""
    coast = parchment(campaign, _("The Herring Coast"), 200)
    applewick = pin(coast, _("Applewick"), "town", 1150, 3900)
    saltmere = pin(coast, _("Saltmere"), "town", 6250, 3300)
    inn = pin(coast, _("The Heron Inn"), "house", 3500, 5150)
    keep = pin(coast, _("Crow Keep"), "castle", 1700, 1500)
    chapel = pin(coast, _("The drowned chapel"), "ruins", 4900, 1000)
    cave = pin(coast, _("Smugglers' cave"), "cave", 6350, 1750, secret=True)
    pin(coast, _("Whistling Wood"), "forest", 3150, 2500)
    pin(coast, _("Mirror Lake"), "lake", 1500, 5150)
    pin(coast, _("The Grey Sea"), "sea", 7450, 4300)
    legs = (("grassland", 30), ("woods", 45), ("hills", 30), ("mountain", 30))
    road(applewick, saltmere, *legs, bends=((2300, 3550), (4000, 3250), (5100, 2800)))
    road(applewick, inn, ("grassland", None), ("grassland", None), bends=((2400, 4400),))
    road(inn, saltmere, ("swamp", None), ("wasteland", None), bends=((5200, 4750),))
    road(applewick, keep, ("hills", None), ("rocky", None), bends=((1000, 2700),))
    road(keep, chapel, ("alpine", None), ("deep_forest", None), bends=((3200, 1050),))
    road(saltmere, cave, ("rocky", None), secret=True)
    road(saltmere, pin(coast, _("Gannet Light"), "house", 7250, 5150), (sea.value, None))
    clear_fog(
        coast,
        1400,
        (900, 1200),
        (900, 5200),
        (3000, 3600),
        (2600, 5500),
        (5600, 5500),
        (5000, 3400),
        (7400, 3900),
        (7000, 5400),
    )
