"""The weather that dawn offers: a table for each season, and what each terrain makes of its result.

The book leaves the weather to the GM, so these tables are our own.
"""

from collections.abc import Collection

from rules.ryuutama.tables import Season, Terrain, Weather
from rules.starter_tables import StarterTable
from rules.words import say, term

# fmt: off
_ON_2D6 = {
    Season.SPRING: "2 storm, 3 hard_rain, 4–5 rain, 6 cloudy, 7–9 clear, 10 wind, 11 mist, 12 cold",
    Season.SUMMER: "2–3 storm, 4 rain, 5 cloudy, 6–8 clear, 9–11 hot, 12 wind",
    Season.AUTUMN: "2 storm, 3 hard_rain, 4 rain, 5 wind, 6–7 cloudy, 8–9 clear, 10 mist, 11 fog, 12 cold",
    Season.WINTER: "2 blizzard, 3–4 snow, 5–6 cold, 7 cloudy, 8–9 clear, 10 wind, 11 fog, 12 dark",
}
_BECOMES = {
    Terrain.WASTELAND: "rain wind, mist wind",
    Terrain.DEEP_FOREST: "wind mist, hot cloudy",
    Terrain.SWAMP: "cloudy mist, wind fog",
    Terrain.MOUNTAIN: "hot clear, cloudy wind",
    Terrain.DESERT: "cloudy hot, rain hot, hard_rain wind, mist clear, fog wind, snow cold, blizzard storm",
    Terrain.JUNGLE: "cloudy hot, wind rain, cold rain, snow hard_rain, blizzard storm",
    Terrain.ALPINE: "hot clear, cloudy cold, rain snow, hard_rain snow, storm blizzard",
}
# fmt: on


def _pairs(text: str) -> list[list[str]]:
    return [pair.split() for pair in text.split(", ")]


def use_for(season: Season | None, terrain: Terrain | None) -> str:
    """What a table is marked with for dawn to roll it. None stands for any season, or any terrain."""
    return f"weather:{season or ''}:{terrain or ''}"


TABLES = tuple(
    StarterTable(
        say(f"starter.weather_in.{season}"),
        "2d6",
        tuple((numbers, term(Weather(weather))) for numbers, weather in _pairs(rows)),
        use_for(season, None),
    )
    for season, rows in _ON_2D6.items()
)


def best_use(uses: Collection[str], season: Season, terrain: Terrain | None) -> str | None:
    """Of the uses that tables are marked with, the one that fits most closely. The terrain outranks the season."""
    fitting = [use_for(season, terrain), use_for(None, terrain)] if terrain else []
    return next((use for use in (*fitting, use_for(season, None)) if use in uses), None)


def in_terrain(weather: Weather, terrain: Terrain | None) -> Weather:
    """What a season's weather is like there: it does not drizzle in the desert, and on the peaks rain is snow."""
    changes = _pairs(_BECOMES[terrain]) if terrain in _BECOMES else []
    return next((Weather(after) for before, after in changes if before == weather), weather)
