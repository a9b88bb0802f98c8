"""Which of their class's skills the travellers use in a forecast, and on whom."""

from rules.dice import Dice
from rules.ryuutama import feats, fieldcraft, plans, skill_effects
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.day_state import Day, Step
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.goods import GOODS, ItemKind
from rules.ryuutama.skills import require_skill
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.ryuutama.traveller import Traveller
from rules.words import Refused

ON_THE_ROAD = (Skill.HUNT, Skill.MUSIC, Skill.GATHER, Skill.HEAL)


def with_effects(traveller: Traveller) -> list[SkillEntry]:
    """Those that are all effects, and need neither gold nor a target number from the GM."""
    own = (skill for skill in traveller.skills if skill.effects and not skill.works_as and not skill.gold_cost)
    return [skill for skill in own if not skill.stats or skill.target or skill.against_topography]


def affordable(table: Table, traveller: Traveller, skill: SkillEntry) -> bool:
    """Whether it can be used now, and its cost leaves its user half their HP and some MP."""
    try:
        require_skill(table, traveller, skill.id)
    except Refused:
        return False
    return traveller.mp > skill.mp_cost and (
        not skill.hp_cost or 2 * (traveller.hp - skill.hp_cost) >= traveller.max_hp
    )


def _aim_on_the_road(table: Table, traveller: Traveller, skill: SkillEntry) -> str:
    """As in a declared day, healing goes to the worst hurt and other help to its user. Empty if it is not used."""
    aims = [aim for aim in skill_effects.skill_aims(table, traveller.id, skill) if not aim.harms]
    if any(effect.kind is not EffectKind.HEAL for effect in skill.effects):
        return next((aim.key for aim in aims if traveller.id in aim.who), "")
    lost = {one.id: one.max_hp - one.hp for one in table.party}
    worst, key = max(((sum(lost[who] for who in aim.who), aim.key) for aim in aims), default=(0, ""))
    return key if worst else ""


def for_the_road(traveller: Traveller) -> list[SkillEntry]:
    standard = (skill for skill in map(traveller.working_as, ON_THE_ROAD) if skill and not skill.gold_cost)
    return [*standard, *filter(plans.can_be_planned, with_effects(traveller))]


def step_of(today: Day, skill: SkillEntry) -> Step | None:
    """A song is for the march, which everyone rolls."""
    return Step.MARCH if skill.works_as is Skill.MUSIC else plans.step_of(today, skill)


def use_on_the_road(table: Table, who: str, skill: SkillEntry, dice: Dice) -> Table:
    """The table is unchanged if the skill is not worth using now. Raises `Refused` if the rules do not allow it."""
    traveller = table.traveller(who)
    if not affordable(table, traveller, skill):
        return table
    badly_hurt = [one.id for one in table.party if 2 * one.hp <= one.max_hp]
    match skill.works_as:
        case Skill.HUNT:
            return fieldcraft.hunt(table, who, dice, skill=skill.id).state
        case Skill.MUSIC:
            return feats.play_music(table, who, dice, skill=skill.id).state
        case Skill.GATHER if badly_hurt and table.house.heal_needs_herb and not feats.herbs_of(traveller):
            return fieldcraft.gather(table, who, GOODS[ItemKind.HERB], dice, skill=skill.id).state
        case Skill.HEAL if badly_hurt:
            return feats.heal(table, who, feats.worst_hurt_first(table, badly_hurt)[0], dice, skill=skill.id).state
        case None if at := _aim_on_the_road(table, traveller, skill):
            return skill_effects.use(table, who, skill.id, at, None, dice).state
    return table
