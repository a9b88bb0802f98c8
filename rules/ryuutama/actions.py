"""A turn: one action, chosen among those that are legal (R53, R56–R58)."""

from collections.abc import Callable
from enum import StrEnum

from rules.dice import Dice
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import arms, attacks, battlefield, fight
from rules.ryuutama.attacks import Blow
from rules.ryuutama.battlefield import Spot
from rules.ryuutama.combatants import friends_at_risk, helpless, level_of, public_name
from rules.ryuutama.fight_state import Combatant, Prop
from rules.ryuutama.state import Table
from rules.ryuutama.turns import end_turn, unrolled
from rules.words import Refused

FEINT_LEVEL = 2


class Action(StrEnum):
    ATTACK = "attack"
    FEINT = "feint"
    DEFEND = "defend"
    MOVE = "move"
    ASSESS = "assess"
    SEARCH = "search"
    OTHER = "other"
    PASS = "pass"


def actor(table: Table) -> Combatant:
    current = table.battle.current
    if current is None:
        raise Refused("refused.initiative_first")
    return current


def turn_is_open(table: Table) -> bool:
    """Whether someone can take a turn. Nobody can while the fight waits for the GM's ruling or an initiative."""
    return table.battle.current is not None and not table.battle.declared and not unrolled(table)


def legal(table: Table) -> tuple[Action, ...]:
    """What the current combatant may do."""
    if not turn_is_open(table):
        return ()
    current = actor(table)
    if helpless(table, current):  # their turn waits only if everyone is
        return (Action.PASS,)
    if friends_at_risk(table, current):
        return (Action.ATTACK, Action.PASS)
    in_reach = bool(arms.in_reach(table, current)[0])
    allowed = {
        Action.ATTACK: in_reach,
        Action.FEINT: in_reach and level_of(table, current) >= FEINT_LEVEL,
        Action.MOVE: bool(battlefield.spots(table, current)),
        Action.ASSESS: current.monster is None or current.feints > 0,
    }
    return tuple(action for action in Action if allowed.get(action, True))


def act(
    table: Table, action: Action, dice: Dice, *, blow: Blow | None = None, text: str = "", spot: Spot | None = None
) -> Result[Table]:
    """Take the current turn. `text` is the object found, or the free-text action, which waits for the GM."""
    current = actor(table)
    if action not in legal(table):
        raise Refused("refused.illegal")
    if action in (Action.SEARCH, Action.OTHER) and not text:
        raise Refused("refused.say_what", about="text")
    name = public_name(table, current)
    match action:
        case Action.ATTACK | Action.FEINT:
            if blow is None:
                raise Refused("refused.no_target")
            result = (attacks.attack if action is Action.ATTACK else attacks.feint)(table, current, blow, dice)
        case Action.DEFEND:
            result = Result.of(table.with_combatant(replace(current, defending=True)), note("turn.defends", who=name))
        case Action.MOVE:
            spots = battlefield.spots(table, current)
            if spot and spot not in spots:
                raise Refused("refused.illegal")
            result = battlefield.move(table, current, spot or spots[0])
        case Action.ASSESS:
            result = Result.of(table, note("turn.assesses", who=name)).then(_assess, current, dice)
        case Action.SEARCH:
            found = table.with_fight(props=(*table.battle.props, Prop(text)))
            result = Result.of(found, note("turn.searches", who=name, prop=text))
        case Action.OTHER:
            return Result.of(table.with_fight(declared=text), note("turn.declares", who=name, text=text))
        case Action.PASS:
            result = Result.of(table, note("turn.passes", who=name))
    return result.then(end_turn)


def may_act(table: Table, who: str) -> bool:
    """Whether this is a moment for a spell, a skill or an item: one's turn in a fight, and any time outside one."""
    return not table.fighting or (Action.OTHER in legal(table) and actor(table).id == who)


def as_action(table: Table, who: str, rule: Callable[[Table], Result[Table]]) -> Result[Table]:
    """In a fight, a spell, a skill or an item takes the turn, which ends unless it now waits for the GM (R53)."""
    if not may_act(table, who):
        raise Refused("refused.not_your_turn")
    result = rule(table)
    return result.then(end_turn) if table.fighting and not result.state.battle.declared else result


def _assess(table: Table, combatant: Combatant, dice: Dice) -> Result[Table]:
    """Shed any feints and roll initiative again, keeping the better value (R57)."""
    steady = table.with_combatant(replace(combatant, feints=0))
    return Result.of(steady) if combatant.monster else fight.reroll_initiative(steady, combatant.id, dice)


def rule_on(table: Table, outcome: str, *, keeps_turn: bool = False) -> Result[Table]:
    """The GM says what came of a free-text action, or hands the turn back."""
    if not table.battle.declared:
        raise Refused("refused.illegal")
    name = public_name(table, actor(table))
    result = Result.of(table, note("turn.ruled", text=outcome)) if outcome else Result.of(table)
    if keeps_turn:
        return result.becoming(table.with_fight(declared=""), note("turn.returned", who=name))
    return result.noting(note("turn.ended", who=name)).then(end_turn)
