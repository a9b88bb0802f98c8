"""The ground that a fight is fought on: the day's terrain and weather, and a drawing for each object."""

from typing import Any

from campaign.catalogues.ryuutama import looks
from campaign.combats.emblems import Emblems
from rules.ryuutama import route
from rules.ryuutama.day_state import DayKind, Step
from rules.ryuutama.lands import Sky
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Terrain, Weather

# Where the terrain's drawing is repeated, and how large: along the horizon, and down the sides in per cent.
SKYLINE = tuple((x + x * 7 % 23, 128 + x * 11 % 17, f"1.{2 + x % 7}") for x in range(0, 1200, 53) if x % 5 != 3)
SIDES = ((1, 38), (99, 33), (0, 62), (100, 58), (2, 86), (98, 82), (7, 103), (92, 104))
# The drawings of templates/combats/ryuutama/_props.html.
# fmt: off
props = Emblems({
    "log": "log trunk branch stump plank stick firewood tronco rama tocon tabla tablon palo lena",
    "rock": "rock boulder stone pebble milestone rubble roca piedra penasco pedrusco guijarro mojon escombro",
    "puddle": "puddle pond stream river water mud pool ice charco charca estanque arroyo rio agua barro lodo hielo",
    "tree": "tree oak pine willow hive beehive nest arbol roble pino sauce encina colmena nido",
    "bush": "bush shrub bramble hedge thicket fern nettle root arbusto zarza seto matorral helecho ortiga raiz raices",
    "flowers": "flower grass reed mushroom toadstool flor hierba junco seta hongo",
    "fire": "fire campfire torch lantern lamp ember candle fuego hoguera fogata antorcha farol lampara brasa vela",
    "barrel": "barrel cask bucket pot cauldron well barril tonel cubo olla caldero pozo",
    "crate": "crate box chest table bench chair caja cajon cofre baul mesa banco silla",
    "cart": "cart wagon wheel wheelbarrow carro carreta rueda carretilla",
    "fence": "fence gate sign signpost post ladder bridge valla cerca verja cartel poste escalera puente",
    "wall": "wall ruin pillar column statue shrine muro pared ruina pilar columna estatua altar",
    "rope": "rope net chain vine cuerda soga red cadena liana",
})
# fmt: on


def of(table: Table) -> dict[str, Any]:
    if day := table.day:
        terrain = None if day.kind is DayKind.TOWN else day.terrain
        return _drawn(terrain, day.weather, night=day.step is Step.NIGHT or looks.sky(day.weather) is Sky.DARK)
    ahead = route.leg_at(table.road, table.road.position).terrain if table.journey else Terrain.GRASSLAND
    return _drawn(ahead, Weather.CLEAR, night=False)


def _drawn(terrain: Terrain | None, weather: Weather, *, night: bool) -> dict[str, Any]:
    """With no terrain it is a town."""
    ground, drawing = (looks.ground(terrain), looks.scenery(terrain)) if terrain else ("town", "town")
    drawn = {"ground": ground, "drawing": drawing, "sky": looks.sky(weather)}
    return drawn | {"terrain": terrain, "weather": weather, "night": night, "skyline": SKYLINE, "sides": SIDES}
