"""A fight: an order that the GM sets, rounds, named counters, and enemies in ranks. It has no other rules (D8)."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from rules.dodecaedro.state import Adventurer, Fight, Group, Rank, Table
from rules.fights import ENDING_NOTES, Ending, letter
from rules.frozen import replace
from rules.notes import Audience, Note, Result, note
from rules.words import NameIndex, Refused, Text, name_key, require_range, say

MAX_ENEMIES = 200
MAX_COUNTERS = 6
MAX_COUNT = 999
SHORTEST_RUN = 3


def in_ranks(count: int, ranks: int, names: Sequence[str] = ()) -> tuple[Rank, ...]:
    """Divide enemies into ranks as evenly as possible, with the fuller ones in front. `names` start from the front."""
    require_range(count, 1, MAX_ENEMIES, about="count")
    require_range(ranks := max(ranks, len(names)), 1, count, about="ranks")
    size, over = divmod(count, ranks)
    return tuple(Rank(names[index] if index < len(names) else "", size + (index < over)) for index in range(ranks))


def _counted(groups: Sequence[Group]) -> tuple[Text, ...]:
    return tuple(say("foe.count", count=len(group.members), name=group.name) for group in groups) or (say("foe.gone"),)


def _add_enemies(table: Table, group: Group) -> Table:
    battle = table.battle
    if sum(len(one.members) for one in (*battle.groups, group)) > MAX_ENEMIES:
        raise Refused("refused.crowded", about="count", most=MAX_ENEMIES)
    group = replace(group, id=letter(battle.letters_used))
    return table.with_fight(
        groups=(*battle.groups, group), order=(*battle.order, group.id), letters_used=battle.letters_used + 1
    )


def begin(table: Table, fight_id: str, group: Group, counters: Sequence[str]) -> Result[Table]:
    if table.fighting:
        raise Refused("refused.fight_first")
    table = _add_enemies(replace(table, fight=Fight(fight_id, order=tuple(sheet.id for sheet in table.party))), group)
    began = (note("fight.began", foes=_counted([group])), note("fight.round", number=1))
    return Result.of(name_counters(table, counters).state, *began)


def reinforce(table: Table, group: Group) -> Result[Table]:
    return Result.of(_add_enemies(table, group), note("fight.enemies_joined", foes=_counted([group])))


def name_counters(table: Table, counters: Sequence[str]) -> Result[Table]:
    """Set the fight's counters. A renamed one keeps its counts, and so does a removed one, in case it comes back."""
    old, names = table.battle.counters, tuple({name_key(name): name for name in counters}.values())
    if len(names) > MAX_COUNTERS:
        raise Refused("refused.too_many", about="counters", most=MAX_COUNTERS)
    if names == old:
        return Result.of(table)
    renamed = _renamings(old, names)
    spelt = {name_key(name): name for name in names}

    def follow(counts: Mapping[str, int]) -> dict[str, int]:
        followed: dict[str, int] = {}
        for was, value in counts.items():
            name = renamed.get(was) or (was if was in names else spelt.get(name_key(was), was))
            followed[name] = min(followed.get(name, 0) + value, MAX_COUNT)
        return followed

    groups = (replace(g, counters={who: follow(c) for who, c in g.counters.items()}) for g in table.battle.groups)
    sheets = tuple(replace(sheet, counters=follow(sheet.counters)) for sheet in table.characters)
    table = replace(table.with_fight(counters=names, groups=tuple(groups)), characters=sheets)
    notes = (note("fight.counter_renamed", before=before, after=after) for before, after in renamed.items())
    return Result.of(table, *notes, note("fight.counters", counters=names or say("value.none")))


def _renamings(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Map each removed name to the new name that is spelt like it, or else to the one that has its position."""
    newcomers = NameIndex((name, name) for name in new if name not in old)
    renamed = {name: found for name in old if name not in new and (found := newcomers.find(name))}
    respelt = [renamed.get(name, name) for name in old]
    for _change, start, stop, new_start, new_stop in SequenceMatcher(None, respelt, new).get_opcodes():
        gone = (name for name in respelt[start:stop] if name not in new)
        come = (name for name in new[new_start:new_stop] if name not in respelt)
        renamed.update(zip(gone, come, strict=False))
    return renamed


def name_of(table: Table, who: str) -> Text:
    if (group := table.group(who)) is None:
        return table.character(who).name
    alone = who == group.id or len(group.members) == 1
    return group.name if alone else say("foe.named", name=group.name, letter=who.removeprefix(group.id))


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


def is_out(table: Table, who: str) -> bool:
    """Whether a character or an enemy is out of the fight. A group is out once all its members are."""
    group = table.group(who)
    return all(one in table.battle.out for one in (group.members if group and who == group.id else (who,)))


def contested(table: Table) -> bool:
    """Whether any enemy is still in the fight. Even when none is, only the GM ends it."""
    return not all(is_out(table, group.id) for group in table.battle.groups)


def standing(table: Table, one: Adventurer | Group) -> list[str]:
    """The members who can be singled out: none for a character, or for a group of one."""
    members = one.members if isinstance(one, Group) and len(one.members) > 1 else ()
    return [who for who in members if who not in table.battle.out]


def opponents(table: Table, who: str) -> list[Adventurer | Group]:
    """The other side, without those who are out."""
    others: tuple[Adventurer | Group, ...] = table.party if table.group(who) else table.battle.groups
    return [other for other in others if not is_out(table, other.id)]


def actor(table: Table) -> str | None:
    order = table.battle.order if table.fighting else ()
    return next((who for who in order if who not in table.battle.acted and not is_out(table, who)), None)


def end_turn(table: Table) -> Result[Table]:
    if (who := actor(table)) is None:
        raise Refused("refused.nobody_able")
    return Result.of(table.with_fight(acted=(*table.battle.acted, who)), note("turn.done", who=name_of(table, who)))


def move(table: Table, who: str, place: int) -> Result[Table]:
    """Move someone to a place in the turn order, counted from 1. Nobody gains or loses a turn by it."""
    order = [other for other in table.battle.order if other != who]
    if len(order) == len(table.battle.order):
        raise Refused("refused.not_in_fight")
    require_range(place, 1, len(table.battle.order))
    order.insert(place - 1, who)
    if tuple(order) == table.battle.order:
        return Result.of(table)
    return Result.of(table.with_fight(order=tuple(order)), note("turn.reordered", who=name_of(table, who), place=place))


def counters_of(table: Table, who: str) -> Mapping[str, int]:
    group = table.group(who)
    return group.counters.get(who, {}) if group else table.character(who).counters


def count(table: Table, chosen: Sequence[str], counter: str, change: int) -> Result[Table]:
    """Add to one counter of each of these characters and enemies. None goes below 0."""
    notes: list[Note] = []
    for who in dict.fromkeys(chosen):
        group, old = table.group(who), counters_of(table, who)
        if group and who == group.id:
            raise Refused("refused.illegal")
        if table.fighting and table.battle.counters and counter not in (*table.battle.counters, *old):
            raise Refused("refused.counter_gone", counter=counter)
        value = min(max(old.get(counter, 0) + change, 0), MAX_COUNT)
        if value == old.get(counter, 0):
            continue
        new = {name: number for name, number in {**old, counter: value}.items() if number}
        said = note("sheet.edited", who=name_of(table, who), what=counter, before=old.get(counter, 0), after=value)
        notes.append(said.only_for(Audience.GMS) if group and group.secret else said)
        if group:
            table = table.with_group(replace(group, counters=group.counters | {who: new}))
        else:
            table = table.with_character(replace(table.character(who), counters=new))
    return Result.of(table, *notes)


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
    """Match the turn order to the party, and start a new round after the last turn. Only the GM ends the fight."""
    if not table.fighting:
        return Result.of(table)
    battle, party = table.battle, [sheet.id for sheet in table.party]
    kept = (who for who in battle.order if who in party or table.group(who))
    table = table.with_fight(order=tuple(dict.fromkeys((*kept, *party))))
    if actor(table) or all(is_out(table, who) for who in table.battle.order):
        return Result.of(table)
    return Result.of(table.with_fight(round=battle.round + 1, acted=()), note("fight.round", number=battle.round + 1))


def as_known(group: Group) -> Group:
    """All that the players know of a group. They need the names of its skills, to oppose them."""
    picture = "" if group.picture_secret else group.picture
    if group.secret:
        return Group(group.id, group.name, group.ranks, dict.fromkeys(group.skills, 0), secret=True, picture=picture)
    return replace(group, picture=picture, picture_secret=False)


def in_view(table: Table) -> Table:
    fight = table.fight
    return replace(table, fight=fight and replace(fight, groups=tuple(map(as_known, fight.groups))))
