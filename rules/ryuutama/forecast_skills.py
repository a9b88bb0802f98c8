"""Which of their class's skills the travellers use in a forecast, and on whom."""

from rules.ryuutama import skill_effects
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.skills import require_skill
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller
from rules.words import Refused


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


def aim_on_the_road(table: Table, traveller: Traveller, skill: SkillEntry) -> str:
    """As in a declared day, healing goes to the worst hurt and other help to its user. Empty if it is not used."""
    if not affordable(table, traveller, skill):
        return ""
    aims = [aim for aim in skill_effects.skill_aims(table, traveller.id, skill) if not aim.harms]
    if any(effect.kind is not EffectKind.HEAL for effect in skill.effects):
        return next((aim.key for aim in aims if traveller.id in aim.who), "")
    lost = {one.id: one.max_hp - one.hp for one in table.party}
    worst, key = max(((sum(lost[who] for who in aim.who), aim.key) for aim in aims), default=(0, ""))
    return key if worst else ""
