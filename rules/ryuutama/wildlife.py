"""An encounter drawn from the bestiary, by where the party is and the season. The weights are our own."""

from collections.abc import Mapping

from rules.dice import Dice, Roll
from rules.frozen import replace
from rules.notes import Audience, Result, note
from rules.ryuutama import route
from rules.ryuutama.day_state import Step
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Sighting, Table
from rules.ryuutama.tables import Season, Terrain
from rules.words import Refused, say

LARGEST_BAND = 6


def terrain_here(table: Table) -> Terrain | None:
    """That of the day under way or, before dawn, that of the road ahead. None before any day or journey."""
    if table.on_the_road and (table.day is None or table.day.step is Step.NIGHT):
        return route.leg_at(table.road, table.road.position).terrain
    return table.day.terrain if table.day else None


def living_in(bestiary: Mapping[str, Monster], terrain: Terrain, season: Season) -> list[str]:
    """The ids of those that live there and are in season. Failing that, of those out of season, or with no habitat."""
    local = [key for key, monster in bestiary.items() if monster.everywhere or terrain in monster.habitats]
    roaming = [key for key, monster in bestiary.items() if not monster.habitats]
    in_season = {key for key, monster in bestiary.items() if monster.season in (season, None)}
    return [key for key in local if key in in_season] or local or [key for key in roaming if key in in_season]


def _day_number(table: Table) -> int:
    return table.day.number if table.day else 0


def _up_to(most: int, dice: Dice) -> Roll | None:
    return Roll(dice.roll([most], say("encounter.here"))) if most > 1 else None


def draw(table: Table, bestiary: Mapping[str, Monster], dice: Dice) -> Result[Table]:
    """Only the GM learns of it. They are at most as many as add up to the party's levels, and at least one."""
    table.require_no_fight()
    if (terrain := terrain_here(table)) is None:
        raise Refused("refused.no_journey")
    season = table.calendar.season
    if not (living := living_in(bestiary, terrain, season)):
        raise Refused("refused.nothing_lives_here", terrain=terrain)
    which = _up_to(len(living), dice)
    monster = bestiary[key := living[which.total - 1 if which else 0]]
    many = _up_to(min(sum(one.level for one in table.party) // max(monster.level, 1), LARGEST_BAND), dice)
    sighting = Sighting(key, monster.name, monster.level, many.total if many else 1, _day_number(table))
    code = "encounter.drawn" if monster.season in (season, None) else "encounter.unseasonal"
    notes = (
        note(code, which, terrain=terrain, season=season),
        note("encounter.found", many, foes=say("foe.count", count=sighting.count, name=monster.name)),
    )
    return Result.of(replace(table, sighting=sighting), *(one.only_for(Audience.GMS) for one in notes))


def forget_stale(table: Table) -> Table:
    """What was drawn is forgotten once a fight or another day begins."""
    seen = table.sighting
    if seen and (table.fighting or seen.day != _day_number(table)):
        return replace(table, sighting=None)
    return table
