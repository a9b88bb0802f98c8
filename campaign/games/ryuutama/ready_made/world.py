"""The Herring Coast: its pages, and its map."""

from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign
from campaign.maps.models import Map
from campaign.table.demo_maps import clear_fog, parchment, pin, road
from campaign.table.ready_made.contents import ReadyPage

COAST, APPLEWICK, SALTMERE = _("The Herring Coast"), _("Applewick"), _("Saltmere")
WOOD = _("Whistling Wood")

PAGES = (
    ReadyPage("world", COAST, _("Orchards inland, herring at sea, and a great deal of fog in between.")),
    ReadyPage("town", APPLEWICK, _("Home: forty roofs, one forge and far too many orchards."), "setting_out", COAST),
    ReadyPage("town", SALTMERE, _("A harbour of fog and herring, five days from [[Applewick]]."), "harbour", COAST),
    ReadyPage("place", WOOD, _("Its trees are hollow, and each plays one note when the wind blows."), "wood", COAST),
    ReadyPage(
        "person",
        _("Oda the smith"),
        _("She bakes apples in her forge, and has never let a customer leave hungry."),
        "smith",
        APPLEWICK,
    ),
    ReadyPage(
        "person",
        _("The ferryman"),
        _("He rows lost boats into [[Saltmere]], for a price."),
        "ferryman",
        SALTMERE,
        secret=True,
    ),
    ReadyPage(
        "hook",
        _("A clapper for the bell"),
        _("Carry it from [[Applewick]] to [[Saltmere]] before the herring boats put out."),
    ),
)
OTHER_PINS = {
    "inn": (_("The Heron Inn"), "house", 3500, 5150),
    "keep": (_("Crow Keep"), "castle", 1700, 1500),
    "chapel": (_("The drowned chapel"), "ruins", 4900, 1000),
    "cave": (_("Smugglers' cave"), "cave", 6350, 1750),
    "wood": (WOOD, "forest", 3150, 2500),
    "lake": (_("Mirror Lake"), "lake", 1500, 5150),
    "sea": (_("The Grey Sea"), "sea", 7450, 4300),
}
CLEAR = ((900, 1200), (900, 5200), (3000, 3600), (2600, 5500), (5600, 5500), (5000, 3400), (7400, 3900), (7000, 5400))


def draw_map(campaign: Campaign) -> Map:
    """The adventure's road, another way round, and what the fog still hides. The pages must be there already."""
    coast = parchment(campaign, str(COAST), 200)
    applewick, saltmere = pin(coast, str(APPLEWICK), "town", 1150, 3900), pin(coast, str(SALTMERE), "town", 6250, 3300)
    at = {key: pin(coast, str(name), *rest, secret=key == "cave") for key, (name, *rest) in OTHER_PINS.items()}  # type: ignore[arg-type]
    legs = (("grassland", 30), ("woods", 45), ("hills", 30), ("mountain", 30))
    road(applewick, saltmere, *legs, bends=((2300, 3550), (4000, 3250), (5100, 2800)))
    road(applewick, at["inn"], ("grassland", None), ("grassland", None), bends=((2400, 4400),))
    road(at["inn"], saltmere, ("swamp", None), ("wasteland", None), bends=((5200, 4750),))
    road(applewick, at["keep"], ("hills", None), ("rocky", None), bends=((1000, 2700),))
    road(at["keep"], at["chapel"], ("alpine", None), ("deep_forest", None), bends=((3200, 1050),))
    road(saltmere, at["cave"], ("rocky", None), secret=True)
    clear_fog(coast, 1400, *CLEAR)
    return coast
