"""The weather that dawn offers to the GM, from the random table that is marked for the season and the terrain."""

import random
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from campaign.core import lists
from campaign.core.dice import ServerDice
from campaign.core.visibility import Viewer
from campaign.core.wording import label, word, wordings
from campaign.journal.random_tables.library import library_of
from rules import random_tables
from rules.random_table_reading import at_line
from rules.random_tables import RandomTable
from rules.ryuutama import weather, wildlife
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Season, Terrain, Weather
from rules.words import Phrase, Refused, Text, fold, say

OTHER_NAMES = {
    "rain": Weather.RAIN,
    "lluvia": Weather.RAIN,
    "hot": Weather.HOT,
    "sun": Weather.CLEAR,
    "sol": Weather.CLEAR,
}


@dataclass(frozen=True)
class Offered:
    weather: Weather
    table_id: str
    season: Season
    terrain: Terrain | None


@lru_cache(maxsize=64)
def _by_name(stamp: int) -> dict[str, Weather]:
    """For the active lists, which have this stamp. A weather that was renamed still answers to its first name."""
    known = lists.known(Weather)[::-1]  # so that one on offer wins over a removed one of its name
    with lists.standard():
        first = {fold(name): one for one in known for name in wordings(one)}
    return OTHER_NAMES | first | {fold(name): one for one in known for name in wordings(one)}


def weather_in(row: Text) -> Weather | None:
    """The first weather that a row names, in any language."""
    by_name = _by_name(lists.active().stamp)
    names = "|".join(map(re.escape, sorted(by_name, key=len, reverse=True)))
    found = re.search(rf"(?<!\w)({names})(?!\w)", fold(word(row)))
    return by_name[found[1]] if found else None


def unfit_rows(table: RandomTable) -> list[Phrase]:
    problem = say("refused.no_weather", names=tuple(lists.offered(Weather)))
    return [at_line(row, problem) for row in table.rows if not weather_in(row.text)][:1]


def uses() -> list[tuple[str, list[tuple[str, Any]]]]:
    def options(season: Season | None) -> list[tuple[str, Any]]:
        when = label(season) if season else _("Any season")
        wheres = [*([(None, _("any terrain"))] if season else []), *((one, word(one)) for one in lists.known(Terrain))]
        return [(weather.use_for(season, terrain), f"{when}, {where}") for terrain, where in wheres]

    return [(_("The weather at dawn"), [option for season in (*Season, None) for option in options(season)])]


def offered(viewer: Viewer, table: Table) -> Offered | None:
    """Its dice are seeded by the campaign and the day, so that the offer stays the same each time the page is drawn."""
    library, season, terrain = viewer.once(library_of), table.calendar.season, wildlife.terrain_here(table)
    marked = {one.use: one for one in library.tables.values() if not one.removed}
    if (use := weather.best_use(marked, season, terrain)) is None:
        return None
    seed = salted_hmac("weather", f"{viewer.campaign.pk} {table.day.number if table.day else 0}").digest()
    try:
        row, _roll = random_tables.pick(marked[use].name, library.rows(marked[use].id), ServerDice(random.Random(seed)))
    except Refused:
        return None
    if (found := weather_in(row.text)) is None:
        return None
    local = weather.in_terrain(found, terrain) if use == weather.use_for(season, None) else found
    likely = [one for one in (local, found) if one in table.weathers.offered]
    return Offered(likely[0], marked[use].id, season, terrain) if likely else None
