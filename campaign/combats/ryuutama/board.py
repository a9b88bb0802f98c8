"""The board as one viewer may see it. Templates get these values, and never a combatant or the fight itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaign.characters.roster import Card
from campaign.characters.ryuutama.sheets import helpers, throw_of
from campaign.combats.ryuutama import bestiary
from campaign.combats.ryuutama.commands import GM_ENDINGS, moment
from campaign.core.visibility import Viewer
from rules.ryuutama import actions, attacks, combatants, fight, turns
from rules.ryuutama.actions import Action
from rules.ryuutama.combatants import Figures, RoughPicture
from rules.ryuutama.fight import FightFigure
from rules.ryuutama.state import Combatant, Knowledge, Side, Table, Zone
from rules.ryuutama.tables import Weapon
from rules.ryuutama.traveller import Traveller, masters
from rules.words import Text

ZONES = ((Side.ENEMIES, Zone.REAR), (Side.ENEMIES, Zone.FRONT), (Side.PARTY, Zone.FRONT), (Side.PARTY, Zone.REAR))


@dataclass(frozen=True)
class Behind:
    """What only the GM sees of a combatant."""

    rough: RoughPicture | None
    figures: Figures | None
    knowledge: Knowledge
    editable: list[tuple[FightFigure, int]]


@dataclass(frozen=True)
class Token:
    id: str
    name: Text
    side: Side
    zone: Zone
    standing: bool
    current: bool
    acted: bool
    defending: bool
    feints: int
    initiative: int | None
    card: Card[Traveller] | None
    rough: RoughPicture | None
    figures: Figures | None
    behind: Behind | None


def _token(viewer: Viewer, table: Table, combatant: Combatant, card: Card[Traveller] | None) -> Token:
    assert table.fight is not None
    knowledge = combatants.known(table, combatant)
    rough, figures = combatants.glimpse(combatant, knowledge)
    shows_initiative = knowledge is Knowledge.FIGURES and combatant.initiative is not None
    behind = None
    if viewer.is_gm:
        whole = combatants.glimpse(combatant, Knowledge.FIGURES)
        behind = Behind(*whole, knowledge, list(fight.figures(combatant).items()))
    return Token(
        id=combatant.id,
        name=combatants.public_name(table, combatant),
        side=combatant.side,
        zone=combatant.zone,
        standing=combatants.standing(table, combatant),
        current=combatant == table.fight.current,
        acted=combatant.id in table.fight.acted,
        defending=combatant.defending,
        feints=combatant.feints,
        initiative=combatants.initiative_of(combatant) if shows_initiative else None,
        card=card,
        rough=rough,
        figures=figures,
        behind=behind,
    )


def waiting_for(table: Table) -> tuple[str, ...]:
    """The ids of the combatants whose roll or turn it is."""
    if not table.fighting:
        return ()
    return (actions.actor(table).id,) if actions.legal(table) else tuple(c.id for c in turns.unrolled(table))


def board(viewer: Viewer, table: Table, cards: Mapping[str, Card[Traveller]]) -> dict[str, Any] | None:
    if table.fight is None:
        return None
    tokens = {c.id: _token(viewer, table, c, cards.get(c.id)) for c in table.fight.combatants}
    drawn = {
        "ending": table.fight.ending,
        "round": table.fight.round,
        "zones": [
            (side, zone, [t for t in tokens.values() if (t.side, t.zone) == (side, zone)]) for side, zone in ZONES
        ],
        "props": table.fight.props,
        "empty_props": range(fight.PROPS - len(table.fight.props)),
    }
    return drawn | _under_way(viewer, table, tokens, cards) if table.fighting else drawn


def _under_way(
    viewer: Viewer, table: Table, tokens: Mapping[str, Token], cards: Mapping[str, Card[Traveller]]
) -> dict[str, Any]:
    battle = table.battle

    def playable(combatant: Combatant) -> bool:
        card = tokens[combatant.id].card
        return card.playable if card else viewer.is_gm

    unrolled, check = turns.unrolled(table), fight.initiative_check(table)
    # While figures are secret the button is always there, or its coming and going would give their sum away.
    may_ask = not combatants.figures_open(table, *battle.combatants) or turns.may_retreat(table, Side.PARTY)
    under_way = {
        "at": moment(table),
        "order": [tokens[combatant.id] for combatant in turns.order(table)],
        "current": tokens[battle.current.id] if battle.current else None,
        "declared": battle.declared,
        "turn": _turn(table, tokens) if actions.legal(table) and playable(actions.actor(table)) else None,
        "unrolled": tuple(tokens[combatant.id].name for combatant in unrolled),
        "initiatives": [
            (tokens[c.id], throw_of(table.traveller(c.id), check), fight.may_pick_zone(table, c))
            for c in unrolled
            if playable(c)
        ],
        "students": [
            (tokens[c.id], helpers(table, table.traveller(c.id))) for c in fight.may_study(table) if playable(c)
        ],
        "props_to_name": fight.props_to_name(table, overrule=viewer.is_gm),
        "topography": battle.topography,
        "may_ask_retreat": battle.round
        and may_ask
        and any(playable(c) for c in battle.combatants if c.side is Side.PARTY),
        "outside": [t for t in table.awake if not battle.has(t.id) and cards[t.id].playable],
    }
    if not viewer.is_gm:
        return under_way
    return under_way | {
        "enemies_may_retreat": battle.round and turns.may_retreat(table, Side.ENEMIES),
        "bestiary": bestiary.monsters(viewer.campaign).items(),
        "endings": GM_ENDINGS,
        "open_figures": table.house.open_figures,
        "knowledges": list(Knowledge),
    }


def _turn(table: Table, tokens: Mapping[str, Token]) -> dict[str, Any]:
    current, legal = actions.actor(table), actions.legal(table)
    armed = attacks.targets(table, current)
    arm = None if current.monster else attacks.held(table.traveller(current.id))
    fists = attacks.targets(table, current, unarmed=True) if arm and arm.item else ()
    return {
        "blows": [action for action in legal if action in (Action.ATTACK, Action.FEINT)],
        "plain": [action for action in legal if action in (Action.DEFEND, Action.MOVE, Action.ASSESS, Action.PASS)],
        "written": [action for action in legal if action in (Action.SEARCH, Action.OTHER)],
        "targets": [tokens[target.id] for target in armed or fists],
        "unmastered": arm and not masters(table.traveller(current.id), arm.weapon if armed else Weapon.UNARMED),
        "must_punch": not armed and bool(fists),
        "may_punch": bool(armed and fists),
    }
