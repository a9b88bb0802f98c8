"""A fight: an order that the GM sets, rounds, and enemies in ranks. It has no other rules (D8)."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby

from rules.dodecaedro.state import Adventurer, Fight, Group, Rank, Table, Unit
from rules.fights import ENDING_NOTES, Ending, letter
from rules.frozen import replace
from rules.notes import Result, note
from rules.turn_order import TurnOrder
from rules.words import Refused, Text, require_range, say

MAX_ENEMIES = 200
SHORTEST_RUN = 3


def in_ranks(count: int, ranks: int, names: Sequence[str] = ()) -> tuple[Rank, ...]:
    """Divide enemies into ranks as evenly as possible, with the fuller ones in front. `names` start from the front."""
    require_range(count, 1, MAX_ENEMIES, about="count")
    require_range(ranks := max(ranks, len(names)), 1, count, about="ranks")
    size, over = divmod(count, ranks)
    return tuple(Rank(names[index] if index < len(names) else "", size + (index < over)) for index in range(ranks))


def _counted(groups: Sequence[Group]) -> tuple[Text, ...]:
    return tuple(say("foe.count", count=len(group.members), name=group.name) for group in groups) or (say("foe.gone"),)


def require_room(groups: Sequence[Group]) -> None:
    if sum(len(group.members) for group in groups) > MAX_ENEMIES:
        raise Refused("refused.crowded", about="count", most=MAX_ENEMIES)


def _add_enemies(table: Table, group: Group) -> Table:
    battle = table.battle
    require_room((*battle.groups, group))
    group = replace(group, id=letter(battle.letters_used))
    return table.with_fight(
        groups=(*battle.groups, group), order=(*battle.order, *group.turns), letters_used=battle.letters_used + 1
    )


def _add_groups(table: Table, groups: Sequence[Group]) -> Table:
    if not groups:
        raise Refused("refused.no_monsters")
    return reduce(_add_enemies, groups, table)


def begin(table: Table, fight_id: str, groups: Sequence[Group]) -> Result[Table]:
    if table.fighting:
        raise Refused("refused.fight_first")
    if table.meters.every:  # an older campaign's meters may be stored only in the fight that is being replaced
        table = replace(table, named_meters=table.meters)
    table = _add_groups(replace(table, fight=Fight(fight_id, order=tuple(sheet.id for sheet in table.party))), groups)
    return Result.of(table, note("fight.began", foes=_counted(groups)), note("fight.round", number=1))


def reinforce(table: Table, groups: Sequence[Group]) -> Result[Table]:
    return Result.of(_add_groups(table, groups), note("fight.enemies_joined", foes=_counted(groups)))


def name_of(table: Table, who: str) -> Text:
    group, owner = table.group(who), table.owner(who)
    if group is None or who == owner.id or len(group.members) == 1:
        return owner.name
    return say("foe.named", name=group.name, letter=who.removeprefix(group.id))


def _runs(numbers: Sequence[int]) -> tuple[str, ...]:
    """Numbers as ranges: 1, 2, 5, 6, 7 become "1", "2" and "5–7"."""
    parts: list[str] = []
    for _gap, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _index, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) >= SHORTEST_RUN else run
    return tuple(parts)


def names_of(table: Table, chosen: Sequence[str]) -> tuple[Text, ...]:
    """The names of the chosen characters and enemies. A group is named once, with the numbers of its chosen members."""
    names: list[Text] = [sheet.name for sheet in table.party if sheet.id in chosen]
    for group in table.battle.groups:
        if numbers := [number for number, who in enumerate(group.members, 1) if who in chosen]:
            alone = len(group.members) == 1
            names.append(group.name if alone else say("foe.named", name=group.name, letter=_runs(numbers)))
    return tuple(names)


def _units_on_turn(table: Table, who: str) -> list[Unit]:
    """The enemies who act on the turn of `who`, without the units that are out."""
    return [unit for unit in table.units if unit.turn == who and members_left(table, unit)]


def attackers(table: Table, who: str) -> Sequence[Adventurer | Unit]:
    """Those who can attack on the turn of `who`: the character, or each unit that shares the turn."""
    return _units_on_turn(table, who) or [table.owner(who)]


def members_left(table: Table, unit: Unit) -> list[str]:
    return [who for who in unit.members if who not in table.battle.out]


def is_out(table: Table, who: str) -> bool:
    """Whether someone is out of the fight. A unit is out when its members and all who share its turn are."""
    owner = table.owner(who) if table.group(who) else None
    if isinstance(owner, Unit) and who == owner.id:
        return not members_left(table, owner) and not _units_on_turn(table, who)
    return who in table.battle.out


def contested(table: Table) -> bool:
    """Whether any enemy is still in the fight. Even when none is, only the GM ends it."""
    return any(who not in table.battle.out for group in table.battle.groups for who in group.members)


def single_targets(table: Table, one: Adventurer | Unit) -> list[str]:
    """The members who can be singled out: none for a character, or for a unit of one."""
    return members_left(table, one) if isinstance(one, Unit) and len(one.members) > 1 else []


def opponents(table: Table, who: str) -> list[Adventurer | Unit]:
    """The other side, without those who are out."""
    if table.group(who):
        return [sheet for sheet in table.party if sheet.id not in table.battle.out]
    return [unit for unit in table.units if members_left(table, unit)]


TURNS = TurnOrder(name_of, is_out)
actor, move = TURNS.actor, TURNS.move


def end_turn(table: Table) -> Result[Table]:
    return TURNS.end_turn(table, actor(table))


def set_out(table: Table, chosen: Sequence[str], *, out: bool) -> Result[Table]:
    battle = table.battle
    everyone = (*(sheet.id for sheet in table.party), *(who for group in battle.groups for who in group.members))
    moved = [who for who in everyone if who in chosen and (who in battle.out) != out]
    if not moved:
        return Result.of(table)
    now = (*battle.out, *moved) if out else tuple(who for who in battle.out if who not in moved)
    names = names_of(table, moved)
    return Result.of(table.with_fight(out=now), note("fight.out" if out else "fight.back", who=names))


def end(table: Table, ending: Ending) -> Result[Table]:
    return Result.of(table.with_fight(ending=ending), note(ENDING_NOTES[ending], foes=_counted(table.battle.groups)))


def settle(table: Table) -> Result[Table]:
    """Match the order to both sides, and start a new round after the last turn. Only the GM ends the fight."""
    if not table.fighting:
        return Result.of(table)
    return TURNS.settle(table, (*(sheet.id for sheet in table.party), *(unit.turn for unit in table.units)))


def as_known(group: Group) -> Group:
    """All that the players know of a group. They need the names of its skills, to oppose them."""
    picture = "" if group.picture_secret else group.picture
    if group.secret:
        ranks = tuple(replace(rank, skills=dict.fromkeys(rank.skills, 0)) for rank in group.ranks)
        return Group(group.id, group.name, ranks, dict.fromkeys(group.skills, 0), secret=True, picture=picture)
    return replace(group, picture=picture, picture_secret=False)


def in_view(table: Table) -> Table:
    fight = table.fight
    return replace(table, fight=fight and replace(fight, groups=tuple(map(as_known, fight.groups))))
