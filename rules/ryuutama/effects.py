"""What a spell, an item, a skill or a monster's ability does, as data. `powers.py` applies it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.effects import Span as Span
from rules.effects import When, Whom, sentence
from rules.frozen import replace
from rules.ryuutama.effect_kinds import (
    HARMFUL,
    HELD,
    JOURNEY_CHECKS,
    LASTING,
    MODIFYING,
    NAMING,
    SUPPLY_NAMES,
    DamageKind,
    EffectKind,
    RollKind,
)
from rules.ryuutama.tables import Condition, Stat, Terrain, Weather
from rules.words import Phrase, Text, say, signed, term

HOURS_A_DAY = 24


class Reach(StrEnum):
    TOUCH = "touch"
    CASTER = "caster"
    NEAR_AREA = "near_area"
    ANY_AREA = "any_area"
    SIGHT = "sight"


class Spread(StrEnum):
    ONE = "one"
    AREA = "area"
    ALL_AREAS = "all_areas"


class Saved(StrEnum):
    """What a saving roll does to an effect. One that `ENDS` it is made again at the end of each turn."""

    AVOIDS = "avoids"
    HALVES = "halves"
    ENDS = "ends"


@dataclass(frozen=True)
class Save:
    """The target's roll. With no `target` number it is opposed: by the user's same stats, whose dice it keeps."""

    stats: tuple[Stat, Stat]
    target: int = 0
    result: Saved = Saved.AVOIDS
    against: tuple[int, ...] = ()

    @property
    def label(self) -> Phrase:
        stats = say("check.pair", first=self.stats[0], second=self.stats[1])
        return say(f"option.{self.result}", subject=stats, amount=self.target or say("option.opposed"))


class Only(StrEnum):
    """What must hold for an effect to happen, besides a terrain or a weather."""

    DAY = "day"
    NIGHT = "night"
    ALLIES = "allies"
    ENEMIES = "enemies"
    EXACT = "exact"  # the blow that defeats it leaves exactly 0 HP
    HEALTH_CHECK = "health_check"  # the fumble is on that check
    WOUNDING = "wounding"  # some of the hit's damage gets through


@dataclass(frozen=True)
class Effect:
    """One thing that a spell, an item, a skill or an ability does.

    `value` is a bonus, a number of die steps, a severity, or what is added to `dice`. A stat among `dice` stands for
    the user's die. A `percent` is of the target's maximum or, with `echo`, of the amount just before: the last
    effect's, or the damage of the hit that triggers it. `subject` is the stat, the roll or the condition affected; a
    cure without one cures them all. `name` is of a creature, an item or a supply.
    """

    kind: EffectKind
    value: int = 0
    dice: tuple[int | Stat, ...] = ()
    subject: Stat | Condition | RollKind | None = None
    span: Span | None = None
    count: int = 0
    when: When = When.USED
    whom: Whom = Whom.TARGET
    percent: int = 0
    echo: bool = False
    element: DamageKind | None = None
    weather: Weather | None = None
    name: Text = ""
    save: Save | None = None
    only: Only | None = None
    only_in: Terrain | Weather | None = None
    below_health: int = 0
    unresisted: bool = False
    stacks: bool = False
    only_with: Condition | None = None

    @property
    def harms(self) -> bool:
        """Whether it is bad to be given this. What strikes back or strikes harder is good for whoever has it."""
        if self.when not in (When.USED, When.EACH_ROUND, When.EACH_DAWN):
            return False
        return self.value + self.percent < 0 if self.kind in MODIFYING else self.kind in HARMFUL

    @property
    def goes_to_its_bearer(self) -> bool:
        """Whether a spell with this moment is put on `whom`, to affect them. With another, it is put on the spell's
        target, and `whom` says where it goes when it is set off.
        """
        return self.when in (When.USED, When.EACH_ROUND, When.EACH_DAWN, When.WEARING_OFF)

    @property
    def stands(self) -> bool:
        """Whether it is passive: on an item, a skill or a monster, it works without anyone using it."""
        if self.when is not When.USED:
            return self.when is not When.WEARING_OFF and (self.kind in LASTING or self.span in (None, *HELD))
        if self.span is Span.ALWAYS:
            return self.whom in (Whom.TARGET, Whom.USER) and (not self.harms or self.kind is EffectKind.WEAK)
        return self.kind in LASTING and self.span in (None, *HELD)

    @property
    def changes_initiative(self) -> bool:
        """Whether it changes the initiative value itself while it lasts, since initiative is rolled only once."""
        return self.subject is RollKind.INITIATIVE and self.span is not Span.NEXT_ROLL and self.when is When.USED

    def reaches(self, roll: RollKind) -> bool:
        if self.kind is not EffectKind.ROLL or self.when is not When.USED:
            return False
        if self.subject is RollKind.ANY:
            return roll is not RollKind.DAMAGE
        if self.changes_initiative:
            return False
        return self.subject is roll or (self.subject is RollKind.JOURNEY and roll in JOURNEY_CHECKS)

    @property
    def amount(self) -> Text:
        if self.echo:
            return say("amount.same" if self.percent == 100 else "amount.half")
        if self.kind in MODIFYING:
            return signed(self.percent or self.value) + "%" * bool(self.percent)
        if not self.dice:
            return f"{self.percent}%" if self.percent else str(self.value)
        amount, *others = (term(die) if isinstance(die, Stat) else f"d{die}" for die in self.dice)
        for part in others:
            amount = say("check.pair", first=amount, second=part)
        return say("amount.plus", amount=amount, bonus=signed(self.value)) if self.value else amount

    @property
    def about(self) -> StrEnum | None:
        """Whichever of its subject, its kind of damage and its weather it has."""
        return self.subject or self.element or self.weather

    @property
    def identity(self) -> tuple[object, ...]:
        """What makes it the same effect as another from its source."""
        return self.kind, self.about, self.when, self.name

    @property
    def does(self) -> Phrase:
        """What it does in words, and nothing else."""
        if self.kind is EffectKind.CURE and not self.subject:
            return term(self.kind)
        subject = self.about or self.name
        if self.kind in NAMING and self.name not in SUPPLY_NAMES:
            subject = say("effect.quoted", name=self.name)
        return say(f"does.{self.kind}", subject=subject, amount=self.amount)

    @property
    def options(self) -> list[Phrase]:
        typed = self.element if self.kind in (EffectKind.DAMAGE, EffectKind.PIERCING) else None
        found = (
            typed and say("option.element", subject=typed),
            self.save and self.save.label,
            self.only and say("option.only", subject=self.only),
            self.only_in and say("option.only_in", subject=self.only_in),
            self.only_with and say("option.only_with", subject=self.only_with),
            self.below_health and say("option.below_health", amount=self.below_health),
            self.unresisted and say("option.unresisted"),
            self.stacks and say("option.stacks"),
        )
        return [option for option in found if isinstance(option, Phrase)]

    @property
    def what(self) -> Phrase:
        """The effect in short, for someone who is under it."""
        return sentence(self.does, self.when)

    @property
    def trait_label(self) -> Phrase:
        """As a skill or a condition has it, where "always" goes without saying."""
        return (replace(self, span=None) if self.span is Span.ALWAYS and self.when is When.USED else self).label

    @property
    def label(self) -> Phrase:
        """The whole effect in words. A GM types these same words to enter it."""
        return sentence(self.does, self.when, self.whom, self.span, self.count, self.options)


def aim_to_harm(effects: Iterable[Effect]) -> bool:
    return any(effect.harms and effect.whom is Whom.TARGET for effect in effects)
