"""What a spell, an item, a skill or a monster's ability does, as data. `powers.py` applies it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Modifier
from rules.effects import COUNTED as COUNTED
from rules.effects import Span as Span
from rules.effects import When, Whom, sentence
from rules.frozen import replace
from rules.ryuutama.tables import Condition, Stat, Terrain, Weather
from rules.words import Phrase, Text, say, signed, term

HOURS_A_DAY = 24


class EffectKind(StrEnum):
    DAMAGE = "damage"
    PIERCING = "piercing"
    DRAIN = "drain"
    DROP = "drop"
    HEAL = "heal"
    RESTORE = "restore"
    REVIVE = "revive"
    AFFLICT = "afflict"
    CURE = "cure"
    WAKE = "wake"
    REROLL = "reroll"
    TURNS = "turns"
    REVEAL = "reveal"
    CORRODE = "corrode"
    XP = "xp"
    SUSPEND = "suspend"
    STAT = "stat"
    SURGE = "surge"
    ROLL = "roll"
    LUCK = "luck"
    VIGOUR = "vigour"
    CAPACITY = "capacity"
    DEFENCE = "defence"
    DODGE = "dodge"
    IMMUNE = "immune"
    RESIST = "resist"
    WEAK = "weak"
    WARD = "ward"
    ENDURE = "endure"
    ELEMENT = "element"
    ATTACKS = "attacks"
    SILENCE = "silence"
    SLEEP = "sleep"
    STUN = "stun"
    ESCAPE = "escape"
    TRAP = "trap"
    SUMMON = "summon"
    MAKE = "make"
    SPOIL = "spoil"
    OBJECTS = "objects"
    SMASH = "smash"
    WEATHER = "weather"
    DISTANCE = "distance"


def _kinds(names: str) -> frozenset[EffectKind]:
    return frozenset(map(EffectKind, names.split()))


OF_POINTS = _kinds("damage piercing drain heal restore revive")  # their amount may be a share of a maximum
MEASURED = OF_POINTS | _kinds("turns summon make spoil objects smash")  # their amount may be rolled
MODIFYING = _kinds("stat roll vigour capacity defence attacks distance")
LASTING = MODIFYING | _kinds(
    "suspend surge luck dodge immune resist weak ward endure element silence sleep stun escape trap"
)
HARMFUL = _kinds("damage piercing drain drop afflict corrode weak silence sleep stun trap")
WORLDLY = _kinds("summon make spoil objects smash weather distance")  # they happen once, however many the targets are
NAMING = _kinds("summon make objects")
SUPPLY_NAMES = tuple(say(f"item_kind.{kind}") for kind in ("ration", "water", "delicious_ration", "animal_feed"))
HELD = (Span.WORN, Span.CARRIED)


class DamageKind(StrEnum):
    """A weapon's damage is physical and a spell's is magic, as well as being of any other kind that it is given."""

    PHYSICAL = "physical"
    MAGIC = "magic"
    FIRE = "fire"
    FROST = "frost"
    LIGHTNING = "lightning"
    WATER = "water"
    EARTH = "earth"
    WIND = "wind"
    ACID = "acid"
    LIGHT = "light"
    SHADOW = "shadow"


class RollKind(StrEnum):
    """`ANY` is every check, which damage is not. `JOURNEY` is march, direction and camp."""

    ANY = "any"
    HIT = "hit"
    DAMAGE = "damage"
    INITIATIVE = "initiative"
    HEALTH = "health"
    JOURNEY = "journey"
    MARCH = "march"
    DIRECTION = "direction"
    CAMP = "camp"
    FORAGE = "forage"
    MAGIC = "magic"
    SKILL = "skill"
    NEGOTIATION = "negotiation"
    SAVE = "save"


JOURNEY_CHECKS = (RollKind.MARCH, RollKind.DIRECTION, RollKind.CAMP)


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

    @property
    def harms(self) -> bool:
        """Whether it is bad to be given this. What strikes back or strikes harder is good for whoever has it."""
        if self.when not in (When.USED, When.EACH_ROUND, When.EACH_DAWN):
            return False
        return self.value + self.percent < 0 if self.kind in MODIFYING else self.kind in HARMFUL

    @property
    def stands(self) -> bool:
        """Whether an item, a skill or a monster has this for good, without its being used."""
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


@dataclass(frozen=True)
class Happening:
    """Something that may set off the effects of `who`. It waits, within one command, for `triggers.py` and its dice.

    `other` is the other party to a hit, and `amount` its damage. With `ended`, it is that effect wearing off. With no
    `when`, it is the end of a turn, at which they may shake an effect off.
    """

    when: When | None
    who: str
    other: str = ""
    amount: int = 0
    only: Only | None = None
    ended: "Lasting | None" = None
    idle: Text = ""  # a weapon that took no part in the hit


def time_left(hours: int) -> Phrase:
    """A duration in words: in hours below two days, and in whole days from there."""
    if hours < 2 * HOURS_A_DAY:
        return say("time.hours", count=hours)
    return say("time.days", count=hours // HOURS_A_DAY)


@dataclass(frozen=True)
class Lasting:
    """An effect in force. `left` counts hours, or the rounds after this one.

    An effect that counts rounds ends with the turn of the combatant `turn`, in whose turn it began, so it covers that
    many of everyone's turns. Pages use `lasting.for_display`, which counts the bearer's turns and may make `left` −1.
    """

    source: Text
    effect: Effect
    left: int = 0
    turn: str = ""

    @property
    def lasts(self) -> Phrase:
        span = self.effect.span
        if span is None:
            return term(Span.ALWAYS)
        if span is Span.ROUNDS and self.left < 0:
            return say("time.before_next_turn")
        if span is Span.ROUNDS:
            return say("time.more_rounds", count=self.left) if self.left else say("time.this_round")
        return time_left(self.left) if span in COUNTED else term(span)


def begun(source: Text, effect: Effect, turn: str) -> Lasting:
    return Lasting(source, effect, effect.count * (HOURS_A_DAY if effect.span is Span.DAYS else 1), turn)


def bonuses_of(lasting: Iterable[Lasting], kind: EffectKind, subject: StrEnum | None = None) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(one.effect.value, one.source)
        for one in lasting
        if one.effect.kind is kind and one.effect.subject is subject and one.effect.when is When.USED
    )


def in_effect(lasting: Iterable[Lasting], *kinds: EffectKind) -> list[Lasting]:
    """Those of these kinds that are at work now, and not waiting to be triggered."""
    return [one for one in lasting if one.effect.kind in kinds and one.effect.when is When.USED]


def roll_bonuses(lasting: Iterable[Lasting], roll: RollKind) -> tuple[Modifier, ...]:
    return tuple([Modifier(one.effect.value, one.source) for one in lasting if one.effect.reaches(roll)])


def silenced(lasting: Iterable[Lasting]) -> bool:
    return bool(bonuses_of(lasting, EffectKind.SILENCE))


def immune_to(lasting: Iterable[Lasting], condition: Condition) -> bool:
    return bool(bonuses_of(lasting, EffectKind.IMMUNE, condition))


def triggers_of(effects: Iterable[Effect]) -> frozenset[When]:
    return frozenset([effect.when for effect in effects]) - {When.USED}


def vigour(lasting: Iterable[Lasting]) -> int:
    """What effects add to health as it stands, between one dawn's roll and the next."""
    return sum([one.effect.value for one in in_effect(lasting, EffectKind.VIGOUR)])


def surged(lasting: Iterable[Lasting], stat: Stat, sides: int) -> int:
    """A surge makes a d20 of a stat that stands at d12."""
    return 20 if sides == 12 and bonuses_of(lasting, EffectKind.SURGE, stat) else sides
