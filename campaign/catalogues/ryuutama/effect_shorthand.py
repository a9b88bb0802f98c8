"""The short ways to type the commonest effects: `poison 6`, `hp d6`, `+1 to hit`."""

import re
from enum import StrEnum

from campaign.core import lists
from campaign.core.effects.language import Part, any_of, plain
from campaign.core.wording import wordings
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.notation import NAMES
from rules.ryuutama.tables import Condition, Stat

K = EffectKind
KINDS = (K.DAMAGE, K.PIERCING, K.HEAL, K.RESTORE, K.CURE, K.SUSPEND, K.DEFENCE, K.CAPACITY, K.DODGE)
ALSO: dict[StrEnum, tuple[str, ...]] = {
    K.DEFENCE: ("defense",),
    K.HEAL: ("heals", "sanar", "hp", "pg"),
    K.RESTORE: ("mp", "pm"),
    K.CURE: ("cures", "curar", "cura"),
    K.PIERCING: ("piercing",),
    Condition.INJURED: ("injury", "lesion"),
    Condition.POISONED: ("poison", "veneno"),
    Condition.SICK: ("sickness", "enfermedad"),
    Condition.TIRED: ("cansancio",),
    Condition.DAZED: ("mareo",),
    Condition.SHOCKED: ("shock", "conmocion"),
    RollKind.HIT: ("hit", "impacto", "impactar"),
    RollKind.FORAGE: ("forage",),
}


def _names(member: StrEnum) -> set[str]:
    names = {plain(name) for name in (*wordings(member), *ALSO.get(member, ()))}
    return names | {re.sub("o$", "a", name) for name in names if isinstance(member, Condition)}


class Shorthand:
    """For the conditions of the campaign that is active when it is made."""

    def __init__(self) -> None:
        members: tuple[StrEnum, ...] = (*RollKind, *KINDS, *lists.known(Condition))
        self.subjects: dict[str, StrEnum] = {name: member for member in members for name in _names(member)} | NAMES
        self.subject_first = re.compile(rf"({any_of(self.subjects)})\b ?(.*)")

    def read(self, text: str) -> Part | None:
        text = re.sub("^(recovers?|recupera) (?=[0-9d])", "", text)
        named = self.subject_first.fullmatch(text)
        if not named and (turned := re.fullmatch(r"([-+0-9d ]*[0-9]) (?:(?:to|on|of|a la|al|a|en|de) )?(.+)", text)):
            named = self.subject_first.fullmatch(f"{turned[2]} {turned[1]}")
        if not named:
            return None
        subject, rest = self.subjects[named[1]], named[2]
        if not isinstance(subject, EffectKind):
            kind = K.AFFLICT if isinstance(subject, Condition) else K.STAT if isinstance(subject, Stat) else K.ROLL
            return Part(kind, subject.value, rest)
        if subject in (K.CURE, K.SUSPEND) and isinstance(condition := self.subjects.get(rest), Condition):
            return Part(subject, condition)
        if subject is K.DAMAGE and re.fullmatch("[-+][-+ 0-9]+", rest):  # "damage +2" modifies damage rolls
            return Part(K.ROLL, RollKind.DAMAGE, rest)
        if subject is K.HEAL or (subject is K.CURE and rest):  # the Spanish "curar" means both heal and cure
            return Part(K.HEAL, amount=re.sub(" (hp|pg)$", "", rest))
        return None if subject is K.SUSPEND else Part(subject, amount=rest)
