"""The dawn roll and conditions (R20–R27)."""

from collections.abc import Mapping

from rules.dice import Dice, Modifier, Outcome, modifiers
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.ryuutama.checks import NO_EFFORT, Check, Effort, resolve
from rules.ryuutama.classes import ConditionType
from rules.ryuutama.day_state import Step
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effects_in_force import immune_to
from rules.ryuutama.figures import die
from rules.ryuutama.goods import Quality
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition, Role, Stat
from rules.ryuutama.traveller import Choice, Traveller
from rules.words import Refused, Text, require_range, say, term

BOOST_HEALTH = 10
FUMBLE_SEVERITY = 4
MAX_SEVERITY = 30
MILDEST = (Condition.TIRED, Condition.DAZED)  # for the day's checks


def _health_bonuses(traveller: Traveller) -> tuple[Modifier, ...]:
    cursed = [item for item in traveller.special_items if Quality.CURSED in item.qualities]
    return modifiers(
        (traveller.rest_modifier, say("reason.rest")),
        *((-1, say("reason.cursed", item=item.label)) for item in cursed),
    )


HEALTH = Check(term(Step.HEALTH), (Stat.STR, Stat.SPI), bonuses=_health_bonuses, kind=RollKind.HEALTH)


def at_dawn(traveller: Traveller) -> Traveller:
    """The traveller without yesterday's stat boost, or the extra health of a critical march."""
    return replace(traveller, boost=None, choice=None, health=traveller.morning_health)


def _with_health(traveller: Traveller, health: int, choice: Choice | None = None) -> Traveller:
    return replace(traveller, health=health, morning_health=health, rest_modifier=0, sleepless=False, choice=choice)


def roll_health(table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT) -> Result[Table]:
    """The total is the day's health, and cures each condition whose severity it meets (R20, R27)."""
    traveller = at_dawn(table.traveller(who))
    result, roll = resolve(table.with_traveller(traveller), who, HEALTH, dice, effort)
    health = max(roll.total, 0)
    choice = Choice.BOOST if health >= BOOST_HEALTH else None
    if roll.outcome is Outcome.FUMBLE:
        choice = Choice.CONDITION if after_fumble(traveller) else None
    woken = _with_health(result.state.traveller(who), health, choice)
    result = result.becoming(result.state.with_traveller(woken), note("health.today", who=woken.name, health=health))
    return result.then(cure_by_health, who)


def cure_by_health(table: Table, who: str) -> Result[Table]:
    """After a health roll: cure each condition whose severity the new health meets, unless rest does not cure it."""
    traveller, result = table.traveller(who), Result.of(table)
    for condition, severity in traveller.conditions.items():
        if severity <= traveller.health and not table.lists.conditions[condition].lingers:
            result = result.then(cure, who, condition)
    return result


def go_without_sleep(table: Table, who: str) -> Result[Table]:
    """No roll and no cure: health is half of yesterday's (R21)."""
    traveller = at_dawn(table.traveller(who))
    weary = _with_health(traveller, traveller.health // 2)
    return Result.of(table.with_traveller(weary), note("health.sleepless", who=weary.name, health=weary.health))


def mark_sleepless(table: Table, who: str, sleepless: bool) -> Result[Table]:
    traveller = table.traveller(who)
    if traveller.sleepless == sleepless:
        return Result.of(table)
    code = "health.marked_sleepless" if sleepless else "health.marked_asleep"
    return Result.of(table.with_traveller(replace(traveller, sleepless=sleepless)), note(code, who=traveller.name))


def after_fumble(traveller: Traveller) -> tuple[Condition, ...]:
    listed = traveller.lists.conditions
    return tuple([one for one in listed.offered if listed[one].after_fumble and one is not traveller.immunity])


def options(traveller: Traveller) -> tuple[Stat, ...] | tuple[Condition, ...]:
    """What the player may pick after the dawn roll (R22)."""
    if traveller.choice is Choice.CONDITION:
        return after_fumble(traveller) or MILDEST  # the list may have been emptied since the roll
    return tuple(Stat) if traveller.choice is Choice.BOOST else ()


def default_option(traveller: Traveller) -> str:
    """The pick that serves the day's checks best, for when the GM rolls on a player's behalf."""
    if traveller.choice is Choice.CONDITION:
        return next(one for one in (*MILDEST, *options(traveller)) if one in options(traveller))
    if Role.GUIDE in traveller.roles:
        return Stat.INT
    return min((Stat.STR, Stat.DEX), key=lambda stat: die(traveller, stat))


def choose(table: Table, who: str, option: str) -> Result[Table]:
    traveller = table.traveller(who)
    if option not in options(traveller):
        raise Refused("refused.no_choice", who=traveller.name)
    settled = replace(traveller, choice=None)
    if traveller.choice is Choice.CONDITION:
        return afflict(table.with_traveller(settled), who, Condition(option), FUMBLE_SEVERITY)
    stat = Stat(option)
    boosted = replace(settled, boost=stat)
    return Result.of(
        table.with_traveller(boosted), note("health.boosted", who=boosted.name, stat=stat, sides=die(boosted, stat))
    )


def with_condition(
    table: Table, name: Text, conditions: Mapping[Condition, int], condition: Condition, severity: int
) -> tuple[dict[Condition, int], tuple[Note, ...]]:
    """Of two conditions of one type only the more severe is kept; on a tie, the older (R26)."""

    def same_type(other: Condition) -> bool:
        kind = table.lists.conditions[condition].type
        apart = table.house.conditions_by_name or kind is ConditionType.APART
        return other is condition if apart else table.lists.conditions[other].type is kind

    for old, old_severity in conditions.items():
        if same_type(old) and old_severity >= severity:
            return dict(conditions), (note("condition.kept", who=name, condition=old, severity=old_severity),)
    others = {old: value for old, value in conditions.items() if not same_type(old)}
    return {**others, condition: severity}, (
        note("condition.gained", who=name, condition=condition, severity=severity),
        *(note("condition.replaced", condition=old) for old in conditions if same_type(old) and old is not condition),
    )


def afflict(table: Table, who: str, condition: Condition, severity: int) -> Result[Table]:
    require_range(severity, 1, MAX_SEVERITY, about="severity")
    traveller = table.traveller(who)
    if condition is traveller.immunity or immune_to(traveller.standing_effects, condition):
        return Result.of(table, note("condition.immune", who=traveller.name, condition=condition))
    conditions, notes = with_condition(table, traveller.name, traveller.conditions, condition, severity)
    return Result.of(table.with_traveller(replace(traveller, conditions=conditions)), *notes)


def cure(table: Table, who: str, condition: Condition) -> Result[Table]:
    traveller = table.traveller(who)
    if condition not in traveller.conditions:
        return Result.of(table)
    kept = {other: severity for other, severity in traveller.conditions.items() if other is not condition}
    return Result.of(
        table.with_traveller(replace(traveller, conditions=kept)),
        note("condition.cured", who=traveller.name, condition=condition),
    )
