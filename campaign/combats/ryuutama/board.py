"""The board as one viewer may see it. Templates get these values, and never a combatant or the fight itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.effects import legend
from campaign.characters.roster import Card, named
from campaign.characters.ryuutama import offers
from campaign.characters.ryuutama.efforts import efforts
from campaign.characters.ryuutama.uses import effect_key, turn_moment
from campaign.combats.miniatures import TurnPlace, stage
from campaign.combats.ryuutama import scenery
from campaign.combats.ryuutama.blows import BLOWS
from campaign.combats.ryuutama.miniatures import miniature
from campaign.combats.ryuutama.setups import Reinforce
from campaign.core.commands import digest
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from rules.fights import GM_ENDINGS
from rules.ryuutama import (
    abilities,
    actions,
    arms,
    attacks,
    battlefield,
    combatants,
    corrections,
    fight,
    lasting,
    skills,
    turns,
)
from rules.ryuutama.actions import Action
from rules.ryuutama.battlefield import Spot
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.combatants import Figures, RoughPicture, friends_at_risk
from rules.ryuutama.corrections import FightFigure
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effects import Span
from rules.ryuutama.effects_in_force import Lasting
from rules.ryuutama.fight_state import Combatant, Knowledge, Side, Zone
from rules.ryuutama.figures import masters
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition, Skill, Weapon
from rules.ryuutama.throws import throw_of
from rules.ryuutama.traveller import Traveller
from rules.words import Text, say, term

EXPLAINED = {
    Action.ATTACK: _("A roll that reaches the target's initiative hits, and its defence comes off the damage."),
    Action.FEINT: _("A roll that reaches the target's health lowers its initiative by 1, so it is easier to hit."),
    Action.DEFEND: _("Until your next turn, each hit does 1 less damage."),
    Action.ASSESS: _("Shake off any feints, roll initiative again and keep the better. A higher one is harder to hit."),
    Action.SEARCH: _("Find one more battlefield object, which someone can use for +1 to hit."),
    Action.OTHER: _("Say what you try, and the GM decides what comes of it."),
}
ZONES = ((Side.ENEMIES, Zone.REAR), (Side.ENEMIES, Zone.FRONT), (Side.PARTY, Zone.FRONT), (Side.PARTY, Zone.REAR))


@dataclass(frozen=True)
class Move:
    spot: Spot
    name: Text
    place: Text


def moves_to(table: Table, spots: Iterable[Spot]) -> list[Move]:
    def move(spot: Spot) -> Move:
        if not spot.ground:
            return Move(spot, say("move.front" if spot.zone is Zone.FRONT else "move.rear"), term(spot.zone))
        ground = table.battle.grounds[spot.ground - 1]
        return Move(spot, say("move.ground", ground=ground), ground)

    return list(map(move, spots))


@dataclass(frozen=True)
class Behind:
    """What only the GM sees of a combatant."""

    rough: RoughPicture | None
    figures: Figures | None
    knowledge: Knowledge
    editable: list[tuple[FightFigure, int]]
    effects: list[tuple[str, Lasting]]
    moves: list[Move]
    trackers: list[tuple[Traveller, bool]]


@dataclass(frozen=True)
class Token:
    id: str
    name: Text
    side: Side
    zone: Zone
    ground: int
    conditions: Mapping[Condition, int]
    affected_by: list[Text]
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


def _outline(one: Lasting, knowledge: Knowledge) -> Text:
    """Of a secret monster's effects, the table knows only where each came from."""
    if knowledge is not Knowledge.FIGURES:
        return one.source
    counting = one.effect.span is Span.ROUNDS
    return say("effect.lasting", what=one.effect.what, lasts=one.lasts) if counting else one.effect.what


def _token(viewer: Viewer, table: Table, combatant: Combatant, card: Card[Traveller] | None) -> Token:
    assert table.fight is not None
    knowledge = combatants.known(table, combatant)
    rough, figures = combatants.glimpse(table, combatant, knowledge)
    shows_initiative = knowledge is Knowledge.FIGURES and combatant.initiative is not None
    behind = None
    bearer = card.sheet if card else combatant
    effects = lasting.for_display(table, bearer)
    if viewer.is_gm:
        behind = Behind(
            *combatants.glimpse(table, combatant, Knowledge.FIGURES),
            knowledge,
            list(corrections.figures(combatant).items()),
            [(effect_key(one), one) for one in effects],
            moves_to(table, battlefield.spots(table, combatant)) if table.fighting else [],
            [(t, t.id in combatant.tracked_by) for t in skills.having(table.party, Skill.TRACK) if combatant.monster],
        )
    affected_by = [_outline(one, knowledge) for one in effects]
    return Token(
        id=combatant.id,
        name=combatants.public_name(table, combatant),
        side=combatant.side,
        zone=combatant.zone,
        ground=combatant.ground,
        conditions=bearer.conditions,
        affected_by=[text for index, text in enumerate(affected_by) if text not in affected_by[:index]],
        standing=combatants.standing(table, combatant),
        current=combatant == table.fight.current,
        acted=combatant.id in table.fight.acted,
        defending=combatant.defending,
        feints=combatant.feints,
        initiative=combatants.initiative_of(table, combatant) if shows_initiative else None,
        card=card,
        rough=rough,
        figures=figures,
        behind=behind,
    )


def _turn_place(token: Token) -> TurnPlace:
    secret = token.behind.figures if token.behind and token.initiative is None else None
    figure = secret.initiative if secret else token.initiative
    foe = token.side is Side.ENEMIES
    return TurnPlace(id=token.id, name=token.name, foe=foe, acted=token.acted, figure=figure, secret=bool(secret))


def _zone_title(table: Table, side: Side, zone: Zone) -> str:
    title = [gettext("Party") if side is Side.PARTY else gettext("Enemies"), word(zone)]
    most = table.fight.front_limit if table.fight and zone is Zone.FRONT else 0
    return " · ".join([*title, gettext("room for %(most)s") % {"most": most}] if most else title)


def waiting_for(table: Table) -> tuple[str, ...]:
    """The ids of the combatants whose roll or turn it is."""
    if not table.fighting:
        return ()
    return (actions.actor(table).id,) if actions.turn_is_open(table) else tuple(c.id for c in turns.unrolled(table))


def board(viewer: Viewer, table: Table, cards: Mapping[str, Card[Traveller]]) -> dict[str, Any] | None:
    if table.fight is None:
        return None
    tokens = {c.id: _token(viewer, table, c, cards.get(c.id)) for c in table.fight.combatants}
    placed = [(c, miniature(viewer, table, c, tokens[c.id])) for c in table.fight.combatants]
    drawn = stage(viewer, table.fight, len(tokens), **scenery.of(table)) | {
        "blows": BLOWS,
        "names": [(token.name, token.id) for token in tokens.values()],
        "zones": [
            (
                f"{side} {zone}",
                _zone_title(table, side, zone),
                [one for c, one in placed if (c.side, c.zone, c.ground) == (side, zone, 0)],
            )
            for side, zone in ZONES
        ],
        "grounds": [
            (name, [one for c, one in placed if c.ground == number])
            for number, name in enumerate(table.fight.grounds, 1)
        ],
        "props": table.fight.props,
        "drawn_props": {
            "props": [(prop, scenery.props.guess(prop.name, "sack")) for prop in table.fight.props],
            "unnamed": range(fight.PROPS - len(table.fight.props)),
        },
    }
    if table.fighting:
        return drawn | _under_way(viewer, table, tokens, cards)
    played = (traveller for traveller in table.awake if cards[traveller.id].playable)
    aftermath = (offer for t in played for offer in offers.skill_offers(viewer, table, t, _after_a_fight))
    return drawn | {"offers": offers.usable(aftermath)}


def _after_a_fight(skill: SkillEntry) -> bool:
    return skill.works_as in (Skill.BUTCHER, Skill.HEAL)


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
    turn = _turn(viewer, table, tokens) if actions.turn_is_open(table) and playable(actions.actor(table)) else None
    under_way = {
        "at": turn_moment(table),
        "order": [_turn_place(tokens[combatant.id]) for combatant in turns.order(table)],
        "current": tokens[battle.current.id] if battle.current else None,
        "declared": battle.declared,
        "turn": turn,
        "acting": battle.current and battle.current.id,
        "in_reach": {t.id for t in turn["targets"] if Action.ATTACK in turn["blows"]} if turn else None,
        "unrolled": tuple(tokens[combatant.id].name for combatant in unrolled),
        "initiatives": [
            (
                tokens[c.id],
                throw_of(table.traveller(c.id), check),
                moves_to(table, battlefield.spots(table, c) if fight.may_pick_zone(table, c) else ()),
            )
            for c in unrolled
            if playable(c)
        ],
        "topography": battle.topography,
        "asides": {
            "students": [
                (named(cards[c.id].sheet), efforts(table, cards[c.id].sheet))
                for c in fight.may_study(table)
                if playable(c)
            ],
            "props_to_name": fight.props_to_name(table, overrule=viewer.is_gm),
            "topography": battle.topography,
            "may_ask_retreat": battle.round
            and may_ask
            and any(map(playable, combatants.standing_on(table, Side.PARTY))),
            "outside": [named(t) for t in table.awake if not battle.has(t.id) and cards[t.id].playable],
        },
    }
    if not viewer.is_gm:
        return under_way
    return under_way | {
        "enemies_may_retreat": battle.round and turns.may_retreat(table, Side.ENEMIES),
        "picker": Reinforce(campaign=viewer.campaign).picker(),
        "arrivals": battle.letters_used + len(battle.lurking),
        "props_were": digest(battle.props),
        "lurking": battle.lurking,
        "entrances": moves_to(table, battlefield.entrances(table, Side.ENEMIES)),
        "ground_names": ", ".join(battle.grounds),
        "standing": [token for token in tokens.values() if token.standing or token.card],
        "legend": legend(),
        "endings": GM_ENDINGS,
    }


def _turn(viewer: Viewer, table: Table, tokens: Mapping[str, Token]) -> dict[str, Any]:
    current, legal = actions.actor(table), actions.legal(table)
    armed = arms.targets(table, current)
    sheet = None if current.monster else table.traveller(current.id)
    arm = arms.held(sheet) if sheet else None
    fists = arms.targets(table, current, unarmed=True) if arm and arm.item else ()
    usable = abilities.usable(table, current) if actions.may_act(table, current.id) else []
    menus = offers.turn_offers(viewer, table, sheet) if sheet else {}
    return {
        "efforts": efforts(table, sheet, RollKind.HIT) if sheet else None,
        "menus": [(name, listed) for name, listed in menus.items() if listed],
        "abilities": [(index, ability, offers.targets_of(table, aims)) for index, ability, aims in usable],
        "moves": moves_to(table, battlefield.spots(table, current) if Action.MOVE in legal else ()),
        "blows": [action for action in legal if action in (Action.ATTACK, Action.FEINT)],
        "plain": [action for action in legal if action in (Action.DEFEND, Action.ASSESS, Action.PASS)],
        "written": [action for action in legal if action in (Action.SEARCH, Action.OTHER)],
        "explained": [(action, EXPLAINED[action]) for action in legal if action in EXPLAINED],
        "targets": [tokens[target.id] for target in armed or fists],
        "extra_attacks": attacks.extra_attacks(table, current) if len(armed or fists) > 1 else 0,
        "confused": bool(friends_at_risk(table, current)),
        "unmastered": sheet and arm and not masters(sheet, arm.weapon if armed else Weapon.UNARMED),
        "must_punch": not armed and bool(fists),
        "may_punch": bool(armed and fists),
    }
