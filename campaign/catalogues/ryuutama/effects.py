"""Effects as a GM types them, in either language: `damage SPI+2; poisoned 6; defence +1 (3 rounds)`."""

import re
from enum import StrEnum
from functools import cache
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.wording import label, word, wordings
from rules.ryuutama.effects import COUNTED, LASTING, MEASURED, MODIFYING, Effect, EffectKind, RollKind, Span
from rules.ryuutama.health import MAX_SEVERITY
from rules.ryuutama.notation import LIMIT, NAMES, dice_and_bonus, require_usual
from rules.ryuutama.starters.shorthand import afflict, cure, damage, guard, heal, piercing, restore, shift, silence
from rules.ryuutama.tables import Condition, Stat
from rules.words import Refused, fold, require_range, say

MAX_EFFECTS = 6
MAX_DICE = 6
SIGNS = ("+", "-")
NAMED_KINDS = (*MEASURED, EffectKind.CURE, EffectKind.SUSPEND, EffectKind.DEFENCE, EffectKind.SILENCE)
ALSO: dict[StrEnum, tuple[str, ...]] = {
    EffectKind.DEFENCE: ("defense",),
    EffectKind.HEAL: ("heals", "sanar", "hp", "pg"),
    EffectKind.RESTORE: ("mp", "pm"),
    EffectKind.CURE: ("cures", "curar"),
    EffectKind.PIERCING: ("piercing",),
    Condition.INJURED: ("injury", "lesion"),
    Condition.POISONED: ("poison", "veneno"),
    Condition.SICK: ("sickness", "enfermedad"),
    Condition.TIRED: ("cansancio",),
    Condition.DAZED: ("mareo",),
    Condition.SHOCKED: ("shock", "conmocion"),
    RollKind.HIT: ("hit", "impacto", "impactar"),
    RollKind.FORAGE: ("forage",),
    Span.FIGHT: ("fight", "combate"),
    Span.ADVENTURE: ("adventure", "aventura"),
}


def _names(member: StrEnum) -> set[str]:
    names = {fold(name) for name in (*wordings(member), *ALSO.get(member, ()))}
    return names | {re.sub("o$", "a", name) for name in names if isinstance(member, Condition)}


@cache
def _subjects() -> dict[str, StrEnum]:
    return {name: member for member in (*RollKind, *NAMED_KINDS, *Condition) for name in _names(member)} | NAMES


@cache
def _spans() -> dict[str, Span]:
    counted = {
        fold(name).strip("12 "): span
        for span, code in COUNTED.items()
        for count in (1, 2)
        for name in wordings(say(code, count=count))
    }
    return counted | {name: span for span in list(Span)[:7] if span not in COUNTED for name in _names(span)}


def _any_of(names: Any) -> str:
    return "|".join(sorted(map(re.escape, names), key=len, reverse=True))


def parse(typed: str) -> tuple[Effect, ...]:
    parts = [part.strip() for part in re.split(r"[;\n]", typed) if part.strip()]
    if len(parts) > MAX_EFFECTS:
        raise Refused("refused.too_many", most=MAX_EFFECTS)
    return tuple(map(_one, parts))


def _one(typed: str) -> Effect:
    text = " ".join(re.sub(r"[(),:.]", " ", re.sub("[−–]", "-", fold(typed))).split())
    text, span, count = _duration(text)
    subject_first = rf"({_any_of(_subjects())})\b ?(.*)"
    named = re.fullmatch(subject_first, text)
    if not named and (turned := re.fullmatch(r"([-+0-9d ]*[0-9]) (?:(?:to|on|of|a la|al|a|en|de) )?(.+)", text)):
        named = re.fullmatch(subject_first, f"{turned[2]} {turned[1]}")
    if not named or (effect := _effect(_subjects()[named[1]], named[2], span, count)) is None:
        raise Refused("notation.effect", part=typed[:40])
    if effect.kind is EffectKind.DAMAGE and span:
        raise Refused("notation.damage_once", part=typed[:40])
    if effect.kind in MODIFYING and not named[2].startswith(SIGNS):
        raise Refused("notation.sign", part=typed[:40])
    if (effect.kind in LASTING) != (span is not None):
        raise Refused("notation.lasts" if span is None else "notation.instant", part=typed[:40])
    if span is Span.NEXT_ROLL and effect.kind is not EffectKind.ROLL:
        raise Refused("notation.lasts", part=typed[:40])
    return effect


def _duration(text: str) -> tuple[str, Span | None, int]:
    found = re.fullmatch(rf"(.+?) (?:(?:for|durante|por) )?(?:([0-9]{{1,4}}) )?({_any_of(_spans())})", text)
    if not found:
        return text, None, 0
    span = _spans()[found[3]]
    if span not in COUNTED:
        return f"{found[1]} {found[2] or ''}".strip(), span, 0
    require_range(int(found[2] or 1), 1, 999)
    return found[1], span, int(found[2] or 1)


def _effect(subject: StrEnum, rest: str, span: Span | None, count: int) -> Effect | None:
    condition = _subjects().get(rest)
    if subject in (EffectKind.CURE, EffectKind.SUSPEND) and isinstance(condition, Condition):
        return Effect(EffectKind(subject), subject=condition, span=span, count=count)
    if subject in (EffectKind.CURE, EffectKind.SILENCE) and not rest:
        return Effect(EffectKind(subject), span=span, count=count)
    if subject in (EffectKind.HEAL, EffectKind.CURE):
        rest = re.sub(" (hp|pg)$", "", rest)
    if (amount := _amount(rest)) is None:
        return None
    dice, value = amount
    if subject is EffectKind.DAMAGE and rest.startswith(SIGNS) and not dice:  # "damage +2" modifies damage rolls
        subject = RollKind.DAMAGE
    # The Spanish "curar" means both heal and cure.
    if isinstance(subject, EffectKind) and subject in (*MEASURED, EffectKind.CURE):
        kind = EffectKind.HEAL if subject is EffectKind.CURE else subject
        return Effect(kind, value, dice) if dice or value > 0 else None
    if dice or not value:
        return None
    if isinstance(subject, Condition):
        require_range(value, 1, MAX_SEVERITY)
        return Effect(EffectKind.AFFLICT, value, subject=subject)
    if isinstance(subject, Stat | RollKind):
        return Effect(
            EffectKind.STAT if isinstance(subject, Stat) else EffectKind.ROLL, value, (), subject, span, count
        )
    return Effect(EffectKind.DEFENCE, value, span=span, count=count) if subject is EffectKind.DEFENCE else None


def _amount(text: str) -> tuple[tuple[int | Stat, ...], int] | None:
    try:
        dice, value = dice_and_bonus(text) if text else ([], 0)
    except Refused:
        return None
    require_usual(dice)
    if len(dice) > MAX_DICE:
        raise Refused("refused.too_many", most=MAX_DICE)
    require_range(value, -LIMIT, LIMIT)
    return tuple(dice), value


class Effects(forms.CharField):
    def __init__(self, *, required: bool = False) -> None:
        super().__init__(label=_("Effects"), max_length=400, required=required)

    def prepare_value(self, value: Any) -> Any:
        return "; ".join(word(effect.label) for effect in value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Effect, ...]:
        try:
            effects = parse(super().clean(value))
        except Refused as refusal:
            raise forms.ValidationError(label(refusal.reason)) from None
        self.validate(effects)
        return effects


def legend() -> dict[str, Any]:
    """What can be typed, for the help beside the field."""
    return {
        "examples": [
            (damage(Stat.SPI, bonus=2), _("Defence comes off it. A stat is the user's die.")),
            (piercing(6, 6), _("Defence does not count.")),
            (heal(8), _("Restores HP.")),
            (restore(bonus=4), _("Restores MP.")),
            (afflict(Condition.POISONED, 6), _("Gives a condition, of that severity.")),
            (cure(Condition.POISONED), _("Without a condition, it cures them all.")),
            (
                Effect(EffectKind.SUSPEND, subject=Condition.SICK, span=Span.HOURS, count=6),
                _("It comes back afterwards."),
            ),
            (shift(Stat.STR, 1, Span.HOURS, 1), _("Moves the die by steps.")),
            (shift(RollKind.HIT, -2, Span.ROUNDS, 3), _("Modifies a kind of roll.")),
            (guard(1, Span.FIGHT), _("Modifies defence.")),
            (silence(2), _("Cannot speak or move freely enough to cast.")),
        ],
        "rolls": list(RollKind),
        "spans": [say(COUNTED[span], count=3) if span in COUNTED else span for span in list(Span)[:7]],
    }
