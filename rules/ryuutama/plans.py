"""Days declared in advance: what each traveller's plan does as the day reaches it, and who is still waited for."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from rules.ryuutama import checks, day, health, meals
from rules.ryuutama.checks import NO_EFFORT, Effort
from rules.ryuutama.classes import Moment, SkillEntry
from rules.ryuutama.day_state import Day, DayKind, Step
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.held_rolls import paid_up
from rules.ryuutama.skills import moment_at
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition, Role, Skill, Stat
from rules.ryuutama.traveller import Traveller

ROLLED = (Step.MARCH, Step.DIRECTION, Step.FORAGE, Step.CAMP)
# Each comes before its step's rolls. Music has the step that its plan gives it, and other skills their own moments.
SKILL_STEPS = {
    Skill.FIRST_AID: Step.MARCH,
    Skill.GATHER: Step.MARCH,
    Skill.TRACK: Step.FORAGE,
    Skill.HUNT: Step.FORAGE,
    Skill.HEAL: Step.CAMP,
}
PLANNED_MOMENTS = (Moment.HEALTH, Moment.MARCH, Moment.DIRECTION, Moment.FORAGE, Moment.CAMP, Moment.TOWN)


@dataclass(frozen=True)
class DayPlan:
    """A traveller's choices for one day.

    `mind` and `fumble_point` are the steps on which to spend MP or a fumble point. `hungry` is who goes without first.
    """

    boost: Stat | None = None
    condition: Condition | None = None
    mind: tuple[Step, ...] = ()
    fumble_point: tuple[Step, ...] = ()
    helps: str = ""
    skills: tuple[Skill, ...] = ()
    music: Step | None = None
    herb: str = ""
    forage: ItemKind | None = None
    hungry: tuple[str, ...] = ()
    camps: bool = False


@dataclass(frozen=True)
class Task:
    """One thing that a plan does now: use a `skill`, pick an `option`, call `supper`, serve it, or else roll."""

    who: str
    skill: Skill | None = None
    option: str = ""
    effort: Effort = NO_EFFORT
    supply: ItemKind | None = None
    supper: bool = False
    without: Mapping[ItemKind, tuple[str, ...]] | None = None


def day_ahead(table: Table) -> int:
    """The day that a plan made now is for."""
    return table.day.number + (table.day.step is Step.NIGHT) if table.day else 1


def _moving(table: Table) -> bool:
    return bool(table.day and not table.fighting and not table.day.held and table.day.step is not Step.NIGHT)


def can_be_planned(skill: SkillEntry) -> bool:
    if skill.works_as:
        return skill.works_as in SKILL_STEPS
    return skill.is_action and (not skill.moments or any(moment in PLANNED_MOMENTS for moment in skill.moments))


def step_of(today: Day, skill: SkillEntry) -> Step | None:
    """The first of today's steps that suits a skill. Failing that it is the foraging step, if the skill allows."""
    steps = day.steps_of(today)
    if skill.works_as in SKILL_STEPS and not skill.only_then:
        suited = [step for step in steps if step is SKILL_STEPS[skill.works_as]]
    else:
        suited = [step for step in steps if (at := moment_at(today, step)) in skill.moments and at in PLANNED_MOMENTS]
    return suited[0] if suited else None if skill.only_then and skill.moments else Step.FORAGE


def _skills(table: Table, plans: Mapping[str, DayPlan]) -> Iterator[Task]:
    today = table.today
    for traveller in (t for t in table.awake if t.id in plans):
        plan, music = plans[traveller.id], traveller.working_as(Skill.MUSIC)
        due = [music] if music and plan.music is today.step else []
        due += [one for one in map(table.lists.skills.__getitem__, plan.skills) if step_of(today, one) is today.step]
        for skill in due:
            needless = skill.works_as is Skill.HEAL and all(t.hp == t.max_hp for t in table.party)
            if not needless and traveller.hp > skill.hp_cost and traveller.mp > skill.mp_cost:  # nobody drops of it
                yield Task(traveller.id, skill.id)


def _roll(table: Table, plans: Mapping[str, DayPlan], traveller: Traveller) -> Task:
    step, plan, check = table.today.step, plans[traveller.id], day.current_check(table)
    if step is Step.HEALTH or check is None:
        return Task(traveller.id)
    willing = (h.id for h in checks.helpers(table, traveller, check.kind) if h.id in plans)
    helper = next((who for who in willing if plans[who].helps == traveller.id), "")
    means = paid_up(traveller, table.held_rolls)  # a roll goes on without whatever is no longer there to spend
    effort = Effort(step in plan.mind and means.mp > 0, step in plan.fumble_point and means.fumble_points > 0, helper)
    return Task(traveller.id, effort=effort, supply=plan.forage)


def _rollers(table: Table, plans: Mapping[str, DayPlan]) -> list[Traveller]:
    """Who rolls this step by their plan.

    Where one roll is enough, it is the guide or a volunteer to camp, or else the best placed once all have a plan.
    """
    step, able = table.today.step, day.may_roll(table)
    ready = [traveller for traveller in able if traveller.id in plans]
    if step is Step.FORAGE:
        return [traveller for traveller in ready if plans[traveller.id].forage]
    if step in (Step.HEALTH, Step.MARCH):
        return ready
    willing = [t for t in ready if (plans[t.id].camps if step is Step.CAMP else Role.GUIDE in t.roles)]
    chosen = willing or (ready if len(ready) == len(able) else [])
    return [day.best_placed(table, chosen)] if chosen else []


def _undecided(table: Table, planned: Collection[str]) -> tuple[Traveller, ...]:
    return tuple(traveller for traveller in day.may_roll(table) if traveller.id not in planned)


def tasks(table: Table, plans: Mapping[str, DayPlan]) -> Iterator[Task]:
    """What the plans could do now, in order.

    In a town they never call supper, so the free hours last until someone does.
    """
    if not _moving(table):
        return
    for traveller in (t for t in day.choosing(table) if t.id in plans):
        wishes = (plans[traveller.id].boost, plans[traveller.id].condition)
        wish = next((one for one in wishes if one and one in health.options(traveller)), None)
        yield Task(traveller.id, option=wish or health.default_option(traveller))
    yield from _skills(table, plans)
    yield from (_roll(table, plans, traveller) for traveller in _rollers(table, plans))
    today, keepers = table.today, [t.id for t in table.acting_as(Role.QUARTERMASTER) if t.id in plans]
    if keepers and today.step is Step.FORAGE and today.kind is not DayKind.TOWN and not _undecided(table, plans):
        yield Task(keepers[0], supper=True)
    if keepers and today.step is Step.MEALS:
        first = {who for plan in plans.values() for who in plan.hungry}
        yield Task(keepers[0], without=meals.suggested_without(table, first))


def waited_for(table: Table, planned: Collection[str]) -> tuple[Traveller, ...]:
    """Who the day waits for, once the plans have done all that they can. Empty when it waits for the GM."""
    if not _moving(table):
        return ()
    today, keepers = table.today, table.acting_as(Role.QUARTERMASTER)
    if today.step is Step.MEALS:
        return keepers
    if today.step is not Step.FORAGE:
        return (*_undecided(table, planned), *day.choosing(table))
    if today.kind is DayKind.TOWN:
        return ()
    return _undecided(table, planned) if any(keeper.id in planned for keeper in keepers) else keepers
