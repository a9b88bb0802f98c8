"""The GM's corrections to a group that is already in the fight."""

from rules.dodecaedro.fight import names_of, require_room
from rules.dodecaedro.state import Group, Table
from rules.frozen import replace
from rules.notes import Audience, Note, Result, note
from rules.words import Param, Refused, Text, say


def _group(table: Table, who: str) -> Group:
    if (group := table.group(who)) is None:
        raise Refused("refused.not_in_fight")
    return group


def correct(table: Table, who: str, new: Group) -> Result[Table]:
    """Replace a group with `new`, and keep its meters' values. It grows or shrinks from its highest number."""
    old = _group(table, who)
    new = replace(new, id=old.id)
    require_room(table.with_group(new).groups)
    gone = set(old.members) - set(new.members)
    new = replace(new, counters={member: counts for member, counts in old.counters.items() if member not in gone})
    table = table.with_group(new).with_fight(out=tuple(one for one in table.battle.out if one not in gone))

    def edits(*rows: tuple[Param, Param, Param]) -> list[Note]:
        return [note("sheet.edited", who=old.name, what=w, before=b, after=a) for w, b, a in rows if b != a]

    def ranks(group: Group) -> Text:
        return " / ".join(f"{rank.name} {rank.size}".strip() for rank in group.ranks)

    def secrecy(group: Group) -> Text:
        return say("value.yes" if group.secret else "value.no")

    def details(group: Group) -> object:
        own = [(rank.skills, rank.own_turn) for rank in group.ranks if rank.skills or rank.own_turn]
        return group.picture, group.picture_secret, group.maxima, group.weapons, own

    seen = edits(
        (say("part.name"), old.name, new.name),
        (say("group.size"), len(old.members), len(new.members)),
        *([(say("group.ranks"), ranks(old), ranks(new))] if len(old.ranks) + len(new.ranks) > 2 else []),
        (say("group.secret"), secrecy(old), secrecy(new)),
    )
    if details(old) != details(new):
        seen.append(note("foe.corrected", who=old.name).only_for(Audience.GMS))
    none = say("value.none")
    skills = edits(
        *((name, old.skills.get(name, none), new.skills.get(name, none)) for name in old.skills | new.skills)
    )
    return Result.of(
        table, *seen, *(said.only_for(Audience.GMS) if old.secret or new.secret else said for said in skills)
    )


def lost_by_shrinking(table: Table, who: str, size: int) -> list[Text]:
    """A warning about the members past this size who have a count, or are out."""
    group = _group(table, who)
    marked = [one for one in group.members[size:] if group.counters.get(one) or one in table.battle.out]
    return [say("ask.members_lost", who=names_of(table, marked))] if marked else []


def dismiss(table: Table, who: str) -> Result[Table]:
    """Take a whole group off the board."""
    group, battle = _group(table, who), table.battle
    groups = tuple(other for other in battle.groups if other != group)
    order = tuple(other for other in battle.order if other not in group.turns)
    out = tuple(other for other in battle.out if other not in group.members)
    return Result.of(table.with_fight(groups=groups, order=order, out=out), note("fight.left", who=group.name))
