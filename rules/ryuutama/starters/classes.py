"""The standard classes, skills and conditions (R13, R24)."""

from typing import Any

from rules.lists import Listed
from rules.ryuutama.classes import (
    FIGURES,
    OWN_RULES,
    ClassEntry,
    ConditionEntry,
    ConditionType,
    Emblem,
    Moment,
    SkillEntry,
)
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect, Span
from rules.ryuutama.starters.shorthand import afflict
from rules.ryuutama.tables import Condition, Skill, Stat, TravellerClass
from rules.words import say, term

STR, DEX, INT, SPI = Stat


def _class(key: TravellerClass, *skills: Skill) -> ClassEntry:
    return ClassEntry(term(key), key, say(f"class_text.{key}"), skills, Emblem(key.value))


def _skill(key: Skill, stats: tuple[Stat, ...] = (), moments: str = "", **more: Any) -> SkillEntry:
    usual: dict[str, Any] = {"text": say(f"skill_text.{key}"), "works_as": key if key in OWN_RULES else None} | more
    when = tuple(map(Moment, moments.split()))
    return SkillEntry(term(key), key, figure=FIGURES.get(key, 0), stats=stats, moments=when, **usual)


def _on_the_land(key: Skill, stats: tuple[Stat, ...], moments: str, mishap: Condition | None = None) -> SkillEntry:
    return _skill(key, stats, moments, against_topography=True, on_fumble=(afflict(mishap, 6),) if mishap else ())


def _plus_one(roll: RollKind) -> Effect:
    return Effect(EffectKind.ROLL, 1, subject=roll, span=Span.ALWAYS)


def _condition(key: Condition, kind: ConditionType, *lowered: Stat) -> ConditionEntry:
    effects = tuple(Effect(EffectKind.STAT, -1, subject=stat, span=Span.ALWAYS) for stat in lowered)
    return ConditionEntry(term(key), key, type=kind, effects=effects, after_fumble=len(lowered) == 1)


def _unknown_class(key: TravellerClass) -> ClassEntry:
    return ClassEntry(term(key), key)


def _unknown_skill(key: Skill) -> SkillEntry:
    return SkillEntry(term(key), key)


def _unknown_condition(key: Condition) -> ConditionEntry:
    return ConditionEntry(term(key), key)


CLASSES: Listed[TravellerClass, ClassEntry] = Listed(
    (
        _class(TravellerClass.MINSTREL, Skill.WELL_TRAVELLED, Skill.LORE, Skill.MUSIC),
        _class(TravellerClass.MERCHANT, Skill.WELL_SPOKEN, Skill.ANIMAL_KEEPER, Skill.TRADE),
        _class(TravellerClass.HUNTER, Skill.TRACK, Skill.BUTCHER, Skill.HUNT),
        _class(TravellerClass.HEALER, Skill.HEAL, Skill.FIRST_AID, Skill.GATHER),
        _class(TravellerClass.FARMER, Skill.ROBUST, Skill.ANIMAL_KEEPER, Skill.SIDE_JOB),
        _class(TravellerClass.ARTISAN, Skill.BUTCHER, Skill.CRAFT, Skill.REPAIR),
        _class(TravellerClass.NOBLE, Skill.ETIQUETTE, Skill.LEARNING, Skill.WEAPON_TRAINING),
    ),
    _unknown_class,
)
SKILLS: Listed[Skill, SkillEntry] = Listed(
    (
        _skill(Skill.WELL_TRAVELLED, text="", passive=(_plus_one(RollKind.JOURNEY),)),
        _skill(Skill.LORE, (INT, INT), "fight"),
        _skill(
            Skill.MUSIC,
            (DEX, SPI),
            "health march direction forage camp fight",
            against_topography=True,
            hp_cost=1,
            on_fumble=(afflict(Condition.DAZED, 6),),
        ),
        _skill(Skill.WELL_SPOKEN, text="", passive=(_plus_one(RollKind.NEGOTIATION),)),
        _skill(Skill.ANIMAL_KEEPER, text=""),
        _skill(Skill.TRADE, (INT, SPI), target=6),
        _on_the_land(Skill.TRACK, (STR, INT), "forage"),
        _skill(Skill.BUTCHER, (DEX, INT), "health march direction forage meals camp night town"),
        _on_the_land(Skill.HUNT, (DEX, INT), "forage meals camp", Condition.INJURED),
        _skill(Skill.HEAL, (INT, SPI), "forage camp night town fight"),
        _skill(Skill.FIRST_AID, (INT, SPI), "health march direction camp fight"),
        _on_the_land(Skill.GATHER, (STR, INT), "march direction forage", Condition.POISONED),
        _skill(
            Skill.ROBUST,
            text="",
            passive=(_plus_one(RollKind.HEALTH), Effect(EffectKind.CAPACITY, 3, span=Span.ALWAYS)),
        ),
        _skill(Skill.SIDE_JOB, text=""),
        _skill(Skill.CRAFT, (STR, DEX), "town"),
        _skill(Skill.REPAIR, (STR, DEX), "night town"),
        _skill(Skill.ETIQUETTE, (DEX, INT), "fight"),
        _skill(Skill.LEARNING, (INT, INT), "fight", works_as=Skill.LORE),
        _skill(Skill.WEAPON_TRAINING),
    ),
    _unknown_skill,
)
CONDITIONS: Listed[Condition, ConditionEntry] = Listed(
    (
        _condition(Condition.INJURED, ConditionType.PHYSICAL, DEX),
        _condition(Condition.POISONED, ConditionType.PHYSICAL, STR),
        _condition(Condition.SICK, ConditionType.PHYSICAL, *Stat),
        _condition(Condition.TIRED, ConditionType.MENTAL, SPI),
        _condition(Condition.DAZED, ConditionType.MENTAL, INT),
        _condition(Condition.SHOCKED, ConditionType.MENTAL, *Stat),
    ),
    _unknown_condition,
)
