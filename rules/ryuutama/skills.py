"""Who has which class skill, and the check that each one rolls (R13).

`feats.py`, `fieldcraft.py` and `crafts.py` say what they do.
"""

from collections.abc import Sequence

from rules.dice import Modifier, modifiers
from rules.frozen import replace
from rules.ryuutama.checks import Check, require_able
from rules.ryuutama.effects import RollKind
from rules.ryuutama.state import Table
from rules.ryuutama.tables import CLASS_SKILLS, SKILL_STATS, Skill, Stat
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, term

SIDE_JOB_PENALTY = -1
IN_A_FIGHT = (Skill.HEAL, Skill.FIRST_AID, Skill.MUSIC, Skill.LORE, Skill.LEARNING, Skill.ETIQUETTE)
AGAINST_TOPOGRAPHY = (Skill.MUSIC, Skill.TRACK, Skill.HUNT, Skill.GATHER)


def _of_classes(traveller: Traveller) -> tuple[Skill, ...]:
    return tuple(dict.fromkeys(skill for calling in traveller.classes for skill in CLASS_SKILLS[calling]))


def side_jobs(traveller: Traveller) -> tuple[Skill, ...]:
    """A farmer may take any rolled skill of another class."""
    own = _of_classes(traveller)
    return tuple(skill for skill in SKILL_STATS if skill not in own) if Skill.SIDE_JOB in own else ()


def skills_of(traveller: Traveller) -> tuple[Skill, ...]:
    job = traveller.side_job
    return (*_of_classes(traveller), job) if job and job in side_jobs(traveller) else _of_classes(traveller)


def require_skill(table: Table, traveller: Traveller, skill: Skill) -> None:
    if skill not in skills_of(traveller):
        raise Refused("refused.no_skill", who=traveller.name, skill=skill)
    require_able(traveller)
    if table.fighting and skill not in IN_A_FIGHT:
        raise Refused("refused.not_in_a_fight")


def skill_check(table: Table, skill: Skill, target: int | None = None) -> Check:
    def bonuses(roller: Traveller) -> tuple[Modifier, ...]:
        borrowed = skill is roller.side_job and skill not in _of_classes(roller)
        return modifiers((SIDE_JOB_PENALTY * borrowed, term(Skill.SIDE_JOB)))

    if skill in AGAINST_TOPOGRAPHY and table.day:
        target = table.day.topography
    check = Check(term(skill), SKILL_STATS[skill], target, bonuses, kind=RollKind.SKILL)
    return replace(check, stats=(Stat.INT,)) if skill is Skill.HEAL and table.fighting else check


def having(travellers: Sequence[Traveller], skill: Skill) -> tuple[Traveller, ...]:
    return tuple(traveller for traveller in travellers if skill in skills_of(traveller))
