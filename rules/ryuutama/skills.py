"""Who has which class skill, when they can use it, and the check that it rolls (R13).

`skill_effects.py` applies a skill's cost and effects. `feats.py`, `fieldcraft.py` and `crafts.py` have the rules of
the standard skills that have their own.
"""

from collections.abc import Sequence

from rules.dice import Modifier, modifiers
from rules.ryuutama.checks import Check, require_able
from rules.ryuutama.classes import Moment, SkillEntry
from rules.ryuutama.day_state import Day, DayKind, Step
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.held_rolls import paid_up
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, term


def skills_of(traveller: Traveller) -> tuple[Skill, ...]:
    return tuple(skill.id for skill in traveller.skills)


def moment_at(day: Day, step: Step) -> Moment:
    return Moment.TOWN if step is Step.FORAGE and day.kind is DayKind.TOWN else Moment(step.value)


def moment_of(table: Table) -> Moment | None:
    return Moment.FIGHT if table.fighting else moment_at(table.day, table.day.step) if table.day else None


def require_skill(table: Table, traveller: Traveller, skill: Skill) -> SkillEntry:
    """The skill's entry, if the traveller has it, this is a moment for it, and they can pay for it."""
    if skill not in skills_of(traveller):
        raise Refused("refused.no_skill", who=traveller.name, skill=skill)
    require_able(traveller)
    entry = table.lists.skills[skill]
    if table.fighting and Moment.FIGHT not in entry.moments:
        raise Refused("refused.not_in_a_fight")
    if entry.only_then and entry.moments and moment_of(table) not in entry.moments:
        raise Refused("refused.not_the_moment", moments=entry.moments)
    if entry.once_a_day and skill in traveller.skills_used:
        raise Refused("refused.done_today", who=traveller.name)
    mp = paid_up(traveller, table.held_rolls).mp
    if entry.hp_cost > traveller.hp or entry.mp_cost > mp or entry.gold_cost > traveller.gold:
        raise Refused("refused.skill_cost", who=traveller.name, cost=entry.costs)
    return entry


def skill_check(table: Table, skill: Skill, target: int | None = None) -> Check:
    """`target` is for a skill that has none of its own, or that is against the topography when there is no day."""
    entry = table.lists.skills[skill]

    def bonuses(roller: Traveller) -> tuple[Modifier, ...]:
        own = (entry.bonus, term(skill))
        job = roller.working_as(Skill.SIDE_JOB) if skill is roller.side_job and skill in roller.side_jobs else None
        return modifiers(own, (-job.figure, term(job.id))) if job else modifiers(own)

    target = table.topography if entry.against_topography and table.day else entry.target or target
    hurried = entry.works_as is Skill.HEAL and table.fighting
    return Check(term(skill), entry.stats[:1] if hurried else entry.stats, target, bonuses, kind=RollKind.SKILL)


def having(travellers: Sequence[Traveller], rule: Skill) -> tuple[Traveller, ...]:
    """Those with a skill that works as this standard one."""
    return tuple(traveller for traveller in travellers if traveller.working_as(rule))
