"""How the active campaign's terrains and weathers are drawn."""

from campaign.core import lists
from rules.ryuutama.lands import TERRAINS, WEATHERS, Hue, Scenery, Sky, Terrains, Weathers
from rules.ryuutama.tables import Terrain, Weather

# The ground's colour on a map's parchment, and in a journey's picture. ryuutama-pages.css has the second too.
COLOURS: dict[Scenery | Hue, tuple[str, str]] = {
    Scenery.GRASSLAND: ("#b9cf7c", "#bcd486"),
    Scenery.WASTELAND: ("#cdb27c", "#cfbb8f"),
    Scenery.WOODS: ("#8fb56c", "#92b873"),
    Scenery.HILLS: ("#bcc271", "#b4c47a"),
    Scenery.ROCKY: ("#b9b0a0", "#c2bbab"),
    Scenery.DEEP_FOREST: ("#5c8f68", "#5f8f66"),
    Scenery.SWAMP: ("#80a18c", "#8fa57c"),
    Scenery.MOUNTAIN: ("#b3a184", "#b8ab92"),
    Scenery.DESERT: ("#efc873", "#ecd294"),
    Scenery.JUNGLE: ("#62ab6c", "#6fae6c"),
    Scenery.ALPINE: ("#d3e0ea", "#e2e9ee"),
    Scenery.SEA: ("#7db8c4", "#93c3cf"),
    Hue.ASH: ("#8f8b88", "#a5a19d"),
    Hue.SNOW: ("#e4ecf2", "#edf2f5"),
    Hue.SAND: ("#efc873", "#ecd294"),
    Hue.RUST: ("#cf8a66", "#d6a081"),
    Hue.HEATHER: ("#b092bd", "#bba4c6"),
    Hue.MOSS: ("#7fae6a", "#8db877"),
    Hue.WATER: ("#7db8c4", "#93c3cf"),
}


def terrains() -> Terrains:
    return lists.active().by_enum.get(Terrain, TERRAINS)


def scenery(terrain: Terrain) -> str:
    """The name of its drawing in core/_scenery.html."""
    return terrains()[terrain].scenery.value


def ground(terrain: Terrain) -> str:
    """The CSS classes that colour it."""
    entry = terrains()[terrain]
    return f"{entry.scenery} hue-{entry.hue}" if entry.hue else entry.scenery.value


def on_a_map(terrain: Terrain) -> tuple[str, str]:
    entry = terrains()[terrain]
    return entry.scenery.value, COLOURS[entry.hue or entry.scenery][0]


def colour_in_a_picture(terrain: Terrain) -> str:
    entry = terrains()[terrain]
    return COLOURS[entry.hue or entry.scenery][1]


def sky(weather: Weather) -> Sky:
    """It also names the weather's icon."""
    weathers: Weathers = lists.active().by_enum.get(Weather, WEATHERS)
    return weathers[weather].sky
