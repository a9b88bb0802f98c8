"""The board as one viewer may see it."""

from collections.abc import Mapping
from typing import Any

from campaign.characters.roster import Card
from campaign.combats import turn_order
from campaign.combats.dodecaedro import attacks, miniatures
from campaign.combats.dodecaedro.commands import moment
from campaign.combats.dodecaedro.enemies import Reinforce
from campaign.combats.miniatures import stage
from campaign.core.visibility import Viewer
from rules.dodecaedro import fight
from rules.dodecaedro.state import Adventurer, Table
from rules.fights import GM_ENDINGS


def board(viewer: Viewer, table: Table, cards: Mapping[str, Card[Adventurer]]) -> dict[str, Any] | None:
    """The board's context. Unless the viewer is a GM, each group has only what the players know of it."""
    if (battle := table.fight) is None:
        return None
    groups = battle.groups if viewer.is_gm else map(fight.as_known, battle.groups)
    bands = [miniatures.band(viewer, table, battle, group) for group in groups]
    heroes = [miniatures.hero(table, battle, cards[sheet.id]) for sheet in table.party]
    drawn = stage(viewer, battle, len(heroes) + sum(band["size"] for band in bands)) | {
        "blows": miniatures.BLOWS,
        "names": miniatures.names(bands, heroes),
        "meters": miniatures.fight_meters(table),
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
        "groups": [
            band | {"in_reach": any(unit.id in (in_reach or ()) for unit in band["group"].units)} for band in bands
        ],
        "at": moment(table),
        "current": {"id": current, "name": fight.name_of(table, current)} if current else None,
        "mine": card and card.mine,
        "playable": playable,
        "attack": attack,
        "attack_folded": card and viewer.is_gm,  # until it is opened, a GM's tap on an enemy marks it
        "acting": group.id if current and (group := table.group(current)) else current,
        "in_reach": in_reach,
        "contested": fight.contested(table),
        "may_mark": viewer.is_gm or any(cards[sheet.id].playable for sheet in table.party),
        "order": turn_order.listed(fight.TURNS, table, cards),
        "endings": GM_ENDINGS,
        "arrivals": battle.letters_used,
        "reinforce": Reinforce(campaign=viewer.campaign) if viewer.is_gm else None,
    }
