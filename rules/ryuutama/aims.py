"""Whom a spell, a herb or an ability can be aimed at, and whom it then touches (R73)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.frozen import replace
from rules.ryuutama.battlefield import area_name, area_of, within
from rules.ryuutama.combatants import name_of, standing
from rules.ryuutama.effects import Effect, Reach, Spread, aim_to_harm
from rules.ryuutama.state import Table
from rules.words import Refused, Text, say

EVERYONE = "everyone"
ELSEWHERE = "elsewhere"


@dataclass(frozen=True)
class Aim:
    """One possible target of a spell, an item or an ability, with `who` it would affect.

    `key` is a traveller's or a monster's id, an area, `EVERYONE`, or `ELSEWHERE` for what has no sheet. `unintended`
    are those on the wrong side: friends whom it would harm, or enemies whom it would help. An aim `backfires` if it
    would harm friends in a fight, unless it covers the whole field anyway.
    """

    key: str
    name: Text
    who: tuple[str, ...]
    backfires: bool = False
    harms: bool = False
    unintended: tuple[str, ...] = ()
    only_unintended: bool = False


def aims(table: Table, user: str, reach: Reach, spread: Spread, effects: Sequence[Effect] = ()) -> tuple[Aim, ...]:
    """The possible targets, the likeliest first: the other side for what harms, and the user's own for the rest."""
    if reach is Reach.CASTER and spread is Spread.ONE:
        return (Aim(user, name_of(table, user), (user,)),)
    harms = aim_to_harm(effects)
    elsewhere = Aim(ELSEWHERE, say("area.elsewhere"), ())
    if not table.fighting:
        found = _among_the_party(table, spread, harms)
        if harms:
            found = tuple(replace(aim, harms=True, unintended=aim.who, only_unintended=True) for aim in found)
        return found if reach is Reach.CASTER else (*found, elsewhere) if effects and not harms else (elsewhere, *found)
    own = table.battle.combatant(user)
    wrong_side = {c.id for c in table.battle.combatants if effects and (c.side is own.side) == harms}

    def judged(aim: Aim) -> Aim:
        caught = tuple(who for who in aim.who if who in wrong_side)
        backfires = harms and aim.key != EVERYONE and bool(caught)
        spared = user if own.monster else ""  # an ability never harms its own user
        aim = replace(aim, backfires=backfires, harms=harms, only_unintended=caught == aim.who)
        return replace(aim, unintended=tuple(who for who in caught if who != spared))

    found = tuple(map(judged, _on_the_board(table, user, reach, spread, harms)))
    return found if effects else (*found, elsewhere)


def _among_the_party(table: Table, spread: Spread, harms: bool) -> tuple[Aim, ...]:
    """The targets outside a fight, where everyone is within touch and the party is one area."""
    party = table.conscious if harms else table.party
    if spread is Spread.ONE:
        return tuple(Aim(traveller.id, traveller.name, (traveller.id,)) for traveller in party)
    return (Aim(EVERYONE, say("area.party"), tuple(traveller.id for traveller in party)),)


def _on_the_board(table: Table, user: str, reach: Reach, spread: Spread, harms: bool) -> tuple[Aim, ...]:
    own = table.battle.combatant(user)
    there = [
        c
        for c in sorted(table.battle.combatants, key=lambda c: (c.side is own.side) == harms)
        if standing(table, c) or not (harms or c.monster or table.traveller(c.id).dead)
    ]
    if spread is Spread.ALL_AREAS:
        return (Aim(EVERYONE, say("area.all"), tuple(c.id for c in there)),)
    near = [c for c in there if within(area_of(own), area_of(c), reach)]
    if spread is Spread.ONE:
        return tuple(Aim(c.id, name_of(table, c.id), (c.id,)) for c in near)
    return tuple(
        Aim(area, area_name(table, area), tuple(c.id for c in near if area_of(c) == area))
        for area in dict.fromkeys(map(area_of, near))
    )


def pick(options: Sequence[Aim], key: str) -> Aim:
    """The aim that has this key. An empty key picks the only aim, if there is just one."""
    for aim in options:
        if aim.key == key or (not key and len(options) == 1):
            return aim
    raise Refused("refused.not_in_reach" if key else "refused.no_target")


def touchable(table: Table, user: str) -> tuple[str, ...]:
    """The travellers whom someone can tend: in a fight, those in the same area."""
    near = {aim.key for aim in aims(table, user, Reach.TOUCH, Spread.ONE)}
    return tuple(traveller.id for traveller in table.party if traveller.id in near)
