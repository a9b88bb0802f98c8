"""Checks: two dice against a target, with concentration, help and fumbles (R1–R8)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import combinations_with_replacement

from rules.dice import Dice, Die, Modifier, Outcome, Roll, modifiers
from rules.effects import When
from rules.frozen import record, replace
from rules.notes import Note, Result, note
from rules.odds import NEVER, Odds, foresee, odds_of
from rules.ryuutama import happenings, lasting
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effects import Only
from rules.ryuutama.figures import circumstances, die
from rules.ryuutama.held_rolls import owing_less, paid_up
from rules.ryuutama.inventory import wear
from rules.ryuutama.judging import best_roll, dice_odds, judge, spread, verdict, with_luck
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Archetype, Stat
from rules.ryuutama.traveller import Mark, Traveller
from rules.ryuutama.vitals import set_points
from rules.words import Phrase, Refused, Text, say, term

HELP_TARGET = 5
HELP_BONUS = 1
FUMBLED = "check.fumble_points"


@dataclass(frozen=True)
class Effort:
    """What is declared before the roll: the two ways to concentrate (R4), a helper's id (R5), or the favour."""

    mind: bool = False
    fumble_point: bool = False
    helper: str = ""
    favour: bool = False


NO_EFFORT = Effort()


@record
class Check:
    """`bonuses` depend on who rolls, since a helper makes the same check. `tool` is the id of an item at risk."""

    name: Text
    stats: tuple[Stat, ...]
    target: int | None = None
    bonuses: Callable[[Traveller], tuple[Modifier, ...]] = lambda traveller: ()
    tool: int | None = None
    secret_target: bool = False
    kind: RollKind = RollKind.ANY


def throw_stats(traveller: Traveller, stats: Sequence[Stat], name: Text, dice: Dice) -> tuple[Die, ...]:
    return _throw(traveller, stats, say("check.rolled", who=traveller.name, check=name), dice)


def _throw(traveller: Traveller, stats: Sequence[Stat], purpose: Phrase, dice: Dice) -> tuple[Die, ...]:
    thrown = dice.roll([die(traveller, stat) for stat in stats], purpose)
    return tuple([_die_of(stat, d.sides, d.face, d.by_hand) for d, stat in zip(thrown, stats, strict=True)])


@cache
def _die_of(stat: Stat, sides: int, face: int, by_hand: bool) -> Die:
    return Die(sides, face, by_hand, term(stat))


def require_able(traveller: Traveller) -> None:
    if not traveller.awake:
        raise Refused("refused.not_standing", who=traveller.name)


def roll_check(
    table: Table, who: str, check: Check, dice: Dice, effort: Effort = NO_EFFORT
) -> tuple[Result[Table], Roll]:
    require_able(table.traveller(who))
    return resolve(table, who, check, dice, effort)


def resolve(table: Table, who: str, check: Check, dice: Dice, effort: Effort = NO_EFFORT) -> tuple[Result[Table], Roll]:
    """A check whatever the traveller's state: the unconscious roll health, and a caster may have just paid all MP."""
    traveller = paid_up(table.traveller(who), table.held_rolls)
    if (effort.mind or effort.fumble_point or effort.helper) and not takes_effort(check.kind):
        raise Refused("refused.no_effort")
    foresee(dice, lambda: odds(table, who, check, effort))
    rolled = say("check.rolled", who=traveller.name, check=check.name)
    if effort.favour:
        result, roll = _favour(table, traveller, check, effort)
    else:
        concentration = _concentration(traveller, effort)
        result, helped = _help(table, traveller, check, effort.helper, dice)
        bonuses = (*check.bonuses(traveller), *concentration, *helped, *circumstances(traveller, check.kind))
        roll, twice = best_roll(
            traveller.standing_effects,
            check.kind,
            lambda: judge(_throw(traveller, check.stats, rolled, dice), bonuses, check.target),
        )
        result = result.noting(*twice) if twice else result
        if table.traveller(who).effects:
            result = result.becoming(lasting.spend(result.state, who, check.kind))
    shown = replace(roll, target=None) if check.secret_target else roll
    result = result.noting(Note(rolled, shown))
    if effort.mind or effort.fumble_point:
        result = result.then(_pay, who, effort)
    if roll.outcome is Outcome.FUMBLE:
        result = result.then(_fumble, who, check.tool)
        only = Only.HEALTH_CHECK if check.kind is RollKind.HEALTH else None
        result = result.becoming(happenings.expect(result.state, When.FUMBLE, who, only=only))
    return result, roll


def possible_throws(table: Table, who: str, check: Check, effort: Effort) -> list[tuple[Fraction, list[int], int]]:
    """The dice and the sum of the modifiers, with their chance: there are two of them if help may come."""
    traveller = paid_up(table.traveller(who), table.held_rolls)
    if effort.favour:
        return [(Fraction(1), [], _favour(table, traveller, check, effort)[1].total)]
    known = (*check.bonuses(traveller), *_concentration(traveller, effort), *circumstances(traveller, check.kind))
    sides, bonus = [die(traveller, stat) for stat in check.stats], sum(modifier.value for modifier in known)
    if not effort.helper:
        return [(Fraction(1), sides, bonus)]
    helped = odds(table, effort.helper, _helping(table, traveller, check, effort.helper)).success or NEVER
    return [(helped, sides, bonus + HELP_BONUS), (1 - helped, sides, bonus)]


def odds(table: Table, who: str, check: Check, effort: Effort = NO_EFFORT) -> Odds:
    found = odds_of(spread(possible_throws(table, who, check, effort), partial(verdict, target=check.target)))
    found = with_luck(table.traveller(who).standing_effects, check.kind, found)
    return found.with_secret_target() if check.secret_target else found


def takes_effort(roll: RollKind) -> bool:
    """A health check allows neither concentration nor help, though it does the favour (R20)."""
    return roll is not RollKind.HEALTH


def favoured(table: Table, traveller: Traveller) -> bool:
    """The dragon's favour comes once a day, in the season that the traveller chose."""
    in_season = traveller.favour is table.calendar.season
    return (
        in_season and table.house.favour_total > 0 and Mark.FAVOURED not in paid_up(traveller, table.held_rolls).marks
    )


def _favour(table: Table, traveller: Traveller, check: Check, effort: Effort) -> tuple[Result[Table], Roll]:
    if not favoured(table, traveller):
        raise Refused("refused.no_favour", about="favour", who=traveller.name)
    if effort != Effort(favour=True):
        raise Refused("refused.favour_alone", about="favour")
    roll = judge((), (Modifier(table.house.favour_total, say("trait.favour")),), check.target)
    return Result.of(table.with_traveller(table.traveller(traveller.id).marked(Mark.FAVOURED))), roll


def _concentration(traveller: Traveller, effort: Effort) -> tuple[Modifier, ...]:
    if not effort.mind and not effort.fumble_point:
        return ()
    if effort.mind and traveller.mp < 1:
        raise Refused("refused.no_mp", about="mind", who=traveller.name)
    if effort.fumble_point and traveller.fumble_points < 1:
        raise Refused("refused.no_fumble_points", about="fumble_point", who=traveller.name)
    technical = Archetype.TECHNICAL in traveller.archetypes
    return modifiers(
        (effort.mind, say("reason.mind")),
        (effort.fumble_point, say("reason.fumble_point")),
        (technical, term(Archetype.TECHNICAL)),
    )


def helpers(table: Table, traveller: Traveller, roll: RollKind = RollKind.ANY) -> list[Traveller]:
    """Nobody helps with a turn's action, which would be a second one of their own, and a hunter misses the camp."""
    if table.fighting and roll in (RollKind.HIT, RollKind.MAGIC, RollKind.SKILL):
        return []
    others = (other for other in table.awake if other.id != traveller.id)
    return [other for other in others if roll is not RollKind.CAMP or Mark.HUNTED not in other.marks]


def _help(
    table: Table, traveller: Traveller, check: Check, helper_id: str, dice: Dice
) -> tuple[Result[Table], tuple[Modifier, ...]]:
    if not helper_id:
        return Result.of(table), ()
    result, roll = resolve(table, helper_id, _helping(table, traveller, check, helper_id), dice)
    return result, modifiers((HELP_BONUS * roll.succeeded, say("reason.help", who=table.traveller(helper_id).name)))


def _helping(table: Table, traveller: Traveller, check: Check, helper_id: str) -> Check:
    helper = table.traveller(helper_id)
    if helper not in helpers(table, traveller, check.kind):
        raise Refused("refused.cannot_help", about="helper", who=helper.name)
    return Check(say("check.help", who=traveller.name), check.stats, HELP_TARGET, check.bonuses, kind=check.kind)


def _pay(table: Table, who: str, effort: Effort) -> Result[Table]:
    traveller = table.traveller(who)
    result = Result.of(table)
    if effort.fumble_point:
        spent = replace(traveller, fumble_points=traveller.fumble_points - 1)
        result = Result.of(
            table.with_traveller(spent), note("check.point_spent", who=spent.name, count=spent.fumble_points)
        )
    if not effort.mind:
        return result
    if table.held_rolls:
        # The sheet must lose half of what it shows, or it would give away an earlier secret concentration. That is
        # more than half of what is really left, and the difference comes off the secret debt.
        unspent = paid_up(traveller, table.held_rolls).mp
        overpaid = (traveller.mp - traveller.mp // 2) - (unspent - unspent // 2)
        result = result.becoming(replace(result.state, held_rolls=owing_less(table.held_rolls, who, overpaid)))
    return result.then(set_points, who, mp=traveller.mp // 2)


def _fumble(table: Table, who: str, tool: int | None) -> Result[Table]:
    """Everyone in the party gains a fumble point, and the item used loses durability (R3)."""
    result = give_fumble_points(table)
    return result if tool is None else result.then(wear, who, tool)


def give_fumble_points(table: Table) -> Result[Table]:
    for traveller in table.party:
        table = table.with_traveller(replace(traveller, fumble_points=traveller.fumble_points + 1))
    return Result.of(table, note(FUMBLED))


@dataclass(frozen=True)
class BareDice:
    """Dice that belong to no sheet, such as an NPC's."""

    sides: tuple[int, ...]
    modifier: int = 0
    target: int | None = None


def roll_bare(who: Text, bare: BareDice, dice: Dice) -> Roll:
    foresee(dice, lambda: dice_odds(bare.sides, bare.modifier, bare.target))
    thrown = dice.roll(bare.sides, say("check.bare", who=who))
    return judge(thrown, modifiers((bare.modifier, say("reason.situation"))), bare.target)


PAIRS = tuple(combinations_with_replacement(Stat, 2))
NEGOTIATION = (Stat.INT, Stat.SPI)


def free_check(
    traveller: Traveller,
    stats: tuple[Stat, ...],
    *,
    name: Text = "",
    target: int | None = None,
    modifier: int = 0,
    negotiating: bool = False,
    tool: int | None = None,
) -> Check:
    """A check outside the day and the fight. Without a name of its own it goes by its stats."""
    if tool is not None and (traveller.item(tool).broken or not traveller.item(tool).wears_out):
        raise Refused("refused.unusable", about="tool", item=traveller.item(tool).label)

    def bonuses(roller: Traveller) -> tuple[Modifier, ...]:
        return modifiers((modifier, say("reason.situation")))

    usual = say("check.negotiate") if negotiating else say("check.pair", first=stats[0], second=stats[-1])
    return Check(
        name or usual, stats, target, bonuses, tool, kind=RollKind.NEGOTIATION if negotiating else RollKind.ANY
    )
