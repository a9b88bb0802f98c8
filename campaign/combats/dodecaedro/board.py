"""The board as one viewer may see it."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from campaign.characters.roster import Card
from campaign.combats.dodecaedro import attacks
from campaign.combats.dodecaedro.commands import Reinforce, moment
from campaign.core.commands import digest
from campaign.core.visibility import Viewer
from rules.dodecaedro import fight
from rules.dodecaedro.state import Adventurer, Fight, Group, Table
from rules.fights import GM_ENDINGS


def _group(battle: Fight, group: Group) -> dict[str, Any]:
    members = iter(
        {
            "id": who,
            "number": number,
            "out": who in battle.out,
            "counts": [group.counters[who].get(name, 0) for name in battle.counters] if group.counters.get(who) else [],
        }
        for number, who in enumerate(group.members, 1)
    )
    return {
        "group": group,
        "size": len(group.members),
        "left": sum(who not in battle.out for who in group.members),
        "ranks": [(rank.name, list(islice(members, rank.size))) for rank in group.ranks],
    }


def board(viewer: Viewer, table: Table, cards: Mapping[str, Card[Adventurer]]) -> dict[str, Any] | None:
    """The board's context. Unless the viewer is a GM, each group has only what the players know of it."""
    if (battle := table.fight) is None:
        return None
    groups = battle.groups if viewer.is_gm else map(fight.as_known, battle.groups)
    drawn: dict[str, Any] = {
        "ending": battle.ending,
        "round": battle.round,
        "counters": battle.counters,
        "groups": [_group(battle, group) for group in groups],
        "heroes": [(cards[sheet.id], sheet.id in battle.out) for sheet in table.party],
    }
    if not table.fighting:
        return drawn
    current = fight.actor(table)
    card = cards.get(current or "")
    playable = current and (card.playable if card else viewer.is_gm)
    return drawn | {
        "at": moment(table),
        "current": {"id": current, "name": fight.name_of(table, current)} if current else None,
        "mine": card and card.mine,
        "playable": playable,
        "for_a_player": card and not card.mine,
        "attack": attacks.offer(viewer.campaign, table, current) if current and playable else None,
        "contested": fight.contested(table),
        "may_mark": viewer.is_gm or any(cards[sheet.id].playable for sheet in table.party),
        "order": [
            {"id": who, "name": fight.name_of(table, who), "foe": who not in cards}
            | {"acted": who in battle.acted or fight.is_out(table, who)}
            for who in battle.order
        ],
        "counters_were": digest(battle.counters),
        "endings": GM_ENDINGS,
        "reinforce": Reinforce(campaign=viewer.campaign) if viewer.is_gm else None,
    }
