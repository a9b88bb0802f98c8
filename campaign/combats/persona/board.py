"""The board as one viewer may see it. A player's templates get what is known of each enemy, never its sheet."""

from collections.abc import Mapping
from typing import Any

from campaign.characters.persona import offers
from campaign.characters.roster import Card
from campaign.combats.miniatures import stage
from campaign.combats.persona import miniatures
from campaign.combats.persona.commands import Reinforce
from campaign.core.visibility import Viewer
from rules.fights import GM_ENDINGS
from rules.persona import actions, turns
from rules.persona.fighters import Fighter, Foe, Hero
from rules.persona.state import Table

Cards = Mapping[str, Card[Hero]]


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
    enemies = [miniatures.enemy(viewer, table, foe) for foe in battle.foes]
    heroes = [miniatures.hero(viewer, table, cards[who]) for who in battle.heroes if who in cards]
    drawn = stage(viewer, battle, len(enemies) + len(heroes)) | {
        "blows": miniatures.BLOWS,
        "names": [(one.name, one.id) for one in (*enemies, *heroes)],
        "enemies": enemies,
        "heroes": heroes,
    }
    if not table.fighting:
        return drawn
    current, standing = turns.actor(table), {f.id: f for f in (*table.heroes, *table.foes) if f.hp}
    playable = current and (cards[current.id].playable if current.id in cards else viewer.is_gm)
    declarers = [cards[hero.id] for hero in turns.declarers(table) if cards[hero.id].playable]
    turn = _turn(viewer, table, current) if current and playable else None
    drawn |= {
        "at": offers.moment(table),
        "current": {"id": current.id, "name": current.name} if current else None,
        "mine": current and current.id in cards and cards[current.id].mine,
        "turn": turn,
        "acting": current and current.id,
        "in_reach": {aim.key for aim in turn["offers"][0].targets if not aim.warning} if turn else None,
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
    }
