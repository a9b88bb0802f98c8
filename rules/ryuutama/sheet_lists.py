"""The lists that sheets refer to. Each sheet carries them, since its dice and bonuses are worked out from it alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

from rules.lists import Listed
from rules.ryuutama.classes import ClassEntry, ConditionEntry, SkillEntry
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effects_in_force import Lasting, bonuses_of, immune_to
from rules.ryuutama.starters.classes import CLASSES, CONDITIONS, SKILLS
from rules.ryuutama.tables import Condition, Skill, TravellerClass
from rules.words import term


@dataclass(frozen=True, eq=False)
class SheetLists:
    classes: Listed[TravellerClass, ClassEntry] = CLASSES
    skills: Listed[Skill, SkillEntry] = SKILLS
    conditions: Listed[Condition, ConditionEntry] = CONDITIONS

    def skills_of(self, calling: TravellerClass) -> list[SkillEntry]:
        """Without any that the campaign has removed."""
        return [self.skills[skill] for skill in self.classes[calling].skills if skill in self.skills.offered]

    def rules_of(self, calling: TravellerClass) -> list[Skill]:
        """The standard skills that a class's skills work as."""
        return [skill.works_as for skill in self.skills_of(calling) if skill.works_as]

    @property
    def rolled_skills(self) -> tuple[Skill, ...]:
        return tuple([skill for skill in self.skills.offered if self.skills[skill].stats])

    def is_in_force(self, condition: Condition, severity: int, health: int, effects: Sequence[Lasting]) -> bool:
        """Whether a condition is in force on someone with this health, unless one of these effects suspends it."""
        severe = severity >= health or self.conditions[condition].relentless
        return severe and not bonuses_of(effects, EffectKind.SUSPEND, condition) and not immune_to(effects, condition)

    def effects_of(self, conditions: Iterable[Condition]) -> tuple[Lasting, ...]:
        return tuple([Lasting(term(one), effect) for one in conditions for effect in self.conditions[one].effects])


STANDARD_LISTS = SheetLists()


class HasLists:
    """A mixin for dataclasses. `lists` is not a field, so it is neither stored nor compared, but `replace` keeps it."""

    lists: ClassVar[SheetLists] = STANDARD_LISTS

    def with_lists(self, lists: SheetLists) -> Self:
        if lists is self.lists:
            return self
        old: Any = self
        new = object.__new__(type(self))  # without the properties that were derived from other lists
        vars(new).update({field.name: getattr(old, field.name) for field in fields(old)}, lists=lists)
        return new
