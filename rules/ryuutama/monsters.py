"""A monster's sheet."""

from dataclasses import dataclass
from enum import StrEnum

from rules.effects import When, Whom
from rules.frozen import derived, replace
from rules.ryuutama.effects import Effect, Reach, Spread
from rules.ryuutama.effects_in_force import Lasting
from rules.ryuutama.tables import Condition, Season, Stat, Terrain
from rules.words import Phrase, Text, say, term


class Trigger(StrEnum):
    """When a monster's first ability has those of its effects that do not say so themselves."""

    ACTION = "action"
    HIT = "hit"
    CRITICAL = "critical"


class Contest(StrEnum):
    """What an ability rolls: INT+SPI against health, its hit dice against initiative or dodge, or nothing."""

    MAGIC = "magic"
    ATTACK = "attack"
    NONE = "none"


@dataclass(frozen=True)
class Ability:
    """Its effects say whether it is used, passive or triggered. The cost in MP and the `uses` in a fight count for any
    that is used or triggered, and the rest only for one that is used. One that is `free` does not take the turn.
    `dice` replace the two that its `contest` would roll. One that is `at_random` falls on one of its targets.
    """

    name: Text = ""
    effects: tuple[Effect, ...] = ()
    cost: int = 0
    reach: Reach = Reach.NEAR_AREA
    spread: Spread = Spread.ONE
    uses: int = 0
    free: bool = False
    contest: Contest = Contest.MAGIC
    dice: tuple[int, ...] = ()
    at_random: bool = False

    @derived("effects")
    def used(self) -> tuple[Effect, ...]:
        return tuple([effect for effect in self.effects if not effect.stands])

    @derived("effects")
    def triggered(self) -> tuple[Effect, ...]:
        return tuple([effect for effect in self.effects if effect.stands and effect.when is not When.USED])

    @property
    def shown(self) -> list[Phrase]:
        """For a stat block: how it is aimed and rolled matters only if it is used."""
        limits = Ability(cost=self.cost, uses=self.uses).facts
        if not self.used:
            return limits
        aimed = [term(self.reach), term(self.spread)]
        return [*limits, *aimed, *(fact for fact in self.facts if fact not in (*limits, *aimed))]

    @property
    def facts(self) -> list[Phrase]:
        """What is not as usual about it, in words. A GM's file has these same words."""
        found = (
            self.cost and say("ability.cost", count=self.cost),
            self.uses and say("ability.uses", count=self.uses),
            self.reach is not Reach.NEAR_AREA and term(self.reach),
            self.spread is not Spread.ONE and term(self.spread),
            self.at_random and say("ability.at_random"),
            self.contest is not Contest.MAGIC and term(self.contest),
            self.dice and say("check.pair", first=f"d{self.dice[0]}", second=f"d{self.dice[-1]}"),
            self.free and say("ability.free"),
        )
        return [fact for fact in found if isinstance(fact, Phrase)]


def first_ability(
    effects: tuple[Effect, ...],
    trigger: Trigger = Trigger.ACTION,
    ability_cost: int = 0,
    reach: Reach = Reach.NEAR_AREA,
    spread: Spread = Spread.ONE,
) -> Ability:
    """The ability that a monster holds in fields of its own."""
    if trigger is not Trigger.ACTION:  # to the one struck, or to itself if its reach is the caster
        when, own = When(trigger.value), reach is Reach.CASTER
        effects = tuple(
            e if e.stands or e.when is not When.USED else replace(e, when=when, whom=Whom.USER if own else e.whom)
            for e in effects
        )
    return Ability("", effects, ability_cost, reach, spread)


class PictureShown(StrEnum):
    """When the players see a monster's picture."""

    RECOGNISED = "recognised"
    AT_ONCE = "at_once"
    NEVER = "never"


@dataclass(frozen=True)
class Monster:
    """The starters' texts are phrases, so each reader gets them in their language until a GM rewrites them."""

    name: Text
    level: int
    stats: dict[Stat, int]
    max_hp: int
    max_mp: int
    health: int
    initiative: int
    hit_dice: tuple[int, int]
    damage_die: int
    hit_bonus: int = 0
    damage_bonus: int = 0
    defence: int = 0
    ranged: bool = False
    description: Text = ""
    ability: Text = ""
    category: Text = ""
    habitat: Terrain | None = None
    season: Season | None = None
    material: Text = ""
    material_price: int = 0
    immunities: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...] = ()
    trigger: Trigger = Trigger.ACTION
    ability_cost: int = 0
    reach: Reach = Reach.NEAR_AREA
    spread: Spread = Spread.ONE
    picture: str = ""
    picture_shown: PictureShown = PictureShown.RECOGNISED
    more_habitats: tuple[Terrain, ...] = ()
    everywhere: bool = False  # every terrain is its habitat, even one that is added later
    abilities: tuple[Ability, ...] = ()  # after the first, which is its `effects` and the four fields that follow them

    @derived("effects", "trigger", "ability_cost", "reach", "spread", "abilities")
    def all_abilities(self) -> tuple[Ability, ...]:
        if not self.effects:
            return self.abilities
        return (first_ability(self.effects, self.trigger, self.ability_cost, self.reach, self.spread), *self.abilities)

    @derived("name", "effects", "trigger", "ability_cost", "reach", "spread", "abilities")
    def innate(self) -> tuple[Lasting, ...]:
        """Its passive effects."""
        had = ((ability.name or self.name, effect) for ability in self.all_abilities for effect in ability.effects)
        return tuple([Lasting(name, effect) for name, effect in had if effect.stands and effect.when is When.USED])

    @property
    def habitats(self) -> tuple[Terrain, ...]:
        return (self.habitat, *self.more_habitats) if self.habitat else ()
