"""A traveller's sheet. `figures.py` works out its dice, load and defence, none of which is stored."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.dice import Favourite
from rules.effects import When
from rules.frozen import derived, replace
from rules.ryuutama.belongings import Belongings
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.effect_kinds import HELPLESS, EffectKind
from rules.ryuutama.effects_in_force import (
    Lasting,
    bonuses_of,
    in_effect,
    maxima_added,
    triggers_of,
    vigour,
)
from rules.ryuutama.goods import Category, Item
from rules.ryuutama.growth import level_for
from rules.ryuutama.sheet_lists import HasLists
from rules.ryuutama.tables import (
    Archetype,
    Condition,
    Role,
    Season,
    Skill,
    Stat,
    Terrain,
    TravellerClass,
    Weapon,
    Weather,
)
from rules.words import Text, say, term

BASE_CAPACITY = 3
CAPACITY_BONUS = 3
# The fields that decide which effects a traveller is under.
EFFECT_FIELDS = ("classes", "side_job", "items", "effects", "conditions", "health", "immunity")


class Choice(StrEnum):
    """What the dawn roll left for the player to pick (R22)."""

    BOOST = "boost"
    CONDITION = "condition"


class Status(StrEnum):
    STANDING = "standing"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


class Mark(StrEnum):
    """What has happened to a traveller today, and is forgotten at dawn."""

    HUNTED = "hunted"
    GATHERED = "gathered"
    ON_A_TRAIL = "on_a_trail"
    AIDED = "aided"
    FAVOURED = "favoured"
    DINED = "dined"
    LODGED = "lodged"


@dataclass(frozen=True)
class Song:
    name: str
    place: Terrain | Weather

    @property
    def label(self) -> Text:
        return say("effect.lasting", what=self.name, lasts=self.place) if self.name else term(self.place)


@dataclass(frozen=True)
class Work:
    """An item being made, or one of its `owner`'s being repaired."""

    item: Item
    hours: int
    owner: str = ""


@dataclass(frozen=True)
class Traveller(Belongings, HasLists):
    """A traveller's sheet. `lent_points` is how much of max HP, and of max MP, comes from orichalcum items.

    `levels_due` counts the levels earned whose choices are yet to be made. It falls below zero when XP is taken back
    from levels already chosen, so that none is earned twice.
    """

    id: str
    name: str
    stats: dict[Stat, int]
    classes: tuple[TravellerClass, ...]
    archetypes: tuple[Archetype, ...]
    max_hp: int
    max_mp: int
    hp: int
    mp: int
    health: int
    morning_health: int
    xp: int = 0
    gold: int = 0
    fumble_points: int = 0
    conditions: dict[Condition, int] = field(default_factory=dict)
    boost: Stat | None = None
    choice: Choice | None = None
    rest_modifier: int = 0
    sleepless: bool = False
    hungry_days: int = 0
    thirsty_days: int = 0
    dead: bool = False
    away: bool = False
    ally: bool = False
    mastered: tuple[Weapon, ...] = ()
    trained: Weapon | None = None
    immunity: Condition | None = None
    specialties: tuple[Terrain | Weather, ...] = ()
    roles: tuple[Role, ...] = ()
    favourite: str = ""
    items: tuple[Item, ...] = ()
    last_item_id: int = 0
    effects: tuple[Lasting, ...] = ()
    marks: tuple[Mark, ...] = ()
    doses: tuple[Text, ...] = ()
    seasons: tuple[Season, ...] = ()
    incantations: tuple[str, ...] = ()
    caster_since: int = 1
    side_job: Skill | None = None
    craft: Category | None = None
    songs: tuple[Song, ...] = ()
    song_learnt: bool = False
    work: Work | None = None
    favour: Season | None = None
    levels_due: int = 0
    lent_points: int = 0
    favourite_rolls: tuple[Favourite, ...] = ()
    skills_used: tuple[Skill, ...] = ()  # today, of those that are allowed once a day
    maxima_lent: tuple[int, int] = (0, 0)  # how much of max HP, and of max MP, comes from effects

    def marked(self, mark: Mark) -> "Traveller":
        return self if mark in self.marks else replace(self, marks=(*self.marks, mark))

    @derived("xp")
    def level(self) -> int:
        return level_for(self.xp)

    @property
    def status(self) -> Status:
        if self.dead:
            return Status.DEAD
        return Status.STANDING if self.standing else Status.UNCONSCIOUS

    @property
    def standing(self) -> bool:
        return not self.dead and self.hp > 0 and self.mp > 0

    @property
    def awake(self) -> bool:
        """Whether they can make checks. Someone who is standing cannot if they are `helpless`."""
        return self.standing and not self.helpless

    @property
    def emblem(self) -> str:
        return self.lists.classes[self.classes[0]].emblem

    @derived("classes")
    def class_skills(self) -> tuple[Skill, ...]:
        return tuple(dict.fromkeys(skill.id for calling in self.classes for skill in self.lists.skills_of(calling)))

    @derived("classes")
    def side_jobs(self) -> tuple[Skill, ...]:
        """A farmer may take any rolled skill of another class."""
        if not any(Skill.SIDE_JOB in self.lists.rules_of(calling) for calling in self.classes):
            return ()
        return tuple([skill for skill in self.lists.rolled_skills if skill not in self.class_skills])

    @property
    def skills(self) -> list[SkillEntry]:
        job = (self.side_job,) if self.side_job and self.side_job in self.side_jobs else ()
        return [self.lists.skills[skill] for skill in self.class_skills + job]

    def working_as(self, rule: Skill) -> SkillEntry | None:
        """Their first skill that has this standard skill's rule."""
        return next((skill for skill in self.skills if skill.works_as is rule), None)

    @derived("classes", "side_job")
    def from_skills(self) -> tuple[Lasting, ...]:
        return tuple([Lasting(term(skill.id), effect) for skill in self.skills for effect in skill.passive])

    @derived("classes", "side_job", "items")
    def innate(self) -> tuple[Lasting, ...]:
        """The effects that they have from their skills, and from what they wear or carry. Two alike count as one."""
        had = self.from_skills
        for item in self.items:
            if item.effects:
                had += tuple([one for one in item.passive_effects if one not in had])
        return had

    @derived(*EFFECT_FIELDS)
    def standing_effects(self) -> tuple[Lasting, ...]:
        """Everything that bears on them now: their skills, the conditions in force, and the effects that last."""
        if not self.conditions:
            return self.innate + self.effects
        active = [condition for condition in self.conditions if in_force(self, condition)]
        return self.innate + self.lists.effects_of(active) + self.effects

    @derived(*EFFECT_FIELDS)
    def helpless(self) -> bool:
        """Whether an effect has them asleep or losing turns."""
        return bool(self.standing_effects and in_effect(self.standing_effects, *HELPLESS))

    @derived(*EFFECT_FIELDS)
    def stats_moved(self) -> list[object]:
        return [
            one.effect.subject
            for one in self.standing_effects
            if one.effect.kind in (EffectKind.STAT, EffectKind.SURGE)
        ]

    @derived(*EFFECT_FIELDS)
    def triggers(self) -> frozenset[When]:
        return triggers_of([one.effect for one in self.standing_effects])

    @derived(*EFFECT_FIELDS)
    def maxima_due(self) -> tuple[int, int]:
        return maxima_added(self.standing_effects) if self.standing_effects else (0, 0)

    @derived("archetypes", "xp", *EFFECT_FIELDS)
    def capacity_bonus(self) -> int:
        gained = sum([bonus.value for bonus in bonuses_of(self.standing_effects, EffectKind.CAPACITY)])
        return BASE_CAPACITY + CAPACITY_BONUS * self.archetypes.count(Archetype.TECHNICAL) + gained + self.level - 1

    def with_item(self, item: Item) -> "Traveller":
        return replace(self, items=tuple([item if old.id == item.id else old for old in self.items]))


def in_force(traveller: Traveller, condition: Condition) -> bool:
    """A condition is in force only while its severity is at least the traveller's health (R24)."""
    if condition is traveller.immunity or condition not in traveller.conditions:
        return False
    others = traveller.innate + traveller.effects
    return traveller.lists.is_in_force(
        condition, traveller.conditions[condition], traveller.health + vigour(others), others
    )
