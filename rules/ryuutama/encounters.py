"""A fight as the GM sets it up, now or beforehand, and the monsters that lie in wait in it (R50)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules import encounters
from rules.encounters import Group
from rules.fights import counted
from rules.notes import Audience, Result, note
from rules.ryuutama import battlefield, fight, ranks
from rules.ryuutama.battlefield import Spot
from rules.ryuutama.fight_state import Side
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Table
from rules.words import Refused


@dataclass(frozen=True)
class Encounter(encounters.Encounter):
    surprising: Side | None = None
    props: tuple[str, ...] = ()
    topography: int | None = None
    front_limit: int = 0
    grounds: tuple[str, ...] = ()


def monsters_of(groups: Sequence[Group], bestiary: Mapping[str, Monster], *, hidden: bool) -> list[Monster]:
    return [bestiary[group.monster] for group in groups if group.hidden is hidden for _ in range(group.count)]


def check(encounter: Encounter) -> None:
    """Refuse an encounter that could never start, whatever the state of the table."""
    encounters.check_size(encounter, ranks.MAX_MONSTERS)
    if len(encounter.props) > fight.PROPS:
        raise Refused("refused.props_named", about="props")
    if len(encounter.grounds) > battlefield.MAX_GROUNDS:
        raise Refused("refused.too_many", about="grounds", most=battlefield.MAX_GROUNDS)


def begin(table: Table, fight_id: str, encounter: Encounter, bestiary: Mapping[str, Monster]) -> Result[Table]:
    check(encounter)
    seen, hidden = (monsters_of(encounter.groups, bestiary, hidden=hidden) for hidden in (False, True))
    result = fight.begin(
        table, fight_id, seen, surprising=encounter.surprising, props=encounter.props, topography=encounter.topography
    ).then(battlefield.reshape, encounter.front_limit, encounter.grounds)
    return result.then(hide, hidden) if hidden else result


def hide(table: Table, monsters: Sequence[Monster]) -> Result[Table]:
    ranks.require_room(table.battle, monsters)
    hidden = note("fight.lurking", foes=counted([monster.name for monster in monsters])).only_for(Audience.GMS)
    return Result.of(table.with_fight(lurking=(*table.battle.lurking, *monsters)), hidden)


def _take(table: Table, index: int) -> tuple[Table, Monster]:
    lurking = table.battle.lurking
    if not 0 <= index < len(lurking):
        raise Refused("refused.gone")
    return table.with_fight(lurking=lurking[:index] + lurking[index + 1 :]), lurking[index]


def appear(table: Table, index: int | None, spot: Spot | None = None) -> Result[Table]:
    """Bring out one hidden monster, or all of them if `index` is None. Only now does each get a letter and a turn."""
    if index is None:
        return ranks.reveal_lurking(table)
    table, monster = _take(table, index)
    result = ranks.add_monsters(table, [monster], Side.ENEMIES)
    return result.then(battlefield.move, result.state.battle.combatants[-1], spot) if spot else result


def dismiss(table: Table, index: int) -> Result[Table]:
    table, monster = _take(table, index)
    return Result.of(table, note("fight.left", who=monster.name).only_for(Audience.GMS))
