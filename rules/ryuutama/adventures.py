"""A scene's encounter, and closing an adventure for the XP that it earned (R81, R82)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import growth, lasting, route, ryuujin, sheet
from rules.ryuutama.day_state import Step
from rules.ryuutama.effects import Span
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.sheet import Figure
from rules.ryuutama.state import Table
from rules.ryuutama.story import Tale, Tally
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Refused, Text, say


def staged(table: Table, encounter: Encounter, terrain: Terrain, weather: Weather) -> Encounter:
    """A scene's encounter, with the scene's topography as the target to recognise creatures, unless the GM set one
    (R59).
    """
    return replace(encounter, topography=encounter.topography or table.topography_of(terrain, weather))


@dataclass(frozen=True)
class Award:
    reason: Text
    xp: int


def _on_the_march(table: Table) -> bool:
    return table.day is not None and table.day.marched and table.day.before(Step.MEALS)


def _tally(table: Table) -> Tally:
    """The tally, including today once its march is rolled, although the party does not move until supper."""
    return route.walk(table).state.tally if _on_the_march(table) else table.tally


def xp_awards(table: Table) -> tuple[Award, Award, Award]:
    """The XP for what has happened since the last adventure was closed, line by line."""
    tally = _tally(table)
    crossed = [table.topography_of(tally.terrain, tally.weather)] if tally.terrain else []
    road, blessed, fought = growth.awards(table.house, crossed, len(tally.blessings), [tally.monster_level])
    return (
        Award(
            say("xp.road", terrain=tally.terrain, weather=tally.weather, topography=crossed[0])
            if tally.terrain
            else say("xp.no_road"),
            road,
        ),
        Award(say("xp.blessings", gifts=tally.blessings) if tally.blessings else say("xp.no_blessings"), blessed),
        Award(
            say("xp.monster", name=tally.monster, level=tally.monster_level) if tally.monster else say("xp.no_monster"),
            fought,
        ),
    )


def total(awards: Sequence[Award]) -> int:
    return max(sum(award.xp for award in awards), 0)


def close(table: Table, unprepared: Tale, awards: Sequence[Award], earners: Sequence[str]) -> Result[Table]:
    """Close the adventure, giving each of `earners` all of the awards. If none was begun, `unprepared` is recorded."""
    table.require_no_fight()
    tale, earned = table.tale or unprepared, total(awards) if earners else 0
    if not tale.title:
        raise Refused("refused.name_it", about="title")
    result = Result.of(
        table,
        note("adventure.closed", title=tale.title),
        *(note("xp.line", reason=award.reason, xp=award.xp) for award in awards if award.xp),
    )
    before = [table.traveller(who) for who in dict.fromkeys(earners)]
    for old in before:
        xp = min(old.xp + earned, growth.MAX_XP)
        result = result.then(sheet.set_figure, old.id, Figure.XP, xp)
    grown = tuple(old.name for old in before if result.state.traveller(old.id).level > old.level)
    names = tuple(t.name for t in table.travellers if t.id in earners or t.id in table.tally.company)
    closed = replace(
        tale, number=len(table.tales_told) + 1, tally=_tally(table), xp=earned, travellers=names, grown=grown
    )
    rested = tuple(replace(traveller, song_learnt=False) for traveller in result.state.travellers)
    table = replace(result.state.with_tale(closed), tally=Tally(), travellers=rested)
    if _on_the_march(table):
        table = table.with_day(rewarded=True)
    return result.becoming(table).then(lasting.end_spans, Span.ADVENTURE).then(ryuujin.grow)
