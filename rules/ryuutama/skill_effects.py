"""What any skill costs and does, and using one that has no rule of its own."""

from collections.abc import Sequence

from rules.dice import Dice, Outcome, Roll
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import aims, powers
from rules.ryuutama.aims import Aim
from rules.ryuutama.checks import NO_EFFORT, Effort, roll_check
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.skills import require_skill, skill_check
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.ryuutama.vitals import set_points
from rules.words import Refused, term


def skill_aims(table: Table, who: str, skill: SkillEntry) -> tuple[Aim, ...]:
    """Only a skill that harms, or that is for the GM to rule on, can be aimed at something with no sheet."""
    found = aims.aims(table, who, skill.reach, skill.spread, skill.effects or skill.on_critical)
    helps = skill.effects and not any(aim.harms for aim in found)
    return tuple(aim for aim in found if aim.who) if helps else found


def use(
    table: Table, who: str, key: Skill, at: str, target: int | None, dice: Dice, effort: Effort = NO_EFFORT
) -> Result[Table]:
    """With no target only a fumble fails. In a fight, one that works and has no effects waits for the GM's ruling."""
    user = table.traveller(who)
    skill = require_skill(table, user, key)
    if skill.works_as or not skill.is_action:
        raise Refused("refused.illegal")
    aim = aims.pick(skill_aims(table, who, skill), at)
    result, outcome = Result.of(table), Outcome.SUCCESS
    if skill.stats:
        result, roll = roll_check(table, who, skill_check(table, key, target), dice, effort)
        outcome = roll.outcome or Outcome.SUCCESS
    if outcome in (Outcome.SUCCESS, Outcome.CRITICAL):
        code = "skill.used" if aim.who in ((), (who,)) else "skill.used_on"
        result = result.noting(note(code, who=user.name, skill=key, target=aim.name))
        if table.fighting and not skill.effects:
            result = result.becoming(result.state.with_fight(declared=term(key)))
    return result.then(conclude, who, skill, outcome, dice, aim.who)


def after(result: Result[Table], who: str, skill: SkillEntry, roll: Roll, dice: Dice, on: str = "") -> Result[Table]:
    """Conclude a skill that has its own rule. Its effects fall `on` its patient, or else on its user."""
    return result.then(conclude, who, skill, roll.outcome or Outcome.SUCCESS, dice, (on or who,))


def conclude(
    table: Table, who: str, skill: SkillEntry, outcome: Outcome, dice: Dice, targets: Sequence[str]
) -> Result[Table]:
    """The cost is paid whatever the outcome. It is paid last, so that one who faints of it has still acted."""
    result, source = Result.of(table), term(skill.id)
    if outcome is Outcome.FUMBLE:
        result = powers.apply(table, source, skill.on_fumble, (who,), dice, user=who)
    elif outcome is not Outcome.FAILURE:
        effects = skill.on_critical if outcome is Outcome.CRITICAL and skill.on_critical else skill.effects
        result = powers.apply(table, source, effects, targets, dice, user=who)
    return result.then(_pay, who, skill)


def _pay(table: Table, who: str, skill: SkillEntry) -> Result[Table]:
    user = table.traveller(who)
    if skill.once_a_day:
        user = replace(user, skills_used=(*user.skills_used, skill.id))
    result = Result.of(table.with_traveller(user))
    if gold := min(skill.gold_cost, user.gold):
        paid = table.with_traveller(replace(user, gold=user.gold - gold))
        result = Result.of(paid, note("skill.paid", who=user.name, cost=gold))
    if skill.hp_cost or skill.mp_cost:
        return result.then(set_points, who, hp=user.hp - skill.hp_cost, mp=max(user.mp - skill.mp_cost, 0))
    return result
