"""The effects that someone is under, what they add up to, and what may set them off."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Modifier
from rules.effects import COUNTED, Span, When
from rules.ryuutama.effect_kinds import (
    EffectKind,
    RollKind,
)
from rules.ryuutama.effects import HOURS_A_DAY, Effect, Only
from rules.ryuutama.tables import Condition, Stat
from rules.words import Phrase, Text, say, term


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


def rolls_twice(lasting: Iterable[Lasting], roll: RollKind) -> bool:
    return bool(bonuses_of(lasting, EffectKind.BEST, roll))


def maxima_added(lasting: Sequence[Lasting]) -> tuple[int, int]:
    """What effects add to maximum HP, and to maximum MP."""
    hp, mp = (in_effect(lasting, kind) for kind in (EffectKind.MAX_HP, EffectKind.MAX_MP))
    return sum([one.effect.value for one in hp]), sum([one.effect.value for one in mp])
