"""Effects, written briefly enough for a table of them to be read."""

from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect, Span
from rules.ryuutama.tables import Condition, Stat


def damage(*dice: int | Stat, bonus: int = 0) -> Effect:
    return Effect(EffectKind.DAMAGE, bonus, dice)


def piercing(*dice: int | Stat, bonus: int = 0) -> Effect:
    return Effect(EffectKind.PIERCING, bonus, dice)


def heal(*dice: int | Stat, bonus: int = 0) -> Effect:
    return Effect(EffectKind.HEAL, bonus, dice)


def restore(*dice: int | Stat, bonus: int = 0) -> Effect:
    return Effect(EffectKind.RESTORE, bonus, dice)


def afflict(condition: Condition, severity: int) -> Effect:
    return Effect(EffectKind.AFFLICT, severity, subject=condition)


def cure(condition: Condition | None = None) -> Effect:
    return Effect(EffectKind.CURE, subject=condition)


def shift(subject: Stat | RollKind, value: int, span: Span, count: int = 0) -> Effect:
    return Effect(EffectKind.STAT if isinstance(subject, Stat) else EffectKind.ROLL, value, (), subject, span, count)


def guard(value: int, span: Span, count: int = 0) -> Effect:
    return Effect(EffectKind.DEFENCE, value, span=span, count=count)


def silence(rounds: int) -> Effect:
    return Effect(EffectKind.SILENCE, span=Span.ROUNDS, count=rounds)
