"""The board as one viewer may see it. A player's templates get what is known of each enemy, never its sheet."""

from collections.abc import Mapping
from typing import Any

from campaign.characters.persona import offers
from campaign.characters.roster import Card
from campaign.combats.persona.commands import Reinforce
from campaign.core.visibility import Viewer
from rules.fights import GM_ENDINGS
from rules.persona import actions, knowledge, sheet, turns
from rules.persona.fighters import Fighter, Foe, Hero
from rules.persona.state import Table
from rules.persona.tables import VARYING, Ailment, Stance

Cards = Mapping[str, Card[Hero]]


def _enemy(viewer: Viewer, table: Table, foe: Foe) -> dict[str, Any]:
    seen = knowledge.glimpse(table, foe)
    token = {"seen": seen, "affinities": [(element, seen.affinities.get(element)) for element in VARYING]}
    if not viewer.is_gm:
        return token
    affinities = [(element, foe.affinity(element)) for element in VARYING]
    return token | {"behind": foe, "all_affinities": affinities, "figures": sheet.figures(foe).items()}


def _turn(viewer: Viewer, table: Table, user: Fighter) -> dict[str, Any]:
    return {
        "who": user.id,
        "secret": isinstance(user, Foe),
        "offers": [offers.weapon_offer(viewer, table, user), *offers.skill_offers(viewer, table, user)],
        "stock": offers.item_offers(viewer, table, user),
        "fallen": offers.fallen(viewer, table, user),
        "may_pass": viewer.is_gm or not actions.must_attack(table, user),
    }


def board(viewer: Viewer, table: Table, cards: Cards) -> dict[str, Any] | None:
    if (battle := table.fight) is None:
        return None
    drawn: dict[str, Any] = {
        "ending": battle.ending,
        "round": battle.round,
        "enemies": [_enemy(viewer, table, foe) for foe in battle.foes],
        "heroes": [cards[who] for who in battle.heroes if who in cards],
    }
    if not table.fighting:
        return drawn
    current, standing = turns.actor(table), {f.id: f for f in (*table.heroes, *table.foes) if f.hp}
    playable = current and (cards[current.id].playable if current.id in cards else viewer.is_gm)
    declarers = [cards[hero.id] for hero in turns.declarers(table) if cards[hero.id].playable]
    drawn |= {
        "at": offers.moment(table),
        "current": {"id": current.id, "name": current.name} if current else None,
        "mine": current and current.id in cards and cards[current.id].mine,
        "turn": _turn(viewer, table, current) if current and playable else None,
        "declarers": sorted(declarers, key=lambda card: card.sheet != current),
        "outside": [hero for hero in table.party if hero.id not in battle.heroes and cards[hero.id].playable],
        "order": [
            {"id": who, "name": standing[who].name, "foe": who not in cards, "acted": who in battle.acted}
            for who in dict.fromkeys((*battle.acted, *battle.queue))
            if who in standing
        ],
    }
    if not viewer.is_gm:
        return drawn
    return drawn | {
        "picker": Reinforce(campaign=viewer.campaign).picker(),
        "arrivals": battle.letters_used,
        "endings": GM_ENDINGS,
        "stances": list(Stance),
        "ailments": list(Ailment),
    }
