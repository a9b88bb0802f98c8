"""The board as one viewer may see it."""

from collections.abc import Mapping
from typing import Any

from campaign.characters.homebrew import rolls
from campaign.characters.roster import Card
from campaign.combats import turn_order
from campaign.combats.homebrew import miniatures
from campaign.combats.homebrew.commands import Reinforce, moment
from campaign.combats.miniatures import stage
from campaign.core.visibility import Viewer
from rules.fights import GM_ENDINGS
from rules.homebrew import attacks, turns
from rules.homebrew.definition import TurnOrder
from rules.homebrew.state import Character, Table
from rules.words import Text, say

Cards = Mapping[str, Card[Character]]


def _turn(table: Table, who: str) -> dict[str, Any]:
    offers = [
        rolls.offer(table, who, check, taps=False)
        | {"targets": [(one, table.name_of(one)) for one in targets], "attack": check.attack}
        for check, targets in attacks.available(table, who)
    ]
    first = offers[0] if offers and offers[0]["attack"] else None
    return {
        "who": who,
        "name": table.name_of(who),
        "secret": table.is_secret(who),
        "attack": first,
        "others": offers[bool(first) :],
    }


def _heading(table: Table, due: list[str]) -> Text:
    """Whose turn it is: one fighter's, a side's, or anyone's."""
    if len(due) == 1 or due[0] == table.battle.spotlight:
        return table.name_of(due[0])
    if table.definition.turns.order is TurnOrder.FREE:
        return say("turn.anyone")
    return say("turn.the_enemies" if table.foe(due[0]) else "homebrew.the_party")


def _playing(viewer: Viewer, table: Table, cards: Cards) -> dict[str, Any]:
    """A player acts for their own character. A GM acts for anyone, starting with the spotlight."""
    due, ordering, battle = turns.due(table), table.definition.turns.order, table.battle
    playable = [who for who in turns.able(table) if (cards[who].playable if who in cards else viewer.is_gm)]
    who = next(iter(playable), None)
    turn: dict[str, Any] | None = (
        _turn(table, who) | {"for_another": who in cards and not cards[who].mine} if who else None
    )
    roller = who or next((key for key, card in cards.items() if card.mine and not card.sheet.away), None)
    alone = due[0] if len(due) == 1 or battle.spotlight in due else None
    current = {"id": alone, "name": _heading(table, due)} if due else None
    order = turn_order.listed(turns.TURNS, table, cards)
    step = {
        "board": {"current": current, "order": order},
        "at": moment(table),
        "round": battle.round,
        "mine": any(one in cards and cards[one].mine for one in due),
        "turn": turn,
        "rolls": rolls.offered(table, roller, aimed=not who) if roller else None,
        "choices": [(one, table.name_of(one)) for one in playable[1:]],
        "waited": [table.name_of(one) for one in due],
        "may_end": who in due,
        "ends_all": viewer.is_gm and len(due) > 1,
        "side": next(iter(due), ""),
        "free": ordering is TurnOrder.FREE,
        "contested": turns.contested(table),
        "won": all(foe.id in battle.out for foe in table.foes),
    }
    reach = {target for target, _name in turn["attack"]["targets"]} if turn and turn["attack"] else set()
    return {
        "step": step,
        "current": current,
        "acting": alone,
        "order": order,
        "in_reach": reach if turn else None,
        "by_roll": ordering is TurnOrder.ROLL,
    }


def board(viewer: Viewer, table: Table, cards: Cards) -> dict[str, Any] | None:
    if (battle := table.fight) is None:
        return None
    enemies = [miniatures.enemy(viewer, table, battle, foe) for foe in battle.foes]
    heroes = [miniatures.hero(viewer, table, battle, cards[one.id]) for one in table.party]
    drawn = stage(viewer, battle, len(enemies) + len(heroes)) | {
        "blows": miniatures.BLOWS,
        "names": [(one.name, one.id) for one in (*enemies, *heroes)],
        "enemies": enemies,
        "heroes": heroes,
    }
    if not table.fighting:
        return drawn
    drawn |= _playing(viewer, table, cards)
    if not viewer.is_gm:
        return drawn
    picker = Reinforce(campaign=viewer.campaign).picker()
    return drawn | {"picker": picker, "arrivals": battle.letters_used, "endings": GM_ENDINGS}
