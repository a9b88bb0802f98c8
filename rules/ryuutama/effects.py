"""What a spell, a herb, a blessing or a monster's ability does, as data. `powers.py` applies it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Modifier
from rules.effects import COUNTED as COUNTED
from rules.effects import Span as Span
from rules.ryuutama.tables import Condition, Stat
from rules.words import Phrase, Text, say, signed, term

HOURS_A_DAY = 24


class EffectKind(StrEnum):
    DAMAGE = "damage"
    PIERCING = "piercing"
    HEAL = "heal"
    RESTORE = "restore"
    AFFLICT = "afflict"
    CURE = "cure"
    SUSPEND = "suspend"
    STAT = "stat"
    ROLL = "roll"
    DEFENCE = "defence"
    SILENCE = "silence"
    CAPACITY = "capacity"


MEASURED = (EffectKind.DAMAGE, EffectKind.PIERCING, EffectKind.HEAL, EffectKind.RESTORE)
MODIFYING = (EffectKind.STAT, EffectKind.ROLL, EffectKind.DEFENCE, EffectKind.CAPACITY)
LASTING = (*MODIFYING, EffectKind.SUSPEND, EffectKind.SILENCE)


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


@dataclass(frozen=True)
class Effect:
    """One thing that a spell, an item or an ability does.

    `value` is a bonus, a number of die steps, a severity, or what is added to `dice`. A stat among `dice` stands for
    the user's die. `subject` is the stat, the roll or the condition affected; a cure without one cures them all.
    """

    kind: EffectKind
    value: int = 0
    dice: tuple[int | Stat, ...] = ()
    subject: Stat | Condition | RollKind | None = None
    span: Span | None = None
    count: int = 0

    @property
    def harms(self) -> bool:
        if self.kind in MODIFYING:
            return self.value < 0
        return self.kind in (EffectKind.DAMAGE, EffectKind.PIERCING, EffectKind.AFFLICT, EffectKind.SILENCE)

    @property
    def changes_initiative(self) -> bool:
        """Whether it changes the initiative value itself while it lasts, since initiative is rolled only once."""
        return self.subject is RollKind.INITIATIVE and self.span is not Span.NEXT_ROLL

    def reaches(self, roll: RollKind) -> bool:
        if self.kind is not EffectKind.ROLL:
            return False
        if self.subject is RollKind.ANY:
            return roll is not RollKind.DAMAGE
        if self.changes_initiative:
            return False
        return self.subject is roll or (self.subject is RollKind.JOURNEY and roll in JOURNEY_CHECKS)

    @property
    def what(self) -> Phrase:
        """The effect in words, without its duration. A GM types these same words to enter the effect."""
        if self.kind in MEASURED:
            parts = [*(term(die) if isinstance(die, Stat) else f"d{die}" for die in self.dice)]
            amount: Text = parts[0] if parts else str(self.value)
            for part in parts[1:]:
                amount = say("check.pair", first=amount, second=part)
            return say("effect.measured", what=self.kind, amount=amount, bonus=_signed(self.value) if parts else "")
        if self.kind in MODIFYING:
            return say("effect.with", what=self.subject or self.kind, value=_signed(self.value))
        if self.kind is EffectKind.AFFLICT and self.subject:
            return say("effect.with", what=self.subject, value=self.value)
        return say("effect.with", what=self.kind, value=self.subject) if self.subject else term(self.kind)

    @property
    def label(self) -> Phrase:
        if self.span is None:
            return self.what
        lasts = say(COUNTED[self.span], count=self.count) if self.span in COUNTED else term(self.span)
        return say("effect.lasting", what=self.what, lasts=lasts)


def _signed(value: int) -> str:
    return signed(value) if value else ""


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
        assert span is not None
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
        if one.effect.kind is kind and one.effect.subject is subject
    )


def roll_bonuses(lasting: Iterable[Lasting], roll: RollKind) -> tuple[Modifier, ...]:
    return tuple([Modifier(one.effect.value, one.source) for one in lasting if one.effect.reaches(roll)])


def silenced(lasting: Iterable[Lasting]) -> bool:
    return bool(bonuses_of(lasting, EffectKind.SILENCE))
