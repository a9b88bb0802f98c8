"""The figures of terrains and weathers, and the standard ones that a campaign's lists begin with."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.lists import Listed
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Text, term

MAX_TOPOGRAPHY = 30


class Speed(StrEnum):
    """A day's distance on a terrain, against the house rules' day on easy ground."""

    TRIPLE = "triple"
    DOUBLE = "double"
    BRISK = "brisk"
    FULL = "full"
    TWO_THIRDS = "two_thirds"
    HALF = "half"
    THIRD = "third"
    QUARTER = "quarter"


SHARE_OF_A_DAY = dict(zip(Speed, map(Fraction, ("3", "2", "3/2", "1", "2/3", "1/2", "1/3", "1/4")), strict=True))


class Scenery(StrEnum):
    """The drawings that a terrain can have."""

    GRASSLAND = "grassland"
    WASTELAND = "wasteland"
    WOODS = "woods"
    HILLS = "hills"
    ROCKY = "rocky"
    DEEP_FOREST = "deep_forest"
    SWAMP = "swamp"
    MOUNTAIN = "mountain"
    DESERT = "desert"
    JUNGLE = "jungle"
    ALPINE = "alpine"
    SEA = "sea"


class Hue(StrEnum):
    """A colour for the ground, in place of its drawing's own."""

    ASH = "ash"
    SNOW = "snow"
    SAND = "sand"
    RUST = "rust"
    HEATHER = "heather"
    MOSS = "moss"
    WATER = "water"


class Sky(StrEnum):
    """The ways in which a weather can be drawn."""

    CLEAR = "clear"
    CLOUDY = "cloudy"
    RAIN = "rain"
    WIND = "wind"
    MIST = "mist"
    HOT = "hot"
    COLD = "cold"
    HARD_RAIN = "hard_rain"
    SNOW = "snow"
    FOG = "fog"
    DARK = "dark"
    STORM = "storm"
    BLIZZARD = "blizzard"


@dataclass(frozen=True)
class TerrainEntry:
    """`difficulty` is its topography in clear weather. No animal grazes on one that is `barren`."""

    name: Text
    difficulty: int = 6
    speed: Speed = Speed.FULL
    barren: bool = False
    no_riding: bool = False
    scenery: Scenery = Scenery.GRASSLAND
    hue: Hue | None = None
    key: Terrain | None = None


@dataclass(frozen=True)
class WeatherEntry:
    """It `adds` to the terrain's topography."""

    name: Text
    adds: int = 0
    sky: Sky = Sky.CLOUDY
    key: Weather | None = None


Terrains = Listed[Terrain, TerrainEntry]
Weathers = Listed[Weather, WeatherEntry]

_DIFFICULTY = {
    **dict.fromkeys((Terrain.GRASSLAND, Terrain.WASTELAND), (6, Speed.FULL)),
    **dict.fromkeys((Terrain.WOODS, Terrain.HILLS, Terrain.ROCKY), (8, Speed.FULL)),
    **dict.fromkeys((Terrain.DEEP_FOREST, Terrain.SWAMP, Terrain.MOUNTAIN), (10, Speed.HALF)),
    **dict.fromkeys((Terrain.DESERT, Terrain.JUNGLE), (12, Speed.THIRD)),
    Terrain.ALPINE: (14, Speed.QUARTER),
}
_BARREN = (Terrain.DESERT, Terrain.ALPINE)
_ADDS = {
    **dict.fromkeys((Weather.CLEAR, Weather.CLOUDY), 0),
    **dict.fromkeys((Weather.RAIN, Weather.WIND, Weather.MIST, Weather.HOT, Weather.COLD), 1),
    **dict.fromkeys((Weather.HARD_RAIN, Weather.SNOW, Weather.FOG, Weather.DARK), 3),
    **dict.fromkeys((Weather.STORM, Weather.BLIZZARD), 5),
}


def _easy_ground(key: Terrain) -> TerrainEntry:
    return TerrainEntry(term(key), key=key)


def _mild_weather(key: Weather) -> WeatherEntry:
    return WeatherEntry(term(key), key=key)


TERRAINS = Terrains(
    (
        TerrainEntry(term(key), difficulty, speed, barren=key in _BARREN, scenery=Scenery(key), key=key)
        for key, (difficulty, speed) in _DIFFICULTY.items()
    ),
    stand_in=_easy_ground,
)
WEATHERS = Weathers((WeatherEntry(term(key), adds, Sky(key), key) for key, adds in _ADDS.items()), _mild_weather)
