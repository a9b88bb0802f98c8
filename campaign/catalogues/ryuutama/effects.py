"""Ryuutama's effects as a GM enters them, in either language: `damage SPI+2; each round: heal 2 (3 rounds)`."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import effect_pickers
from campaign.catalogues.ryuutama.effect_pickers import SUPPLY, pair_key
from campaign.catalogues.ryuutama.effect_shorthand import Shorthand
from campaign.core import lists
from campaign.core.effects.fields import EffectsField
from campaign.core.effects.language import Clause, EffectLanguage, Part, What, plain
from campaign.core.wording import word, wordings
from rules.effects import COUNTED, Span, When, Whom
from rules.frozen import replace
from rules.ryuutama import effect_limits
from rules.ryuutama.effect_kinds import (
    MEASURED,
    MODIFYING,
    NAMING,
    OF_POINTS,
    SUPPLY_NAMES,
    DamageKind,
    EffectKind,
    RollKind,
)
from rules.ryuutama.effect_limits import Holder
from rules.ryuutama.effects import Effect, Only, Save, Saved
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.notation import LIMIT, dice_and_bonus, require_usual
from rules.ryuutama.starters import goods, monsters
from rules.ryuutama.starters.shorthand import afflict, cure, damage, guard, heal, piercing, shift
from rules.ryuutama.tables import Condition, Stat, Weather
from rules.words import Phrase, Refused, Text, name_key, require_range, say, term

MAX_DICE = 6
MAX_NAME = 60
ECHOES = {"amount.same": 100, "amount.half": 50}


@cache
def _starters(kind: EffectKind) -> dict[str, Text]:
    """The names that reach each reader in their language, by how they are typed."""
    wares = [*(ware.label for ware in (*goods.WARES, *goods.HERBS.values())), *map(term, ItemKind)]
    names = {EffectKind.SUMMON: [one.name for one in monsters.MONSTERS.values()], EffectKind.MAKE: wares}
    return {name_key(typed): name for name in names.get(kind, ()) for typed in wordings(name)}


@cache
def _said(code: str) -> set[str]:
    return set(map(plain, wordings(say(code))))


def _amount(kind: EffectKind, typed: str) -> dict[str, Any] | None:
    """The fields that an amount fills, or None if this kind of effect takes no such amount."""
    text = plain(typed)
    if kind is EffectKind.DAMAGE and re.fullmatch("[-+][-+ 0-9]+", text):  # that is a bonus to damage rolls
        return None
    if echoed := [percent for code, percent in ECHOES.items() if text in _said(code)]:
        return {"echo": True, "percent": echoed[0]} if kind in MEASURED else None
    if share := re.fullmatch("([-+]?[0-9]{1,4}) ?%", text):
        require_range(int(share[1]), *((-100, 900) if kind is EffectKind.DISTANCE else (1, 100)))
        return (
            {"percent": int(share[1])} if int(share[1]) and (kind in OF_POINTS or kind is EffectKind.DISTANCE) else None
        )
    try:
        dice, value = dice_and_bonus(text.removesuffix("km") if kind is EffectKind.DISTANCE else text)
    except Refused:
        return None
    require_usual(dice)
    if len(dice) > MAX_DICE:
        raise Refused("refused.too_many", most=MAX_DICE)
    most = 9_999 if kind is EffectKind.XP else LIMIT
    require_range(value, -most, most)
    usable = (
        kind in MEASURED
        if dice
        else value > 0 or (value < 0 if kind in MODIFYING else value == 0 and kind is EffectKind.DROP)
    )
    return {"dice": tuple(dice), "value": value} if usable else None


def _number(typed: str) -> int:
    require_range(number := int(typed) if re.fullmatch("[0-9]{1,4}", typed) else 0, 1, LIMIT)
    return number


class Language(EffectLanguage[Effect]):
    whoms = tuple(Whom)
    unreadable = "notation.effect"

    def __init__(self, holder: Holder) -> None:
        self.holder, self.key = holder, holder.value
        self.whats, self.options = effect_pickers.whats(), effect_pickers.options()
        self.whens, self.spans = tuple(When), effect_limits.SPANS[holder]

    @cached_property
    def _shorthand(self) -> Shorthand:
        return Shorthand()

    def read_loosely(self, text: str) -> Iterable[Part]:
        return [part] if (part := self._shorthand.read(text)) else []

    def build(self, clause: Clause, part: str) -> Effect | None:
        what, typed = self.what(clause.what.key), clause.what
        assert what is not None
        kind = EffectKind.MAKE if what.key == SUPPLY else EffectKind(what.key)
        if what.amount and not typed.amount:
            return None
        amount = _amount(kind, typed.amount) if what.amount else {}
        if amount is None or (what.named and not 0 < len(typed.subject) <= MAX_NAME):
            return None
        if kind in MODIFYING and not typed.amount.startswith(("+", "-", "−", "–")):
            raise Refused("notation.sign", part=part)
        effect = Effect(kind, span=clause.span, count=clause.count, when=clause.when, whom=clause.whom, **amount)
        effect = replace(effect, **self._subject(kind, what, typed.subject))
        for option in clause.options:
            effect = replace(effect, **self._option(effect, option, part))
        return effect_limits.checked(effect, self.holder, part)

    def _subject(self, kind: EffectKind, what: What, key: str) -> dict[str, Any]:
        if what.named:
            return {"name": _starters(kind).get(name_key(key), key)}
        subject = what.subjects.get(key) or None
        if isinstance(subject, Phrase):
            return {"name": subject}
        if isinstance(subject, DamageKind):
            return {"element": subject}
        return {"weather" if isinstance(subject, Weather) else "subject": subject}

    def _option(self, effect: Effect, option: Part, part: str) -> dict[str, Any]:
        subjects = next(one.subjects for one in self.options if one.key == option.key)
        is_save = option.key in tuple(Saved)
        if (is_save and effect.save) or (option.key == "element" and effect.kind not in effect_limits.TYPED):
            raise Refused("notation.option", part=part)
        if is_save:
            first, second = map(Stat, option.subject.split("+"))
            target = 0 if plain(option.amount) in _said("option.opposed") else _number(option.amount)
            return {"save": Save((first, second), target, Saved(option.key))}
        if subjects:
            return {option.key: subjects[option.subject]}
        return {option.key: _number(option.amount) if option.amount else True}

    def describe(self, effect: Effect) -> Clause:
        key, subject = str(effect.kind), str(effect.about or "")
        if effect.kind in effect_limits.TYPED:
            subject = ""
        elif effect.kind in NAMING and effect.name not in SUPPLY_NAMES:
            subject = word(effect.name)
        elif isinstance(effect.name, Phrase):
            key, subject = SUPPLY if effect.kind is EffectKind.MAKE else key, effect.name.code.partition(".")[2]
        save, typed = effect.save, effect.element if effect.kind in effect_limits.TYPED else None
        options = (
            typed and Part("element", typed),
            save and Part(save.result, pair_key(save.stats), word(save.target or say("option.opposed"))),
            effect.only and Part("only", effect.only),
            effect.only_in and Part("only_in", effect.only_in),
            effect.only_with and Part("only_with", effect.only_with),
            effect.below_health and Part("below_health", amount=str(effect.below_health)),
            effect.unresisted and Part("unresisted"),
            effect.stacks and Part("stacks"),
        )
        unsaid = (self.holder, effect.span, effect.when) == (Holder.TRAIT, Span.ALWAYS, When.USED)
        span = None if unsaid else effect.span
        given = tuple(option for option in options if isinstance(option, Part))
        return Clause(Part(key, subject, word(effect.amount)), effect.when, effect.whom, span, effect.count, given)


@lru_cache(maxsize=64)
def _language(holder: Holder, own: lists.Lists) -> Language:
    return Language(holder)


def language(holder: str) -> Language:
    """With the active campaign's conditions, terrains and weathers."""
    return _language(Holder(holder), lists.active())


def parse(typed: str) -> tuple[Effect, ...]:
    return language(Holder.USE).parse(typed)


def language_by_key(campaign: object, key: str) -> Language | None:
    return language(key) if key in tuple(Holder) else None


class Effects(EffectsField):
    def __init__(self, mode: str = Holder.USE, **options: Any) -> None:
        super().__init__(partial(language, mode), **options)


def legend() -> dict[str, Any]:
    """What can be typed, for the help beside the field."""
    dodging = Save((Stat.DEX, Stat.INT), 8, Saved.HALVES)
    return {
        "examples": [
            (damage(Stat.SPI, bonus=2), _("Defence comes off it. A stat is the user's die.")),
            (piercing(6, 6), _("Defence does not count.")),
            (afflict(Condition.POISONED, 6), _("Gives a condition, of that severity.")),
            (cure(Condition.POISONED), _("Without a condition, it cures them all.")),
            (shift(Stat.STR, 1, Span.HOURS, 1), _("Moves the die by steps.")),
            (shift(RollKind.HIT, -2, Span.ROUNDS, 3), _("Modifies a kind of roll.")),
            (guard(1, Span.WORN), _("An item like this is never used up.")),
            (replace(heal(4), when=When.EACH_ROUND, span=Span.ROUNDS, count=3), _("It goes off by itself.")),
            (
                replace(damage(6), element=DamageKind.FIRE, save=dodging),
                _("The target rolls. With “opposed” for the number, it must beat the user."),
            ),
            (
                Effect(EffectKind.HEAL, when=When.HIT, whom=Whom.USER, percent=100, echo=True),
                _("As much as the hit dealt, or as the effect before it. A percentage is of the maximum."),
            ),
            (replace(damage(6), only=Only.NIGHT), _("The pickers offer everything else.")),
        ],
        "rolls": list(RollKind),
        "spans": [say(COUNTED[span], count=3) if span in COUNTED else span for span in Span],
    }
