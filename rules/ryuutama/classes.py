"""Classes, their skills and conditions, as the entries of a campaign's lists. `starters/classes.py` has the usual."""

from dataclasses import dataclass
from enum import StrEnum

from rules.ryuutama.effects import Effect, Reach, Spread
from rules.ryuutama.tables import Condition, Skill, Stat, TravellerClass
from rules.words import Text, say


class Emblem(StrEnum):
    """The drawing that stands for a traveller who has no portrait."""

    TRAVELLER = "traveller"
    MINSTREL = "minstrel"
    MERCHANT = "merchant"
    HUNTER = "hunter"
    HEALER = "healer"
    FARMER = "farmer"
    ARTISAN = "artisan"
    NOBLE = "noble"
    NAVIGATOR = "navigator"
    SAILOR = "sailor"
    SCHOLAR = "scholar"
    COOK = "cook"
    HERDER = "herder"
    ACTOR = "actor"


@dataclass(frozen=True)
class ClassEntry:
    name: Text
    key: TravellerClass | None = None
    text: Text = ""
    skills: tuple[Skill, ...] = ()
    emblem: Emblem = Emblem.TRAVELLER


class Moment(StrEnum):
    """When a skill is offered: at one of the day's steps, in a town's free hours, or on one's turn in a fight."""

    HEALTH = "health"
    MARCH = "march"
    DIRECTION = "direction"
    FORAGE = "forage"
    MEALS = "meals"
    CAMP = "camp"
    NIGHT = "night"
    TOWN = "town"
    FIGHT = "fight"


@dataclass(frozen=True)
class SkillEntry:
    """A check of its `stats`, a cost, its `moments` and its effects, each of which may be missing.

    A skill that `works_as` a standard one follows that one's own rule too, and `figure` is the number in that rule.
    The `passive` effects hold for as long as one has the skill, and `on_fumble` falls on its user.
    """

    name: Text
    key: Skill | None = None
    text: Text = ""
    works_as: Skill | None = None
    figure: int = 0
    stats: tuple[Stat, ...] = ()
    bonus: int = 0
    target: int | None = None
    against_topography: bool = False
    hp_cost: int = 0
    mp_cost: int = 0
    gold_cost: int = 0
    once_a_day: bool = False
    moments: tuple[Moment, ...] = ()
    only_then: bool = False
    reach: Reach = Reach.CASTER
    spread: Spread = Spread.ONE
    effects: tuple[Effect, ...] = ()
    on_critical: tuple[Effect, ...] = ()
    on_fumble: tuple[Effect, ...] = ()
    passive: tuple[Effect, ...] = ()

    @property
    def id(self) -> Skill:
        """The key, which every entry has once it is in a list."""
        assert self.key is not None
        return self.key

    @property
    def costs(self) -> tuple[Text, ...]:
        amounts = {"value.hp": self.hp_cost, "value.mp": self.mp_cost, "value.gold": self.gold_cost}
        return tuple(say(code, amount=amount) for code, amount in amounts.items() if amount)

    @property
    def facts(self) -> list[Text]:
        """Its figure, cost and limits, in words."""
        figure = [say(f"skill_figure.{self.works_as}", count=self.figure)] if self.works_as in FIGURES else []
        when = [say("skill.only_then", moments=self.moments)] if self.only_then and self.moments else []
        return [*figure, *self.costs, *when, *[say("skill.once_a_day")] * self.once_a_day]

    @property
    def is_action(self) -> bool:
        """Whether it is something to do, from the sheet. Trade is rolled in the shop."""
        if self.works_as:
            return bool(self.stats) and self.works_as is not Skill.TRADE
        return bool(self.stats or self.effects or self.costs or self.once_a_day)


# The standard skills that have a rule of their own, with the usual figure of those whose rule has one.
ROLLED_RULES = (
    *(Skill.LORE, Skill.MUSIC, Skill.TRADE, Skill.TRACK, Skill.BUTCHER, Skill.HUNT, Skill.HEAL, Skill.FIRST_AID),
    *(Skill.GATHER, Skill.CRAFT, Skill.REPAIR, Skill.ETIQUETTE),
)
OWN_RULES = (*ROLLED_RULES, Skill.ANIMAL_KEEPER, Skill.SIDE_JOB, Skill.WEAPON_TRAINING)
FIGURES = {
    Skill.MUSIC: 1,
    Skill.TRACK: 1,
    Skill.BUTCHER: 2,
    Skill.HUNT: 1,
    Skill.FIRST_AID: 1,
    Skill.GATHER: 1,
    Skill.CRAFT: 50,
    Skill.REPAIR: 10,
    Skill.ANIMAL_KEEPER: 3,
    Skill.SIDE_JOB: 1,
}


class ConditionType(StrEnum):
    """Of two conditions of one type only the more severe is kept (R26). One that is `APART` is a type of its own."""

    PHYSICAL = "physical"
    MENTAL = "mental"
    APART = "apart"


@dataclass(frozen=True)
class ConditionEntry:
    """Its `effects` hold while it is in force, which one that is `relentless` is whatever the bearer's health.

    The dawn roll does not cure one that `lingers`, and a fumbled one lets the player pick any that is `after_fumble`.
    """

    name: Text
    key: Condition | None = None
    text: Text = ""
    type: ConditionType = ConditionType.APART
    effects: tuple[Effect, ...] = ()
    relentless: bool = False
    lingers: bool = False
    after_fumble: bool = False
