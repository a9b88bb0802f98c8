"""The board as one viewer may see it."""

from collections.abc import Mapping
from typing import Any

from campaign.characters.roster import Card
from campaign.combats.dodecaedro import attacks, miniatures
from campaign.combats.dodecaedro.commands import Reinforce, moment
from campaign.combats.miniatures import stage
from campaign.core.commands import digest
from campaign.core.visibility import Viewer
from rules.dodecaedro import fight
from rules.dodecaedro.state import Adventurer, Table
from rules.fights import GM_ENDINGS


def board(viewer: Viewer, table: Table, cards: Mapping[str, Card[Adventurer]]) -> dict[str, Any] | None:
    """The board's context. Unless the viewer is a GM, each group has only what the players know of it."""
    if (battle := table.fight) is None:
        return None
    groups = battle.groups if viewer.is_gm else map(fight.as_known, battle.groups)
    bands = [miniatures.band(viewer, battle, group) for group in groups]
    heroes = [miniatures.hero(battle, cards[sheet.id]) for sheet in table.party]
    drawn = stage(viewer, battle, len(heroes) + sum(band["size"] for band in bands)) | {
        "blows": miniatures.BLOWS,
        "names": miniatures.names(bands, heroes),
        "counters": battle.counters,
        "groups": bands,
        "heroes": heroes,
    }
    if not table.fighting:
        return drawn
    current = fight.actor(table)
    card = cards.get(current or "")
    playable = current and (card.playable if card else viewer.is_gm)
    attack = attacks.offer(viewer.campaign, table, current) if current and playable else None
    in_reach = {target["id"] for target in attack["targets"]} if attack else None
    return drawn | {
        "groups": [band | {"in_reach": band["group"].id in (in_reach or ())} for band in bands],
        "at": moment(table),
        "current": {"id": current, "name": fight.name_of(table, current)} if current else None,
        "mine": card and card.mine,
        "playable": playable,
        "attack": attack,
        "attack_folded": card and viewer.is_gm,  # until it is opened, a GM's tap on an enemy marks it
        "acting": current,
        "in_reach": in_reach,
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
