"""The random tables that every campaign begins with. They hold codes, so each reader gets them in their language."""

from dataclasses import dataclass

from rules.words import Phrase, say


@dataclass(frozen=True)
class StarterTable:
    """Each row is its numbers, as they would be typed, and its words. `use` is what a game rolls it for by itself."""

    name: Phrase
    dice: str
    rows: tuple[tuple[str, Phrase], ...]
    use: str = ""


def _in_order(name: str, *rows: Phrase) -> StarterTable:
    return StarterTable(say(name), f"d{len(rows)}", tuple((str(number), row) for number, row in enumerate(rows, 1)))


NAMES = _in_order("starter.names", *(say(f"starter.names.{number}") for number in range(1, 13)))
SOMEONE = say("table.reference", name=NAMES.name)
ROAD = _in_order(
    "starter.road",
    say("starter.road.geese", many="2d6"),
    say("starter.road.cart", who=SOMEONE),
    say("starter.road.sign"),
    say("starter.road.fire"),
    say("starter.road.letter", who=SOMEONE),
    say("starter.road.bridge", many="d4+1"),
    say("starter.road.dog"),
    say("starter.road.wedding"),
    say("starter.road.boots"),
    say("starter.road.tree"),
)
RUMOURS = _in_order(
    "starter.rumours",
    say("starter.rumours.well"),
    say("starter.rumours.coins", who=SOMEONE),
    say("starter.rumours.house", many="d6+1"),
    say("starter.rumours.birds"),
    say("starter.rumours.twice", who=SOMEONE),
    say("starter.rumours.map"),
    say("starter.rumours.asking"),
    say("starter.rumours.key", who=SOMEONE),
)
WEATHER = StarterTable(
    say("starter.weather"),
    "2d6",
    (
        ("2", say("starter.weather.storm")),
        ("3–4", say("starter.weather.rain")),
        ("5–6", say("starter.weather.grey")),
        ("7–8", say("starter.weather.fair")),
        ("9–10", say("starter.weather.wind")),
        ("11", say("starter.weather.fog")),
        ("12", say("starter.weather.still")),
    ),
)
STORY_TABLES = (ROAD, NAMES, RUMOURS)
