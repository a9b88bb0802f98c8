"""A first adventure of our own, for travellers of level 1."""

from typing import Any
from uuid import UUID, uuid4

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.combats.ryuutama.setups import FIGHTS
from campaign.core import codec
from campaign.core.models import Campaign
from campaign.games.ryuutama.ready_made.world import APPLEWICK, SALTMERE, WOOD
from campaign.table.ready_made.contents import ReadyScene, worded
from rules.encounters import Group
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.journey_state import Journey, Leg
from rules.ryuutama.starters import monsters
from rules.ryuutama.tables import Terrain, Weather

NOTES = {
    "title": _("A bell for Saltmere"),
    "goal": _("Carry a new clapper to the harbour bell of Saltmere before the herring boats go out."),
    "reason": _("Without its bell, no boat finds the harbour in the fog. The smith pays 300 G each on delivery."),
    "start": _("Applewick"),
    "destination": _("Saltmere"),
    "route": _("Five days if nobody gets lost: a drovers' road, a wood, bare hills and a mountain pass."),
    "hardest": _("The slingers at the rope bridge. They would rather talk than fight, if someone starts it."),
}
NAMES: dict[str, Any] = {
    "way": _("The Drovers' Way"),
    "pass": _("Gull Pass"),
    "roof": _("The toll hut's roof"),
    "boar": _("A boar in the orchard"),
    "camp": (_("campfire"), _("fallen birch"), _("cooking pot"), _("brambles"), _("tent rope")),
}


def _starter(campaign: Campaign, code: str) -> str:
    """A starter monster's id in this campaign's bestiary. If it has been renamed, the original is added again."""
    wanted = monsters.MONSTERS[code]
    for uuid, monster in MONSTERS.read_all(campaign).items():
        if monster.name == wanted.name:
            return uuid
    MONSTERS.write(campaign, uuid := str(uuid4()), wanted)
    return uuid


def prepare_fight(campaign: Campaign) -> UUID:
    """One to keep at hand, for a slow day on the road."""
    FIGHTS.write(campaign, uuid := uuid4(), Encounter((Group(_starter(campaign, "moss_boar"), 1),), str(NAMES["boar"])))
    return uuid


def _errand(campaign: Campaign) -> dict[str, Any]:
    names = worded(NAMES)
    legs = (
        Leg(Terrain.GRASSLAND, 30, known=True, name=names["way"]),
        Leg(Terrain.WOODS, 45, name=str(WOOD)),
        Leg(Terrain.HILLS, 30),
        Leg(Terrain.MOUNTAIN, 30, name=names["pass"]),
    )
    return {"journey": codec.dump(Journey("", str(APPLEWICK), str(SALTMERE), legs, beds=True))}


def _wolves(campaign: Campaign) -> dict[str, Any]:
    fight = Encounter((Group(_starter(campaign, "wolf"), 2),), props=tuple(map(str, NAMES["camp"])))
    return {"terrain": Terrain.WOODS, "weather": Weather.MIST, "fight": codec.dump(fight)}


def _slingers(campaign: Campaign) -> dict[str, Any]:
    slinger = _starter(campaign, "slinger")
    fight = Encounter((Group(slinger, 2), Group(slinger, 1, hidden=True)), front_limit=2, grounds=(str(NAMES["roof"]),))
    return {"terrain": Terrain.MOUNTAIN, "weather": Weather.CLOUDY, "fight": codec.dump(fight)}


def _imps(campaign: Campaign) -> dict[str, Any]:
    fight = Encounter((Group(_starter(campaign, "puddle_imp"), 3),), front_limit=1)
    return {"terrain": Terrain.ROCKY, "weather": Weather.FOG, "fight": codec.dump(fight)}


SCENES = (
    ReadyScene(
        {
            "title": _("The smith's errand"),
            "time_of_day": _("Morning"),
            "senses": _(
                "The forge smells of coal and baked apples. On the anvil lies a clapper as long as an arm, still "
                "warm, wrapped in an old apron. The smith unrolls a map and points at the sea."
            ),
            "purpose": _("Give the party its errand, and a reason for each of them to go."),
            "happens": _(
                "Ask each player why their traveller has never seen the sea. Write the town sheet of Saltmere "
                "together. Someone adds the clapper to their sheet (size 3). Before the first day, send everyone "
                "to the shop: “Buy what this route needs”, and a few days more, since they will get lost."
            ),
            "checks": _("Negotiate (INT+SPI:8) for 100 G each in advance."),
        },
        "setting_out",
        _errand,
    ),
    ReadyScene(
        {
            "title": _("Eyes in Whistling Wood"),
            "time_of_day": _("Night"),
            "senses": _(
                "All day the hollow trees have whistled. Now they stop. The mist tastes of moss, and just beyond "
                "the firelight something sneezes."
            ),
            "purpose": _("A first, short fight, to learn the zones and the battlefield objects."),
            "happens": _(
                "Play it after the second day's camp. The wolves want the rations: one thrown buys a round of peace."
            ),
            "checks": _("INT+INT to recognise them. A hunter can butcher them afterwards."),
        },
        "wood",
        _wolves,
    ),
    ReadyScene(
        {
            "title": _("The woman who counts geese"),
            "time_of_day": _("Afternoon"),
            "senses": _(
                "The wind carries feathers and bad language. On a hillside, an old woman counts her geese for the "
                "third time, and gets a third answer."
            ),
            "purpose": _("A problem with no fight in it, and a warning about the bridge."),
            "happens": _(
                "Five geese have strayed. Each check brings one back. With all five she fills the party's skins, "
                "gives them 4 rations, and mentions that the robbers at the bridge are the ferryman's nephews."
            ),
            "checks": _("Chase (STR+DEX:8), coax (INT+SPI:7) or track them. Each traveller has two tries."),
        },
        "geese",
        lambda campaign: {"terrain": Terrain.HILLS, "weather": Weather.WIND},
    ),
    ReadyScene(
        {
            "title": _("The toll at the rope bridge"),
            "time_of_day": _("Noon"),
            "senses": _(
                "Gulls cry far below your feet. The bridge creaks, two people wide. At its far end a fresh sign "
                "says “200 G”, and the paint is still wet."
            ),
            "purpose": _("The hardest encounter: a narrow front, a separate zone and a hidden enemy."),
            "happens": _(
                "They want the clapper more than the gold: their uncle told them to stop it. In round 2, let the "
                "third appear on the roof. They give up when one falls, or when someone names their uncle."
            ),
            "checks": _("Negotiate (INT+SPI:9) ends it in a parley. Spotting the third is INT+SPI:8."),
        },
        "bridge",
        _slingers,
    ),
    ReadyScene(
        {
            "title": _("Fog over Saltmere"),
            "time_of_day": _("Dusk"),
            "senses": _(
                "You smell the sea before you see it, and then you do not see it at all. Out in the fog, boats "
                "are calling. The stairs of the bell tower are running with water, and the water is giggling."
            ),
            "purpose": _("An easy last fight, and the bell."),
            "happens": _(
                "The ferryman cracked the old clapper: lost boats pay to be towed in. He is at the top of the "
                "tower, ashamed, trying to ring the bell with an oar. Let the players decide what becomes of him."
            ),
            "checks": _("Hanging the clapper is STR+DEX:8, with help. Then close the adventure."),
        },
        "harbour",
        _imps,
    ),
)
